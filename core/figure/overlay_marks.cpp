#include "core/figure/overlay_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/figure/axes.hpp"
#include "core/models/population.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

const std::string& name_of(const std::string& overlay) {
    return choice_named(overlays(), overlay, "").name;
}

Stroke guide_stroke(const std::string& overlay) {
    static const std::map<std::string, Stroke> strokes = {{"null_risk", {muted, 1, 0.7}},
                                                          {"chance", {muted, 3, 0.8}},
                                                          {"floor", {ink, 3, 0.8}},
                                                          {"limit", {ink, 2, 0.6}},
                                                          {"gaussian_features", {ink, 0, 0.5}},
                                                          {"learning_curve", {ink, 4, 0.6}},
                                                          {"lemma_40", {ink, 1, 0.6}},
                                                          {"approximation", {ink, 5, 0.6}},
                                                          {"threshold", {muted, 6, 0.55}},
                                                          {"theorem_1", {muted, 0, 0.6}},
                                                          {"proposition_4", {muted, 2, 0.6}},
                                                          {"proposition_5", {muted, 4, 0.6}},
                                                          {"proposition_54", {muted, 5, 0.6}},
                                                          {"theorem_6_1", {muted, 0, 0.6}},
                                                          {"corollary_6_2", {muted, 2, 0.6}},
                                                          {"corollary_6_4", {muted, 4, 0.6}}};
    return strokes.at(overlay);
}

bool belongs_on(const std::string& overlay, const std::string& quantity) {
    if (overlay == "chance") return quantity == "correlation";
    if (overlay == "lemma_40") return quantity == "min_eig";
    if (overlay == "null_risk") return is_error(quantity) && quantity != "train_mse";
    return quantity == "test_mse" || (overlay == "floor" && quantity == "bias_mse");
}

/// A guide that all curves share is drawn once, in ink; otherwise each takes its curve's colour.
void add_distinct(Panel& panel, std::vector<Mark> marks, const std::string& overlay) {
    const auto same = [](const Mark& a, const Mark& b) {
        return std::ranges::equal(a.points, b.points, [](const Point& p, const Point& q) {
            return p.x == q.x && !(std::abs(p.y - q.y) > 1e-9 * std::abs(p.y)) && std::isnan(p.y) == std::isnan(q.y);
        });
    };
    std::vector<Mark> distinct;
    for (Mark& mark : marks) {
        if (std::ranges::none_of(distinct, [&](const Mark& other) { return same(mark, other); }))
            distinct.push_back(std::move(mark));
    }
    for (Mark& mark : distinct) {
        const std::string colour = mark.stroke.colour;
        mark.stroke = guide_stroke(overlay);
        if (distinct.size() > 1 || overlay == "threshold") mark.stroke.colour = colour;
        if (mark.label.empty()) mark.label = name_of(overlay);
        panel.marks.push_back(std::move(mark));
    }
}

std::pair<std::vector<double>, std::vector<double>> centres(const SweepView& view, const CurveView& curve,
                                                            const std::string& quantity) {
    std::pair<std::vector<double>, std::vector<double>> out;
    for (const Cell& cell : curve.cells) {
        const double centre = view.summary(cell, quantity).centre;
        if (!(centre > 0) || !(view.x_of(cell) > 0) || !std::isfinite(view.x_of(cell))) continue;
        out.first.push_back(view.x_of(cell));
        out.second.push_back(centre);
    }
    return out;
}

/// The power of the swept setting that the statement gives for this quantity; errors are squared, so twice the
/// paper's. Paper A's are the limits for large q and m.
std::optional<double> rate_of(const std::string& overlay, const std::string& quantity, const std::string& over,
                              const FitOptions& options) {
    const double d = options.problem.space().d;
    if (options.model == "single-index") {
        if (over != "n" && (over != "refit_n" || overlay != "corollary_6_4")) return std::nullopt;
        if (overlay == "theorem_6_1" && quantity == "misalignment") return -1;
        if (options.index.tau <= 1 || !quantity.starts_with("test_mse")) return std::nullopt;
        const double beta = approximation_exponent(options.index.tau);
        if (overlay == "corollary_6_2") return -beta / (beta + 5);
        if (overlay == "corollary_6_4") return -beta / (beta + 1);
        return std::nullopt;
    }
    if (!options.model.starts_with("ntk") || options.problem.space().law != InputLaw::sphere) return std::nullopt;
    if (overlay == "theorem_1" && quantity == "test_mse" && (over == "n" || (over == "p" && options.model == "ntk")))
        return -1;
    if (over != "n") return std::nullopt;
    // J·n·‖ε‖², where ‖ε‖² itself grows like n unless it is held fixed.
    if (overlay == "proposition_4" && quantity == "noise_mse")
        return 2 * d - (options.problem.noise_kind == NoiseKind::sd ? 0 : 1);
    const bool free_of_noise = options.problem.noise == 0 && (quantity == "model_error" || quantity == "test_mse");
    if (!free_of_noise && quantity != "bias_mse") return std::nullopt;
    const double squared = quantity == "model_error" ? 1 : 2;
    if (overlay == "proposition_5" && options.pseudo_truth != PseudoTruth::delta) return -0.5 * squared;
    if (overlay == "proposition_54" && options.pseudo_truth != PseudoTruth::constant) return -0.5 * squared / (d - 1);
    return std::nullopt;
}

bool is_rate(const std::string& overlay) {
    return name_of(overlay).starts_with("Rate");
}

}  // namespace

