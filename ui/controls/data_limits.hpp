// Sliders and sweeps end where the data does.
#pragma once

#include "core/spec/resolved.hpp"

namespace descent {

/// The usual range of that setting, as far as the data allows. It reads no file.
Range rangeOnData(const Setting& setting, const Resolved& values);

/// Whether any value but its default would be refused on this data. It reads no file.
bool uselessOnData(const Setting& setting, const Resolved& values);

}  // namespace descent
