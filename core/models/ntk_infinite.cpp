// The NTK's limit as p → ∞: kernel regression with x·z·(π − angle)/2π.
#include "core/models/ntk_infinite.hpp"

#include <numbers>

#include "core/models/solver.hpp"

namespace descent {
namespace {

constexpr Index rows_at_once = 64;

/// One column for each row of b.
Matrix kernel_block(const Points& a, const Points& b) {
    using std::numbers::pi;
    const Vector a_lengths = a.rowwise().norm();
    Matrix out = a * b.transpose();
    for (Index k = 0; k < b.rows(); ++k) {
        const double length = b.row(k).norm();
        for (Index i = 0; i < a.rows(); ++i) {
            const double cosine = out(i, k) / (a_lengths[i] * length);
            double angle = 0;
            if (std::abs(cosine) < 0.99) {
                angle = std::acos(cosine);
            } else {  // Here arccos would lose half of the digits.
                const auto first = a.row(i) / a_lengths[i];
                const auto second = b.row(k) / length;
                angle = 2 * std::atan2((first - second).norm(), (first + second).norm());
            }
            out(i, k) *= (pi - angle) / (2 * pi);
        }
    }
    return out;
}

class InfiniteSolver : public Solver {
public:
    using Solver::Solver;

    Fit fit(const FitOptions& options, const Extras& extras) override {
        bias_ = options.bias;
        if (gram_.size() == 0) {
            train_ = embed(data_.train().x, data_.space().law, bias_);
            gram_ = infinite_gram(train_, data_.stop());
        }
        Matrix shifted = gram_;
        shifted.diagonal().array() += options.penalty();
        const auto factor = Cholesky::of(std::move(shifted), 1e-15);
        if (!factor) throw SolveError("the kernel matrix is singular to rounding: add a little ridge");
        Fit fit = linear_fit(data_.train(), data_.test().truth, extras, [&](const Vector& y, Labels /*which*/) {
            LinearSolution solution{.dual = factor->solve(y)};
            solution.fitted = symmetric_times(gram_, solution.dual);
            solution.norm = std::sqrt(std::max(0.0, solution.dual.dot(solution.fitted)));
            if (options.ridge == 0) solution.rank = y.size();
            const Predictor predict = [this, dual = solution.dual](const Points& x) { return output(x, dual); };
            return fit_from(solution, y, predict(data_.test().x), predict);
        });
        if (extras.min_eig || extras.singular_values) {
            const Vector values = symmetric_eigen(gram_, false).values.cwiseMax(0);
            if (extras.min_eig) fit.metrics[Metric::min_eig] = values[0];
            fit.singular_values = values.reverse().cwiseSqrt();
        }
        return fit;
    }

private:
    [[nodiscard]] Vector output(const Points& x, const Vector& dual) const {
        const Points z = embed(x, data_.space().law, bias_);
        Vector out(z.rows());
        for (Index first = 0; first < z.rows(); first += rows_at_once) {
            throw_if_stopped(data_.stop());
            const Index count = std::min(rows_at_once, z.rows() - first);
            out.segment(first, count) = kernel_block(train_, z.middleRows(first, count)).transpose() * dual;
        }
        return out;
    }

    bool bias_ = false;
    Points train_;
    Matrix gram_;
};

double cost(const FitOptions& options) {
    const double n = options.problem.n;
    return 2e-8 * n * (n / 2 + options.problem.test_points) + 2e-11 * n * n * n;
}

}  // namespace

Matrix infinite_gram(const Points& x, const std::stop_token& stop) {
    const Index n = x.rows();
    Matrix lower = Matrix::Zero(n, n);
    for (Index first = 0; first < n; first += rows_at_once) {
        throw_if_stopped(stop);
        const Index count = std::min(rows_at_once, n - first);
        lower.block(first, first, n - first, count) = kernel_block(x.bottomRows(n - first), x.middleRows(first, count));
    }
    return lower;
}

Model ntk_infinite_model() {
    return {"ntk-infinite",
            "NTK, p → ∞",
            "The limit of the NTK model at infinite width: kernel regression.",
            {"ridge"},
            no_obstacle,
            cost,
            [](const FitOptions& options) { return 24.0 * options.problem.n * options.problem.n; },
            [](const FitOptions& /*options*/) -> double { return INFINITY; },
            start_solver<InfiniteSolver>};
}

}  // namespace descent
