// The commands, and what they share. Each command returns the exit status, or throws InputError or FileError.
#pragma once

#include <functional>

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
int site_command(const Arguments& arguments);

inline bool is_standard_output(const std::string& target) {
    return target == "-" || names_standard_output(target);
}
/// Prints a line on standard error, unless the same line has been printed before. A failure to print is ignored.
void say(const std::string& line);
/// Prints an error in the same way, after the program's name.
void say_error(const char* message);
/// Writes the text to the file, or to standard output if the target is "-". Throws FileError.
void write_output(const std::string& target, std::string_view text);
/// Calls `write`, and returns whether it succeeded. An error is printed and not thrown, so that an output which cannot
/// be written does not cost the user the others.
bool try_writing(const std::function<void()>& write);

/// Creates the QApplication, unless it exists. Without a display, Qt aborts unless `offscreen` is set.
void start_qt(const Arguments& arguments, bool offscreen);

/// Ends the process without running destructors. A worker may be inside a LAPACK call that cannot be stopped, and the
/// user should not have to wait for it.
[[noreturn]] void exit_now(int status);

}  // namespace descent
