// The NTK's limit as p → ∞: regression with its kernel.
#include "core/models/linear/ntk_infinite.hpp"

#include "core/models/families.hpp"
#include "core/models/linear/linear_fit.hpp"

namespace descent {
namespace {

struct InfiniteOptions : Learner, TangentRegression {
    explicit InfiniteOptions(const SettingReader& read) {
        width = INFINITY;
        ridge = read.real("ridge");
        bias = read.flag("bias");
        kernel = relu_ntk(bias);
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return INFINITY; }
    [[nodiscard]] double memory(const Problem& problem) const override { return 24.0 * problem.n * problem.n; }
    [[nodiscard]] double cost(const Problem& problem, int /*steps_left*/) const override {
        const double n = problem.n;
        return 2e-8 * n * (n / 2 + problem.test_points) + 2e-11 * n * n * n;
    }
};

class InfiniteSolver : public SolverOf<InfiniteOptions> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const InfiniteOptions& options, const Extras& extras) override {
        const Kernel kernel = options.kernel.value();
        if (gram_.size() == 0) {
            train_ = data_.embedded(data_.train().x, kernel.bias);
            gram_ = kernel.gram(train_, data_.stop());
        }
        Matrix shifted = gram_;
        shifted.diagonal().array() += options.ridge * data_.problem().n;
        const auto factor = Cholesky::of(std::move(shifted), 1e-15);
        if (!factor) throw SolveError("the kernel matrix is singular to rounding: add a little ridge");
        Fit fit = linear_fit(data_.train(), data_.test().truth, extras, [&](const Vector& y, Labels /*which*/) {
            LinearSolution solution{.dual = factor->solve(y)};
            solution.fitted = symmetric_times(gram_, solution.dual);
            solution.norm = std::sqrt(std::max(0.0, solution.dual.dot(solution.fitted)));
            if (options.ridge == 0) solution.rank = y.size();
            const Predictor predict = [this, kernel, dual = solution.dual](const Points& x) {
                return kernel.sums(data_.embedded(x, kernel.bias), train_, dual, data_.stop());
            };
            return fit_from(solution, y, predict(data_.test().x), predict);
        });
        if (extras.has(work::least_eigenvalue) || extras.has(work::singular_values)) {
            const Vector values = symmetric_eigen(gram_, false).values.cwiseMax(0);
            if (extras.has(work::least_eigenvalue)) fit.metrics.set(metric::min_eig(), values[0]);
            fit.singular_values = values.reverse().cwiseSqrt();
            fit.ridge = options.ridge;
        }
        return fit;
    }

private:
    Points train_;
    Matrix gram_;
};

std::unique_ptr<Solver> InfiniteOptions::start(const RunData& data) const {
    return std::make_unique<InfiniteSolver>(data);
}

}  // namespace

Model ntk_infinite_model() {
    return {.key = infinite_ntk_key,
            .name = "NTK, p → ∞",
            .help = "The limit of the NTK model at infinite width: kernel regression.",
            .called = "the infinite NTK",
            .read = read_as<InfiniteOptions>,
            .shared_settings = {"ridge"},
            .reports = linear_metrics()};
}

}  // namespace descent
