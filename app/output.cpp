// Writes the commands' messages and outputs.
#include <iostream>
#include <set>
#include <system_error>

#include "app/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"

namespace descent {

void say(const std::string& line) {
    static std::set<std::string> said;
    if (said.insert(line).second) std::cerr << line + "\n";
}

void say_error(const char* message) {
    say(std::string("descent-lab: ") + message);
}

void write_output(const std::string& target, std::string_view text) {
    if (!is_standard_output(target)) return write_file(target, text);
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw FileError("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

bool try_writing(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const std::exception& error) {
        say_error(error.what());
        return false;
    }
}

}  // namespace descent
