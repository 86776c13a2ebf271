#include "core/views/controls/truth_pad.hpp"

#include <ranges>

#include "core/plot/figure/axes.hpp"
#include "core/theory/verdict.hpp"

namespace descent {

void TruthPad::show(TruthSketch sketch) {
    if (!dragging_) {
        sketch_ = std::move(sketch);
        chosen_ = std::clamp(chosen_, 0, std::max(0, handles() - 1));
        return rescale();
    }
    if (chosen_ < knots()) {
        sketch_.bars = sketch.bars;
    } else {
        sketch_.shape = sketch.shape;
    }
    after_drag_ = std::move(sketch);
}

void TruthPad::rescale() {
    std::vector<double> x;
    std::vector<double> y = {-0.1, 0.1};
    for (const auto* points : {&sketch_.shape, &sketch_.knots}) {
        for (const Point& point : *points) {
            x.push_back(point.x);
            y.push_back(point.y);
        }
    }
    span_axis(shape_x_, x, 0);
    span_axis(shape_y_, y, 0.12);
    std::vector<double> bars = sketch_.bars;
    bars.insert(bars.end(), {0, 0.1});
    span_axis(bars_y_, bars, 0.2);
}

Box TruthPad::shape_box() const {
    const double margin = 4 * size_.zoom * size_.zoom;
    return {3 + margin, margin, (sketch_.bars.empty() ? 0.92 : 0.56) * size_.width - 3 - margin, size_.height - margin};
}

Box TruthPad::bars_box() const {
    const double margin = 4 * size_.zoom * size_.zoom;
    return {0.56 * size_.width + 4, margin, size_.width - margin,
            size_.height - 2 - 0.75 * size_.zoom * size_.text_height};
}

Point TruthPad::on_shape(const Point& point) const {
    return shape_box().at({shape_x_.place(point.x), std::clamp(shape_y_.place(point.y), 0.0, 1.0)});
}

Point TruthPad::on_bars(double degree, double value) const {
    return bars_box().at(
        {(degree + 0.5) / (TruthSketch::highest_degree + 1), std::clamp(bars_y_.place(value), 0.0, 1.0)});
}

Point TruthPad::handle_position(int handle) const {
    return handle < knots() ? on_shape(sketch_.knots[handle])
                            : on_bars(handle - knots(), sketch_.bars[handle - knots()]);
}

std::vector<Point> TruthPad::zero_line() const {
    return {on_shape({shape_x_.low, 0}), on_shape({shape_x_.high, 0})};
}

std::vector<Point> TruthPad::graph() const {
    std::vector<Point> points = (dragging_ && chosen_ < knots()) ? sketch_.knots : sketch_.shape;
    for (Point& point : points) point = on_shape(point);
    return points;
}

Box TruthPad::bar(int degree) const {
    const Point foot = on_bars(degree - 0.36, 0);
    const Point head = on_bars(degree + 0.36, sketch_.bars[degree]);
    return {foot.x, std::min(foot.y, head.y) - 0.8, head.x, std::max(foot.y, head.y) + 0.8};
}

Box TruthPad::bar_label(int degree) const {
    return {on_bars(degree - 1, 0).x, bars_box().bottom, on_bars(degree + 1, 0).x, size_.height - 1};
}

void TruthPad::press(const Point& pixel) {
    if (handles() == 0) return;
    const auto distance = [&](int handle) {
        const Point at = handle_position(handle);
        return std::abs(at.x - pixel.x) + (handle < knots() ? 0.1 * std::abs(at.y - pixel.y) : 0);
    };
    const bool on_knots = sketch_.bars.empty() || pixel.x < bars_box().left - 4;
    chosen_ = std::ranges::min(std::views::iota(on_knots ? 0 : knots(), on_knots ? knots() : handles()), {}, distance);
    dragging_ = true;
}

void TruthPad::release() {
    dragging_ = false;
    if (std::optional<TruthSketch> last = std::exchange(after_drag_, std::nullopt)) show(std::move(*last));
}

void TruthPad::choose_next(int step) {
    if (handles() > 0) chosen_ = (chosen_ + handles() + step) % handles();
}

Overrides TruthPad::move_to(const Point& pixel) {
    const bool knot = chosen_ < knots();
    const Point place = (knot ? shape_box() : bars_box()).place_of(pixel);
    const Axis& axis = knot ? shape_y_ : bars_y_;
    double value = axis.value_at(place.y);
    if (std::abs(value) < 0.03 * (axis.high - axis.low)) value = 0;  // Snaps to zero.
    if (knot) {
        sketch_.move_knot(chosen_, {shape_x_.value_at(place.x), value});
    } else {
        sketch_.bars.at(chosen_ - knots()) = value;
    }
    return {{"truth", knot ? sketch_.knots_formula() : sketch_.bars_formula()},
            {"truth_as", "f"},
            {"drop_below", 0.0},
            {"normalize", false}};
}

Overrides TruthPad::move_by_key(bool up) {
    const Point from = handle_position(chosen_);
    return move_to({from.x, from.y + (up ? -0.08 : 0.08) * size_.height});
}

std::string remarks_on_truth(const Resolved& values, const std::stop_token& stop) {
    try {
        const Problem problem = values.stated_problem();
        if (!values.reads("truth") || problem.task->classes() > 0) return verdict(values, stop);
        return "Predicting " + problem.baseline() + " has error " + short_number(problem.task->null_risk()) + ". " +
               verdict(values, stop);
    } catch (const std::runtime_error&) {
        return "The truth's formula cannot be evaluated, so it is not known whether it can be learned.";
    }
}

}  // namespace descent
