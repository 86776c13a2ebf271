// A task, with the number of samples and the noise on their labels.
#pragma once

#include <algorithm>
#include <cmath>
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

/// What differs between the runs of a point.
enum class Redraw { all, samples, noise, weights };

struct Problem {
    std::shared_ptr<const Task> task;
    int n = 0;
    double noise = 0;
    NoiseKind noise_kind = NoiseKind::sd;
    int test_points = 0;
    /// The share of training labels that are given another class.
    double label_noise = 0;
    /// Whether the loss needs the classes as classes.hpp writes them. A file's are otherwise centred and scaled.
    bool plain_classes = false;
    /// Whether the fit needs samples to compare listed values on.
    bool validates = false;
    Redraw redraw = Redraw::all;
    /// The share of the n samples that each member of an ensemble is fitted to.
    double subsample = 1;
    /// If not empty, these rows [x1, …, xd, y] are the training set of every run. n is then their number.
    NumberRows samples;

    [[nodiscard]] int d() const { return task->dimension(); }
    /// How many numbers are predicted for an input. Several stand in one vector, one output after another.
    [[nodiscard]] int outputs() const { return outputs_for(task->classes()); }
    /// Usually min(test_points, rows/5). If a task tests on all the rows that it does not train on, half of those are
    /// set aside when a validation set is needed.
    [[nodiscard]] int test_size() const {
        if (task->own_test_rows() > 0) return task->own_test_rows();
        const double rest = std::ceil(std::max(0.0, task->rows() - n) / (validates ? 2 : 1));
        return static_cast<int>(task->tests_on_the_rest() ? rest : std::min<double>(test_points, task->rows() / 5));
    }
    /// The largest n for which the task has rows.
    [[nodiscard]] double most_samples() const { return task->rows() - (task->tests_on_the_rest() ? 1 : held_out()); }
    /// How many of the task's rows the test set takes.
    [[nodiscard]] int held_out() const { return task->own_test_rows() > 0 ? 0 : test_size(); }
    /// As large as the test set, unless fewer rows are left. With a separate test file, it is `test_points`.
    [[nodiscard]] int validation_size() const {
        const int wanted = task->has_own_test_set() ? test_points : test_size();
        return static_cast<int>(std::min<double>(wanted, task->rows() - held_out() - n));
    }
    /// Whether there are points on which no run trains: new ones, or a test set that is the same in every run.
    [[nodiscard]] bool shares_points() const {
        return task->endless() || task->has_own_test_set() || (redraw != Redraw::all && !task->tests_on_the_rest());
    }
    /// Why the task cannot give these samples, or take them, as a clause; empty if it can.
    [[nodiscard]] std::string why_not_applicable() const;
    /// How many samples one member of an ensemble sees.
    [[nodiscard]] int member_n() const { return std::max(1, static_cast<int>(std::lround(subsample * n))); }
    /// The problem as one member of an ensemble sees it.
    [[nodiscard]] Problem of_one_member() const {
        Problem out = *this;
        out.n = member_n();
        out.subsample = 1;
        if (noise_kind == NoiseKind::norm) out.noise *= std::sqrt(1.0 * out.n / n);
        return out;
    }
    /// Whether the training labels' mean is subtracted from all labels.
    [[nodiscard]] bool centres_labels() const { return task->standardizes() && !plain_classes; }
    /// What a model predicts that has learned nothing. It completes "predicting".
    [[nodiscard]] std::string baseline() const { return centres_labels() ? "the mean" : "zero"; }
    /// The mean squared error of that prediction.
    [[nodiscard]] double null_risk() const { return plain_classes && task->classes() > 0 ? 1 : task->null_risk(); }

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

    /// The variance of the Gaussian noise on one label.
    [[nodiscard]] double noise_variance() const { return noise * noise / (noise_kind == NoiseKind::norm ? n : 1); }
};

}  // namespace descent
