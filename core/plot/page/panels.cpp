// Divides the room between the panels, and places their ticks, labels and titles.
#include <algorithm>
#include <utility>

#include "core/plot/page/layout.hpp"
#include "core/plot/page/tick_layout.hpp"

namespace descent {
namespace {

/// A panel while it is being placed.
struct Slot {
    const Panel* panel;
    int index;
    Frame frame;
    /// The widths of its four margins. They only grow, so that the passes of the layout converge.
    Box margins;
    Block title;
    Block bar_label;
    Ticks bar_ticks;
    bool has_bar = false;
    /// How many rows its y label spans. It is more than 1 if the panels above share the label, and 0 for those panels.
    std::size_t labels_rows = 1;
};
using SlotRow = std::vector<Slot>;

bool is_picture(const Panel& panel) {
    return panel.heat && panel.heat->picture_aspect > 0;
}

bool same_colour_bar(const Panel& a, const Panel& b) {
    return a.heat && b.heat && b.heat->has_bar() && a.heat->scale == b.heat->scale;
}

/// Returns the number of columns that makes `count` square panels largest, assuming the usual margins.
int square_columns(int count, const Box& free, double em) {
    const auto side = [&](int columns) {
        return std::min(free.width() / columns - 6 * em, free.height() / std::ceil(1.0 * count / columns) - 5 * em);
    };
    int best = count;
    for (int columns = 1; columns < count; ++columns) best = side(columns) > side(best) ? columns : best;
    return best;
}

class PanelPlacer {
public:
    PanelPlacer(const Figure& figure, const Box& free, Layout& layout, const Measure& measure)
        : figure_(figure), free_(free), layout_(layout), measure_(measure) {
        columns_ = explicit_rows_ ? 0 : panel_columns(figure.panels.size(), free.width(), free.height());
        if (squares_) columns_ = square_columns(static_cast<int>(figure.panels.size()), free, em_);
        for (int k = 0; k < std::ssize(figure.panels); ++k) {
            const Panel& panel = figure.panels[k];
            if (explicit_rows_ ? figure.starts_row(k) : k % columns_ == 0) rows_.emplace_back();
            if (!rows_.back().empty() && same_colour_bar(*rows_.back().back().panel, panel))
                rows_.back().back().has_bar = false;
            rows_.back().push_back({.panel = &panel, .index = k, .has_bar = panel.heat && panel.heat->has_bar()});
        }
        // Of a column that shares its axes, the last panel carries the one y label.
        for (std::size_t row = 1; row < rows_.size(); ++row) {
            for (std::size_t k = 0; k < std::min(rows_[row].size(), rows_[row - 1].size()); ++k) {
                if (rows_[row - 1][k].panel->shares_x)
                    rows_[row][k].labels_rows += std::exchange(rows_[row - 1][k].labels_rows, 0);
            }
        }
    }

    /// Margins depend on the ticks, and ticks on the size of the plot area, so the two are computed in turn a few
    /// times.
    void place() {
        divide();
        for (int pass = 0; pass < 3; ++pass) {
            for (std::size_t row = 0; row < rows_.size(); ++row) {
                for (std::size_t k = 0; k < rows_[row].size(); ++k) measure_margins(rows_[row][k], label_span(row, k));
            }
            for (std::size_t round = 1; round < rows_.size(); ++round) {
                for (std::size_t row = 1; row < rows_.size(); ++row)
                    align_columns(rows_[row - 1], rows_[row], rows_[row - 1].front().panel->shares_x);
            }
            divide();
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            for (std::size_t k = 0; k < rows_[row].size(); ++k) finish(rows_[row][k], label_span(row, k));
        }
    }

private:
    [[nodiscard]] Box label_span(std::size_t row, std::size_t k) const {
        Box span = rows_[row][k].frame.area;
        if (const std::size_t count = rows_[row][k].labels_rows; count > 1)
            span.top = rows_[row + 1 - count][k].frame.area.top;
        return span;
    }

