// What one worker of a web page runs. The messages that it gets decide whether it is the session or a helper.
#pragma once

#include "core/web/fit_pane.hpp"
#include "core/web/session.hpp"
#include "core/web/truth_pane.hpp"

namespace descent {

class PageEngine {
public:
    explicit PageEngine(Mail::Post post) : mail_(std::move(post)) {}

    void receive(const std::string& text);

private:
    Mail mail_;
    PageHelper helper_{mail_};
    FitPane fit_{mail_};
    std::optional<PageSession> session_;
    std::optional<TruthPane> truth_;
};

}  // namespace descent
