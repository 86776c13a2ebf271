// The function to be learned: a formula, after Definition 1, drop_below and normalize.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/formula/evaluator.hpp"
#include "core/math/matrix.hpp"
#include "core/tasks/formula/tail_points.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// Means over the input law. They are exact for a function of one variable and for an affine one with a sum, and
/// estimated for any other.
struct TruthMoments {
    double null_risk = 0;
    double mean = 0;
    // Only for truths that are not on a line:
    double odd_power = 0;
    Vector linear_power;  ///< The power of the linear part, for each coordinate that the formula uses.
    bool affine = false;
};

/// Immutable, and safe to share between threads.
class GroundTruth {
public:
    /// Throws InputError for a formula that is wrong, or not finite on its inputs.
    explicit GroundTruth(const TruthOptions& options);

    [[nodiscard]] const TruthOptions& options() const { return options_; }
    [[nodiscard]] const Formula& formula() const { return formula_; }

    /// Throws SolveError if a value is not finite.
    [[nodiscard]] Vector operator()(const Points& x) const;
    [[nodiscard]] const TruthMoments& moments() const;

    /// Whether it depends on one variable only, which has the law of a coordinate: the angle on the circle, and
    /// elsewhere a single coordinate or, where all directions are alike, one linear sum.
    [[nodiscard]] bool on_line() const { return on_line_; }
    /// The power of its linear part in each of the d coordinates.
    [[nodiscard]] std::vector<double> linear_powers() const;
    [[nodiscard]] bool function_of_u() const {
        return formula_.coordinates.empty() || formula_.coordinates.back() == 0;
    }
    /// The unit vector along which alone it varies: e₁ for a function of u. Empty if there is no single one.
    [[nodiscard]] const Vector& direction() const;
    /// Orthonormal columns that span the directions along which it varies, as (e₁ + e₂)/√2 for relu(x1 + x2). They are
    /// the coordinates that it names, unless fewer directions will do. None if it varies along all.
    [[nodiscard]] const Matrix& hidden_directions() const;
    [[nodiscard]] bool constant() const;
    /// Whether a turn of the circle by less than the whole leaves it as it is, so that each direction has a rival.
    [[nodiscard]] bool repeats_on_circle() const;
    /// Whether it has a feature so narrow that the plain quadrature misses it.
    [[nodiscard]] bool has_narrow_feature() const { return !landmarks_.empty() || sampled_; }
    /// Whether there are too many of those to find, so that integrals along the line are estimated at `nodes`.
    [[nodiscard]] bool sampled() const { return sampled_; }
    [[nodiscard]] const std::vector<QuadratureNode>& nodes() const { return nodes_; }
    /// Where on the line such features lie.
    [[nodiscard]] const std::vector<double>& landmarks() const { return landmarks_; }
    /// Values against that variable.
    [[nodiscard]] Vector along_line(const Vector& positions) const;
    /// The same against u, for a function of u.
    [[nodiscard]] Vector along_u(const Vector& u) const;
    /// Along the line, point by point, for one thread and for as long as the truth lives.
    [[nodiscard]] RealFunction line_function() const;
    /// Coefficients in the law's basis.
    [[nodiscard]] std::vector<double> coefficients(int highest_degree) const;
    /// Present if the truth was given through its g and left as that made it.
    [[nodiscard]] const std::optional<SourceNorms>& source_norms() const { return source_norms_; }
    [[nodiscard]] const TailPoints& tail_points() const;
    /// Moves inputs that were drawn from the law onto tail points, which must be needed, and returns their weights.
    /// `start` is uniform on [0, 1).
    Vector move_into_tails(Points& x, double start) const;
    /// What the formula's values are multiplied by.
    [[nodiscard]] double scale() const { return scale_; }

private:
    double formula_on_line(Evaluator& evaluate, double t, double delta = 0) const;
    double on_line_at(Evaluator& evaluate, double t, std::vector<double>& scratch) const;
    void integrate_on_line();
    void convolve_with_kernel();
    void drop_low_degrees();
    // In truth_moments.cpp.
    void estimate_moments() const;
    [[nodiscard]] std::optional<TruthMoments> affine_moments() const;
    // In truth_line.cpp.
    void find_line();
    void follow_linear_sum();
    /// The line's variable at these inputs.
    [[nodiscard]] Vector line_positions(const Points& x) const;

    // In hidden_direction.cpp.
    [[nodiscard]] Vector find_direction() const;
    [[nodiscard]] Matrix find_hidden_directions() const;

    // In tail_points.cpp.
    [[nodiscard]] TailPoints find_tail_points() const;
    /// Gives the input one row of the tail points' values, and keeps what the truth does not depend on.
    void move_to(Vector& x, const Vector& values) const;

    // In narrow_features.cpp.
    Quadrature line_rule();
    [[nodiscard]] std::vector<double> find_landmarks(const Quadrature& plain) const;

    TruthOptions options_;
    Formula formula_;
    bool on_line_ = false;
    /// The same in one coordinate, which is the line's variable times `line_stretch_`.
    Formula line_formula_;
    double line_stretch_ = 1;
    /// Set if the inputs enter only through one linear sum.
    Vector sum_slopes_;
    // On a line the truth is scale·(the formula, unless it is g, + point_mass·kernel + a series in the basis).
    bool includes_formula_ = true;
    double point_mass_ = 0;
    std::vector<double> series_;
    LineBasis basis_;
    double scale_ = 1;
    std::vector<double> landmarks_;
    bool sampled_ = false;
    std::vector<QuadratureNode> nodes_;
    std::optional<SourceNorms> source_norms_;
    mutable std::once_flag estimated_;
    mutable TruthMoments moments_;
    mutable std::once_flag direction_found_;
    mutable Vector direction_;
    mutable std::once_flag directions_found_;
    mutable Matrix hidden_directions_;
    mutable std::once_flag tails_found_;
    mutable TailPoints tail_points_;
};

/// The same, remembered: many tasks share one truth.
std::shared_ptr<const GroundTruth> ground_truth(const TruthOptions& options);

}  // namespace descent
