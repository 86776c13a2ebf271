// All that one fit depends on, and nothing else.
#pragma once

#include "core/spec/resolved.hpp"

namespace descent {

class FitSpec {
public:
    /// Forgets what the model does not read, and keeps of links their numbers. Throws InputError for a value that only
    /// another model takes, and for a link that has none.
    explicit FitSpec(Resolved given);

    [[nodiscard]] const Model& model() const { return values_.model(); }
    [[nodiscard]] const Learner& learner() const { return values_.learner(); }
    [[nodiscard]] const Problem& problem() const { return values_.problem_; }
    /// What the model does not read stands at its default.
    [[nodiscard]] const Resolved& values() const { return values_; }

    /// The settings that differ from their defaults, but for `except`. Equal texts mean equal fits.
    [[nodiscard]] std::string signature(std::string_view except = {}) const;
    [[nodiscard]] FitSpec with(const Overrides& changes) const;

    /// Each combination of the listed values; a single empty one if there is nothing to choose.
    [[nodiscard]] std::vector<Overrides> candidates() const;
    /// Whether its rows say which value of that setting was chosen.
    [[nodiscard]] bool chooses(const std::string& key) const;
    [[nodiscard]] bool tunes_on_test() const { return values_.tunes_on_test_; }

    /// Why the model makes no sense on the problem; empty if it does.
    [[nodiscard]] std::string why_not_applicable() const;
    /// Rough seconds, for solvers that have taken this many steps already.
    [[nodiscard]] double cost(int steps_taken = 0) const;
    /// Bytes, with the data.
    [[nodiscard]] double memory() const;

private:
    /// Empty unless the setting has several values.
    [[nodiscard]] std::vector<double> listed_values(const std::string& key) const;
    [[nodiscard]] double solvers() const;

    Resolved values_;
};

}  // namespace descent