    /// Panels that stand in one column get one left and one right edge.
    void align_columns(SlotRow& a, SlotRow& b, bool shared) const {
        for (std::size_t k = 0; k < std::min(a.size(), b.size()) && (shared || !explicit_rows_); ++k) {
            a[k].margins.left = b[k].margins.left = std::max(a[k].margins.left, b[k].margins.left);
            if (a[k].has_bar == b[k].has_bar)
                a[k].margins.right = b[k].margins.right = std::max(a[k].margins.right, b[k].margins.right);
        }
    }

    /// Sets each panel's plot area. The areas of a row get the same width. All rows get the same height, except that a
    /// row of inset panels is lower, or higher if they are square.
    void divide() {
        const auto largest = [](const SlotRow& row, double Box::* side) {
            return std::ranges::max_element(row, {}, [&](const Slot& slot) { return slot.margins.*side; })->margins.*
                   side;
        };
        const auto weight = [](const SlotRow& row) {
            const Panel& first = *row.front().panel;
            return first.square ? 1.5 : first.inset ? 0.62 : 1.0;
        };
        double height = free_.height();
        double weights = 0;
        for (const SlotRow& row : rows_) {
            height -= largest(row, &Box::top) + largest(row, &Box::bottom);
            weights += weight(row);
        }
        double y = free_.top;
        for (SlotRow& row : rows_) {
            const double top = y + largest(row, &Box::top);
            const double bottom = top + std::max(em_, height * weight(row) / weights);
            divide_row(row, top, bottom);
            y = bottom + largest(row, &Box::bottom);
        }
    }

    void divide_row(SlotRow& row, double top, double bottom) const {
        const auto count = static_cast<double>(row.size());
        double width = free_.width() * (explicit_rows_ ? 1 : count / columns_);
        for (const Slot& slot : row) width -= slot.margins.left + slot.margins.right;
        // If there is only one row and it ends with a square panel, that panel is widened to be as high as the others.
        const bool widened = rows_.size() == 1 && row.back().panel->square && !row.front().panel->square;
        const double last = widened ? std::max(width / count, std::min(bottom - top, 0.68 * width)) : width / count;
        double x = free_.left;
        for (Slot& slot : row) {
            const double own = std::max(em_, &slot == &row.back() ? last : (width - last) / (count - 1));
            Box& area = slot.frame.area = {x + slot.margins.left, top, x + slot.margins.left + own, bottom};
            x = area.right + slot.margins.right;
            const double side = std::min(own, bottom - top);
            if (slot.panel->heat && slot.panel->heat->shading) {  // Stretching it would distort the margins.
                const Point middle = area.at({0.5, 0.5});
                area = {middle.x - side / 2, middle.y - side / 2, middle.x + side / 2, middle.y + side / 2};
            } else if (slot.panel->square) {
                area.right = area.left + std::min(own, std::max(side, 16 * em_));
                if (squares_) area.top = (top + bottom - side) / 2;
                area.bottom = area.top + side;
            } else if (is_picture(*slot.panel)) {
                const double aspect = slot.panel->heat->picture_aspect;
                const double across = std::min(own, (bottom - top) / aspect) / 2;
                const Point middle = area.at({0.5, 0.5});
                area = {middle.x - across, middle.y - across * aspect, middle.x + across, middle.y + across * aspect};
            }
        }
    }

    void choose_ticks(Slot& slot) const {
        const Panel& panel = *slot.panel;
        const Box& area = slot.frame.area;
        slot.frame.x = ticks_.of_x_axis(panel.x, area.width());
        slot.frame.y = ticks_.of_y_axis(panel.y, area.height());
        if (slot.has_bar) slot.bar_ticks = ticks_.of_colour_bar(panel.heat->scale, area.height());
    }

    /// Sets the label on one line if a slightly smaller font allows that, and otherwise on two or up to `most_lines`.
    [[nodiscard]] Block label(const std::string& text, double room, int most_lines = 2) const {
        Block block;
        for (const auto& [scale, lines] :
             {std::pair(1.0, 1), {0.92, 1}, {0.84, 1}, {0.92, 2}, {0.8, 2}, {0.72, most_lines}}) {
            block = set_block(text, Type{layout_.sheet.em}.scaled(scale), room, lines, measure_);
            const bool splits_word = block.lines.size() > 1 && text.find(' ') == std::string::npos;
            if (block.whole && !splits_word) break;
        }
        return block;
    }

