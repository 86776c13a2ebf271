// What can be measured on fits and plotted. The list of quantities is in core/quantities.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace descent {

class FitSpec;
class Learner;
class Metrics;
class RunData;
struct Fit;
struct Interval;
struct PointRuns;
struct Problem;
struct Quantity;

/// Extra work that a fit does only if a plot or `inspect` asks for it. Saved results name it by its key.
struct Work {
    std::string_view key;

    auto operator<=>(const Work&) const = default;
};

/// A metric that the solver sets. A model lists these in `Model::reports`.
struct Reported {};

/// A metric that is measured on the finished fit of any model. In a sweep over steps, each point is such a fit.
struct Probe {
    /// Returns NaN if this fit has no such value. If the quantity has `work`, the probe is measured only on request,
    /// and may use all of the fit. Otherwise it is measured in every run, and may read only `fit.train`.
    double (*measure)(const Fit& fit, const RunData& data);
    bool (*applies)(const Problem& problem) = [](const Problem& /*problem*/) { return true; };
    /// If true, the probe may read only `fit.test`. It is measured once the test predictions are made.
    bool on_test_set = false;
};

/// A metric that gives the value which tuning chose for a setting.
struct Chosen {
    std::string setting;
};

/// A value that follows from one run's metrics.
struct Derived {
    double (*from)(const Metrics& metrics);
};

/// A value that needs all runs of a point together, such as their variance.
struct Pooled {
    std::function<Interval(const PointRuns& runs)> from;
    std::string csv_name;  ///< For the column `summary`.
    /// Completes a caption's "Each point is".
    std::string (*words)(double recovered_above);
    std::string band_words;  ///< What the band around it is, for the legend and the caption.
    /// Set if this is one of the parts that add up to the mean of that quantity. Both are then plotted as means.
    const Quantity* part_of = nullptr;
    /// Set if the summary `recovery` shows this in place of that quantity.
    const Quantity* recovery_of = nullptr;
};

/// A plot of every run as a dot, one quantity against another.
struct Scatter {
    const Quantity* x;
    const Quantity* y;
    std::string proportion_label;  ///< For the line y ∝ x.
};

/// A plot of theory alone, on an x axis of its own.
struct Profile {
    struct Values {
        std::vector<double> x;
        std::vector<double> own;
        std::vector<double> reference;
    };

    std::string x_label;
    double x_from;
    double x_to;
    std::string y_label;
    std::string reference_label;
    std::string why_not;
    std::string words;  ///< Completes a caption's "Each point is".
    /// Empty where it does not apply.
    std::optional<Values> (*values)(const FitSpec& spec, std::uint64_t seed, const std::stop_token& stop);
};

/// Anything that a plot can show. Each quantity in the list exists once, and is compared by its address.
struct Quantity {
    enum class Kind {
        risk,         ///< A squared error against the truth, which the null risk can be compared with.
        label_error,  ///< A squared error against the noisy labels.
        label_loss,   ///< Any loss on the noisy labels. Like the above, it can be exactly 0.
        share,        ///< From 0 to 1.
        share_wrong,  ///< A share of mistakes. It is usually far below 1, so its axis ends where its values do.
        signed_number,
        count,
        size,
    };
    /// In a median, a failed run ranks as the worst. It has no rank where neither way is better.
    enum class Better { lower, higher, neither };

    std::string key;
    std::string name;
    std::string help;
    /// Its heading in the window's list.
    std::string group = "Others";
    /// Optional: false if such a fit has no value of it, although its source says nothing against that. The window
    /// then does not offer it.
    bool (*suits)(const Learner& learner, const Problem& problem) = nullptr;
    Kind kind = Kind::size;
    Better better = Better::lower;
    std::optional<Work> work;
    /// Completes "has no value: it needs".
    std::string needs;
    /// The label of an axis that shows several quantities, if they all have this same text.
    std::string together;
    /// The metric that it is computed from. A warning about that metric is also shown with this quantity.
    const Quantity* follows_from = nullptr;
    /// If true, a fit has no such value if it averages an ensemble or sees a subsample.
    bool of_single_fit = false;
    /// Where its values come from.
    std::variant<Reported, Probe, Chosen, Derived, Pooled, Scatter, Profile> source;

    /// Null unless the source is of that type.
    template <typename Source>
    [[nodiscard]] const Source* as() const {
        return std::get_if<Source>(&source);
    }

    /// Whether each run records it, in the CSV and in saved results.
    [[nodiscard]] bool is_metric() const { return as<Reported>() || as<Probe>() || as<Chosen>(); }
    [[nodiscard]] bool has_own_axis() const { return as<Scatter>() || as<Profile>(); }
    [[nodiscard]] bool squared_error() const { return kind == Kind::risk || kind == Kind::label_error; }
    /// Whether it is measured on the training labels, so that an exact fit makes it 0 but for rounding.
    [[nodiscard]] bool reaches_zero() const { return kind == Kind::label_error || kind == Kind::label_loss; }
    [[nodiscard]] const Quantity* part_of() const { return as<Pooled>() ? as<Pooled>()->part_of : nullptr; }
    [[nodiscard]] const Quantity* recovery_of() const { return as<Pooled>() ? as<Pooled>()->recovery_of : nullptr; }
    bool operator==(const Quantity& other) const { return this == &other; }
};

}  // namespace descent
