// The laws from which inputs are drawn.
#pragma once

#include <string>
#include <vector>

#include "core/inputs/line_basis.hpp"
#include "core/math/matrix_types.hpp"

namespace descent {

class RandomStream;

/// Every function takes the dimension first. A law must treat all coordinates alike, and x like −x.
///
/// A truth of one variable is a function on the law's *line*: the angle where there is one, else a coordinate.
struct InputLaw {
    std::string key;
    std::string name;  ///< As in "this does not apply to Gaussian inputs".
    std::string help;  ///< As in "the inputs are standard Gaussian".
    /// Uniform on the unit sphere, which is what spherical harmonics and Ju et al.'s theory need.
    bool on_sphere = false;
    /// Independent standard normal coordinates. Only those take a decay, since they stay normal when they are scaled.
    bool normal = false;
    /// All inputs are equally long.
    bool constant_length = false;
    /// Unless 0, a coordinate has only this many values, so that samples repeat.
    int levels = 0;
    int least_d = 1;

    /// Rows `first` and on of an endless table.
    Points (*draw)(int d, const RandomStream& stream, Index first, Index count);
    /// Optional: the same for a test set of `total` rows, spread more evenly than by chance.
    Points (*draw_evenly)(int d, const RandomStream& stream, Index first, Index count, Index total) = nullptr;
    /// E‖x‖², the trace of its covariance.
    double (*mean_square_length)(int d);
    /// How far a plot along one coordinate should reach to either side.
    double (*reach)(int d);

    /// Turns points of the unit cube, in place, into the first coordinates of inputs; their last column is spare.
    /// Returns their weights. With `widening` above 1 it may send more points into the tails, and weight them down.
    Vector (*from_cube)(int d, Points& points, double widening);
    /// Optional: moves some coordinates of a point back to where the law has mass.
    void (*confine)(int d, Vector& coordinates) = nullptr;
    /// A rule for means along the line, adapted to f and to its landmarks. Its weights add up to 1.
    Quadrature (*line_quadrature)(int d, const RealFunction& f, const std::vector<double>& landmarks);
    /// Orthonormal functions on the line.
    LineBasis (*basis)(int d, int highest_degree);
};

/// The first is the default.
const std::vector<InputLaw>& input_laws();
/// Throws InputError.
const InputLaw& input_law_named(std::string_view key);

/// A law in one dimension.
struct InputSpace {
    const InputLaw* law = &input_laws().front();
    int d = 2;
    /// Coordinate k, counted from 1, has its variance multiplied by k^−decay.
    double decay = 0;

    /// What the law's coordinate, counted from 0, is multiplied by.
    [[nodiscard]] double stretch(int coordinate) const;
    [[nodiscard]] double variance(int coordinate) const;
    /// E‖x‖².
    [[nodiscard]] double mean_square_length() const;
    /// What Bietti et al.'s theory needs.
    [[nodiscard]] bool standard_normal() const { return law->normal && decay == 0; }
    /// As in "this does not apply to Gaussian inputs".
    [[nodiscard]] std::string name() const { return law->name + (decay > 0 ? " with a decay" : ""); }

    /// Whether inputs have an angle.
    [[nodiscard]] bool circle() const { return law->on_sphere && d == 2; }
    [[nodiscard]] Quadrature line_quadrature(const RealFunction& f, const std::vector<double>& landmarks = {}) const {
        return law->line_quadrature(d, f, landmarks);
    }
    [[nodiscard]] LineBasis basis(int highest_degree) const { return law->basis(d, highest_degree); }
    bool operator==(const InputSpace&) const = default;
};

/// The angle of each point of the circle, and the points at these angles.
Vector angles_of(const Points& x);
Points on_circle(const Vector& angles);

}  // namespace descent
