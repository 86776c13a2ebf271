#include "core/io/json_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

/// A first pass that builds nothing. It finds what the parser would accept but we do not: deep nesting, too many
/// values, and keys given twice.
class JsonChecker : public Json::json_sax_t {
public:
    explicit JsonChecker(std::string_view text) : text_(text) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (keys_.size() == 1) in_results_ = name == "results";
        if (!keys_.back().insert(name).second)
            throw InputError("the key " + in_quotes(name) + " is given twice in one object");
        if (keys_.back().size() > 1000) throw InputError("an object has more than 1000 keys");
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
        const std::size_t at = std::min(position > 0 ? position - 1 : 0, text_.size());
        const std::string_view before = text_.substr(0, at);
        const auto line = 1 + std::ranges::count(before, before.find('\n') == std::string_view::npos ? '\r' : '\n');
        throw InputError(fmt::format("line {}: not valid JSON: {}", line, cause(at, error.what())));
    }

private:
    bool count() {
        constexpr int most_values = 200'000;
        if (!in_results_ && ++values_ > most_values)
            throw InputError(fmt::format("apart from results, a file may hold at most {} values", most_values));
        return true;
    }
    bool enter() {
        count();
        keys_.emplace_back();
        if (std::ssize(keys_) > deepest_json)
            throw InputError(fmt::format("the JSON nests deeper than {} levels", deepest_json));
        return true;
    }
    bool leave() {
        keys_.pop_back();
        return true;
    }

    [[nodiscard]] std::string cause(std::size_t at, std::string_view report) const {
        const std::string_view rest = text_.substr(at);
        const std::string before = trimmed(text_.substr(0, at));
        if (rest.empty()) return "the file ends too early";
        if ((rest[0] == '}' || rest[0] == ']') && before.ends_with(',')) return "a comma follows the last item";
        if (rest[0] == '\'' || rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("„")) {
            return "text needs straight double quotes";
        }
        if (rest.starts_with("\u00A0")) return "replace the no-break space with a plain space";
        if (rest.starts_with("```")) return "remove the Markdown fence (```) around it";
        if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "JSON does not allow NaN or Infinity";
        if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None")) {
            return "write true, false and null, as JSON spells them";
        }
        const std::size_t dash = report.find(" - ");
        report = report.substr(dash == std::string_view::npos ? report.find("] ") + 2 : dash + 3);
        const std::size_t expected = report.rfind("; expected");
        const std::size_t last_read = report.find("; last read");
        if (last_read == std::string_view::npos) return std::string(report.substr(0, 200));
        return std::string(report.substr(0, last_read)) +
               std::string(expected == std::string_view::npos ? "" : report.substr(expected, 60));
    }

    std::string_view text_;
    std::vector<std::set<std::string>> keys_;
    bool in_results_ = false;
    int values_ = 0;
};

std::optional<double> number_of(const Json& json) {
    if (json.is_number()) return json.get<double>();
    return json.is_string() ? read_number(json.get<std::string>()) : std::nullopt;
}

std::string shown(const Json& json) {
    return json.is_structured() ? (json.is_array() ? "a list" : "an object")
                                : in_quotes(json.is_string() ? json.get<std::string>() : json.dump());
}

}  // namespace

Json read_json(std::string_view bytes) {
    std::string text = as_utf8(bytes);
    if (text.ends_with("\uFFFD")) text.resize(text.size() - 3);  // A lone byte after UTF-16, as appending leaves it.
    while (text.ends_with('\x1A')) text.pop_back();              // The end-of-file mark of old Windows tools.
    if (trimmed(text).empty()) throw InputError("the file is empty");
    JsonChecker checker(text);
    Json::sax_parse(text, &checker, Json::input_format_t::json, true, true);
    return Json::parse(text, nullptr, true, true);
}

Fields::Fields(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object()) fail("expected an object in { }, not " + shown(object));
}

void Fields::fail(const std::string& message) const {
    throw InputError(place_.empty() ? message : place_ + ": " + message);
}

