// What the parts of a web page tell each other. The page's script only carries these messages between them.
//
// The parts are "page", which draws; "session", which holds the study; and helpers, which compute. Each but the page is
// a worker with its own copy of the engine.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "core/base/text/json.hpp"
#include "core/report/theory.hpp"

namespace descent {

class Mail {
public:
    /// A message that still waits for its worker is replaced by the next one with the same `slot`, unless that is
    /// empty.
    using Post = std::function<void(const std::string& to, const std::string& text, const std::string& slot)>;

    explicit Mail(Post post) : post_(std::move(post)) {}

    void send(const std::string& to, const Json& message, const std::string& slot = {}) const;
    /// Asks the page to send the session {"type": "wake", "name": name} after that time. A second call moves the time.
    void wake_in(int milliseconds, const std::string& name) const;
    /// Asks the page to end that helper. The next message to it starts a new one.
    void stop(const std::string& helper) const;

private:
    Post post_;
};

/// A helper whose work is no longer wanted gets this long to finish, before it is ended. Starting one takes about as
/// long.
constexpr int grace_milliseconds = 80;

/// The bytes that one fit may use in a browser, where a worker has 2 GB at most.
constexpr double browser_memory = 1e9;

/// What went wrong, for the reader of the page. Call it inside a handler for std::exception.
std::string cause_of(const std::exception& error);

Json row_to_json(const Row& row);
Row row_from_message(const Json& json, const Extras& extras);

Json theory_to_json(const Theory& theory);
Theory theory_from_json(const Json& json, const std::shared_ptr<const Plan>& plan);

}  // namespace descent
