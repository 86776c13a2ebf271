#include "core/math/least_squares/linear_programs.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/math/least_squares/simplex.hpp"

namespace descent {
namespace {

using Method = EqualityProgram::Method;

/// Returns the positions of the entries whose magnitude exceeds `least`, largest first, and at most `most` of them.
std::vector<Index> largest_positions(const Vector& values, double least, Index most) {
    std::vector<Index> found;
    for (Index k = 0; k < values.size(); ++k) {
        if (std::abs(values[k]) > least) found.push_back(k);
    }
    std::ranges::stable_sort(found, std::greater{}, [&](Index k) { return std::abs(values[k]); });
    found.resize(std::min<std::size_t>(found.size(), most));
    return found;
}

// Near the interpolation threshold, H is too ill-conditioned for the simplex method. This replaces H·w = y by the same
// constraints with orthogonal rows, which are H's right singular vectors.
void orthonormalise(Matrix& features, Vector& y) {
    const Svd parts = svd(features);
    const Index rank = (parts.values.array() > 1e-15 * parts.values[0]).count();
    const double scale = std::sqrt(static_cast<double>(features.cols()));
    y = scale * (parts.left.leftCols(rank).transpose() * y).cwiseQuotient(parts.values.head(rank));
    features = scale * parts.right_transposed.topRows(rank);
}

struct SignedColumn {
    Index column;
    double sign;
};

/// Removes the columns whose price is far below their cost of 1, since every pivot takes time for every column.
void drop_unpromising(EqualityProgram& program, std::vector<SignedColumn>& taken, const Vector& prices) {
    const auto unpromising = [&](const SignedColumn& one) { return one.sign * prices[one.column] < 0.4; };
    std::vector<Index> places;
    for (Index k = 0; k < std::ssize(taken); ++k) {
        if (unpromising(taken[k])) places.push_back(k);
    }
    program.drop(places);
    std::erase_if(taken, unpromising);
}

}  // namespace

// This is column generation. The optimum has at most n non-zero weights, so the program starts with few columns. It
// then repeatedly adds the columns whose price |Hᵀ·dual| exceeds their cost of 1.
Vector least_l1(Matrix features, Vector y, const std::stop_token& stop) {
    Vector weights = Vector::Zero(features.cols());
    if (y.isZero(0)) return weights;
    if (features.cols() <= 8 * features.rows()) orthonormalise(features, y);
    const Index n = features.rows();
    const double scale = y.norm() > 1e-100 ? y.norm() : y.stableNorm();
    y /= scale;
    EqualityProgram program(y, stop);
    std::vector<SignedColumn> taken;
    const auto take = [&](const std::vector<Index>& columns, const Vector& signs) {
        Matrix block = features(Eigen::indexing::all, columns);
        for (std::size_t k = 0; k < columns.size(); ++k) {
            taken.push_back({columns[k], signs[columns[k]] < 0 ? -1.0 : 1.0});
            block.col(static_cast<Index>(k)) *= taken.back().sign;
        }
        program.add(block, 1);
    };
    const Vector overlap = features.transpose() * y;
    for (Index count = 2 * n;; count *= 4) {
        const std::vector<Index> start = largest_positions(overlap, -1, count);
        take(start, overlap);
        take(start, Vector(overlap.unaryExpr([](double value) { return value < 0 ? 1.0 : -1.0; })));
        if (program.solve(Method::dual)) break;
        if (count >= features.cols())
            throw SolveError("the linear program found no weights that fit the training data exactly");
    }
    for (int round = 0;; ++round) {
        throw_if_stopped(stop);
        const Vector prices = features.transpose() * program.prices();
        const std::vector<Index> entering = largest_positions(prices, 1 + 1e-8, n);
        if (entering.empty()) break;
        if (round < 20) drop_unpromising(program, taken, prices);  // Dropping for ever could cycle.
        take(entering, prices);
        if (round > 1000 || !program.solve(Method::primal)) throw SolveError("the linear program did not converge");
    }

    const Vector amounts = program.weights();
    for (std::size_t k = 0; k < taken.size(); ++k)
        weights[taken[k].column] += taken[k].sign * amounts[static_cast<Index>(k)];
    // The simplex method meets the constraints only to its tolerance. Least squares on the columns that it chose meets
    // them to rounding error.
    const std::vector<Index> support = largest_positions(weights, 0, n);
    const StoredFeatures basis(features(Eigen::indexing::all, support));
    const Vector polished = LeastSquares(basis).solve(y, 0, 1e-14).weights_for(basis);
    weights.setZero();
    for (Index k = 0; k < polished.size(); ++k) weights[support[k]] = scale * polished[k];
    return weights;
}

Vector nonnegative_fit(const Matrix& columns, const Vector& y) {
    EqualityProgram program(y);
    program.add(columns, 0);
    program.add(Matrix::Identity(y.size(), y.size()), 1);
    program.add(-Matrix::Identity(y.size(), y.size()), 1);
    if (!program.solve(Method::dual) && !program.solve(Method::primal))
        throw SolveError("the linear program did not converge");
    return program.weights().head(columns.cols()).cwiseMax(0);
}

}  // namespace descent
