// The pad on which the reader of a web page draws the truth, and the verdict on it. It has a worker of its own.
#pragma once

#include "core/theory/spectrum.hpp"
#include "core/views/controls/truth_pad.hpp"
#include "core/web/messages.hpp"

namespace descent {

class TruthPane {
public:
    explicit TruthPane(const Mail& mail) : mail_(mail) {}

    /// Takes a study to show, or an event of the pointer or the keyboard.
    void receive(const std::string& type, const Json& message);

private:
    void follow(const Json& message);
    void point(const Json& event);
    void press_key(const std::string& key);
    void send_values(const Overrides& values) const;
    void draw() const;

    const Mail& mail_;
    TruthPad pad_;
    double width_ = 0;
    std::optional<Resolved> values_;
    ZeroModes unlearnable_;
    bool verdict_is_due_ = false;
};

}  // namespace descent
