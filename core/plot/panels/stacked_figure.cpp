#include "core/plot/panels/stacked_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/plot/panels/sweep_view.hpp"

namespace descent {
namespace {

/// The colour that each of the lower figure's colours becomes.
std::map<std::string, std::string> colours_apart(const std::vector<LegendEntry>& upper,
                                                 const std::vector<LegendEntry>& lower) {
    std::set<std::string> above;
    for (const LegendEntry& entry : upper) above.insert(entry.stroke.colour);
    std::set<std::string> taken = above;
    for (const LegendEntry& entry : lower) taken.insert(entry.stroke.colour);
    std::map<std::string, std::string> changes;
    for (const LegendEntry& entry : lower) {
        const std::string& own = entry.stroke.colour;
        if (!own.starts_with('#') || changes.contains(own)) continue;
        const auto same = std::ranges::find(upper, entry.label, &LegendEntry::label);
        changes[own] = same != upper.end() && same->stroke.colour.starts_with('#') ? same->stroke.colour
                       : above.contains(own)                                       ? unused_stroke(0, taken).colour
                                                                                   : own;
        taken.insert(changes[own]);
    }
    return changes;
}

}  // namespace

void title_first_row(Figure& figure) {
    if (figure.title.empty() || figure.panels.empty()) return;
    Panel& first = figure.panels.front();
    if (first.title.empty()) first.title_owner = {Owner::Kind::title};
    first.title = figure.title + (first.title.empty() ? "" : ": " + first.title);
    for (auto* notes : {&figure.notes, &figure.author_notes, &figure.fitted}) {
        for (std::string& note : *notes) note = fmt::format("({}) {}", first.letter, note);
    }
    figure.title.clear();
}

void add_rows_below(Figure& figure, Figure lower, int study) {
    const std::vector<LegendEntry> upper = figure.legend();
    const std::map<std::string, std::string> colours = colours_apart(upper, lower.legend());
    const int first_row = figure.panels.empty() ? 0 : figure.panels.back().row + 1;
    for (Panel& panel : lower.panels) {
        panel.study = study;
        panel.row += first_row;
        if (panel.plot >= 0) panel.plot += study * static_cast<int>(most_plots);
        panel.follows_sweep = false;
        panel.title_owner = {};
        for (Annotation& note : panel.annotations) note.index = -1;
        for (Mark& mark : panel.marks) {
            mark.owner = {};
            mark.sources.clear();
            if (colours.contains(mark.stroke.colour)) mark.stroke.colour = colours.at(mark.stroke.colour);
            const auto same = std::ranges::find(upper, mark.label, &LegendEntry::label);
            if (same != upper.end() && !mark.quantity.empty()) mark.stroke = same->stroke;
        }
        figure.panels.push_back(std::move(panel));
    }
    for (const auto notes : {&Figure::notes, &Figure::author_notes, &Figure::fitted})
        std::ranges::move(lower.*notes, std::back_inserter(figure.*notes));
}

Figure part_of_study(const Figure& figure, int study) {
    Figure out;
    std::ranges::copy_if(figure.panels, std::back_inserter(out.panels),
                         [&](const Panel& panel) { return panel.study == study; });
    return out;
}

}  // namespace descent
