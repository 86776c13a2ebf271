// The process's environment: its standard streams, signals, priority and display.
#pragma once

#include <filesystem>

namespace descent {

/// Puts the standard streams into binary mode. Also makes a write past the limit on file size, or into a closed pipe,
/// fail with an error instead of killing the process.
void prepare_streams();

/// Installs the handler for the signals by which a user, a scheduler or a closing terminal asks the process to end. If
/// nohup has set SIGHUP to be ignored, it stays ignored.
void on_request_to_end(void (*handler)(int));

/// Lowers the calling thread's priority below that of the window's thread.
void lower_thread_priority();

bool standard_error_is_terminal();

/// Whether there is a screen to open a window on.
bool has_display();
/// Returns the name of the Qt platform plugin that can draw without a screen.
const char* platform_without_display();

/// Whether the path is the system's name for standard output.
bool names_standard_output(const std::filesystem::path& path);

/// Whether standard output is redirected to the file at this path.
bool is_redirected_standard_output(const std::filesystem::path& path);

/// Whether the path is a device or a pipe. Those cannot be replaced by renaming, and several outputs may share one.
bool is_device_or_pipe(const std::filesystem::path& path);

}  // namespace descent