void add_guides(Panel& panel, const SweepView& view, const std::vector<std::string>& shown) {
    for (const std::string& overlay : view.study.view.overlays) {
        if (std::ranges::none_of(shown, [&](const std::string& quantity) { return belongs_on(overlay, quantity); }))
            continue;
        std::vector<Mark> marks;
        for (const Guide& guide : view.theory.guides) {
            const CurveView* curve = view.curve(guide.curve);
            if (guide.overlay != overlay || curve == nullptr) continue;
            if (overlay == "chance" && summary_of(view.study, guide.curve) == "recovery") continue;
            Mark mark{.stroke = curve->stroke};
            std::set<double> heights;
            for (const auto& [cell, value] : guide.values) {
                mark.points.push_back({view.x_of(view.results.plan->cells[cell]), value});
                if (!std::isnan(value)) heights.insert(value);
            }
            if (heights.empty() || *heights.rbegin() == 0) continue;
            if (*heights.rbegin() - *heights.begin() <= 1e-9 * *heights.begin())
                mark = {Kind::horizontal, curve->stroke, {{0, *heights.begin()}}};
            marks.push_back(std::move(mark));
        }
        add_distinct(panel, std::move(marks), overlay);
    }
}

void add_thresholds(Panel& panel, const SweepView& view) {
    const Study& study = view.study;
    if (!study.view.overlays.contains("threshold") || study.sweeps.empty()) return;
    std::vector<Mark> marks;
    for (const CurveView& curve : view.curves) {
        std::optional<bool> was_full;
        for (const Cell& cell : curve.cells) {
            const double rank = summarise(view.results, cell, "rank", "median").centre;
            if (std::isnan(rank)) continue;
            const bool full = rank >= cell.n;
            if (was_full && full != *was_full) {
                marks.push_back({Kind::vertical, curve.stroke, {{view.x_of(cell), 0}}, {}, "Threshold (rank = n)"});
                break;
            }
            was_full = full;
        }
    }
    add_distinct(panel, std::move(marks), "threshold");
}

void add_rates(Panel& panel, const SweepView& view, const std::string& quantity, std::set<std::string>& drawn) {
    const Study& study = view.study;
    if (study.sweeps.empty() || study.view.x_measure == "parameters_per_sample") return;
    for (const std::string& overlay : study.view.overlays) {
        if (!is_rate(overlay)) continue;
        std::vector<Mark> marks;
        std::set<double> slopes;
        for (const CurveView& curve : view.curves) {
            if (curve.cells.empty()) continue;
            const auto slope =
                rate_of(overlay, quantity, study.sweeps[0].over, view.results.options(curve.cells.back()));
            if (!slope) continue;
            drawn.insert(overlay);
            const auto [x, y] = centres(view, curve, quantity);
            if (x.size() < 2 || !slopes.insert(*slope).second) continue;
            // Over the later half of the curve, starting a little above it.
            Mark mark{.stroke = curve.stroke};
            const std::size_t start = (x.size() - 1) / 2;
            for (std::size_t k = start; k < x.size(); ++k)
                mark.points.push_back({x[k], 1.5 * y[start] * std::pow(x[k] / x[start], *slope)});
            mark.label = fmt::format("{} (slope {})", name_of(overlay), short_number(*slope));
            marks.push_back(std::move(mark));
        }
        add_distinct(panel, std::move(marks), overlay);
    }
}

void note_missing_overlays(const SweepView& view, const std::set<std::string>& drawn, std::vector<std::string>& notes) {
    for (const std::string& overlay : view.study.view.overlays) {
        if (overlay == "lemma_40" && !view.study.view.shows("min_eig"))
            notes.push_back(name_of(overlay) + " needs a plot of the least eigenvalue.");
        if (!is_rate(overlay) || drawn.contains(overlay) || view.curves.empty()) continue;
        const bool paper_b = overlay.find("_6_") != std::string::npos;
        const char* plot = overlay == "theorem_6_1"               ? "1 − |m|"
                           : overlay == "proposition_4"           ? "the error from noise"
                           : overlay.starts_with("proposition_5") ? "the error without noise"
                                                                  : "the error";
        notes.push_back(fmt::format("{} does not apply: it needs {}, and a plot of {} against n{}.", name_of(overlay),
                                    paper_b ? "the single-index network with τ > 1" : "an NTK on the sphere", plot,
                                    overlay == "theorem_1" ? " or p" : ""));
    }
}

void add_slopes(Panel& panel, const SweepView& view, const std::string& quantity, std::vector<std::string>& notes) {
    const auto& range = view.study.view.slope;
    if (!range || !panel.y.log) return;
    std::string text;
    for (const CurveView& curve : view.curves) {
        auto [x, y] = centres(view, curve, quantity);
        for (double& value : x) {
            if (value < range->first || value > range->second) value = NAN;
        }
        const auto law = fit_power_law(x, y);
        if (!law) continue;
        Mark mark{.stroke = {curve.stroke.colour, 0, 0.45}, .label = "Fitted slope"};
        for (const double value : x) {
            if (!std::isnan(value))
                mark.points.push_back({value, std::exp(law->log_intercept + law->slope.centre * std::log(value))});
        }
        panel.marks.push_back(std::move(mark));
        text += fmt::format("{}{}: {} ± {:.2g}", text.empty() ? "" : "; ", curve.label, short_number(law->slope.centre),
                            law->slope.high - law->slope.centre);
    }
    notes.push_back(fmt::format("{}, log-log slope from {} to {} (95%): {}.",
                                choice_named(quantities(), quantity, "").name, short_number(range->first),
                                short_number(range->second),
                                text.empty() ? "it needs three points in that range" : text));
}

}  // namespace descent
