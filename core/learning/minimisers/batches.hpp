// Which samples each training step sees, and the size by which labels are scaled.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/settings/setting_reader.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// The settings batch and online.
struct Sampling {
    static Sampling from(const SettingReader& read) { return {read.whole("batch"), read.flag("online")}; }

    /// Whether every step sees all training samples.
    [[nodiscard]] bool full_batch(const Problem& problem) const { return !online && size(problem) == problem.n; }
    [[nodiscard]] int size(const Problem& problem) const;
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const;
    /// The seconds that it takes to get one step's samples. `memory` gives the bytes that the samples need.
    [[nodiscard]] double cost(const Problem& problem) const;
    [[nodiscard]] double memory(const Problem& problem) const;

    int batch;
    bool online;
};

/// Samples as a model takes them, with a column of targets for each output.
struct Batch {
    Points x;
    Matrix y;
    /// Optional: numbers of the same shape that the model subtracts from its outputs.
    Matrix offset;
};

/// Hands out each step's samples. Every pass over the training set is shuffled anew, and a step's samples depend only
/// on its number.
class Batches {
public:
    using Prepare = std::function<Batch(const Sample& sample)>;

    Batches(const RunData& data, const Sampling& sampling, Prepare prepare);
    /// The batch of that step, valid until the next call. Asking for steps in rising order is quickest.
    const Batch& at(int step);
    /// The rows of `pool()` from that position on in the endless sequence of samples. It gives between 1 and `most`.
    std::span<const Index> rows_from(Index place, Index most);
    [[nodiscard]] const Batch& pool() const { return pool_; }

private:
    const RunData& data_;
    Sampling sampling_;
    Prepare prepare_;
    /// The training samples or, in online training, the fresh samples of this round.
    Batch pool_;
    Index pool_size_;
    Index round_ = -1;
    std::vector<Index> order_;
    Batch batch_;
};

/// The mean square of a label, summed over the outputs, under the problem's law.
double label_power(const Problem& problem);
/// The root mean square of a run's training labels, or of the law's labels if the model does not train on samples. It
/// is 1 if all labels are 0.
double label_size(const RunData& data, bool trains_on_samples);

}  // namespace descent
