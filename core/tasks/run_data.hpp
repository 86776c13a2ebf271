// The random samples of one run.
#pragma once

#include <stop_token>

#include <mutex>

#include "core/base/errors.hpp"
#include "core/math/random.hpp"
#include "core/tasks/problem.hpp"
#include "core/tasks/run_id.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

struct Sample {
    Points x;
    Vector truth;
    Vector noise;
    /// For data from a file, which of its usable rows these are.
    std::vector<Index> rows;
    /// Set if rare inputs were drawn more often than their law says. A mean over the samples must then use them.
    Vector weights;

    [[nodiscard]] Vector labels() const { return truth + noise; }
    /// Errors at these samples, scaled so that their plain mean square is the weighted one.
    [[nodiscard]] Vector weighted(const Vector& errors) const {
        return weights.size() == 0 ? errors : errors.cwiseProduct(weights.cwiseSqrt());
    }
};

class Encoding;

/// Inputs as the two-layer models see them: scaled to about unit length and, with a bias, with a constant last
/// coordinate (Ju et al., Remark 2).
Points embedded(const Problem& problem, const Points& x, bool bias);

/// One run of one problem. Every model sees the same samples, and a smaller n sees the first of them.
class RunData {
public:
    RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop = {},
            SweepContext sweep_context = {});

    /// What one member of an ensemble sees of a run, which must outlive it: its own share of the training samples, and
    /// its own random weights. The first member has the run's weights.
    RunData(const RunData& whole, int member);

    /// Changes the number of training samples, and fits the encoding to them. The test set must not depend on n.
    void resample(int n);

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] const SweepContext& sweep_context() const { return sweep_context_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    [[nodiscard]] RunId id() const { return id_; }
    [[nodiscard]] RandomStream stream(Purpose purpose) const { return id_.stream(purpose); }

    [[nodiscard]] const Sample& train() const { return train_; }
    /// Free of noise.
    [[nodiscard]] const Sample& test() const;
    // Parts of the test set. Unlike `test`, they do not need its inputs to be encoded, which is slow for images.
    [[nodiscard]] const Vector& test_truth() const { return whole().test_.truth; }
    [[nodiscard]] const std::vector<Index>& test_rows() const { return whole().test_.rows; }
    /// For a refit on new data.
    [[nodiscard]] Sample fresh(Index count) const;
    /// The pool with that number in an endless series of independent samples. The task must be endless.
    [[nodiscard]] Sample online(Index number, Index count) const;
    /// For tuning: as noisy as the training set.
    [[nodiscard]] Sample validation() const;
    /// Noise-free points that a block of runs shares, for the bias and variance across runs. The problem must have
    /// `shares_points`.
    [[nodiscard]] Sample shared_points() const;

    /// The square of these errors, summed over the outputs and averaged over the samples.
    [[nodiscard]] double square_error(const Vector& errors) const { return problem_.outputs() * mean_square(errors); }
    /// The same for errors on the test set.
    [[nodiscard]] double test_error(const Vector& errors) const { return square_error(whole().test_.weighted(errors)); }

    /// Each sample's class for these outputs, or its number in the task's own units.
    [[nodiscard]] std::vector<double> values_of(const Vector& outputs) const;
    /// A fit's outputs with the labels' mean added back. The largest is the predicted class; of two classes, the sign.
    [[nodiscard]] Matrix class_scores(const Vector& outputs) const;
    /// The share of the samples that these outputs put in another class than those labels do.
    [[nodiscard]] double share_misclassified(const Vector& outputs, const Vector& labels) const;
    /// How this run turns rows into inputs and outputs. Null if the task's samples are used as drawn.
    [[nodiscard]] const Encoding* encoding() const { return encoding_.get(); }
    [[nodiscard]] Points embedded(const Points& x, bool bias) const { return descent::embedded(problem_, x, bias); }

private:
    [[nodiscard]] const RunData& whole() const { return whole_ != nullptr ? *whole_ : *this; }
    void fit_encoding();
    [[nodiscard]] Sample encoded(Sample sample) const;
    [[nodiscard]] Sample clean(const RunId& id, Purpose inputs, Index count) const;
    [[nodiscard]] Vector gaussian_noise(const RunId& id, Purpose noise, Index count) const;
    /// The sample's labels, of which the share `label_noise` is given another class.
    [[nodiscard]] Vector with_wrong_labels(const Sample& sample, const RunId& id, Purpose inputs) const;
    [[nodiscard]] Sample noisy(const RunId& id, Purpose inputs, Purpose noise, Index count, Points known = {}) const;

    Problem problem_;
    SweepContext sweep_context_;
    RunId id_;
    std::stop_token stop_;
    std::shared_ptr<const Encoding> encoding_;
    Sample train_;
    /// With an encoding, its inputs are empty until `test` is called.
    mutable Sample test_;
    mutable std::mutex test_mutex_;
    Vector raw_test_truth_;
    /// For a member of an ensemble: the run, from which it takes all but its training samples.
    const RunData* whole_ = nullptr;
};

}  // namespace descent
