#include "core/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/overlays/overlay.hpp"
#include "core/quantities/quantities.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

void require(bool condition, const std::string& message) {
    if (!condition) throw InputError(message);
}

std::string describe(const Setting& setting, const Value& value, const Problem& problem,
                     const std::vector<Value>& others) {
    const auto phrase = setting.label_phrases.find(value_text(value));
    if (phrase != setting.label_phrases.end()) return phrase->second;
    if (setting.kind == Setting::Kind::flag) return (std::get<bool>(value) ? "" : "no ") + lower_case(setting.name);
    const bool short_symbol = (setting.numeric() || setting.kind == Setting::Kind::formula) && !setting.symbol.empty();
    return (short_symbol ? setting.symbol_in(problem) : setting.key) + " = " + brief_text(value, others);
}

std::string automatic_label(const Study& study, const std::vector<Resolved>& all, std::size_t curve) {
    const Resolved& own = all[curve];
    const Overrides model = {{"model", own.model().key}};
    const Resolved shared({&study.settings, &model});
    const auto sibling = [&](const Resolved& other) { return &other.model() == &own.model(); };
    std::string details;
    for (const Setting& setting : settings()) {
        if (setting.key == "model" || !own.reads(setting) || study.sweeps_over(setting.key)) continue;
        // A setting is named wherever a sibling differs in it, so that a family reads d = 10, d = 20.
        const auto differs = [&](const Resolved& other) { return sibling(other) && other[setting] != own[setting]; };
        if (own[setting] != shared[setting] || setting.always_in_label || std::ranges::any_of(all, differs)) {
            std::vector<Value> others;
            for (const Resolved& other : all) others.push_back(other[setting]);
            details += ", " + describe(setting, own[setting], own.stated_problem(), others);
        }
    }
    const bool family = all.size() > 2 && !details.empty() && std::ranges::all_of(all, sibling);
    return family ? details.substr(2) : own.model().name + details;
}

void validate_sweep(const Sweep& sweep) {
    const Setting& setting = setting_named(sweep.over);
    require(setting.numeric(), fmt::format("a sweep needs a numeric setting, and {} is not one", sweep.over));
    const std::string limit = fmt::format("a sweep must have from 1 to {} points", most_sweep_points);
    require(std::ssize(sweep.values) <= most_sweep_points, limit);
    for (const double value : sweep.values) (void)setting.checked(value);
    if (!sweep.values.empty()) return;
    require(sweep.points >= 1 && sweep.points <= most_sweep_points, limit);
    for (const double end : {sweep.from, sweep.to}) (void)setting.checked(end);
    require(sweep.from <= sweep.to, fmt::format("the sweep's start, {}, lies above its end, {}", sweep.from, sweep.to));
    require(!sweep.logarithmic || sweep.from > 0, "a sweep on a log scale must start above 0");
}

void validate_axis(const AxisView& axis) {
    require_choice(scales(), axis.scale, "an axis's scale");
    require(axis.label.size() <= longest_text, "an axis label is too long");
    for (const auto& end : {axis.from, axis.to})
        require(std::abs(end.value_or(0)) <= 1e300, "an axis must end within ±1e300");
    require(!axis.from || !axis.to || *axis.from < *axis.to, "an axis must start below its end");
}

void validate_view(const View& view) {
    require(view.plots.size() <= most_plots, fmt::format("a view may have at most {} plots", most_plots));
    for (const PlotView& plot : view.plots) {
        require(!plot.show.empty() && plot.show.size() <= quantities().size(),
                "a plot must show at least one quantity, each once");
        for (const std::string& key : plot.show) quantity_named(key);
        validate_axis(plot.y);
    }
    validate_axis(view.x);
    require_choice(summaries(), view.summary, "summary");
    for (const std::string& key : view.overlays) overlay_named(key);
    require_choice(dot_modes(), view.dots, "dots");
    require_choice(x_measures(), view.x_measure, "x_measure");
    require_choice(legend_places(), view.legend, "legend");
    require(view.x_power >= 0 && view.x_power <= 10, "x_power must be from 0 to 10");
    require(view.recovered_above >= 0 && view.recovered_above <= 1, "recovered_above must be from 0 to 1");
    require(!view.slope || view.slope->first < view.slope->second, "the slope's range must start below its end");
    const Page& page = view.page;
    require(std::min(page.width_mm, page.height_mm) >= 30 && std::max(page.width_mm, page.height_mm) <= 1200,
            "a figure's sides must be from 30 to 1200 mm");
    require(page.dpi >= 30 && page.dpi <= 1200, "dpi must be from 30 to 1200");
    require(page.font_pt >= 4 && page.font_pt <= 72, "font_pt must be from 4 to 72");
    require(page.width_mm * page.height_mm * page.dpi * page.dpi <= 1e8 * 25.4 * 25.4,
            "a figure may have at most 100 million pixels: lower its size or dpi");
}

}  // namespace