    void measure_margins(Slot& slot, const Box& span) const {
        const Panel& panel = *slot.panel;
        Frame& frame = slot.frame;
        const Box& area = frame.area;
        choose_ticks(slot);
        slot.title = label(panel.heading(), area.width() + (panel.letter.empty() ? 1.6 : 0.6) * em_, 3);
        frame.x_label.block = label(panel.shares_x ? "" : panel.x.label, area.width() + 1.6 * em_);
        frame.y_label.block =
            label(panel.shares_y || slot.labels_rows == 0 ? "" : panel.y.label, span.height() + 1.2 * em_);
        if (slot.has_bar) slot.bar_label = label(panel.heat->scale.label, area.height() + em_);

        const auto thickness = [&](const Block& block) { return std::max(block.height, line_pitch * em_); };
        // At least the width of 10⁻¹⁰, so that the frame stays put while the range grows.
        const double numbers = std::max(ticks_.widest(frame.y), (panel.y.log ? 2.6 : 1.8) * em_);
        const double overhang = frame.x.major.empty() ? 0
                                                      : ticks_.label(frame.x.major.back()).width / 2 -
                                                            (1 - frame.x.major.back().place) * area.width();
        const Box needed{
            panel.shares_y || is_picture(panel) ? 0.6 * em_ : thickness(frame.y_label.block) + 0.83 * em_ + numbers,
            slot.title.lines.empty() ? 0.6 * em_ : thickness(slot.title) + (explicit_rows_ ? 0.4 : 0.63) * em_,
            slot.has_bar ? 2.83 * em_ + thickness(slot.bar_label) + std::max(ticks_.widest(slot.bar_ticks), 1.8 * em_)
                         : std::max(0.9 * em_, overhang),
            panel.shares_x ? 0.5 * em_ : (explicit_rows_ ? 2.2 : 1.93) * em_ + thickness(frame.x_label.block)};
        for (double Box::* side : {&Box::left, &Box::top, &Box::right, &Box::bottom})
            slot.margins.*side = std::max(slot.margins.*side, needed.*side);
    }

    void finish(Slot& slot, const Box& span) {
        const Panel& panel = *slot.panel;
        Frame& frame = slot.frame;
        const Box area = frame.area;
        frame.collapsed = std::min(area.width(), area.height()) < 1.5 * em_;
        layout_.roomy = layout_.roomy && area.width() >= 6.5 * em_ && (area.height() >= 4 * em_ || is_picture(panel)) &&
                        slot.title.whole && frame.x_label.block.whole && frame.y_label.block.whole &&
                        slot.bar_label.whole;
        if (frame.collapsed) {
            if (slot.index == 0)
                layout_.words.push_back(
                    {label("No room for the plot", free_.width()), free_.at({0.5, 0.5}), {}, muted});
            layout_.frames.push_back({.area = area, .collapsed = true});
            return;
        }
        choose_ticks(slot);
        layout_.roomy = layout_.roomy && frame.x.major.size() >= least_ticks(panel.x) &&
                        frame.y.major.size() >= least_ticks(panel.y);
        for (const Tick& tick : panel.shares_x ? std::vector<Tick>{} : frame.x.major)
            frame.numbers.push_back(ticks_.label_at(tick, area.at({tick.place, 0}).x, 0, area.bottom + 1.45 * em_));
        for (const Tick& tick : panel.shares_y ? std::vector<Tick>{} : frame.y.major)
            frame.numbers.push_back(
                ticks_.label_at(tick, area.left - 0.5 * em_, -1, area.at({0, tick.place}).y + 0.35 * em_));

        const Point middle = area.at({0.5, 0.5});
        frame.x_label.centre = {middle.x, area.bottom + 1.77 * em_ + frame.x_label.block.height / 2};
        frame.x_label.owner = {Owner::Kind::x_label, panel.plot, slot.index};
        frame.y_label.centre = {area.left - slot.margins.left + 0.1 * em_ + frame.y_label.block.height / 2,
                                span.at({0, 0.5}).y};
        frame.y_label.owner = {Owner::Kind::y_label, panel.plot, slot.index};
        frame.y_label.upright = true;
        if (!slot.title.lines.empty()) {
            const bool lettered = !panel.letter.empty();
            layout_.words.push_back({slot.title,
                                     {lettered ? area.left + slot.title.width / 2 : middle.x,
                                      area.top - (explicit_rows_ ? 0.25 : 0.4) * em_ - slot.title.height / 2},
                                     panel.title_owner,
                                     ink,
                                     lettered});
        }
        if (slot.has_bar) add_colour_bar(slot);
        if (panel.heat && !is_picture(panel)) add_tile_texts(panel, *panel.heat, area);
        layout_.frames.push_back(frame);
    }

