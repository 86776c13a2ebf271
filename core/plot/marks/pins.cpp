#include "core/plot/marks/pins.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/plot/marks/user_marks.hpp"
#include "core/plot/panels/study_figure.hpp"

namespace descent {
namespace {

/// All that the curve's values depend on: its settings, the seed, the number of runs and the summary.
Overrides made_with(const Study& study, std::size_t curve) {
    const Resolved values = study.resolved(curve);
    Overrides out = {{"model", values.model().key},
                     {"seed", std::to_string(study.seed)},
                     {"runs", 1.0 * study.runs},
                     {"summary", summary_of(study, curve)}};
    for (const Setting& setting : settings()) {
        if (values.reads(setting) && !study.sweeps_over(setting.key) && setting.stated != Setting::Stated::never)
            out[setting.key] = setting.identity_of(values.as_given(setting));
    }
    return out;
}

/// The earlier values that differ from the present ones, such as "n = 50, noise = 0.1"; empty if none does.
std::string what_differed(const Overrides& then, const Overrides& now) {
    std::vector<std::string> items;
    for (const auto& [key, value] : then) {
        const auto present = now.find(key);
        if (present == now.end() || value_text(present->second) == value_text(value)) continue;
        const std::string text = brief_text(value, {present->second});
        items.push_back(text.size() > 30 ? "earlier " + key : fmt::format("{} = {}", key, text));
    }
    if (items.size() > 3) {
        items.resize(4);
        items.back() = "…";
    }
    return joined(items, ", ");
}

}  // namespace

Pin pin_of(const Study& study, const Results& results, const Theory& theory) {
    Study plain = study;
    plain.below.clear();
    plain.view.facet.clear();
    plain.view.math = false;
    Pin pin;
    for (const Panel& panel : study_figure(plain, results, theory).panels) {
        for (const Mark& mark : panel.marks) {
            if (mark.curve < 0 || mark.quantity.empty()) continue;
            Line line{.label = mark.label, .anchor = {mark.quantity, anchor_of(panel, study).over}};
            for (const auto& [x, y] : mark.points) {
                if (!std::isfinite(x)) continue;
                line.x.push_back(x);
                line.y.push_back(std::isfinite(y) ? std::optional(y) : std::nullopt);
            }
            if (!line.x.empty())
                pin.push_back({mark.curve, line, mark.stroke.colour, mark.stroke.dash, made_with(study, mark.curve)});
        }
    }
    if (pin.empty()) throw InputError("there is no line to pin: heat maps and scatter plots cannot be pinned");
    return pin;
}

void add_pin(View& view, Pin pin) {
    view.pins.push_back(std::move(pin));
    if (view.pins.size() > most_pins) view.pins.erase(view.pins.begin());
}

void add_pinned(Panel& panel, const SweepView& row) {
    const Study& study = row.study;
    for (std::size_t number = 1; number <= study.view.pins.size(); ++number) {
        for (const PinnedCurve& pinned : study.view.pins[number - 1]) {
            const bool curve_exists = pinned.curve >= 0 && pinned.curve < std::ssize(study.curves);
            const bool elsewhere =
                curve_exists && row.facet && std::ranges::count(row.facet->curves, pinned.curve) == 0;
            if (elsewhere || !belongs_on_panel(pinned.line.anchor, panel, study)) continue;
            Mark copy{
                .stroke = {curve_exists ? pinned.colour : muted, pinned.dash, 0.7, 0.55, static_cast<Symbol>(number)},
                .points = points_of(pinned.line),
                .label = pinned.line.label,
                .quantity = pinned.line.anchor.plot};
            // The copy takes the present curve's colour and dash. It takes the label too if the figure has rows,
            // since labels differ from row to row.
            for (const Mark& current : panel.marks) {
                if (!curve_exists || current.curve != pinned.curve || current.quantity != copy.quantity) continue;
                copy.stroke.colour = current.stroke.colour;
                copy.stroke.dash = current.stroke.dash;
                if (!row.title.empty()) copy.label = current.label;
            }
            const std::string change =
                curve_exists ? what_differed(pinned.made_with, made_with(study, pinned.curve)) : "";
            copy.label += fmt::format(" ({}{})", study.view.pins.size() > 1 ? fmt::format("pin {}", number) : "pinned",
                                      change.empty() ? "" : ": " + change);
            panel.marks.push_back(std::move(copy));
        }
    }
}

}  // namespace descent
