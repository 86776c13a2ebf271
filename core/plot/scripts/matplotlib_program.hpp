// The part of a matplotlib script that is the same for every figure. The dictionary FIGURE, which describes one figure,
// is inserted before the line that defines HERE.
#pragma once

#include <string_view>

namespace descent {

inline constexpr std::string_view matplotlib_program = R"python(
import csv
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.collections import PatchCollection
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle

HERE = Path(__file__).resolve()
LINE = FIGURE["line_pt"]


def read_marks():
    marks = {}
    with open(HERE.parent / FIGURE["csv"], newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            numbers = [float(row[key] or "nan") for key in ("x", "y", "x2", "y2", "value")]
            marks.setdefault((int(row["panel"]), int(row["mark"])), []).append(numbers)
    return {key: np.array(rows).T for key, rows in marks.items()}


def paint(pen):
    return {"color": pen["colour"], "alpha": pen["opacity"]}


def as_line(pen):
    return {**paint(pen), "lw": LINE * pen["width"], "ls": (0, pen["dashes"]) if pen["dashes"] else "-"}


def as_dots(pen, marker=""):
    marker = marker or pen["symbol"]
    hollow = {"mfc": "none", "mew": 0.55 * LINE} if marker in ("o", "s", "D", "+", "x", "|") else {"mew": 0}
    size = 2 * LINE * (pen["radius"] if marker == pen["symbol"] else 1.8)
    return {**paint(pen), **hollow, "ls": "none", "marker": marker or "o", "ms": size}


def draw(ax, mark, x, y, upper):
    low, high = ax.get_ylim()
    along_edge = {"transform": ax.get_xaxis_transform()}
    if mark["kind"] == "band" and len(x) == 1:
        ax.vlines(x, np.clip(y, low, high), np.clip(upper, low, high), lw=7, **paint(mark))
    elif mark["kind"] == "band":
        ax.fill_between(x, np.clip(y, low, high), np.clip(upper, low, high), lw=0, **paint(mark))
    elif mark["kind"] == "horizontal":
        ax.axhline(y[0], **as_line(mark))
    elif mark["kind"] == "vertical":
        ax.axvline(x[0], **as_line(mark))
    elif mark["kind"] == "bars":
        ax.bar(x, y, width=mark["bar_width"], **paint(mark))
    elif mark["kind"] in ("failures", "rug"):
        height, marker = (0.97, "x") if mark["kind"] == "failures" else (0, "|")
        ax.plot(x, np.full(len(x), height), **along_edge, **as_dots(mark, marker))
    else:
        for beyond, edge, marker in ((y > high, 0.985, "^"), (y < low, 0.015, "v")) if mark["curve"] >= 0 else ():
            ax.plot(x[beyond], np.full(beyond.sum(), edge), **along_edge, **as_dots(mark, marker))
        if mark["kind"] == "line":
            ax.plot(x, y, **as_line(mark))
        if mark["kind"] == "dots" or len(x) == 1 or mark["symbol"]:
            ax.plot(x, y, markevery=len(x) // 12 + 1 if mark["kind"] == "line" else 1, **as_dots(mark))


def floored(values, axis):
    """On a log axis 0 is set apart, at a place of its own."""
    return np.where((values >= 0) & (values < axis["zero"]), axis["zero"], values)


def draw_heat(figure, ax, scale, x, y, x2, y2, value):
    norm = (LogNorm if scale["scale"] == "log" else Normalize)(*scale["range"])
    colours = matplotlib.colormaps["gray" if scale["aspect"] else "viridis"].with_extremes(bad="0.8")
    tiles = PatchCollection([Rectangle(c[:2], c[2] - c[0], c[3] - c[1]) for c in zip(x, y, x2, y2)],
                            cmap=colours, norm=norm, edgecolor="face", lw=0.2, zorder=0)
    tiles.set_array(np.clip(floored(value, scale), *scale["range"]))
    ax.add_collection(tiles)
    for centres, marker, colour in ((scale["above"], "^", "black"), (scale["below"], "v", "white")):
        ax.plot(*np.reshape(centres, (-1, 2)).T, marker, ms=3.6 * LINE, mew=0, color=colour)
    if "bar" in scale:
        figure.colorbar(tiles, cax=figure.add_axes(scale["bar"])).ax.set_axis_off()


def draw_shading(figure, ax, scale, x, y, x2, y2, value):
    side = round(len(value) ** 0.5)
    image = ax.imshow(value.reshape(side, side), ListedColormap(scale["shades"]), Normalize(*scale["range"]),
                      extent=(x[0], x2[-1], y[0], y2[-1]), origin="lower", aspect="auto", interpolation="bilinear",
                      interpolation_stage="rgba")
    if "bar" in scale:
        figure.colorbar(image, cax=figure.add_axes(scale["bar"])).ax.set_axis_off()


def set_axis(axis, given):
    axis.set_ticks(given["minor"], [""] * len(given["minor"]), minor=True)
    axis.set_ticks([tick[0] for tick in given["ticks"]], [tick[1] for tick in given["ticks"]])
    for label, tick in zip(axis.get_ticklabels(), given["ticks"]):
        label.set_parse_math(bool(tick[2]))
    label = given["label"]
    axis.set_label_text(label["text"], parse_math=bool(label["maths"]), size=label["size"], ha="center", va="center")
    axis.set_label_coords(*label["at"], transform=axis.figure.transFigure)


def draw_panel(figure, index, marks):
    panel = FIGURE["panels"][index]
    ax = figure.add_axes(panel["box"], xscale=panel["x"]["scale"], yscale=panel["y"]["scale"], facecolor="none")
    set_axis(ax.xaxis, panel["x"])
    set_axis(ax.yaxis, panel["y"])
    ax.set(xlim=panel["x"]["range"], ylim=panel["y"]["range"], axisbelow=True)
    for which, pen in FIGURE["grid"].items() if "heat" not in panel else ():
        ax.grid(which=which, **as_line(pen))
    if (index, -1) in marks:
        (draw_shading if "shades" in panel["heat"] else draw_heat)(figure, ax, panel["heat"], *marks[index, -1])
    for region in panel["regions"]:
        ax.add_patch(Rectangle(region["box"][:2], *region["box"][2:], transform=ax.transAxes, lw=0, **paint(region)))
    for number, mark in enumerate(panel["marks"]):
        x, y, _, upper, _ = marks.get((index, number), np.empty((5, 0)))
        apart = (x == 0) & bool(panel["x"]["zero"])
        for part in (part for part in (apart, ~apart) if part.any()):
            draw(ax, mark, floored(x[part], panel["x"]), floored(y[part], panel["y"]), floored(upper[part], panel["y"]))
        tiny = (y > 0) & (y < panel["y"]["zero"]) & (mark["kind"] == "line") & (mark["curve"] >= 0)
        ax.plot(x[tiny], floored(y[tiny], panel["y"]), **as_dots(mark, "v"))


def draw_page(figure):
    """The title, the legend, the notes and all else that is placed on the page."""
    for shape in FIGURE["shapes"]:
        if shape["kind"] == "area":
            figure.add_artist(Polygon(shape["points"], transform=figure.transFigure, lw=0, zorder=2, **paint(shape)))
        else:
            look = as_line(shape) if shape["kind"] == "line" else as_dots(shape, shape["marker"])
            figure.add_artist(Line2D(*zip(*shape["points"]), **look))
    for line in FIGURE["words"]:
        figure.text(*line["at"], line["text"], parse_math=bool(line["maths"]), size=line["size"], color=line["colour"],
                    weight=line["weight"], ha=line["align"], va="baseline", rotation=line["turn"], rotation_mode="anchor")


def main():
    matplotlib.rcParams.update(FIGURE["style"])
    matplotlib.rcParams.update({"pdf.fonttype": 42, "text.usetex": False, "axes.spines.top": False,
                                "axes.spines.right": False, "xtick.minor.size": 0, "ytick.minor.size": 0})
    figure = Figure(figsize=[side / 25.4 for side in FIGURE["size_mm"]], facecolor=FIGURE["paper"])
    marks = read_marks()
    for index in range(len(FIGURE["panels"])):
        draw_panel(figure, index, marks)
    draw_page(figure)
    figure.savefig(HERE.with_name(HERE.stem + "-matplotlib.pdf"))


if __name__ == "__main__":
    main()
)python";

}  // namespace descent
