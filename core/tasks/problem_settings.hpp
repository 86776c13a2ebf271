// The settings of the problem, and the Problem that they describe.
#pragma once

#include "core/settings/setting.hpp"
#include "core/settings/setting_reader.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

std::vector<Setting> problem_settings();

/// Which parts of a problem the model uses. The settings of the others are not read.
struct Demands {
    bool truth = true;
    bool sample_size = true;
};

Problem read_problem(const SettingReader& read, const Demands& demands);

}  // namespace descent
