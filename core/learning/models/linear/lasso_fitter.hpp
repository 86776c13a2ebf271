// Fits with `lasso`, alone or with a ridge, for every model that has finitely many features.
#pragma once

#include <stop_token>
#include <vector>

#include "core/learning/structure.hpp"
#include "core/math/least_squares/lasso_path.hpp"
#include "core/math/least_squares/least_squares.hpp"

namespace descent {

/// The weights of ‖w‖₁ and ‖w‖² beside the mean squared error. The alpha of scikit-learn's Lasso is lasso/2.
struct Penalties {
    double lasso;
    double ridge;
};

/// One fitter serves every lasso and ridge. Each output is fitted on its own. The path of solutions is followed
/// once for a whole sweep over the lasso, at O(n·p) for each weight that leaves or reaches 0.
class LassoFitter {
public:
    /// `labels` has a column for each output.
    LassoFitter(const Features& features, Matrix labels, std::stop_token stop);
    LassoFitter(const LassoFitter&) = delete;
    LassoFitter& operator=(const LassoFitter&) = delete;

    /// The penalties that the model gives. Those that it gives as `best` are chosen by five-fold cross-validation.
    [[nodiscard]] Penalties penalties_of(const RidgeRegression& model) const;
    [[nodiscard]] std::vector<LinearSolution> solve(const Penalties& penalties);

    /// A rough number of seconds, and the bytes, for a fit of this size.
    static double cost(const RidgeRegression& model, double rows, double columns, double outputs);
    static double memory(double rows, double columns, double outputs);

private:
    /// For each of these lassos, the squared error on the samples that the folds hold out.
    [[nodiscard]] Vector held_out_errors(const std::vector<double>& lassos, double ridge) const;

    Matrix features_;
    Matrix labels_;
    std::stop_token stop_;
    double ridge_ = 0;
    std::vector<LassoPath> paths_;  ///< For `ridge_`, one for each output.
};

}  // namespace descent
