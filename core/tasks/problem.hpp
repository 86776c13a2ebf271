// What is to be learned, and from how much data.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/inputs/input_law.hpp"

namespace descent {

class Dataset;
class GroundTruth;
enum class Purpose : std::uint32_t;
struct DataRequest;
struct Problem;
struct RunId;
struct Sample;

struct TruthOptions {
    InputSpace space;
    std::string formula;
    bool given_as_g = false;  ///< The formula is the g of Ju et al.'s Definition 1.
    int drop_below = 0;
    bool normalize = false;

    bool operator==(const TruthOptions&) const = default;
};

/// The norms of g in Definition 1.
struct SourceNorms {
    double sup = 0;
    double l1 = 0;
};

/// Where samples come from. Immutable, and safe to share between threads.
class Task {
public:
    virtual ~Task() = default;

    /// As in "this does not apply to Gaussian inputs".
    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual int dimension() const = 0;
    /// E‖x‖², by which the models scale their inputs.
    [[nodiscard]] virtual double mean_square_length() const = 0;
    /// The error of always predicting the baseline.
    [[nodiscard]] virtual double null_risk() const = 0;
    /// What a model predicts that has learned nothing, as in "predicting zero".
    [[nodiscard]] virtual std::string baseline() const { return "zero"; }
    /// Whether a model gets the same inputs for the first training samples whatever n is. Then a solver can keep its
    /// work along a sweep over n.
    [[nodiscard]] virtual bool samples_are_nested() const { return true; }
    /// Inputs and their targets, with no noise but wrong labels. For training, a smaller count gives the first of the
    /// same, whose inputs may be given as `known`. A file gives row numbers in place of inputs, for an Encoding.
    [[nodiscard]] virtual Sample draw(const Problem& problem, const RunId& run, Purpose purpose, Index count,
                                      Points known, const std::stop_token& stop) const = 0;
    /// 0 if the targets are numbers.
    [[nodiscard]] virtual int classes() const { return 0; }
    /// How many samples there are.
    [[nodiscard]] virtual double rows() const { return INFINITY; }
    /// Why it cannot give that problem's samples; empty if it can.
    [[nodiscard]] virtual std::string why_not_applicable(const Problem& /*problem*/) const { return {}; }
    /// Why its test errors cannot be trusted, as a sentence with the cure; empty if they can.
    [[nodiscard]] virtual std::string why_tests_mislead() const { return {}; }
    /// What the user must be told about it, in sentences.
    [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
    /// Whether it can say how large it is without reading a file, which the window must not wait for.
    [[nodiscard]] virtual bool ready() const { return true; }
    /// A sentence, if it is known only from a saved study and so gives no samples.
    [[nodiscard]] virtual std::string absence() const { return {}; }
    /// Both are null unless it comes from files; the second also in their absence.
    [[nodiscard]] virtual const DataRequest* request() const { return nullptr; }
    [[nodiscard]] virtual const Dataset* dataset() const { return nullptr; }
    /// What saved results must be keyed by beyond the settings, such as a file's contents.
    [[nodiscard]] virtual std::string fingerprint() const { return {}; }
    /// Null unless the targets are a known function of inputs with a known law.
    [[nodiscard]] virtual const TruthOptions* truth() const { return nullptr; }
    /// Whether an earlier version of the numerics gave other targets.
    [[nodiscard]] virtual bool was_wrong(int /*numerics*/) const { return false; }
    /// Throws InputError or FileError if it is wrong.
    virtual void check() const {}
};

/// The formula is not read until it is needed.
std::shared_ptr<const Task> formula_task(TruthOptions truth);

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
    [[nodiscard]] int outputs() const;
    [[nodiscard]] int test_size() const { return static_cast<int>(std::min<double>(test_points, task->rows() / 5)); }
    [[nodiscard]] double most_samples() const { return task->rows() - test_size(); }
    /// As many as the test set, or as the data has to spare.
    [[nodiscard]] int validation_size() const {
        return static_cast<int>(std::min<double>(test_size(), most_samples() - n));
    }
    /// Null if the source has none; so is the truth, which throws InputError if it is wrong.
    [[nodiscard]] const InputSpace* space() const { return task->truth() != nullptr ? &task->truth()->space : nullptr; }
    [[nodiscard]] std::shared_ptr<const GroundTruth> truth() const;

    // Each of these implies a space and a truth.
    [[nodiscard]] bool on_sphere() const { return space() != nullptr && space()->law->on_sphere; }
    [[nodiscard]] bool on_circle() const { return space() != nullptr && space()->circle(); }
    [[nodiscard]] bool standard_normal() const { return space() != nullptr && space()->standard_normal(); }
    /// Whether the truth is a function of u alone.
    [[nodiscard]] bool has_link() const;

    /// The variance of one label's noise.
    [[nodiscard]] double noise_variance() const { return noise * noise / (noise_kind == NoiseKind::norm ? n : 1); }
};

}  // namespace descent
