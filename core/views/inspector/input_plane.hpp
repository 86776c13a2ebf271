// A grid over the plane of two inputs, and the values and level lines of functions on it.
#pragma once

#include <array>

#include "core/plot/figure/shading.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {

/// The two coordinates of the plane: both inputs if d = 2, or else the two that the truth's formula uses. Empty if
/// there are no such two.
std::vector<int> plane_coordinates(const Problem& problem);

class InputPlane {
public:
    /// `plane_coordinates` of the run's problem must not be empty.
    /// The grid has `side` tiles a side, or fewer if it averages. A file's inputs are shown in the file's own units.
    explicit InputPlane(const InspectedFit& run, int side = 60);

    [[nodiscard]] const std::array<Axis, 2>& axes() const { return axes_; }
    /// Whether there are other inputs, over which the values are averaged.
    [[nodiscard]] bool averages() const { return draws_ > 1; }
    [[nodiscard]] Point projection_of(const Points& x, Index row) const;

    /// The function's values, with a row for each tile and a column for each output. Tiles that lie off the sphere are
    /// left out.
    [[nodiscard]] Matrix values_of(const Predictor& function) const;
    [[nodiscard]] std::vector<HeatMap::Tile> tiles(const Vector& values) const;
    [[nodiscard]] Shading shading(const std::vector<double>& values, int classes) const;
    /// The contour at that level, as lines with a NaN after each.
    [[nodiscard]] std::vector<Point> level_line(const Vector& values, double level) const;

private:
    /// These two set the axes: from the law of the inputs, or from the samples if that is not known.
    void span_inputs(const Problem& problem, const InputSpace& space);
    void span_samples(const InspectedFit& run);
    [[nodiscard]] Point at(double column, double row) const;

    std::vector<int> coordinates_;
    std::array<Axis, 2> axes_;
    std::array<Encoding::InputMeaning, 2> meanings_;
    Index draws_;
    int side_;
    std::vector<std::array<int, 2>> places_;  ///< The column and row of each tile.
    Points inputs_;                           ///< `draws_` rows for each tile.
};

}  // namespace descent
