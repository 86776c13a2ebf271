// JSON that keeps its keys in the order in which they were written. It is slow to compile: see core/CMakeLists.txt.
#pragma once

#include <nlohmann/json.hpp>

namespace descent {

using Json = nlohmann::ordered_json;

}  // namespace descent
