// The problem that an exact classifier solves, and its answer.
#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "core/base/errors.hpp"
#include "core/math/matrix.hpp"

namespace descent {

class LinearSystem;
struct Loss;

/// The functions f(x) = w·h(x) on n samples. A function is given by its coefficients, with a column for each output.
/// They are its weights w or, in the dual form, the α with w = Hᵀα.
struct LinearFunctions {
    /// Chooses the form in which Newton's method is quicker.
    static LinearFunctions of(LinearSystem& system, Index outputs);
    /// The same functions on some of the samples.
    [[nodiscard]] LinearFunctions on(const std::vector<Index>& samples) const;

    /// The mean of ‖h(x)‖², or 1 if that is 0. Penalties are measured against it.
    [[nodiscard]] double scale() const;
    /// w·w′ for two functions. `b_outputs` is `table` times b.
    [[nodiscard]] double dot(const Matrix& a, const Matrix& b, const Matrix& b_outputs) const {
        return a.cwiseProduct(dual ? b_outputs : b).sum();
    }

    /// The features H or, in the dual form, all of H·Hᵀ. Its product with the coefficients is the outputs.
    Matrix table;
    bool dual = false;
};

/// The task is to minimise the sum of the losses, plus a penalty times ‖w‖².
struct ClassProblem {
    const LinearFunctions& functions;
    Matrix labels;  ///< As tasks/classes.hpp writes them, with a column for each output.
    bool intercept = false;
    std::stop_token stop;
};

struct Classifier {
    /// The function 0.
    explicit Classifier(const ClassProblem& problem);

    /// On the training samples, with the intercept.
    [[nodiscard]] Matrix outputs() const { return linear.rowwise() + intercept; }
    [[nodiscard]] double square_norm(const LinearFunctions& functions) const {
        return std::max(0.0, functions.dot(coefficients, coefficients, linear));
    }

    Matrix coefficients;
    Eigen::RowVectorXd intercept;
    Matrix linear;  ///< The outputs without the intercept.
    /// The support vectors: the samples on which the fit depends. Empty if it depends on all.
    std::vector<Index> support;
};

/// Returns the minimiser for a penalty above 0. It starts from its last answer, so the penalties must fall from call to
/// call. It throws LostInRounding, and never returns a fit that has not converged. The outputs have about six correct
/// digits, and four where the problem is nearly singular.
using PenaltyPath = std::function<Classifier(double penalty)>;

struct LostInRounding : SolveError {
    LostInRounding()
        : SolveError("the classes are so nearly separable that rounding errors decide the fit: raise the ridge") {}
};

/// For a smooth loss, by Newton's method. The problem must outlive the path.
PenaltyPath newton_path(const ClassProblem& problem, const Loss& loss);
/// For the hinge loss, by the method of multipliers. Each output is fitted on its own.
PenaltyPath hinge_path(const ClassProblem& problem, const Loss& loss);
/// The function of least norm whose margins are all at least 1. The classes must be separable. Throws LostInRounding.
Classifier largest_margin(const ClassProblem& problem);

/// For each sample, y·f. With more than two classes, by how much the output of its own class leads all the others.
Vector margins(const Matrix& outputs, const Matrix& labels);

}  // namespace descent
