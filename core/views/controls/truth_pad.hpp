// A truth's shape and spectrum side by side, where dragging a knot or a bar rewrites the formula. A front end paints it
// at the positions that it gives, and passes on the pointer and the keys.
#pragma once

#include <stop_token>

#include "core/plot/page/layout.hpp"
#include "core/spec/resolved.hpp"
#include "core/views/controls/truth_sketch.hpp"

namespace descent {

class TruthPad {
public:
    /// In pixels. `zoom` is the factor for margins, which is 1 unless the pad is enlarged.
    struct Size {
        double width = 0;
        double height = 0;
        double text_height = 0;
        double zoom = 1;
    };

    void resize(const Size& size) { size_ = size; }
    /// During a drag, the axes and the dragged half stay as they are until it ends.
    void show(TruthSketch sketch);

    [[nodiscard]] const TruthSketch& sketch() const { return sketch_; }
    /// The number of things that can be dragged. The knots are numbered first, and then the bars.
    [[nodiscard]] int handles() const { return knots() + static_cast<int>(sketch_.bars.size()); }
    [[nodiscard]] int knots() const { return static_cast<int>(sketch_.knots.size()); }
    [[nodiscard]] int chosen() const { return chosen_; }
    [[nodiscard]] bool dragging() const { return dragging_; }

    /// These give pixels.
    [[nodiscard]] Point handle_position(int handle) const;
    [[nodiscard]] std::vector<Point> zero_line() const;
    [[nodiscard]] std::vector<Point> graph() const;
    [[nodiscard]] Box bar(int degree) const;
    [[nodiscard]] Box bar_label(int degree) const;

    void press(const Point& pixel);
    void release();
    /// Chooses the next handle, or with −1 the one before.
    void choose_next(int step);
    /// These move the chosen handle, and return the settings that give the new truth. There must be a handle.
    Overrides move_to(const Point& pixel);
    Overrides move_by_key(bool up);

private:
    [[nodiscard]] Box shape_box() const;
    [[nodiscard]] Box bars_box() const;
    [[nodiscard]] Point on_shape(const Point& point) const;
    [[nodiscard]] Point on_bars(double degree, double value) const;
    /// Fits the three axes to the sketch.
    void rescale();

    Size size_;
    TruthSketch sketch_;
    std::optional<TruthSketch> after_drag_;
    Axis shape_x_;
    Axis shape_y_;
    Axis bars_y_;
    int chosen_ = 0;
    bool dragging_ = false;
};

inline const std::string truth_pad_help =
    "Drag a square to reshape the truth, or a bar to set the coefficient of one degree. The formula changes to match. "
    "The selected model cannot learn the orange degrees, because it has no bias term. Keys: Left and Right choose a "
    "square or a bar, and Up and Down move it.";
/// What the pad says if its sketch has no shape.
inline const std::string truth_without_shape =
    "This truth depends on several inputs, so it cannot be drawn as a curve.";

/// What stands under the pad: the error of predicting nothing, and the verdict on learning the truth.
std::string remarks_on_truth(const Resolved& values, const std::stop_token& stop = {});

}  // namespace descent
