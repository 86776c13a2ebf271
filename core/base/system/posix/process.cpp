#include "core/base/system/process.hpp"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sys/resource.h>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace descent {

void prepare_streams() {
    for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, SIG_IGN);
}

void on_request_to_end(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
    if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

void lower_thread_priority() {
#if defined(__linux__)
    // On Linux each thread has its own priority, and the process's id stands for the main thread.
    setpriority(PRIO_PROCESS, 0, std::min(19, getpriority(PRIO_PROCESS, getpid()) + 10));
#elif defined(__APPLE__)
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INITIATED, 0);
#endif
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool has_display() {
#ifdef __APPLE__
    return true;
#else
    const auto is_set = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
#endif
}

const char* platform_without_display() {
    return "offscreen";
}

bool names_standard_output(const std::filesystem::path& path) {
    return path == "/dev/stdout";
}

bool is_redirected_standard_output(const std::filesystem::path& path) {
    struct stat output{};
    struct stat file{};
    return ::fstat(STDOUT_FILENO, &output) == 0 && ::stat(path.c_str(), &file) == 0 && output.st_dev == file.st_dev &&
           output.st_ino == file.st_ino;
}

bool is_device_or_pipe(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

}  // namespace descent
