#include "core/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/labels.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

/// Each swept setting at its least allowed value, for questions whose answer must not depend on the cursor.
Overrides least_allowed_point(const std::vector<Sweep>& sweeps) {
    Overrides point;
    for (const Sweep& sweep : sweeps) point[sweep.over] = setting_named(sweep.over).range.least;
    return point;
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
        out.push_back(std::clamp(whole ? std::round(value) : rounded_to_digits(value, 12), from, to));
    }
    std::ranges::sort(out);
    out.erase(std::unique(out.begin(), out.end()), out.end());
    return out;
}

double Sweep::distance(double a, double b) const {
    return std::abs(logarithmic ? std::log(a + 1e-300) - std::log(b + 1e-300) : a - b);
}

Sweep Sweep::usual(const Setting& setting) {
    return {
        .over = setting.key, .from = setting.usual.least, .to = setting.usual.most, .logarithmic = setting.logarithmic};
}

Overrides point_of(const Study& study, const std::array<double, 2>& at) {
    Overrides point;
    for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) point[study.sweeps[axis].over] = at[axis];
    return point;
}

bool StudyContents::operator==(const StudyContents& other) const = default;

void Study::add_below(Study other) {
    constexpr double printable_mm = 240;
    double& height = view.page.height_mm;
    height = std::max(height, std::min(printable_mm, height + 0.6 * other.view.page.height_mm));
    std::vector<Study> further = std::exchange(other.below, {});
    below.push_back(std::move(other));
    std::ranges::move(further, std::back_inserter(below));
}

Resolved Study::resolved(std::size_t curve, const Overrides& point) const {
    if (curve >= curves.size()) return Resolved({&settings, &cursor, &point});
    return Resolved({&settings, &cursor, &curves[curve].settings, &point});
}

FitSpec Study::spec(std::size_t curve, const Overrides& point) const {
    Resolved values = resolved(curve, point);
    const bool has_links = !values.links().empty();
    try {
        return FitSpec(std::move(values));
    } catch (const InputError& error) {
        if (!has_links || point.empty()) throw;
        std::vector<std::string> place;
        for (const auto& [key, value] : point) place.push_back(key + " = " + value_text(value));
        throw InputError(fmt::format("where the sweep has {}, {}", listed(place), error.what()));
    }
}

std::vector<const Setting*> Study::linked() const {
    std::set<const Setting*> found;
    const Overrides point = least_allowed_point(sweeps);
    for (std::size_t k = 0; k < curves.size(); ++k) {
        const Resolved values = resolved(k, point);
        for (const Link& link : values.links()) found.insert(link.setting);
    }
    return {found.begin(), found.end()};
}

std::string Study::x_meaning() const {
    if (sweeps.empty()) return "curves";
    if (sweeps.size() > 1) return sweeps[0].over + ", " + sweeps[1].over;
    if (!view.rescales_x()) return sweeps[0].over;
    return sweeps[0].over + " as " + view.x_measure + (view.x_power == 1 ? "" : " " + number_text(view.x_power));
}

bool Study::sweeps_over(const std::string& key) const {
    return std::ranges::find(sweeps, key, &Sweep::over) != sweeps.end();
}

std::string Study::title_of(const Setting& setting) const {
    const Resolved first = resolved(0);
    const Problem& problem = first.stated_problem();
    std::set<std::string> titles = {setting.title(problem, first.model().key)};
    for (std::size_t curve = 1; curve < curves.size() && !setting.model_names.empty(); ++curve)
        titles.insert(setting.title(problem, resolved(curve).model().key));
    return titles.size() == 1 ? *titles.begin() : setting.title(problem, "");
}

std::array<Overrides, 3> Study::cursor_and_ends() const {
    std::array<Overrides, 3> points;
    for (const Sweep& sweep : sweeps) {
        points[1][sweep.over] = sweep.values.empty() ? sweep.from : std::ranges::min(sweep.values);
        points[2][sweep.over] = sweep.values.empty() ? sweep.to : std::ranges::max(sweep.values);
    }
    return points;
}

bool Study::curve_reads(std::size_t curve, const std::string& key) const {
    // A swept setting may decide whether another is read, so the sweeps' far ends are asked too.
    return std::ranges::any_of(cursor_and_ends(),
                               [&](const Overrides& point) { return resolved(curve, point).reads(key); });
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
        if (setting.stated == Setting::Stated::never) continue;
        if (setting.of_random_samples && !resolved(curve.value_or(0)).own_samples().empty()) continue;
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
    const std::vector<const Quantity*> all = plotted();
    for (std::size_t k = 0; k < std::max<std::size_t>(1, overlay.on_main_error ? curves.size() : 1); ++k) {
        const Problem problem = resolved(k).stated_problem();
        if (std::ranges::any_of(all, [&](const Quantity* shown) { return overlay.is_drawn_on(*shown, problem); }))
            return true;
    }
    return false;
}

