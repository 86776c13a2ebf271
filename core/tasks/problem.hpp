// A task, with the number of samples and the noise on their labels.
#pragma once

#include <algorithm>
#include <memory>

#include "core/tasks/classes.hpp"
#include "core/tasks/task.hpp"

namespace descent {

class GroundTruth;

/// For the bias and variance across runs, each block of this many runs is evaluated on the same few points. The next
/// block has new points, so that more runs also reduce the error that comes from the choice of points.
constexpr int runs_per_shared_set = 16;
constexpr int shared_point_count = 256;

enum class NoiseKind { sd, norm };

struct Problem {
    std::shared_ptr<const Task> task;
    int n = 0;
    double noise = 0;
    NoiseKind noise_kind = NoiseKind::sd;
    int test_points = 0;

    [[nodiscard]] int d() const { return task->dimension(); }
    /// How many numbers are predicted for an input. Several stand in one vector, one output after another.
    [[nodiscard]] int outputs() const { return outputs_for(task->classes()); }
    [[nodiscard]] int test_size() const { return static_cast<int>(std::min<double>(test_points, task->rows() / 5)); }
    /// The largest n for which the task has rows.
    [[nodiscard]] double most_samples() const { return task->rows() - test_size(); }
    /// As large as the test set, unless fewer rows are left.
    [[nodiscard]] int validation_size() const {
        return static_cast<int>(std::min<double>(test_size(), most_samples() - n));
    }
    /// The law and dimension of the inputs. Null if the task has no known truth.
    [[nodiscard]] const InputSpace* space() const { return task->truth() != nullptr ? &task->truth()->space : nullptr; }
    /// Null if the task has no known truth. Throws InputError if its formula is wrong.
    [[nodiscard]] std::shared_ptr<const GroundTruth> truth() const;

    // If one of the next four is true, `space()` and `truth()` are not null.
    [[nodiscard]] bool on_sphere() const { return space() != nullptr && space()->law->on_sphere; }
    [[nodiscard]] bool on_circle() const { return space() != nullptr && space()->circle(); }
    [[nodiscard]] bool standard_normal() const { return space() != nullptr && space()->standard_normal(); }
    /// Whether the truth is a function of u alone.
    [[nodiscard]] bool has_link() const;

    /// The variance of one label's noise.
    [[nodiscard]] double noise_variance() const { return noise * noise / (noise_kind == NoiseKind::norm ? n : 1); }
};

}  // namespace descent
