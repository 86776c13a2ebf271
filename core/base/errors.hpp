// The exceptions that end a piece of work early.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace descent {

/// The user's formula, setting or file is wrong. The message names the cause.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file that was to be read as a study turned out to be a lesson. The window catches this and opens the lesson.
struct LessonGiven : InputError {
    using InputError::InputError;
};

/// A file could not be read or written.
struct FileError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A solver could not produce an answer.
struct SolveError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The work was cancelled through its stop token. This is not a failure.
struct Stopped : std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Stopped{};
}

}  // namespace descent
