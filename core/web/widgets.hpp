// The controls of a web page, as lists that its script draws. Each control keeps what using it does.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/text/choice.hpp"
#include "core/base/text/json.hpp"

namespace descent {

class Widgets {
public:
    /// What all kinds of control have. The id stays the same from one list to the next, and so does the focus.
    struct Common {
        std::string id;
        std::string label;
        std::string help;
        bool enabled = true;
    };
    using TakeText = std::function<void(const std::string&)>;

    /// The controls that follow go into the part of the page with this name.
    void begin(const std::string& area) { list_ = &(areas_[area] = Json::array()); }

    void heading(const std::string& id, const std::string& text) { add("heading", {id, text}); }
    void note(const std::string& id, const std::string& text) { add("note", {id, text}); }
    /// A note that a screen reader speaks at once.
    void warning(const std::string& id, const std::string& text) { add("warning", {id, text}); }
    /// With `pressed`, it shows which of several things is chosen.
    void button(const Common& common, const std::function<void()>& act, std::optional<bool> pressed = std::nullopt);
    void tick(const Common& common, bool on, const std::function<void(bool)>& act);
    void text(const Common& common, const std::string& text, const TakeText& act);
    /// Entries that do not apply are left out.
    void list(const Common& common, const std::vector<Choice>& choices, const std::string& key, const TakeText& act);
    /// A slider from 0 to `last`, with a text beside it. That can be typed in if `typed` is given.
    void slider(const Common& common, int position, int last, const std::string& text,
                const std::function<void(int)>& moved, const TakeText& typed = {});
    /// The place for the picture with that id, which the worker of the same name draws.
    void picture(const Common& common) { add("picture", common); }
    /// A button that asks for files.
    void files(const Common& common) { add("files", common); }

    /// Leaves that text in the control with that id, and says under it why it was refused.
    void refuse(const std::string& id, const std::string& text, const std::string& reason);

    [[nodiscard]] const std::map<std::string, Json>& areas() const { return areas_; }
    /// Does what that control does. An id that is gone or disabled does nothing.
    void use(const std::string& id, const Json& value) const;

private:
    Json& add(const char* kind, const Common& common, std::function<void(const Json&)> act = {});

    std::map<std::string, Json> areas_;
    Json* list_ = nullptr;
    std::map<std::string, std::function<void(const Json&)>> actions_;
};

}  // namespace descent