const Json* Fields::find(const std::string& key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
}

std::string Fields::text(const std::string& key, const std::string& fallback) const {
    const Json* json = find(key);
    if (json == nullptr) return fallback;
    if (!json->is_string()) fail(key + " must be text in quotes, not " + shown(*json));
    return json->get<std::string>();
}

std::optional<double> Fields::number(const std::string& key) const {
    const Json* json = find(key);
    if (json == nullptr) return std::nullopt;
    const auto value = number_of(*json);
    if (!value) fail(key + " must be a number, not " + shown(*json));
    return value;
}

int Fields::whole(const std::string& key, int fallback) const {
    const double value = number(key).value_or(fallback);
    if (value != std::floor(value)) fail(fmt::format("{} must be a whole number, not {}", key, value));
    if (std::abs(value) > 2e9) fail(fmt::format("{} = {:g} is far beyond its limit", key, value));
    return static_cast<int>(value);
}

bool Fields::flag(const std::string& key, bool fallback) const {
    const Json* json = find(key);
    if (json == nullptr) return fallback;
    if (!json->is_boolean()) fail(key + " must be true or false, not " + shown(*json));
    return json->get<bool>();
}

const Json& Fields::list(const std::string& key) const {
    static const Json none = Json::array();
    const Json* json = find(key);
    if (json != nullptr && !json->is_array()) fail(key + " must be a list in [ ], not " + shown(*json));
    return json == nullptr ? none : *json;
}

std::vector<std::string> Fields::texts(const std::string& key) const {
    std::vector<std::string> out;
    for (const Json& item : list(key)) {
        if (!item.is_string()) fail(key + " must list texts, not " + shown(item));
        out.push_back(item.get<std::string>());
    }
    return out;
}

std::vector<double> Fields::numbers(const std::string& key) const {
    std::vector<double> out;
    for (const Json& item : list(key)) {
        const auto value = number_of(item);
        if (!value) fail(key + " must list numbers, not " + shown(item));
        out.push_back(*value);
    }
    return out;
}

void Fields::allow_only(const std::vector<std::string>& keys) const {
    for (const auto& item : object_.items()) {
        if (std::ranges::count(keys, item.key()) == 0 && item.key() != "$schema") {
            fail("unknown key " + in_quotes(item.key()) + "." + did_you_mean(item.key(), keys));
        }
    }
}

Value value_from_json(const Json& json, const std::string& key) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (!json.is_array()) throw InputError(key + " needs a value, not " + shown(json));
    if (!json.empty() && json.front().is_array()) {
        std::vector<NumberRows::Row> rows;
        for (const Json& row : json) {
            const std::string name = fmt::format("row {} of {}", rows.size() + 1, key);
            const Json wrapped = {{name, row}};
            rows.push_back(Fields(wrapped, "").numbers(name));
        }
        return NumberRows(std::move(rows));
    }
    if (std::any_of(json.begin(), json.end(), [](const Json& item) { return item.is_string(); })) {
        std::vector<std::string> names;
        for (const Json& item : json) {
            if (!item.is_string() && !item.is_number()) throw InputError(key + " cannot hold " + shown(item));
            names.push_back(item.is_string() ? item.get<std::string>() : number_text(item.get<double>()));
        }
        return names;
    }
    const Json wrapped = {{key, json}};
    return Fields(wrapped, "").numbers(key);
}

Json value_to_json(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        if (*number == std::floor(*number) && std::abs(*number) < 1e15) return static_cast<std::int64_t>(*number);
        return *number;
    }
    if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        Json list = Json::array();
        for (const double number : *numbers) list.push_back(value_to_json(number));
        return list;
    }
    if (const auto* rows = std::get_if<NumberRows>(&value)) {
        Json list = Json::array();
        for (const NumberRows::Row& row : rows->rows()) list.push_back(value_to_json(row));
        return list;
    }
    if (const auto* names = std::get_if<std::vector<std::string>>(&value)) return *names;
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    return std::get<std::string>(value);
}

}  // namespace descent
