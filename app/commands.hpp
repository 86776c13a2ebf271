// What each command does. They throw InputError and FileError, and return the exit status.
#pragma once

#include "app/arguments.hpp"
#include "core/base/system/process.hpp"

namespace descent {

int window_command(const Arguments& arguments);
int list_command(const Arguments& arguments);
int run_command(const Arguments& arguments);
int merge_command(const Arguments& arguments);
int inspect_command(const Arguments& arguments);
int analyze_command(const Arguments& arguments);
int handout_command(const Arguments& arguments);

inline bool is_standard_output(const std::string& target) {
    return target == "-" || names_standard_output(target);
}
/// A line on standard error, unless it has been said before. Nothing depends on whether it can be written.
void say(const std::string& line);
/// To the file, or to standard output.
void write_output(const std::string& target, std::string_view text);

/// Starts Qt, once. Without a display it aborts unless told to stay offscreen.
void start_qt(bool offscreen);

/// Ends the process at once: a factorisation under way cannot be stopped, and nobody should wait for it.
[[noreturn]] void exit_now(int status);

}  // namespace descent
