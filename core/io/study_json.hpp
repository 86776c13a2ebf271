// A study as JSON, in format 1.
#pragma once

#include "core/io/json_input.hpp"
#include "core/study/study.hpp"

namespace descent {

constexpr int study_format = 1;

/// It ignores the key "results". Throws InputError.
Study study_from_json(const Json& json);
/// Writes out every setting, so that the file does not depend on defaults.
Json study_to_json(const Study& study);

/// Checks every key and value. `others` are the keys that the object may have besides settings.
Overrides overrides_from_json(const Json& json, const std::string& place, const std::vector<std::string>& others = {});

/// JSON as text, on one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json, int indent = -1);

}  // namespace descent
