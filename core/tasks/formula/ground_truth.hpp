// The function to be learned. It is the user's formula, after three optional steps: the convolution of Ju et al.'s
// Definition 1 (truth_as = g), removing low degrees (drop_below), and scaling to a mean square of 1 (normalize).
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/formula/evaluator.hpp"
#include "core/math/matrix.hpp"
#include "core/tasks/formula/tail_points.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// Means of the truth f over the input law. They are exact if f is affine and written with sum(…), and come from
/// adaptive quadrature if f depends on one variable. Otherwise they are quasi-Monte Carlo estimates.
struct TruthMoments {
    /// E f², the error of predicting zero.
    double null_risk = 0;
    double mean = 0;
    // The rest is set only for truths that are not on a line. A part's "power" is its mean square.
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

    /// Whether the truth depends on a single variable, called its line, which is distributed like one coordinate. The
    /// variable is the angle on the circle. Elsewhere it is one coordinate or, for normal inputs and on the sphere, one
    /// linear sum.
    [[nodiscard]] bool on_line() const { return on_line_; }
    /// Returns the mean square of the truth's linear part in each of the d coordinates.
    [[nodiscard]] std::vector<double> linear_powers() const;
    /// Whether the formula uses no coordinate but the first, which formulas call u.
    [[nodiscard]] bool function_of_u() const {
        return formula_.coordinates.empty() || formula_.coordinates.back() == 0;
    }
    /// Returns the unit vector a for which f(x) = g(a·x), such as e₁ for a function of u. It is empty if there is no
    /// single such vector.
    [[nodiscard]] const Vector& direction() const;
    /// Returns orthonormal columns that span the directions along which the truth varies, such as (e₁ + e₂)/√2 for
    /// relu(x1 + x2). They are the coordinates that the formula names, unless fewer directions are enough. There are no
    /// columns if the truth varies along all directions.
    [[nodiscard]] const Matrix& hidden_directions() const;
    [[nodiscard]] bool constant() const;
    /// Whether a rotation of the circle by less than a full turn leaves the truth unchanged, as for cos 3θ. Several
    /// directions then fit equally well.
    [[nodiscard]] bool repeats_on_circle() const;
    /// Whether the truth has a feature, such as a spike, so narrow that the plain quadrature misses it.
    [[nodiscard]] bool has_narrow_feature() const { return !landmarks_.empty() || sampled_; }
    /// Whether there are too many narrow features to find, so that `nodes` is a sample and integrals are only
    /// estimates.
    [[nodiscard]] bool sampled() const { return sampled_; }
    /// Returns the quadrature rule along the line, with the truth's values.
    [[nodiscard]] const std::vector<QuadratureNode>& nodes() const { return nodes_; }
    /// Returns the positions of the narrow features on the line.
    [[nodiscard]] const std::vector<double>& landmarks() const { return landmarks_; }
    /// Returns the truth at these values of the line's variable.
    [[nodiscard]] Vector along_line(const Vector& positions) const;
    /// Returns the truth at these values of u. It must be a function of u.
    [[nodiscard]] Vector along_u(const Vector& u) const;
    /// Returns the truth as a function of the line's variable. Only one thread may use the result, and only while this
    /// object exists.
    [[nodiscard]] RealFunction line_function() const;
    /// Returns the truth's coefficients in InputSpace::basis. It must be on a line.
    [[nodiscard]] std::vector<double> coefficients(int highest_degree) const;
    /// Returns the norms of g, if the truth was given as g and drop_below has not changed it.
    [[nodiscard]] const std::optional<SourceNorms>& source_norms() const { return source_norms_; }
    [[nodiscard]] const TailPoints& tail_points() const;
    /// Moves inputs that were drawn from the law onto tail points, and returns their importance weights. Call it only
    /// if tail_points().needed(). `start` is a uniform random number in [0, 1).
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
    /// Sets what the truth depends on in the input x to `values`, a row of TailPoints::values, and keeps the rest of x.
    void move_to(Vector& x, const Vector& values) const;

    // In narrow_features.cpp.
    Quadrature line_rule();
    [[nodiscard]] std::vector<double> find_landmarks(const Quadrature& plain) const;

    TruthOptions options_;
    Formula formula_;
    bool on_line_ = false;
    /// The formula rewritten in one coordinate, which is the line's variable times `line_stretch_`.
    Formula line_formula_;
    double line_stretch_ = 1;
    /// The coefficients of the linear sum, if the inputs enter the formula only through one such sum. Otherwise empty.
    Vector sum_slopes_;
    // On a line, the truth is scale_·(formula + point_mass_·kernel + series_ in basis_). The formula is left out if it
    // is the g of Definition 1.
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

/// Returns a cached GroundTruth for these options, since many tasks share one truth.
std::shared_ptr<const GroundTruth> ground_truth(const TruthOptions& options);

}  // namespace descent
