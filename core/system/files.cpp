#include "core/system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <random>
#include <system_error>

#include "core/errors.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* verb, const fs::path& path, int code = errno) {
    throw FileError(fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(code)));
}

struct Descriptor {
    int number;
    ~Descriptor() {
        if (number >= 0) ::close(number);
    }
};

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

std::string read_all(int descriptor, const fs::path& path, std::size_t limit) {
    struct stat status {};
    if (descriptor < 0 || ::fstat(descriptor, &status) != 0) fail("read", path);
    std::string bytes;
    std::array<char, 65536> buffer{};
    for (;;) {
        if (std::max(bytes.size(), static_cast<std::size_t>(status.st_size)) > limit) {
            throw InputError(fmt::format("{} is larger than the limit of {} MiB", path.string(), limit >> 20));
        }
        bytes.reserve(status.st_size);
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count == 0) return bytes;
        if (count < 0 && errno != EINTR) fail("read", path);
        if (count > 0) bytes.append(buffer.data(), count);
    }
}

}  // namespace

fs::path final_target(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path target = fs::absolute(path, error);
    // A link to a file that is still to be made is where weakly_canonical stops.
    for (int links = 0; links < most_links && fs::is_symlink(target, error); ++links)
        target = target.parent_path() / fs::read_symlink(target, error);
    target = fs::weakly_canonical(target, error);
    return error ? path : target;
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return !a.empty() && !b.empty() && (fs::equivalent(a, b, ignored) || final_target(a) == final_target(b));
}

void refuse_overwriting(const fs::path& path) {
    throw InputError(path.string() + " is named for two purposes, and one would overwrite the other");
}

std::string read_file(const fs::path& path, std::size_t limit) {
    return read_all(Descriptor{::open(path.c_str(), O_RDONLY | O_CLOEXEC)}.number, path, limit);
}

std::string read_standard_input() {
    return read_all(STDIN_FILENO, "standard input", largest_file);
}

void require_writable(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) == 0) {
        if (S_ISDIR(status.st_mode)) fail("write", path, EISDIR);
        if (::access(path.c_str(), W_OK) != 0) fail("write", path);
        if (!S_ISREG(status.st_mode)) return;
    } else if (errno != ENOENT) {
        fail("write", path);
    }
    if (::access((final_target(path).parent_path() / ".").c_str(), W_OK) != 0) fail("write", path);
}

void write_file(const fs::path& path, std::string_view bytes) {
    require_writable(path);
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const Descriptor device{::open(path.c_str(), O_WRONLY | O_CLOEXEC)};
        if (device.number < 0 || !write_all(device.number, bytes)) fail("write", path);
        return;
    }

    const fs::path target = final_target(path);
    // A process id would not do: containers and the nodes of a cluster share them.
    std::random_device chance;
    const fs::path temporary =
        target.parent_path() / fmt::format(".descent-lab-{:08x}{:08x}{:08x}.part", chance(), chance(), chance());
    const Descriptor file{::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (file.number < 0) fail("write", path);
    if (exists) ::fchmod(file.number, old.st_mode & 0777U);
    if (!write_all(file.number, bytes) || ::fsync(file.number) != 0 ||
        ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int code = errno;
        ::unlink(temporary.c_str());
        fail("write", path, code);
    }
}

}  // namespace descent