std::vector<const Overlay*> Study::reference_overlays() const {
    std::vector<const Overlay*> out;
    for (const std::string& key : view.overlays) {
        const Overlay& overlay = overlay_named(key);
        if (overlay.as<Reference>() != nullptr && sweeps.size() < 2 && has_place_for(overlay)) out.push_back(&overlay);
    }
    return out;
}

std::vector<PlotView> Study::plots() const {
    if (!view.plots.empty()) return view.plots;
    const Quantity* first = &metric::test_mse;
    const Quantity* second = nullptr;
    for (std::size_t k = 0; k < curves.size(); ++k) {
        if (curves[k].hidden) continue;
        const Resolved values = resolved(k);
        const bool classes = values.task().ready() && values.task().classes() > 0;
        const bool ranked_by_mistakes = classes && metric::main_error(values.stated_problem()) == metric::test_error;
        if (ranked_by_mistakes) first = &metric::test_error;
        if (second == nullptr && classes && !ranked_by_mistakes) second = &metric::test_error;
        if (second == nullptr && values.has_truth() && values.model().plots_direction()) second = &metric::correlation;
    }
    std::vector<PlotView> out = {{{first->key}}};
    if (second != nullptr && second != first) out.push_back({{second->key}});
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
    const Resolved old_settings = resolved(curve);
    const Model& before = old_settings.model();
    const auto usual_end = [&](const Model& of) -> std::optional<double> {
        if (sweeps.empty() || !of.fresh_sweep_ends.contains(sweeps[0].over)) return std::nullopt;
        const double end = of.fresh_sweep_ends.at(sweeps[0].over);
        const std::vector<double> grid = sweeps[0].grid();
        return grid.front() < end && end < grid.back() ? std::optional(end) : std::nullopt;
    };
    if (own.sweep_to == usual_end(before)) own.sweep_to = usual_end(model_named(model));
    own.label.clear();
    own.settings["model"] = model;
    for (const auto& [key, value] : before.fresh_curve) {
        for (Overrides* values : {&own.settings, &own.parked}) {
            if (values->contains(key) && values->at(key) == value) values->erase(key);
        }
    }
    for (const Setting& setting : descent::settings()) {
        if (setting.model_defaults.empty()) continue;
        // A number that suited one model may not suit the next, but a flag stays unless either has a default for it.
        if (!setting.numeric() && !setting.model_defaults.contains(before.key) &&
            !setting.model_defaults.contains(model))
            continue;
        own.settings.erase(setting.key);
        own.parked.erase(setting.key);
        if (settings.contains(setting.key) || parked.contains(setting.key))
            own.settings[setting.key] = setting.default_for(model);
    }
    for (const auto& [key, value] : model_named(model).fresh_curve) {
        if (!sweeps_over(key)) own.settings[key] = value;
    }
}

void Study::vary(std::size_t curve, const std::string& key, const std::vector<Value>& values) {
    const Setting& setting = setting_named(key);
    if (values.empty()) throw InputError("give at least one value");
    if (sweeps_over(key)) throw InputError(key + " is already swept");
    std::vector<Curve> family;
    std::vector<Value> checked;
    for (const Value& value : values) checked.push_back(setting.checked(value));
    for (const Value& value : checked) {
        Curve& member = family.emplace_back(curves.at(curve));
        member.settings[key] = value;
        member.colour.clear();
        if (family.size() > 1) member.fits.clear();
        if (!member.label.empty())
            member.label += ", " + setting_words(setting, value, resolved(curve).stated_problem(), checked);
    }
    replace_curve(curve, family);
}

void Study::replace_curve(std::size_t curve, const std::vector<Curve>& others) {
    const auto index = static_cast<int>(curve);
    curves.insert(curves.erase(curves.begin() + index), others.begin(), others.end());
    const auto renumbered = [&](int old) {
        return old > index ? old + static_cast<int>(others.size()) - 1 : old == index && others.empty() ? -1 : old;
    };
    view.animation.curve = std::max(0, renumbered(view.animation.curve));
    for (Pin& pin : view.pins) {
        for (PinnedCurve& pinned : pin) pinned.curve = renumbered(pinned.curve);
    }
}

bool Study::same_work(const Study& other) const {
    if (runs != other.runs || seed != other.seed || sweeps != other.sweeps || curves.size() != other.curves.size() ||
        view.extras() != other.view.extras() || !std::ranges::equal(below, other.below, &Study::same_work)) {
        return false;
    }
    const Overrides point = least_allowed_point(sweeps);
    for (std::size_t k = 0; k < std::max<std::size_t>(1, curves.size()); ++k) {
        if (k < curves.size() && curves[k].sweep_to != other.curves[k].sweep_to) return false;
        if (resolved(k, point) != other.resolved(k, point)) return false;
    }
    return true;
}

}  // namespace descent
