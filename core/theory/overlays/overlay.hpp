// Theory that can be drawn over a plot, and the list of it.
#pragma once

#include <cmath>

#include <array>
#include "core/spec/fit_spec.hpp"

namespace descent {

/// One point of one curve.
struct OverlayPoint {
    const FitSpec& spec;
    std::uint64_t seed;
    int runs;
    const std::stop_token& stop;
    /// The largest n anywhere on its curve.
    int most_samples = 0;
};

/// A vertical line where a quantity's median first comes to pass a test, or stops passing it.
struct Crossing {
    const Quantity* quantity;
    bool (*passes)(double median, int samples);
    std::string label;
    /// If given, they name the side on which it fails and the one on which it passes, and no line is drawn.
    std::array<std::string, 2> sides;
};

/// An overlay gives exactly one of `height`, `reference`, `rate` and `crossing`.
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

    /// Optional: its name in the legend, where that depends on the fit.
    std::string (*name_for)(const FitSpec& spec) = nullptr;
    /// The plots on which a `height` or a `reference` is drawn.
    bool (*belongs_on)(const Quantity& quantity) = [](const Quantity& shown) { return shown == metric::test_mse(); };
    /// Optional: each completes its name to a sentence on why it differs from that curve by design.
    std::vector<std::string> (*caveats)(const FitSpec& spec, const std::string& summary) = nullptr;
    /// Optional: why it does not apply to that fit, as a clause; empty if it does. It must be quick.
    std::string (*why_not_applicable)(const FitSpec& spec) = nullptr;
    /// Optional, where there is no `why_not_applicable`: whether it can apply to that fit. It must be quick.
    bool (*suits)(const FitSpec& spec) = nullptr;
    /// NaN where it does not apply.
    double (*height)(const OverlayPoint& point) = nullptr;
    /// Optional: whether that height rests on sampling.
    bool (*estimated)(const OverlayPoint& point) = nullptr;
    /// Optional: how many heights it can afford between a curve's two ends, beyond those at the curve's own points.
    int (*spare_points)(const FitSpec& first, const FitSpec& last) = nullptr;
    /// Another fit, whose test error on the same data is its height.
    std::optional<FitSpec> (*reference)(const FitSpec& spec) = nullptr;
    /// A slope on log-log axes, for that quantity against that setting. The line is placed beside the results.
    std::optional<double> (*rate)(const FitSpec& spec, const Quantity& quantity, const std::string& over) = nullptr;
    /// Optional, for a rate: whether its theorem covers the truth. It may take a moment.
    bool (*covers)(const OverlayPoint& point) = nullptr;
    std::optional<Crossing> crossing;

    /// Roughly what one height can take. The quick ones are worked out and shown first.
    double seconds = 0;
    bool on_by_default = false;
    /// Beside a heat map, its heights make a map of their own.
    bool makes_map = false;
    /// Axes of errors lean on its height, so it is worked out even when it is not drawn.
    bool scales_axes = false;

    [[nodiscard]] std::string title() const { return source.empty() ? name : name + " · " + source; }
    [[nodiscard]] std::string why_not() const { return name + " does not apply: it needs " + needs + "."; }
};

/// In the window's order.
const std::vector<Overlay>& overlays();
/// Throws InputError.
const Overlay& overlay_named(std::string_view key);

}  // namespace descent
