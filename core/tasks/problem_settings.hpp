// The settings that state a problem, and the problem that they state.
#pragma once

#include "core/settings/setting.hpp"
#include "core/settings/setting_reader.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

std::vector<Setting> problem_settings();

/// The parts of a problem that a fit may do without.
struct Demands {
    bool truth = true;
    bool sample_size = true;
};

Problem read_problem(const SettingReader& read, const Demands& demands);

}  // namespace descent
