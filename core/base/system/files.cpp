#include "core/base/system/files.hpp"

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/system/native.hpp"
#include "core/base/system/process.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(const std::string& verb, const fs::path& path, const std::error_code& error = last_error()) {
    throw FileError("cannot " + verb + " " + path.string() + ": " + error.message());
}

/// Throws FileError if the path is a folder.
void refuse_folder(const std::string& verb, const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) fail(verb, path, std::make_error_code(std::errc::is_a_directory));
}

struct Descriptor {
    int number;
    ~Descriptor() {
        if (number >= 0) native::close(number);
    }
};

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::ptrdiff_t written = native::write(descriptor, bytes);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

/// Reads to the end. `expected` is the file's size, or 0 if that is unknown. `path` is only for messages.
std::string read_all(int descriptor, const fs::path& path, std::size_t expected, std::size_t limit) {
    std::string bytes;
    std::vector<char> buffer(65536);
    for (;;) {
        if (std::max(bytes.size(), expected) > limit)
            throw InputError(path.string() + " is larger than the limit of " + std::to_string(limit >> 20) + " MiB");
        bytes.reserve(std::max(bytes.capacity(), expected));
        const std::ptrdiff_t count = native::read(descriptor, buffer);
        if (count == 0) return bytes;
        if (count < 0 && errno != EINTR) fail("read", path);
        if (count > 0) bytes.append(buffer.data(), count);
    }
}

/// Creates the file at `path` with the permissions of `old`, the file that it will replace. The file is closed on
/// return, since Windows cannot rename an open file.
std::error_code write_replacement(const fs::path& path, std::string_view bytes, const fs::path& old) {
    const Descriptor file{native::open(path, native::Access::create)};
    if (file.number < 0) return last_error();
    std::error_code ignored;
    if (const fs::file_status status = fs::status(old, ignored); fs::exists(status))
        fs::permissions(path, status.permissions() & fs::perms::all, ignored);
    return write_all(file.number, bytes) && native::sync(file.number) ? std::error_code() : last_error();
}

}  // namespace

fs::path final_target(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path target = fs::absolute(path, error);
    // weakly_canonical does not follow a link whose target does not exist yet, so follow links here first.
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
    throw InputError(path.string() +
                     " is named for two purposes, and one would overwrite the other: give each file its own name");
}

std::string read_file(const fs::path& path, std::size_t limit) {
    refuse_folder("read", path);
    const Descriptor file{native::open(path, native::Access::read)};
    if (file.number < 0) fail("read", path);
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    return read_all(file.number, path, unknown ? 0 : size, limit);
}

std::string read_standard_input() {
    return read_all(native::standard_input, "standard input", 0, largest_file);
}

void require_writable(const fs::path& path) {
    refuse_folder("write", path);
    if (!native::may_write(path) && errno != ENOENT) fail("write", path);
    if (!is_device_or_pipe(path) && !native::may_write(final_target(path).parent_path() / ".")) fail("write", path);
}

void write_file(const fs::path& path, std::string_view bytes) {
    require_writable(path);
    if (is_device_or_pipe(path)) {
        const Descriptor device{native::open(path, native::Access::write)};
        if (device.number < 0 || !write_all(device.number, bytes)) fail("write", path);
        return;
    }

    const fs::path target = final_target(path);
    // The name is random. A process id would not be unique, since containers and the nodes of a cluster reuse ids.
    std::random_device random;
    std::string name = ".descent-lab";
    for (int part = 0; part < 3; ++part) name.append("-").append(std::to_string(random()));
    const fs::path temporary = target.parent_path() / (name + ".part");
    std::error_code error = write_replacement(temporary, bytes, target);
    if (!error) fs::rename(temporary, target, error);
    if (!error) return;
    std::error_code ignored;
    fs::remove(temporary, ignored);
    fail("write", path, error);
}

}  // namespace descent