std::vector<double> Sweep::grid() const {
    std::vector<double> out = values;
    const bool whole = setting_named(over).kind == Setting::Kind::whole;
    for (int k = 0; values.empty() && k < points; ++k) {
        const double share = points > 1 ? static_cast<double>(k) / (points - 1) : 0;
        const double value =
            logarithmic ? std::exp(std::lerp(std::log(from), std::log(to), share)) : std::lerp(from, to, share);
        // Twelve digits turn 0.010000000000000004 into 0.01, the same on every machine.
        out.push_back(std::clamp(whole ? std::round(value) : read_number(fmt::format("{:.12g}", value)).value_or(value),
                                 from, to));
    }
    std::ranges::sort(out);
    out.erase(std::unique(out.begin(), out.end()), out.end());
    return out;
}

Sweep Sweep::usual(const Setting& setting) {
    return {
        .over = setting.key, .from = setting.usual.least, .to = setting.usual.most, .logarithmic = setting.logarithmic};
}

Resolved Study::resolved(std::size_t curve, const Overrides& point) const {
    if (curve >= curves.size()) return Resolved({&settings, &cursor, &point});
    return Resolved({&settings, &cursor, &curves[curve].settings, &point});
}

std::vector<std::string> Study::labels() const {
    std::vector<Resolved> all;
    for (std::size_t k = 0; k < curves.size(); ++k) all.push_back(resolved(k));
    std::vector<std::string> out;
    for (std::size_t k = 0; k < curves.size(); ++k) {
        const std::string plain = curves[k].label.empty() ? automatic_label(*this, all, k) : curves[k].label;
        std::string label = plain;
        for (int copy = 2; std::ranges::count(out, label) > 0; ++copy) label = fmt::format("{} ({})", plain, copy);
        out.push_back(label);
    }
    return out;
}

bool Study::sweeps_over(const std::string& key) const {
    return std::ranges::find(sweeps, key, &Sweep::over) != sweeps.end();
}

bool Study::curve_reads(std::size_t curve, const std::string& key) const {
    // A swept setting may decide whether another is read, so the sweeps' far ends are asked too.
    std::array<Overrides, 3> points;
    for (const Sweep& sweep : sweeps) {
        points[1][sweep.over] = sweep.values.empty() ? sweep.from : std::ranges::min(sweep.values);
        points[2][sweep.over] = sweep.values.empty() ? sweep.to : std::ranges::max(sweep.values);
    }
    return std::ranges::any_of(points, [&](const Overrides& point) { return resolved(curve, point).reads(key); });
}

bool Study::depends_on(const std::string& key) const {
    for (std::size_t k = 0; k < std::max<std::size_t>(1, curves.size()); ++k) {
        if (curve_reads(k, key)) return true;
    }
    return false;
}

// A saved study spells out every default, so those do not count as given.
std::vector<std::string> Study::unread(std::optional<std::size_t> curve) const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : curve ? curves[*curve].settings : settings) {
        const Setting& setting = setting_named(key);
        if (value == (curve ? setting.default_for(resolved(*curve).model().key) : setting.fallback)) continue;
        if (curve ? sweeps_over(key) || !curve_reads(*curve, key) : !curves.empty() && !depends_on(key))
            keys.push_back(key);
    }
    return keys;
}

void Study::park_unread(const Study& before) {
    const auto repark = [&](std::optional<std::size_t> curve, Overrides& given, Overrides& aside,
                            const std::vector<std::string>& known) {
        given.merge(aside);
        aside.clear();
        for (const std::string& key : unread(curve)) {
            if (std::ranges::count(known, key) == 0) aside.insert(given.extract(key));
        }
    };
    for (std::size_t k = 0; curves.size() == before.curves.size() && k < curves.size(); ++k)
        repark(k, curves[k].settings, curves[k].parked, before.unread(k));
    for (const Sweep& sweep : sweeps) cursor.insert(parked.extract(sweep.over));
    repark(std::nullopt, settings, parked, before.unread(std::nullopt));
}

std::vector<const Quantity*> Study::plotted() const {
    return View{.plots = plots()}.shown();
}

bool Study::has_place_for(const Overlay& overlay) const {
    return std::ranges::any_of(plotted(), [&](const Quantity* shown) { return overlay.belongs_on(*shown); });
}

std::vector<const Overlay*> Study::twin_overlays() const {
    std::vector<const Overlay*> out;
    for (const std::string& key : view.overlays) {
        const Overlay& overlay = overlay_named(key);
        if (overlay.twin != nullptr && sweeps.size() < 2 && has_place_for(overlay)) out.push_back(&overlay);
    }
    return out;
}

std::vector<PlotView> Study::plots() const {
    if (!view.plots.empty()) return view.plots;
    std::vector<PlotView> out = {{{metric::test_mse().key}}};
    for (std::size_t k = 0; k < curves.size() && out.size() == 1; ++k) {
        if (!curves[k].hidden && resolved(k).model().seeks_direction()) out.push_back({{metric::correlation().key}});
    }
    return out;
}

void Study::set(const std::string& key, Value value) {
    (sweeps_over(key) ? cursor : settings)[key] = std::move(value);
}

void Study::sweep_along(std::vector<Sweep> others) {
    sweeps = std::move(others);
    settings.merge(cursor);
    for (const Sweep& sweep : sweeps) cursor.insert(settings.extract(sweep.over));
}