    void add_colour_bar(Slot& slot) {
        const Box& area = slot.frame.area;
        const Box bar{area.right + 0.8 * em_, area.top, area.right + 1.7 * em_, area.bottom};
        slot.frame.colour_bar = bar;
        for (const Tick& tick : slot.bar_ticks.major)
            layout_.words.push_back(
                ticks_.label_at(tick, bar.right + 0.35 * em_, 1, bar.at({0, tick.place}).y + 0.35 * em_));
        layout_.words.push_back(
            {.block = slot.bar_label,
             .centre = {area.right + slot.margins.right - 0.5 * em_ - slot.bar_label.height / 2, bar.at({0, 0.5}).y},
             .owner = {Owner::Kind::scale_label, slot.panel->plot, slot.index},
             .upright = true});
    }

    /// Writes the values into the heat map's tiles only if all of them fit. Showing just the short ones would mislead.
    void add_tile_texts(const Panel& panel, const HeatMap& heat, const Box& area) {
        for (const double scale : {0.8, 0.65}) {
            std::vector<Words> texts;
            const auto add_if_it_fits = [&](const HeatMap::Tile& tile) {
                const Point low = area.at(panel.clamped_place(tile.low));
                const Point high = area.at(panel.clamped_place(tile.high));
                const Point whole{std::abs(panel.x.place(tile.high.x) - panel.x.place(tile.low.x)) * area.width(),
                                  std::abs(panel.y.place(tile.high.y) - panel.y.place(tile.low.y)) * area.height()};
                const Block block = set_block(tile.text, Type{layout_.sheet.em}.scaled(scale), 1e4, 1, measure_);
                if (!tile.text.empty() && std::abs(high.x - low.x) > block.width &&
                    std::abs(high.y - low.y) > 0.6 * whole.y)
                    texts.push_back({block,
                                     {(low.x + high.x) / 2, (low.y + high.y) / 2},
                                     {},
                                     heat.light(tile.value) ? black : white});
                return tile.text.empty() || (whole.x > block.width + 0.15 * em_ && whole.y > 0.85 * scale * em_);
            };
            if (!std::ranges::all_of(heat.tiles, add_if_it_fits)) continue;
            layout_.words.insert(layout_.words.end(), texts.begin(), texts.end());
            return;
        }
    }

    const Figure& figure_;
    Box free_;
    Layout& layout_;
    const Measure& measure_;
    double em_ = layout_.sheet.em;
    TickLayout ticks_{layout_.sheet.em, measure_};
    /// Whether the panels name their own rows. Otherwise they fill a grid of `columns_` columns.
    bool explicit_rows_ = figure_.rows() > 1;
    bool squares_ = figure_.row_of_squares();
    int columns_ = 0;
    std::vector<SlotRow> rows_;
};

}  // namespace

void place_panels(const Figure& figure, const Box& free, Layout& layout, const Measure& measure) {
    PanelPlacer(figure, free, layout, measure).place();
}

}  // namespace descent
