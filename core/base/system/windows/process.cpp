#include "core/base/system/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <csignal>
#include <cstdio>
#include <initializer_list>
#include <optional>
#include <tuple>

namespace descent {
namespace {

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &about) == 0) return std::nullopt;
    return std::tuple(about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow);
}

bool is_named(const std::filesystem::path& path, const wchar_t* name) {
    return _wcsicmp(path.c_str(), name) == 0;
}

}  // namespace

void prepare_streams() {
    for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

void on_request_to_end(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) std::signal(signal, handler);
}

void lower_thread_priority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

bool standard_error_is_terminal() {
    DWORD mode = 0;  // _isatty would also take NUL for a terminal.
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool has_display() {
    return true;
}

const char* platform_without_display() {
    return "windows";  // It needs no display, and unlike "offscreen" it finds the fonts.
}

bool names_standard_output(const std::filesystem::path& path) {
    return is_named(path, L"CON");
}

bool is_redirected_standard_output(const std::filesystem::path& path) {
    HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return false;
    const auto identity = identity_of(file);
    CloseHandle(file);
    return identity && identity == identity_of(GetStdHandle(STD_OUTPUT_HANDLE));
}

bool is_device_or_pipe(const std::filesystem::path& path) {
    return is_named(path, L"NUL") || is_named(path, L"CON") || path.native().starts_with(LR"(\\.\)");
}

}  // namespace descent