void Study::force(const std::string& key, const Value& value) {
    const Value typed = setting_named(key).checked(value);
    set(key, typed);
    for (Curve& curve : curves) curve.settings.erase(key);
    std::vector<Sweep> left = sweeps;
    const auto swept = std::ranges::find(left, key, &Sweep::over);
    if (swept == left.end()) return;
    if (swept == left.begin()) {
        for (Curve& curve : curves) curve.sweep_to.reset();
    }
    if (const auto* number = std::get_if<double>(&typed)) {
        *swept = {.over = key, .logarithmic = swept->logarithmic, .values = {*number}};
    } else {
        left.erase(swept);
    }
    sweep_along(std::move(left));
}

void Study::choose_model(std::size_t curve, const std::string& model) {
    Curve& own = curves.at(curve);
    own.label.clear();
    own.settings["model"] = model;
    for (const Setting& setting : descent::settings()) {
        if (setting.model_defaults.empty()) continue;
        own.settings.erase(setting.key);
        own.parked.erase(setting.key);
        if (settings.contains(setting.key) || parked.contains(setting.key))
            own.settings[setting.key] = setting.default_for(model);
    }
}

void Study::vary(std::size_t curve, const std::string& key, const std::vector<Value>& values) {
    const Setting& setting = setting_named(key);
    require(!values.empty(), "give at least one value");
    require(!sweeps_over(key), key + " is already swept");
    std::vector<Curve> family;
    std::vector<Value> checked;
    for (const Value& value : values) checked.push_back(setting.checked(value));
    for (const Value& value : checked) {
        Curve& member = family.emplace_back(curves.at(curve));
        member.settings[key] = value;
        member.colour.clear();
        if (!member.label.empty())
            member.label += ", " + describe(setting, value, resolved(curve).stated_problem(), checked);
    }
    const auto place = curves.erase(curves.begin() + static_cast<std::ptrdiff_t>(curve));
    curves.insert(place, family.begin(), family.end());
}

void Study::validate() const {
    require(std::ssize(curves) <= most_curves, fmt::format("a study may have at most {} curves", most_curves));
    require(runs >= 1 && runs <= most_runs, fmt::format("runs must be from 1 to {}, not {}", most_runs, runs));
    const std::string too_long = fmt::format("a title, description or label may have at most {} bytes", longest_text);
    require(title.size() <= longest_text && description.size() <= longest_text, too_long);
    for (const Overrides* values : {&settings, &cursor}) {
        for (const auto& [key, value] : *values) (void)setting_named(key).checked(value);
    }
    for (const Curve& curve : curves) {
        for (const auto& [key, value] : curve.settings) (void)setting_named(key).checked(value);
        require(curve.label.size() <= longest_text, too_long);
        if (!curve.summary.empty()) require_choice(summaries(), curve.summary, "summary");
        require(
            curve.colour.empty() || (curve.colour.size() == 7 && curve.colour[0] == '#' &&
                                     curve.colour.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos),
            "a colour is written #rrggbb, not " + in_quotes(curve.colour));
    }
    require(sweeps.size() <= 2, "a study has at most two sweeps");
    require(sweeps.size() < 2 || sweeps[0].over != sweeps[1].over, "sweep and sweep2 must go over different settings");
    auto points = static_cast<double>(curves.size());
    Overrides first_point;
    for (const Sweep& sweep : sweeps) {
        validate_sweep(sweep);
        const std::vector<double> grid = sweep.grid();
        points *= static_cast<double>(grid.size());
        first_point[sweep.over] = grid.front();
    }
    for (std::size_t k = 0; k < curves.size(); ++k) (void)FitSpec(resolved(k, first_point));
    require(points <= most_grid_points,
            fmt::format("the study has {} points (curves × sweep), and the limit is {}", points, most_grid_points));
    require(
        points * runs <= most_fits,
        fmt::format("the study has {} fits (curves × sweep × runs), and the limit is {}", points * runs, most_fits));
    validate_view(view);
}

bool Study::shares_results_with(const Study& other) const {
    const auto as_read = [](Study study) {
        for (const std::string& key : study.unread(std::nullopt)) study.settings.erase(key);
        for (std::size_t k = 0; k < study.curves.size(); ++k) {
            for (const std::string& key : study.unread(k)) study.curves[k].settings.erase(key);
        }
        return study;
    };
    return same_work(other) || as_read(*this).same_work(as_read(other));
}

bool Study::same_work(const Study& other) const {
    if (runs != other.runs || seed != other.seed || sweeps != other.sweeps || curves.size() != other.curves.size() ||
        view.extras() != other.view.extras()) {
        return false;
    }
    Overrides point;
    for (const Sweep& sweep : sweeps) point[sweep.over] = setting_named(sweep.over).range.least;
    for (std::size_t k = 0; k < std::max<std::size_t>(1, curves.size()); ++k) {
        if (k < curves.size() && curves[k].sweep_to != other.curves[k].sweep_to) return false;
        if (resolved(k, point) != other.resolved(k, point)) return false;
    }
    return true;
}

}  // namespace descent
