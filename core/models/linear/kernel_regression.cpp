#include "core/models/linear/kernel_regression.hpp"

#include "core/models/linear/ridge_fitter.hpp"
#include "core/numerics/kernel_system.hpp"

namespace descent {
namespace {

class KernelSolver : public SolverOf<KernelOptions> {
public:
    KernelSolver(const RunData& data, const Kernel& kernel)
        : SolverOf(data),
          kernel_(kernel),
          train_(data.embedded(data.train().x, kernel.bias)),
          fitter_(std::make_unique<KernelSystem>(kernel.gram(train_, data.stop()),
                                                 kernel.least_rank(train_, data.problem().space())),
                  data) {}

protected:
    Fit solve(const KernelOptions& options, const Extras& extras) override {
        return fitter_.fit(options, extras, [this](const Solutions& solutions, Fit& fit) {
            const Matrix duals = columns_from(solutions, [](const LinearSolution& one) { return one.dual; });
            fit.predict = [this, duals](const Points& x) -> Vector {
                return kernel_.sums(data_.embedded(x, kernel_.bias), train_, duals, data_.stop()).reshaped();
            };
        });
    }

private:
    Kernel kernel_;
    Points train_;
    RidgeFitter fitter_;
};

}  // namespace

std::unique_ptr<Solver> KernelOptions::start(const RunData& data) const {
    return std::make_unique<KernelSolver>(data, kernel.value());
}

double KernelOptions::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    const double solving = steps || ridges.empty() ? fitting_cost(problem, n, steps_left) : 2e-11 * n * n * n;
    return 2e-8 * kernel.value().depth * n * (n / 2 + problem.test_points) + solving;
}

double KernelOptions::memory(const Problem& problem) const {
    return 24.0 * problem.n * problem.n + search_memory(problem, problem.n);
}

}  // namespace descent
