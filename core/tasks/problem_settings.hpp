// The settings of the problem, and the Problem that they describe.
#pragma once

#include "core/settings/setting.hpp"
#include "core/settings/setting_reader.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

std::vector<Setting> problem_settings();

/// What the model needs of a problem. The settings of the parts that it does not need are not read.
struct Demands {
    bool truth = true;
    bool sample_size = true;
    bool plain_classes = false;  ///< See Problem.
    bool validation = false;
    bool subsample = false;
    bool own_samples = true;
};

/// The kind of task that this value of the setting `inputs` chooses.
const TaskKind& task_kind_of(const std::string& inputs);

Problem read_problem(const SettingReader& read, const Demands& demands);

}  // namespace descent
