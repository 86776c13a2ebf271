// The session's side of the inspector: what it has asked of the worker that runs the FitPane.
#pragma once

#include "core/plot/page/svg.hpp"
#include "core/web/messages.hpp"

namespace descent {

class FitPaneClient {
public:
    explicit FitPaneClient(const Mail& mail) : mail_(mail) {}

    /// Sends that "show" message, unless it repeats the last one. The font is added if the worker does not have it.
    void ask(Json request, const FontWidths& font);
    /// Takes a "shown" message. Returns false if it answers an earlier request than the last.
    bool take_answer(const Json& message);
    /// Whether the last request has no answer yet.
    [[nodiscard]] bool busy() const { return busy_; }

    /// Makes the next request go out even if it repeats the last one.
    void forget_request() { asked_ = {}; }
    /// The same, and the next request carries the font again, as a new worker needs.
    void start_again();
    /// Call this if the worker has crashed. The request that crashed it is not repeated.
    void note_crash() { busy_ = has_font_ = false; }
    /// Ends the worker, whose fit is no longer wanted.
    void stop();

private:
    const Mail& mail_;
    Json asked_;
    int last_id_ = 0;
    bool busy_ = false;
    bool has_font_ = false;
};

}  // namespace descent
