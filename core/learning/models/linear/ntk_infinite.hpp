// The model that the NTK becomes at infinite width.
#pragma once

namespace descent {

constexpr const char* infinite_ntk_key = "ntk-infinite";

}  // namespace descent
