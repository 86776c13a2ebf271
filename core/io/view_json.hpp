// A study's view as JSON. Optional keys are written only if they are used.
#pragma once

#include "core/io/json_input.hpp"
#include "core/study/view.hpp"

namespace descent {

// The functions that read throw InputError.
View view_from_json(const Json& json);
Json view_to_json(const View& view);

void read_additions(const Fields& fields, View& view);
void write_additions(const View& view, Json& json);

std::vector<ShownFit> fits_from_json(const Json& list, const std::string& place);
Json fits_to_json(const std::vector<ShownFit>& fits);

}  // namespace descent
