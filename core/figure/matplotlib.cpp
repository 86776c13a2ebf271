#include <fmt/format.h>

#include "core/figure/scripts.hpp"
#include "core/figure/tables.hpp"
#include "core/text/json.hpp"

namespace descent {
namespace {

// Every text reaches Python as a JSON string, which is also a Python string, and matplotlib's $maths$ is off.
constexpr std::string_view program = R"python(
import csv
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import PatchCollection
from matplotlib.colors import LogNorm, Normalize
from matplotlib.patches import Rectangle

HERE = Path(__file__).resolve()
PLAIN = {"parse_math": False}
PLACES = {"top-left": "upper left", "top-right": "upper right",
          "bottom-left": "lower left", "bottom-right": "lower right"}


def read_marks():
    marks = {}
    with open(HERE.parent / FIGURE["csv"], newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            numbers = [float(row[key] or "nan") for key in ("x", "y", "x2", "y2", "value")]
            marks.setdefault((int(row["panel"]), int(row["mark"])), []).append(numbers)
    return {key: np.array(rows).T for key, rows in marks.items()}


def draw(ax, mark, x, y, upper):
    look = {"color": mark["colour"], "alpha": mark["opacity"]}
    line = {**look, "lw": 1.3 * mark["width"], "ls": (0, mark["dashes"]) if mark["dashes"] else "-"}
    low, high = ax.get_ylim()
    if mark["kind"] == "band":
        return ax.fill_between(x, np.clip(y, low, high), np.clip(upper, low, high), lw=0, **look)
    if mark["kind"] == "horizontal":
        return ax.axhline(y[0], **line)
    if mark["kind"] == "vertical":
        return ax.axvline(x[0], **line)
    if mark["kind"] == "bars":
        return ax.bar(x, y, width=mark["bar_width"], **look)
    if mark["kind"] in ("failures", "rug"):
        height, marker = (0.97, "x") if mark["kind"] == "failures" else (0, "|")
        return ax.plot(x, np.full(len(x), height), marker, transform=ax.get_xaxis_transform(), **look)[0]
    if mark["kind"] == "dots" or len(x) == 1:
        return ax.plot(x, y, "o", ms=3, mew=0, **look)[0]
    return ax.plot(x, y, **line)[0]


def draw_heat(figure, ax, scale, x, y, x2, y2, value):
    norm = (LogNorm if scale["scale"] == "log" else Normalize)(*scale["range"])
    tiles = PatchCollection([Rectangle(c[:2], c[2] - c[0], c[3] - c[1]) for c in zip(x, y, x2, y2)],
                            cmap=plt.get_cmap("viridis").with_extremes(bad="0.8"), norm=norm, edgecolor="face")
    tiles.set_array(np.clip(value, *scale["range"]))
    ax.add_collection(tiles)
    figure.colorbar(tiles, ax=ax).set_label(scale["label"], **PLAIN)


def main():
    plt.rcParams.update({"font.size": FIGURE["font_pt"], "pdf.fonttype": 42})
    marks, entries = read_marks(), {}
    figure = plt.figure(figsize=[side / 25.4 for side in FIGURE["size_mm"]], layout="constrained")
    for index, panel in enumerate(FIGURE["panels"]):
        ax = figure.add_subplot(*FIGURE["grid"], index + 1)
        ax.set(xscale=panel["x"]["scale"], yscale=panel["y"]["scale"])
        ax.set(xlim=panel["x"]["range"], ylim=panel["y"]["range"])
        ax.set_xlabel(panel["x"]["label"], **PLAIN)
        ax.set_ylabel(panel["y"]["label"], **PLAIN)
        ax.set_title(panel["title"], **PLAIN)
        ax.grid("heat" not in panel, **({} if "heat" in panel else {"color": "0.92"}))
        ax.set_axisbelow(True)
        if (index, -1) in marks:
            draw_heat(figure, ax, panel["heat"], *marks[index, -1])
        for number, mark in enumerate(panel["marks"]):
            if (index, number) in marks:
                x, y, _, upper, _ = marks[index, number]
                entries.setdefault(mark["label"], draw(ax, mark, x, y, upper))
    labels = [label for label in FIGURE["legend"] if label in entries]
    under = "\n".join(FIGURE["notes"])
    if labels and FIGURE["legend_place"] != "none":
        place, handles = FIGURE["legend_place"], [entries[label] for label in labels]
        look = {"handlelength": 3, "frameon": place in PLACES}
        if place in PLACES:
            legend = figure.axes[0].legend(handles, [" "] * len(labels), loc=PLACES[place], **look)
        else:
            across = int(FIGURE["size_mm"][0] / (0.18 * FIGURE["font_pt"] * (max(map(len, labels)) + 8)))
            legend = figure.legend(handles, [" "] * len(labels), ncol=max(1, across) if place == "below" else 1,
                                   loc="lower center" if place == "below" else "center right", **look)
        for text, label in zip(legend.get_texts(), labels):
            text.set(text=label, **PLAIN)
        box = legend.get_window_extent(figure.canvas.get_renderer()).transformed(figure.transFigure.inverted())
        if place == "below":
            under += "\n" * (2 + int(box.height * FIGURE["size_mm"][1] / (0.43 * FIGURE["font_pt"])) - (not under))
        if place == "right":
            figure.get_layout_engine().set(rect=(0, 0, 1 - box.width, 1))
    if under:
        figure.supxlabel(under + " ", fontsize=FIGURE["font_pt"], **PLAIN)
    if FIGURE["title"]:
        figure.suptitle(FIGURE["title"], fontweight="bold", **PLAIN)
    figure.savefig(HERE.with_name(HERE.stem + "-matplotlib.pdf"))


if __name__ == "__main__":
    main()
)python";

Json axis_json(const Axis& axis) {
    return {{"label", axis.label}, {"scale", axis.log ? "log" : "linear"}, {"range", {axis.low, axis.high}}};
}

std::string csv_row(std::size_t panel, int mark, const std::string& label, const std::array<double, 5>& numbers) {
    std::string text = fmt::format("{},{},{}", panel, mark, csv_text(label));
    for (const double number : numbers) text += std::isnan(number) ? "," : "," + number_text(number);
    return text + "\n";
}

}  // namespace

MatplotlibFiles matplotlib_files(const Figure& figure, const Page& page, const std::string& csv_name) {
    constexpr std::array kinds = {"line", "band", "dots", "bars", "horizontal", "vertical", "failures", "rug"};
    const std::size_t columns = panel_columns(figure.panels.size(), page.width_mm, page.height_mm);
    Json spec = {{"csv", csv_name},
                 {"title", figure.title},
                 {"size_mm", {page.width_mm, page.height_mm}},
                 {"font_pt", page.font_pt},
                 {"grid", {(figure.panels.size() + columns - 1) / columns, columns}},
                 {"legend_place", figure.legend_place},
                 {"legend", Json::array()},
                 {"notes", figure.notes},
                 {"panels", Json::array()}};
    for (const LegendEntry& entry : figure.legend()) spec["legend"].push_back(entry.label);
    std::string csv = "panel,mark,label,x,y,x2,y2,value\n";
    for (std::size_t index = 0; index < figure.panels.size(); ++index) {
        const Panel& panel = figure.panels[index];
        Json json = {
            {"title", panel.title}, {"x", axis_json(panel.x)}, {"y", axis_json(panel.y)}, {"marks", Json::array()}};
        if (panel.heat) {
            json["heat"] = axis_json(panel.heat->scale);
            for (const HeatMap::Tile& tile : panel.heat->tiles)
                csv += csv_row(index, -1, panel.title, {tile.low.x, tile.low.y, tile.high.x, tile.high.y, tile.value});
        }
        for (int number = 0; number < std::ssize(panel.marks); ++number) {
            const Mark& mark = panel.marks[number];
            const std::string& colour = mark.stroke.colour;
            json["marks"].push_back({{"kind", kinds[static_cast<int>(mark.kind)]},
                                     {"label", mark.label},
                                     {"colour", colour == ink     ? "#1f2328"
                                                : colour == muted ? "#6b7280"
                                                                  : colour},
                                     {"dashes", dash_pattern(mark.stroke.dash)},
                                     {"width", mark.stroke.width},
                                     {"opacity", mark.stroke.opacity},
                                     {"bar_width", mark.bar_width}});
            for (std::size_t k = 0; k < mark.points.size(); ++k) {
                csv +=
                    csv_row(index, number, mark.label,
                            {mark.points[k].x, mark.points[k].y, NAN, mark.upper.empty() ? NAN : mark.upper[k], NAN});
            }
        }
        spec["panels"].push_back(std::move(json));
    }
    const std::size_t after_imports = program.find("HERE =");
    return {fmt::format("\"\"\"Redraws a Descent Lab figure from the CSV beside this file. Needs matplotlib 3.6 or "
                        "later.\"\"\"{}FIGURE = {}\n\n{}",
                        program.substr(0, after_imports), spec.dump(4, ' ', false, Json::error_handler_t::replace),
                        program.substr(after_imports)),
            csv};
}

}  // namespace descent
