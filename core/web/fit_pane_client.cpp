#include "core/web/fit_pane_client.hpp"

#include <utility>

#include "core/web/page_contents.hpp"

namespace descent {

void FitPaneClient::ask(Json request, const FontWidths& font) {
    if (std::exchange(asked_, request) == request) return;
    if (std::exchange(busy_, true)) mail_.wake_in(5 * grace_milliseconds, "late fit");
    request["id"] = ++last_id_;
    const bool needs_font = !std::exchange(has_font_, true);
    if (needs_font) request["font"] = font_to_json(font);
    mail_.send("fit", request, needs_font ? "" : "show");
}

bool FitPaneClient::take_answer(const Json& message) {
    if (message.at("id") != last_id_) return false;
    busy_ = false;
    return true;
}

void FitPaneClient::start_again() {
    forget_request();
    has_font_ = false;
}

void FitPaneClient::stop() {
    mail_.stop("fit");
    start_again();
    busy_ = false;
}

}  // namespace descent
