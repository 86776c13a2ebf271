#include <fmt/format.h>

#include <cmath>

#include "core/figure/axes.hpp"
#include "core/figure/scripts.hpp"
#include "core/figure/tables.hpp"
#include "core/text/json.hpp"

namespace descent {
namespace {

// Every text reaches Python as a JSON string, which is also a Python string, and matplotlib's $maths$ is off.
constexpr std::string_view program = R"python(
import csv
import textwrap
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PatchCollection
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

HERE = Path(__file__).resolve()
PLAIN = {"parse_math": False}
PLACES = {"top-left": "upper left", "top-right": "upper right",
          "bottom-left": "lower left", "bottom-right": "lower right"}
WIDTH, HEIGHT = (side / 25.4 for side in FIGURE["size_mm"])
LETTER = 0.58 * FIGURE["font_pt"] / 72


def wrapped(text, inches):
    return textwrap.fill(text, max(8, int(inches / LETTER)))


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
    if mark["kind"] == "band" and len(x) == 1:
        return ax.vlines(x, np.clip(y, low, high), np.clip(upper, low, high), lw=7, **look)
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
    if mark["curve"] >= 0:
        for beyond, edge, marker in ((y > high, 0.985, "^"), (y < low, 0.015, "v")):
            ax.plot(x[beyond], np.full(beyond.sum(), edge), marker, ms=4, transform=ax.get_xaxis_transform(), **look)
    if mark["kind"] == "dots" or len(x) == 1:
        return ax.plot(x, y, "o", ms=3, mew=0, **look)[0]
    return ax.plot(x, y, **line)[0]


def draw_with_zero(ax, zero, mark, x, y, upper):
    """On a log axis 0 is set apart, at a place of its own."""
    apart = (x == 0) & (mark["kind"] != "horizontal") if zero else np.zeros(len(x), bool)
    parts = [(np.where(apart, zero, x)[part], y[part], upper[part]) for part in (apart, ~apart) if part.any()]
    return [draw(ax, mark, *part) for part in parts][-1]


def draw_heat(figure, ax, scale, label_inches, x, y, x2, y2, value):
    norm = (LogNorm if scale["scale"] == "log" else Normalize)(*scale["range"])
    tiles = PatchCollection([Rectangle(c[:2], c[2] - c[0], c[3] - c[1]) for c in zip(x, y, x2, y2)],
                            cmap=matplotlib.colormaps["gray" if scale["aspect"] else "viridis"].with_extremes(bad="0.8"),
                            norm=norm, edgecolor="face")
    tiles.set_array(np.clip(value, *scale["range"]))
    ax.add_collection(tiles)
    for centres, marker, colour in ((scale["above"], "^", "black"), (scale["below"], "v", "white")):
        ax.plot(*np.reshape(centres, (-1, 2)).T, marker, ms=4, color=colour)
    for x, y, text, colour in scale["texts"]:
        ax.text(x, y, text, color=colour, ha="center", va="center", size="small", **PLAIN)
    if scale["aspect"]:
        ax.set_box_aspect(scale["aspect"])
    else:
        figure.colorbar(tiles, ax=ax).set_label(wrapped(scale["label"], label_inches), **PLAIN)


def draw_panel(figure, index, marks, entries):
    panel, (rows, columns) = FIGURE["panels"][index], FIGURE["grid"]
    across, down = 0.85 * WIDTH / columns, 0.8 * HEIGHT / rows
    ax = figure.add_subplot(rows, columns, index + 1)
    ax.set(xscale=panel["x"]["scale"], yscale=panel["y"]["scale"])
    for axis, given, inches in ((ax.xaxis, panel["x"], across), (ax.yaxis, panel["y"], down)):
        axis.set_label_text(wrapped(given["label"], inches), **PLAIN)
        if "ticks" in given:
            axis.set_ticks(*zip(*given["ticks"]))
            axis.set_ticks([], minor=True)
        if "names" in given:
            axis.set_ticks(range(len(given["names"])), given["names"], **PLAIN)
    ax.set(xlim=panel["x"]["range"], ylim=panel["y"]["range"])
    ax.set_title(wrapped(panel["title"], across / 1.2), **PLAIN)
    ax.grid("heat" not in panel, **({} if "heat" in panel else {"color": "0.92"}))
    ax.set_axisbelow(True)
    if panel["square"]:
        ax.set_box_aspect(1)
    if (index, -1) in marks:
        draw_heat(figure, ax, panel["heat"], down, *marks[index, -1])
    for number, mark in enumerate(panel["marks"]):
        if (index, number) in marks:
            x, y, _, upper, _ = marks[index, number]
            entries.setdefault(mark["label"], draw_with_zero(ax, panel["x"]["zero"], mark, x, y, upper))


def inches_of(artist):
    box = artist.get_window_extent(artist.figure.canvas.get_renderer())
    return box.width / artist.figure.dpi, box.height / artist.figure.dpi


def add_legend(figure, entries):
    """Returns one that stands outside the panels."""
    place = FIGURE["legend_place"]
    names = [label for label in FIGURE["legend"] if label in entries]
    if not names or place == "none":
        return None
    room = WIDTH * {"below": 0.98, "right": 0.35}.get(place, 0.6 / FIGURE["grid"][1])
    labels = [wrapped(name, room - 8 * LETTER) for name in names]
    across = int(room / LETTER / (max(len(line) for label in labels for line in label.split("\n")) + 8))
    owner, where = (figure.axes[0], PLACES[place]) if place in PLACES else (figure, "lower left")
    legend = owner.legend([entries[name] for name in names], [" "] * len(names), loc=where, handlelength=3,
                          frameon=place in PLACES, ncol=max(1, across) if place == "below" else 1,
                          borderaxespad=0.5 if place in PLACES else 0)
    for text, label in zip(legend.get_texts(), labels):
        text.set(text=label, **PLAIN)
    legend.set_in_layout(False)
    return None if place in PLACES else legend


def lay_out(figure, legend):
    """The page grows where its words would leave the panels less than half of it."""
    centred = {"ha": "center", **PLAIN}
    title = figure.text(0.5, 1, wrapped(FIGURE["title"], WIDTH / 1.4), va="top", weight="bold", size="large", **centred)
    notes = figure.text(0.5, 0, "\n".join(wrapped(note, WIDTH) for note in FIGURE["notes"]), va="bottom", **centred)
    above, under = (inches_of(text)[1] + 0.06 if text.get_text() else 0 for text in (title, notes))
    wide, high = inches_of(legend) if legend else (0, 0)
    below = FIGURE["legend_place"] == "below"
    height = max(HEIGHT, above + under + (high + HEIGHT / 2 if below else max(high, HEIGHT / 2)))
    figure.set_size_inches(WIDTH, height)
    title.set_y(1 - 0.05 / height)
    notes.set_y(0.04 / height)
    if legend:
        corner = ((WIDTH - wide) / 2, under) if below else (WIDTH - wide, (under + height - above - high) / 2)
        legend.set_bbox_to_anchor((corner[0] / WIDTH, corner[1] / height))
    bottom = (under + (high if below else 0)) / height
    figure.get_layout_engine().set(rect=(0, bottom, 1 if below else 1 - wide / WIDTH, 1 - above / height - bottom))


def main():
    matplotlib.rcParams.update({"font.size": FIGURE["font_pt"], "pdf.fonttype": 42, "text.usetex": False})
    figure = Figure(figsize=(WIDTH, HEIGHT), layout="constrained")
    FigureCanvasAgg(figure)
    marks, entries = read_marks(), {}
    for index in range(len(FIGURE["panels"])):
        draw_panel(figure, index, marks, entries)
    lay_out(figure, add_legend(figure, entries))
    figure.savefig(HERE.with_name(HERE.stem + "-matplotlib.pdf"))


if __name__ == "__main__":
    main()
)python";

Json axis_json(const Axis& axis) {
    Json json = {{"label", axis.label},
                 {"scale", axis.log ? "log" : "linear"},
                 {"range", {axis.low, axis.high}},
                 {"zero", axis.zero ? axis.zero->at : 0}};
    if (!axis.names.empty()) json["names"] = axis.names;
    // matplotlib knows no zero on a log axis, and its labels on a short one overprint.
    if (!axis.zero && !(axis.log && axis.high < 30 * axis.low)) return json;
    for (const Tick& tick : ticks_of(axis, 6).major) {
        const double value = axis.value_at(tick.place);
        json["ticks"].push_back(
            {value, tick.exponent.empty() ? tick.text : fmt::format("$10^{{{}}}$", std::lround(std::log10(value)))});
    }
    return json;
}

Json heat_json(const Panel& panel, const HeatMap& heat) {
    Json json = axis_json(heat.scale);
    json.update({{"aspect", heat.picture_aspect}, {"texts", Json::array()}});
    for (const HeatMap::Tile& tile : heat.tiles) {
        if (!tile.text.empty())
            json["texts"].push_back(
                {tile.centre.x, tile.centre.y, tile.text, heat.light(tile.value) ? "black" : "white"});
    }
    for (const bool above : {true, false}) {
        Json& centres = json[above ? "above" : "below"] = Json::array();
        for (const Point& at : panel.tiles_beyond(above)) centres.push_back({at.x, at.y});
    }
    return json;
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
                 {"legend_place", legend_place_in_script(figure, page)},
                 {"legend", Json::array()},
                 {"notes", figure.notes},
                 {"panels", Json::array()}};
    for (const LegendEntry& entry : figure.legend()) spec["legend"].push_back(entry.label);
    std::string csv = "panel,mark,label,x,y,x2,y2,value\n";
    for (std::size_t index = 0; index < figure.panels.size(); ++index) {
        const Panel& panel = figure.panels[index];
        Json json = {{"title", panel.title},
                     {"x", axis_json(panel.x)},
                     {"y", axis_json(panel.y)},
                     {"square", panel.square ? 1 : 0},
                     {"marks", Json::array()}};
        if (panel.heat) {
            json["heat"] = heat_json(panel, *panel.heat);
            for (const HeatMap::Tile& tile : panel.heat->tiles)
                csv += csv_row(index, -1, panel.title, {tile.low.x, tile.low.y, tile.high.x, tile.high.y, tile.value});
        }
        for (int number = 0; number < std::ssize(panel.marks); ++number) {
            const Mark& mark = panel.marks[number];
            const std::string& colour = mark.stroke.colour;
            json["marks"].push_back({{"kind", kinds[static_cast<int>(mark.kind)]},
                                     {"label", mark.label},
                                     {"curve", mark.curve},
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
