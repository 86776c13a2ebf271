// The probability distributions ("laws") from which inputs are drawn.
#pragma once

#include <string>
#include <vector>

#include "core/inputs/line_basis.hpp"
#include "core/math/matrix_types.hpp"

namespace descent {

class RandomStream;

/// Describes one distribution of inputs. Every function takes the dimension d first. The distribution must be symmetric
/// under swapping coordinates and under x → −x.
///
/// The law's *line* is the variable of a one-variable truth: the angle on the circle, and otherwise one coordinate.
struct InputLaw {
    std::string key;
    std::string name;  ///< As in "this does not apply to Gaussian inputs".
    std::string help;  ///< As in "the inputs are standard Gaussian".
    /// Uniform on the unit sphere, which is what spherical harmonics and Ju et al.'s theory need.
    bool on_sphere = false;
    /// The coordinates are independent standard normals. Only such a law accepts a decay (see InputSpace), since its
    /// coordinates stay normal when they are scaled.
    bool normal = false;
    /// All inputs are equally long.
    bool constant_length = false;
    /// How many values a coordinate can take, or 0 if it is continuous. With few values, samples repeat.
    int levels = 0;
    int least_d = 1;

    /// Returns `count` inputs, starting at row `first` of an endless table that the stream determines.
    Points (*draw)(int d, const RandomStream& stream, Index first, Index count);
    /// Optional: like `draw`, for a test set of `total` rows that is spread more evenly than random points are.
    Points (*draw_evenly)(int d, const RandomStream& stream, Index first, Index count, Index total) = nullptr;
    /// Returns E‖x‖², the trace of the inputs' covariance.
    double (*mean_square_length)(int d);
    /// How far a plot along one coordinate should reach to either side.
    double (*reach)(int d);

    /// Maps points of the unit cube, in place, to the first coordinates of inputs, for quasi-Monte Carlo integration.
    /// The last column is an extra uniform number that the map may use. Returns the points' weights. With `widening`
    /// above 1, the map may put more points into the tails and give them less weight.
    Vector (*from_cube)(int d, Points& points, double widening);
    /// Optional: given some coordinates of a point, moves them back into the law's support.
    void (*confine)(int d, Vector& coordinates) = nullptr;
    /// Returns a quadrature rule for means along the line, adapted to f. Its weights add up to 1. `landmarks` are
    /// positions where f may have a narrow feature.
    Quadrature (*line_quadrature)(int d, const RealFunction& f, const std::vector<double>& landmarks);
    /// Returns functions on the line that are orthonormal under the law.
    LineBasis (*basis)(int d, int highest_degree);
};

/// Returns all input laws. The first is the default.
const std::vector<InputLaw>& input_laws();
/// Throws InputError.
const InputLaw& input_law_named(std::string_view key);

/// An input law together with its dimension.
struct InputSpace {
    const InputLaw* law = &input_laws().front();
    int d = 2;
    /// Coordinate k, counted from 1, has its variance multiplied by k^−decay.
    double decay = 0;

    /// Returns the factor that the decay applies to this coordinate, counted from 0.
    [[nodiscard]] double stretch(int coordinate) const;
    [[nodiscard]] double variance(int coordinate) const;
    /// E‖x‖².
    [[nodiscard]] double mean_square_length() const;
    /// Whether the inputs are N(0, I), as Bietti et al.'s theory assumes.
    [[nodiscard]] bool standard_normal() const { return law->normal && decay == 0; }
    /// As in "this does not apply to Gaussian inputs".
    [[nodiscard]] std::string name() const { return law->name + (decay > 0 ? " with a decay" : ""); }

    /// Whether the inputs lie on the unit circle, so that each is described by an angle.
    [[nodiscard]] bool circle() const { return law->on_sphere && d == 2; }
    [[nodiscard]] Quadrature line_quadrature(const RealFunction& f, const std::vector<double>& landmarks = {}) const {
        return law->line_quadrature(d, f, landmarks);
    }
    [[nodiscard]] LineBasis basis(int highest_degree) const { return law->basis(d, highest_degree); }
    bool operator==(const InputSpace&) const = default;
};

/// Convert between points of the unit circle and their angles.
Vector angles_of(const Points& x);
Points on_circle(const Vector& angles);

}  // namespace descent
