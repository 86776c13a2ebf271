#include "core/study/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/problem/formula_tokens.hpp"
#include "core/problem/spelling.hpp"

namespace descent {
namespace {

using Kind = Setting::Kind;

[[noreturn]] void refuse(const Setting& setting, const Value& value, const std::string& hint = {}) {
    throw InputError(
        fmt::format("{} must be {}, not {}.{}", setting.key, setting.rule(), in_quotes(value_text(value)), hint));
}

/// "[0.1, 1]" or "0.1, 1". Digits on both sides of a lone comma may be a decimal comma, and are left unread.
std::optional<std::vector<double>> read_list(std::string text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    } else if (std::ranges::count(text, ',') == 1 && text.find_first_not_of("0123456789,") == std::string::npos) {
        return std::nullopt;
    }
    std::vector<double> numbers;
    for (std::size_t first = 0; first <= text.size() && numbers.size() <= longest_list;) {
        const std::size_t end = std::min(text.find(',', first), text.size());
        const auto number = read_number(text.substr(first, end - first));
        if (!number) return std::nullopt;
        numbers.push_back(*number);
        first = end + 1;
    }
    return numbers;
}

Value from_text(const Setting& setting, const std::string& typed) {
    std::string text = lower_case(trimmed(typed));
    if (std::ranges::find(setting.words, text) != setting.words.end()) return text;
    if (setting.kind == Kind::flag) {
        if (text == "true" || text == "yes" || text == "on" || text == "1") return true;
        if (text == "false" || text == "no" || text == "off" || text == "0") return false;
    }
    if (setting.numeric()) {
        if (const auto number = read_number(text)) return *number;
        if (const auto numbers = read_list(text); numbers && setting.tunable) return *numbers;
        if (text.find(',') != std::string::npos) refuse(setting, typed, " Write numbers with a point and no commas.");
    }
    refuse(setting, typed, did_you_mean(text, setting.words));
}

bool allowed(const Setting& setting, double number) {
    return setting.numeric() && number >= setting.range.least && number <= setting.range.most &&
           (setting.kind == Kind::real || number == std::floor(number));
}

}  // namespace

std::string Setting::symbol_in(const FitOptions& options) const {
    return key == "noise" && options.problem.noise_kind == NoiseKind::norm ? "‖ε‖" : symbol;
}

std::string Setting::title(const FitOptions& options) const {
    return numeric() && !symbol.empty() ? name + " " + symbol_in(options) : name;
}

std::string Setting::rule() const {
    if (kind == Kind::flag) return "true or false";
    if (kind == Kind::formula) return fmt::format("a formula of at most {} characters", longest_formula);
    if (kind == Kind::choice) return fmt::format("one of {}", fmt::join(words, ", "));
    std::string text =
        fmt::format("a {} from {:g} to {:g}", kind == Kind::whole ? "whole number" : "number", range.least, range.most);
    for (const std::string& word : words) text += ", or " + word;
    return tunable ? text + fmt::format(", or for single-index a list of up to {}", longest_list) : text;
}

Value Setting::checked(const Value& value) const {
    const auto* text = std::get_if<std::string>(&value);
    if (kind == Kind::formula) {
        if (std::holds_alternative<double>(value)) return value_text(value);
        if (text == nullptr) refuse(*this, value);
        formula_tokens(*text);
        return value;
    }
    Value typed = text != nullptr ? from_text(*this, *text) : value;
    if (const auto* numbers = std::get_if<std::vector<double>>(&typed)) {
        const bool fine = tunable && !numbers->empty() && numbers->size() <= longest_list &&
                          std::ranges::all_of(*numbers, [&](double number) { return allowed(*this, number); });
        if (!fine) refuse(*this, value);
    } else if (const auto* number = std::get_if<double>(&typed)) {
        if (kind == Kind::flag && (*number == 0 || *number == 1)) return *number == 1;
        if (!allowed(*this, *number)) refuse(*this, value);
        return *number + 0.0;  // A negative zero becomes zero.
    } else if (std::holds_alternative<bool>(typed) && kind != Kind::flag) {
        refuse(*this, value);
    }
    return typed;
}

const Setting& setting_named(const std::string& key) {
    const auto found = std::ranges::find(settings(), key, &Setting::key);
    if (found != settings().end()) return *found;
    std::vector<std::string> keys;
    std::string meant = key == "sigma"                ? "noise"
                        : key == "lambda"             ? "ridge"
                        : key == "eta" || key == "lr" ? "step_size"
                                                      : key;
    for (const Setting& setting : settings()) {
        keys.push_back(setting.key);
        if (!key.empty() && (key == setting.symbol || lower_case(key) == lower_case(setting.name))) meant = setting.key;
    }
    throw InputError("unknown setting " + in_quotes(key) + "." + did_you_mean(meant, keys));
}

const Value& Resolved::operator[](const std::string& key) const {
    return values[&setting_named(key) - settings().data()];
}

Resolved resolve(std::initializer_list<const Overrides*> layers) {
    Resolved out;
    for (const Overrides* layer : layers) {
        if (const auto model = layer->find("model"); model != layer->end())
            out.options.model = value_text(model->second);
    }
    out.values.reserve(settings().size());
    for (const Setting& setting : settings()) out.values.push_back(setting.default_for(out.options.model));
    for (const Overrides* layer : layers) {
        for (const auto& [key, value] : *layer) out.values[&setting_named(key) - settings().data()] = value;
    }
    for (std::size_t k = 0; k < out.values.size(); ++k) settings()[k].apply(out.options, out.values[k]);
    return out;
}

void Resolved::forget_unread() {
    const FitOptions given = options;
    const bool index = given.model == "single-index";
    for (std::size_t k = 0; k < values.size(); ++k) {
        const Setting& setting = settings()[k];
        if (!setting.is_read(given)) {
            if (values[k] == setting.default_for(given.model)) continue;
            values[k] = setting.default_for(given.model);
            setting.apply(options, values[k]);
        } else if (!index && std::holds_alternative<std::vector<double>>(values[k])) {
            throw InputError(
                fmt::format("{} may be a list only for single-index, not for {}", setting.key, given.model));
        }
    }
    if (index && options.step_rule == StepRule::paper) {
        throw InputError("step_size = paper belongs to paper A's network; give single-index a number");
    }
}

std::string Resolved::signature(const std::string& except) const {
    std::string text = options.model;
    for (std::size_t k = 0; k < values.size(); ++k) {
        const Setting& setting = settings()[k];
        if (values[k] == setting.default_for(options.model) || setting.key == "model" || setting.key == except)
            continue;
        text += ";" + setting.key + "=" + value_text(values[k]);
    }
    return text;
}

}  // namespace descent
