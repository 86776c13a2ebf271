// Theory that can be drawn over a plot, and the list of it.
#pragma once

#include <array>
#include <cmath>
#include <set>
#include <variant>

#include "core/spec/fit_spec.hpp"

namespace descent {

/// One point of one curve.
struct OverlayPoint {
    const FitSpec& spec;
    std::uint64_t seed;
    int runs;
    const std::stop_token& stop;
    /// The largest n of any point on that curve.
    int most_samples = 0;
};

/// A line whose height theory gives at each point of a curve.
struct Height {
    /// Returns NaN where the theory does not apply. It is called only for fits that the overlay `suits`.
    double (*at)(const OverlayPoint& point);
    /// Optional: whether that height rests on sampling, so that it is labelled as an estimate.
    bool (*estimated)(const OverlayPoint& point) = nullptr;
    /// Optional: how many more heights may be computed between a curve's first and last points, to make the line
    /// smooth.
    int (*spare_points)(const FitSpec& first, const FitSpec& last) = nullptr;
    /// Roughly how long one height can take. The quick overlays are computed and shown first.
    double seconds = 0;
    /// Whether its heights are drawn as a second map beside a heat map.
    bool makes_map = false;
    /// Whether the range of an error axis depends on it, so that it is computed even when it is not drawn.
    bool scales_axes = false;
    /// Whether it is the level of a model that has learned nothing. It stays on a plot whose curves are concealed.
    bool baseline = false;
};

/// A line through the results of another fit on the same data. The plan computes and saves those fits.
struct Reference {
    std::optional<FitSpec> (*fit)(const FitSpec& spec);
    /// What is drawn, wherever it is above 0. If null, the fit's test error is drawn.
    const Quantity* quantity = nullptr;
};

/// A straight line on log-log axes. Theory gives only its slope, and the line is placed beside the results.
struct Rate {
    /// The slope of that quantity against the swept setting `over`; none where the theorem says nothing.
    std::optional<double> (*slope)(const FitSpec& spec, const Quantity& quantity, const std::string& over);
    /// Optional: whether the theorem covers this truth. It may take a moment.
    bool (*covers)(const OverlayPoint& point) = nullptr;
};

/// A vertical line where the median of a quantity starts or stops passing a test.
struct Crossing {
    struct Test {
        const Quantity* quantity;
        bool (*passes)(double median, int samples);
        std::string label;
        /// Whether a model's own `threshold` says where this test starts to pass.
        bool at_own_threshold;
    };
    Test (*test_for)(const FitSpec& spec);
    /// If given, no line is drawn. These name the side on which the test fails and the side on which it passes.
    std::array<std::string, 2> sides;
};

struct Overlay {
    struct Pen {
        bool muted;
        int dash;
        double width;
    };

    std::string key;
    std::string name;    ///< In plain words.
    std::string source;  ///< Where it is proved, if anywhere.
    std::string help;
    Pen pen;
    /// Completes "… does not apply: it needs", for when it is drawn for no curve. If empty, nothing is said.
    std::string needs;

    /// Optional: its name in the legend, if that depends on the fit.
    std::string (*name_for)(const FitSpec& spec) = nullptr;
    /// Whether a Height or a Reference is drawn on a plot of that quantity.
    bool (*belongs_on)(const Quantity& quantity) = [](const Quantity& shown) { return shown == metric::test_mse; };
    /// If true, it is drawn on the plot of each fit's `metric::main_error`, and `belongs_on` is not asked.
    bool on_main_error = false;
    /// Optional: why the overlay is expected to differ from that curve. Each text follows the overlay's name.
    std::vector<std::string> (*caveats)(const FitSpec& spec, const std::string& summary) = nullptr;
    /// Optional: why it does not apply to that fit, as a clause; empty if it does. It must be quick.
    std::string (*why_not_applicable)(const FitSpec& spec) = nullptr;
    /// Optional, in place of `why_not_applicable`: whether it can apply to that fit. It must be quick.
    bool (*suits)(const FitSpec& spec) = nullptr;
    /// Whether it still holds where a fit learns only the signs of a truth.
    bool takes_signs = false;
    /// Likewise where several fits are averaged or a fit sees a subsample, and where the test inputs are shifted.
    bool takes_ensembles = false;
    bool takes_shift = false;
    /// Whether it holds for any training set, and not only for a random one.
    bool takes_own_samples = false;
    bool on_by_default = false;
    /// If set, it has no switch of its own, and is drawn whenever the overlay with this key is.
    std::string part_of;
    std::variant<Height, Reference, Rate, Crossing> shape;

    /// Null unless the shape is of that type.
    template <typename Shape>
    [[nodiscard]] const Shape* as() const {
        return std::get_if<Shape>(&shape);
    }

    /// Whether a Height or a Reference for that problem is drawn on a plot of that quantity.
    [[nodiscard]] bool is_drawn_on(const Quantity& shown, const Problem& problem) const {
        return on_main_error ? shown == metric::main_error(problem) : belongs_on(shown);
    }
    /// Completes "it needs" if the `takes_` flags rule out this fit. Empty if they do not.
    [[nodiscard]] std::string_view general_need(const Resolved& values) const {
        if (!takes_own_samples && !values.own_samples().empty()) return "random samples";
        if (!takes_signs && values.task().labels_by_sign()) return "a regression task, not classes";
        if (!takes_shift && values.task().test_shift().moves()) return "test inputs that are not shifted";
        return !takes_ensembles && !values.is_single_fit() ? "a single fit to all samples, not an ensemble" : "";
    }
    /// False if the overlay certainly says nothing about that fit.
    [[nodiscard]] bool may_apply(const FitSpec& spec) const {
        return general_need(spec.values()).empty() && (suits == nullptr || suits(spec));
    }
    [[nodiscard]] bool makes_map() const { return as<Height>() && as<Height>()->makes_map; }
    [[nodiscard]] bool scales_axes() const { return as<Height>() && as<Height>()->scales_axes; }
    [[nodiscard]] std::string title() const { return source.empty() ? name : name + " · " + source; }
    [[nodiscard]] std::string why_not(const Resolved& values) const {
        const std::string general(general_need(values));
        return name + " does not apply: it needs " + (general.empty() ? needs : general) + ".";
    }
};

/// In the window's order.
const std::vector<Overlay>& overlays();
/// Throws InputError.
const Overlay& overlay_named(std::string_view key);
/// The overlays with these keys, each followed by its parts.
std::vector<std::reference_wrapper<const Overlay>> overlays_named(const std::set<std::string>& keys);

}  // namespace descent
