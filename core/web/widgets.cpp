#include "core/web/widgets.hpp"

namespace descent {

Json& Widgets::add(const char* kind, const Common& common, std::function<void(const Json&)> act) {
    if (act && common.enabled) actions_[common.id] = std::move(act);
    list_->push_back({{"kind", kind},
                      {"id", common.id},
                      {"label", common.label},
                      {"help", common.help},
                      {"enabled", common.enabled}});
    return list_->back();
}

void Widgets::button(const Common& common, const std::function<void()>& act, std::optional<bool> pressed) {
    Json& made = add("button", common, [act](const Json& /*value*/) { act(); });
    if (pressed) made["pressed"] = *pressed;
}

void Widgets::tick(const Common& common, bool on, const std::function<void(bool)>& act) {
    add("tick", common, [act](const Json& value) { act(value.get<bool>()); })["on"] = on;
}

void Widgets::text(const Common& common, const std::string& text, const TakeText& act) {
    add("text", common, [act](const Json& value) { act(value.get<std::string>()); })["text"] = text;
}

void Widgets::list(const Common& common, const std::vector<Choice>& choices, const std::string& key,
                   const TakeText& act) {
    Json entries = Json::array();
    for (const Choice& choice : choices) {
        if (choice.why_not.empty())
            entries.push_back({{"key", choice.key}, {"name", choice.name}, {"group", choice.group}});
    }
    add("list", common, [act](const Json& value) {
        act(value.get<std::string>());
    }).update({{"entries", entries}, {"key", key}});
}

void Widgets::slider(const Common& common, int position, int last, const std::string& text,
                     const std::function<void(int)>& moved, const TakeText& typed) {
    const auto act = [=](const Json& value) {
        if (value.is_number()) moved(std::clamp(value.get<int>(), 0, last));
        if (value.is_string() && typed) typed(value.get<std::string>());
    };
    add("slider", common, act)
        .update({{"position", position}, {"last", last}, {"text", text}, {"typed", typed != nullptr}});
}

void Widgets::refuse(const std::string& id, const std::string& text, const std::string& reason) {
    for (auto& [area, list] : areas_) {
        for (std::size_t k = 0; k < list.size(); ++k) {
            if (list[k]["id"] != id) continue;
            list[k]["text"] = text;
            list_ = &list;
            warning("refusal", reason);
            auto& all = list.get_ref<Json::array_t&>();
            std::rotate(all.begin() + static_cast<std::ptrdiff_t>(k) + 1, all.end() - 1, all.end());
            return;
        }
    }
}

void Widgets::use(const std::string& id, const Json& value) const {
    if (const auto action = actions_.find(id); action != actions_.end()) action->second(value);
}

}  // namespace descent
