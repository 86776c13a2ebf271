// All that one fit depends on, and nothing else.
#pragma once

#include "core/spec/resolved.hpp"

namespace descent {

class FitSpec {
public:
    /// Drops the settings that the model does not read, and replaces links by their numbers. Throws InputError for a
    /// value that only another model accepts, and for a link that gives no number.
    explicit FitSpec(Resolved given);

    [[nodiscard]] const Model& model() const { return values_.model(); }
    [[nodiscard]] const Learner& learner() const { return values_.learner(); }
    [[nodiscard]] const Problem& problem() const { return values_.problem_; }
    /// Settings that the model does not read have their defaults here.
    [[nodiscard]] const Resolved& values() const { return values_; }

    /// The settings that differ from their defaults, apart from `except`, as text. Equal texts mean equal fits.
    [[nodiscard]] std::string signature(std::string_view except = {}) const;
    [[nodiscard]] FitSpec with(const Overrides& changes) const;

    /// The combinations of listed values that tuning tries. A single empty one if there is nothing to choose.
    [[nodiscard]] std::vector<Overrides> candidates() const;
    /// Whether its rows say which value of that setting was chosen.
    [[nodiscard]] bool chooses(const std::string& key) const;
    [[nodiscard]] bool tunes_on_test() const { return values_.tunes_on_test_; }

    [[nodiscard]] int members() const { return values_.members(); }
    [[nodiscard]] bool is_single_fit() const { return values_.is_single_fit(); }

    /// Why the model makes no sense on the problem; empty if it does.
    [[nodiscard]] std::string why_not_applicable() const;
    /// Why its results may mislead. See `Learner::warnings`.
    [[nodiscard]] std::vector<FitWarning> warnings() const;
    /// Rough seconds, for solvers that have taken this many steps already.
    [[nodiscard]] double cost(int steps_taken = 0) const;
    /// The bytes that the fit needs, including its data.
    [[nodiscard]] double memory() const;

private:
    /// Empty unless the setting has several values.
    [[nodiscard]] std::vector<double> listed_values(const std::string& key) const;
    [[nodiscard]] double solvers() const;

    Resolved values_;
};

}  // namespace descent
