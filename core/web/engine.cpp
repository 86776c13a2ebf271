#include "core/web/engine.hpp"

namespace descent {

void PageEngine::receive(const std::string& text) {
    const Json message = Json::parse(text);
    const std::string type = message.at("type").get<std::string>();
    try {
        if (session_) return session_->receive(message);
        if (type == "truth" && !truth_) truth_.emplace(mail_);
        if (truth_) return truth_->receive(type, message);
        if (type == "start") session_.emplace(mail_, message);
        if (type == "rows") helper_.compute_rows(message);
        if (type == "theory") helper_.compute_theory(message);
        if (type == "csv") helper_.compute_csv(message);
        if (type == "show") fit_.show(message);
        if (type == "pointer") fit_.point(message);
        if (type == "key") fit_.press_key(message.at("key").get<std::string>());
    } catch (const std::exception& error) {
        // A session that fails to show its own notice must not be sent another.
        const bool helps_session = !session_ && type != "start";
        mail_.send(helps_session ? "session" : "page",
                   {{"type", helps_session ? "notice" : "failed"}, {"text", cause_of(error)}});
    }
}

}  // namespace descent
