// The surroundings in which the program was started.
#pragma once

#include <filesystem>

namespace descent {

/// The standard streams then carry bytes as they are. A write past the limit on file size, or into a closed pipe, fails
/// with a reason, and does not end the process.
void prepare_streams();

/// For the signals by which a user, a scheduler or a closing terminal asks it to end; one that nohup ignores stays so.
void on_request_to_end(void (*handler)(int));

/// Puts the calling thread's priority below that of the window.
void let_others_go_first();

bool standard_error_is_terminal();

/// Whether there is a screen to open a window on.
bool has_display();
/// The name of the Qt platform that draws without one.
const char* platform_without_display();

/// Whether the path is the system's name for standard output.
bool names_standard_output(const std::filesystem::path& path);

/// Whether the shell has sent standard output to that file.
bool is_behind_standard_output(const std::filesystem::path& path);

/// Whether it names a device or a pipe, which cannot be replaced, and which several outputs can share.
bool names_device(const std::filesystem::path& path);

}  // namespace descent
