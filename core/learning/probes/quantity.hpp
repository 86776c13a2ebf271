// What can be measured on fits and plotted. The list of quantities is in core/quantities.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace descent {

class FitSpec;
class Metrics;
class RunData;
struct Fit;
struct Interval;
struct PointRuns;
struct Quantity;

/// Work that is done only when somebody looks. Saved results name it by its key.
struct Work {
    std::string_view key;

    auto operator<=>(const Work&) const = default;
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

/// A quantity is known by its address. One that gives none of `derive`, `pool`, `scatter` and `profile` is a metric:
/// each run records it, in the CSV and in saved results.
struct Quantity {
    enum class Kind {
        risk,         ///< A squared error against the truth, which the null risk can be compared with.
        label_error,  ///< A squared error against the noisy labels.
        share,        ///< From 0 to 1.
        count,
        size,
    };
    /// In a median, a failed run ranks as the worst. It has no rank where neither way is better.
    enum class Better { lower, higher, neither };

    std::string key;
    std::string name;
    std::string help;
    Kind kind = Kind::size;
    Better better = Better::lower;
    std::optional<Work> work;
    /// Completes "has no value: it needs".
    std::string needs;

    /// What an axis is called that shows only quantities which agree in this.
    std::string together;

    /// For a metric that no solver sets: measures any finished fit. It must name its `work`.
    double (*measure)(const Fit& fit, const RunData& data) = nullptr;
    /// A metric of the first release, which has a column in every CSV. Later ones have it where they apply.
    bool in_every_csv = false;
    /// A metric that every model has on data with classes.
    bool for_classes = false;
    /// For a metric that gives the value which tuning chose: that setting's key.
    std::string chosen_setting;

    /// The metric that it follows from, so that a doubt about that is one about this.
    const Quantity* follows_from = nullptr;
    /// One run's value, from its metrics.
    double (*derive)(const Metrics& metrics) = nullptr;

    /// A value that only all runs of a point have together, and what the summary's CSV calls it.
    std::function<Interval(const PointRuns& runs)> pool;
    std::string pooled_as;
    /// Completes a caption's "Each point is", and its ", with" if the band is drawn.
    std::string (*pooled_words)(double recovered_above) = nullptr;
    std::string band_words;
    /// It is one of the parts that add up to that quantity's mean, which is therefore the summary shown beside it.
    const Quantity* part_of = nullptr;
    /// The summary "recovery" shows this quantity in place of that one.
    const Quantity* recovery_of = nullptr;

    std::optional<Scatter> scatter;
    std::optional<Profile> profile;

    [[nodiscard]] bool squared_error() const { return kind == Kind::risk || kind == Kind::label_error; }
    [[nodiscard]] bool has_own_axis() const { return scatter || profile; }
    [[nodiscard]] bool is_metric() const { return derive == nullptr && pool == nullptr && !has_own_axis(); }
    bool operator==(const Quantity& other) const { return this == &other; }
};

}  // namespace descent
