// Reads JSON as people save it, and says where it is broken.
#pragma once

#include <string>

#include "core/base/text/json.hpp"
#include "core/base/text/value.hpp"

namespace descent {

constexpr int deepest_json = 32;

/// Takes UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark, and comments. Throws InputError.
Json read_json(std::string_view bytes);

/// Reads the fields of one JSON object. Every error message names the place.
class Fields {
public:
    Fields(const Json& object, std::string place);

    /// Null if it is absent or null.
    [[nodiscard]] const Json* find(const std::string& key) const;
    [[nodiscard]] std::string text(const std::string& key, const std::string& fallback = {}) const;
    [[nodiscard]] std::optional<double> number(const std::string& key) const;
    [[nodiscard]] int whole(const std::string& key, int fallback) const;
    [[nodiscard]] bool flag(const std::string& key, bool fallback) const;
    /// Empty if it is absent.
    [[nodiscard]] const Json& list(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
    [[nodiscard]] std::vector<double> numbers(const std::string& key) const;
    /// Refuses any other key, and suggests the nearest.
    void allow_only(const std::vector<std::string>& keys) const;
    [[noreturn]] void fail(const std::string& message) const;

private:
    const Json& object_;
    std::string place_;
};

/// Throws InputError for null, objects and lists of anything but numbers.
Value value_from_json(const Json& json, const std::string& key);
/// Whole numbers are written without a point.
Json value_to_json(const Value& value);

}  // namespace descent
