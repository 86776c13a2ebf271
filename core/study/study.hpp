// A study: a problem, some curves, a sweep, a number of runs and a seed. Every figure is one.
#pragma once

#include <array>
#include <cstdint>

#include "core/spec/fit_spec.hpp"
#include "core/study/view.hpp"

namespace descent {

constexpr int most_curves = 100;
constexpr int most_sweep_points = 10000;
constexpr int most_runs = 100000;
constexpr double most_grid_points = 200000;
constexpr double most_fits = 1000000;
constexpr std::size_t most_plots = 6;
constexpr std::size_t most_studies_below = 5;
constexpr std::size_t longest_text = 2000;

struct Overlay;
struct Study;

struct Sweep {
    std::string over = "p";
    double from = 1;
    double to = 1000;
    int points = 20;
    bool logarithmic = true;
    /// If not empty, these are used instead of the range.
    std::vector<double> values;
    /// Adds points around each curve's threshold, so that no peak is stepped over.
    bool refine = false;

    /// The swept values: rising, distinct, and whole numbers if the setting needs them.
    [[nodiscard]] std::vector<double> grid() const;
    /// The distance between two values, on the sweep's linear or logarithmic scale.
    [[nodiscard]] double distance(double a, double b) const;
    /// A sweep over the setting's usual range.
    static Sweep usual(const Setting& setting);
    bool operator==(const Sweep&) const = default;
};

struct Curve {
    Overrides settings;
    std::string label;  ///< If empty, one is made from the settings.
    std::optional<double> sweep_to;
    bool hidden = false;
    std::string summary;  ///< If empty, the view's summary is used.
    std::string colour;   ///< #rrggbb; if empty, the palette's.
    Overrides parked;     ///< See Study::park_unread.
    std::vector<ShownFit> fits;

    bool operator==(const Curve&) const = default;
};

/// What a user has made, and would miss if it were lost.
struct StudyContents {
    std::string title;
    std::string description;
    Overrides settings;  ///< None of them is swept.
    std::vector<Curve> curves = {Curve{}};
    std::vector<Sweep> sweeps;  ///< None, one, or two for a heat map.
    int runs = 9;
    std::uint64_t seed = 1;
    View view;
    /// Other studies, whose plots are further rows of its figure. They have none of their own.
    std::vector<Study> below;

    bool operator==(const StudyContents& other) const;
};

struct Study : StudyContents {
    /// The values of the swept settings at which the user is looking. No result depends on them.
    Overrides cursor;
    Overrides parked;  ///< See park_unread.

    [[nodiscard]] const StudyContents& contents() const { return *this; }
    /// A curve's settings at that point of the sweeps, or at the cursor if no point is given.
    [[nodiscard]] Resolved resolved(std::size_t curve, const Overrides& point = {}) const;
    /// The same, ready to be fitted. Throws InputError; if a link fails, the message names the point.
    [[nodiscard]] FitSpec spec(std::size_t curve, const Overrides& point) const;
    /// The settings that are links in some curve, in the table's order.
    [[nodiscard]] std::vector<const Setting*> linked() const;
    /// A label for each curve. They are distinct, and never empty.
    [[nodiscard]] std::vector<std::string> labels() const;
    [[nodiscard]] bool sweeps_over(const std::string& key) const;
    /// What an axis calls the setting: the models' own name for it if all curves agree, and otherwise its general one.
    [[nodiscard]] std::string title_of(const Setting& setting) const;
    /// The swept setting's key, with the measure if x is rescaled.
    [[nodiscard]] std::string x_meaning() const;
    /// Whether any curve reads that setting.
    [[nodiscard]] bool depends_on(const std::string& key) const;
    /// The points at which to ask what a curve does: the cursor, and the lower and upper ends of the sweeps.
    [[nodiscard]] std::array<Overrides, 3> cursor_and_ends() const;
    /// Whether that curve reads the setting anywhere along the sweeps.
    [[nodiscard]] bool curve_reads(std::size_t curve, const std::string& key) const;
    /// The settings that have a value but change nothing: that curve's own or, if no curve is given, the shared ones.
    [[nodiscard]] std::vector<std::string> unread(std::optional<std::size_t> curve) const;
    [[nodiscard]] std::vector<PlotView> plots() const;
    /// The quantities of those plots, each once.
    [[nodiscard]] std::vector<const Quantity*> plotted() const;
    /// Whether some plot shows a quantity on which that Height or Reference can be drawn.
    [[nodiscard]] bool has_place_for(const Overlay& overlay) const;
    /// The overlays that are drawn from fits of their own.
    [[nodiscard]] std::vector<const Overlay*> reference_overlays() const;

    /// Gives all curves a value, or moves the cursor if the setting is swept.
    void set(const std::string& key, Value value);
    /// Replaces the sweeps. A newly swept setting's value becomes the cursor, and a setting that is no longer swept
    /// keeps the cursor's value.
    void sweep_along(std::vector<Sweep> others);
    /// What --set does: gives every curve this value, and reduces a sweep over that key to this one value.
    void force(const std::string& key, const Value& value);
    /// Switches a curve to that model, with the model's own defaults and an automatic label.
    void choose_model(std::size_t curve, const std::string& model);
    /// Replaces a curve by any number of others. Pins and the animation keep referring to the same curves.
    void replace_curve(std::size_t curve, const std::vector<Curve>& others);
    /// Replaces a curve by a family, one member for each value.
    void vary(std::size_t curve, const std::string& key, const std::vector<Value>& values);
    /// Adds another study's plots, and those below it, as further rows. The page grows to make room for them.
    void add_below(Study other);
    /// Call this after an edit. It moves the values that the edit has left unread to `parked`, and brings back those
    /// that are read again. Their controls disappear and return in the same way, so no warning is needed. Parked values
    /// are not saved.
    void park_unread(const Study& before);

    /// Checks all that needs no computing. Throws InputError.
    void validate() const;
    /// Whether both ask for the same fits, in the same order.
    [[nodiscard]] bool same_work(const Study& other) const;
    /// The same, and the overlays of both need the same reference fits, so that one Plan serves both.
    [[nodiscard]] bool same_plan(const Study& other) const {
        return same_work(other) && reference_overlays() == other.reference_overlays();
    }

    bool operator==(const Study&) const = default;
};

/// These swept values, as settings.
Overrides point_of(const Study& study, const std::array<double, 2>& at);

}  // namespace descent
