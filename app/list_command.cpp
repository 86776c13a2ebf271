// Prints the presets and lessons, or the settings.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "ui/document/catalogue.hpp"

namespace descent {
namespace {

std::string settings_table() {
    std::string text = "| Key | Meaning | Default | Accepts |\n|---|---|---|---|\n";
    for (const Setting& setting : settings()) {
        const std::string fallback = setting.kind == Setting::Kind::rows ? "" : value_text(setting.fallback);
        std::string other;
        for (const auto& [model, value] : setting.model_defaults)
            other += fmt::format("; {} `{}`", model, value_text(value));
        text += fmt::format("| `{}` | {} | {}{} | {} |\n", setting.key, setting.help,
                            fallback.empty() ? "none" : "`" + fallback + "`", other, setting.rule());
    }
    return text;
}

}  // namespace

int list_command(const Arguments& arguments) {
    std::string text;
    for (const std::string& name : presetNames())
        text += fmt::format("{:<24} preset  {}\n", name, builtInPreset(name).title);
    for (const std::string& name : lessonNames())
        text += fmt::format("{:<24} lesson  {}\n", name, builtInLesson(name).title);
    write_output("-", arguments.list_settings ? settings_table() : text);
    return 0;
}

}  // namespace descent
