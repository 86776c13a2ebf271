// The list of what can be learned, and what choosing an entry does to a study.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// Each entry's key is its name.
std::vector<Choice> task_choices();
/// The key of the entry that describes these settings.
std::string chosen_task(const Resolved& values);
/// Whether that entry needs a data file, and the study names none.
bool lacks_file_for(const Resolved& values, const std::string& key);

/// It remembers how each kind of task was last set up, so that going back to one brings back its inputs.
class TaskChooser {
public:
    /// Gives all curves that task. The plots and the losses follow if the task gains or loses its classes. A curve
    /// whose model sees only one of its inputs gets the default model.
    void choose(Study& study, const std::string& key);

private:
    std::map<const TaskKind*, Overrides> left_;
};

}  // namespace descent
