// How a study's results are shown. Changing it refits nothing, unless a plot asks for a metric that costs extra work.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/text/choice.hpp"
#include "core/learning/probes/metrics.hpp"
#include "core/study/additions.hpp"

namespace descent {

inline const std::vector<Choice> summaries = {
    {"median", "Median and quartiles", "Hardly affected by a few runs with very large errors."},
    {"mean", "Mean and deviation", "What theory predicts. One outlier can dominate it."},
    {"best", "Best run", "The run with the least test error."},
    {"recovery", "Share that recover",
     "On the plot of |m|, the share of runs that find the hidden direction. Other plots show the median."},
};

/// What the x axis can measure.
inline const std::vector<Choice> x_measures = {
    {"value", "The swept value", "The setting as it is."},
    {"parameters_per_sample", "Parameters ÷ n", "Puts the classical threshold of every model at 1."},
    {"samples_per_dimension", "n ÷ dᵏ", "Curves for several d coincide if the samples needed grow like dᵏ."},
    {"compute", "Compute", "Parameters × steps × batch, which compares trained models of different sizes."},
};
inline const std::vector<Choice> scales = {
    {"auto", "Automatic", "As suits the quantity."}, {"log", "Logarithmic", ""}, {"linear", "Linear", ""}};
const std::vector<Choice>& dot_modes();
inline const std::vector<Choice> legend_places = {{"below", "Below", ""},
                                                  {"right", "Right", ""},
                                                  {"top-left", "Inside, top left", ""},
                                                  {"top-right", "Inside, top right", ""},
                                                  {"bottom-left", "Inside, bottom left", ""},
                                                  {"bottom-right", "Inside, bottom right", ""},
                                                  {"none", "None", ""}};
inline const std::vector<Choice> page_themes = {
    {"light", "Light", ""},
    {"dark", "Dark", ""},
    {"transparent", "Transparent", "Dark lines and text, with no background."}};
inline const std::vector<Choice> page_fonts = {{"sans", "Sans serif", ""}, {"serif", "Serif", ""}};

struct AxisView {
    std::string scale = "auto";
    std::string label;
    std::optional<double> from;
    std::optional<double> to;

    bool operator==(const AxisView&) const = default;
};

struct PlotView {
    std::vector<std::string> show;
    AxisView y;

    /// The quantities that it shows. The first decides what kind of plot it is.
    [[nodiscard]] std::vector<const Quantity*> shown() const;
    bool operator==(const PlotView&) const = default;
};

/// The physical size and the look of an exported figure.
struct Page {
    double width_mm = 180;
    double height_mm = 105;
    double dpi = 300;
    double font_pt = 9;
    std::string theme = "light";
    std::string font = "sans";

    [[nodiscard]] bool dark() const { return theme == "dark"; }
    [[nodiscard]] bool transparent() const { return theme == "transparent"; }
    [[nodiscard]] bool serif() const { return font == "serif"; }
    bool operator==(const Page&) const = default;
};

/// What moves in a GIF, an MP4 or a web page.
struct Animation {
    /// The key of an inspector view that replays training; empty for the cursor along the sweep.
    std::string replay;
    int curve = 0;
    int run = 0;
    /// Whether the moving fit may show single rows of a data file.
    bool data_rows = false;
    bool operator==(const Animation&) const = default;
};

std::set<std::string> usual_overlays();

struct View {
    /// If empty, the test error or the share misclassified is plotted, and beside it |m| if a curve has one.
    std::vector<PlotView> plots;
    std::string summary = "median";
    std::set<std::string> overlays = usual_overlays();
    std::string dots = "auto";
    std::string x_measure = "value";
    double x_power = 1;
    AxisView x;
    /// The range of x over which a log-log slope is fitted.
    std::optional<std::pair<double, double>> slope;
    double recovered_above = 0.99;
    bool show_title = true;
    std::string legend = "below";
    Page page;
    /// The setting that gives a row of plots for each of its values; empty for none.
    std::string facet;
    /// After those, a row for the curves that have each of these values.
    std::vector<std::pair<std::string, Value>> extra_rows;
    /// Whether text between dollar signs is typeset. It is off in a file that does not say, whose dollar signs are
    /// plain text.
    bool math = false;
    std::vector<Line> lines;
    std::vector<UserMark> marks;
    std::vector<Pin> pins;
    Animation animation;

    /// Whether the x axis shows something other than the swept value.
    [[nodiscard]] bool rescales_x() const { return x_measure != "value"; }
    [[nodiscard]] bool x_is_parameters_per_sample() const { return x_measure == "parameters_per_sample"; }
    [[nodiscard]] bool x_is_samples_per_dimension() const { return x_measure == "samples_per_dimension"; }
    [[nodiscard]] bool x_is_compute() const { return x_measure == "compute"; }
    /// The quantities of the listed plots, each once.
    [[nodiscard]] std::vector<const Quantity*> shown() const;
    [[nodiscard]] Extras extras() const;
    bool operator==(const View&) const = default;
};

}  // namespace descent
