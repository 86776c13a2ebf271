#include "core/learning/models/linear/kernel_regression.hpp"

#include "core/learning/losses/loss.hpp"
#include "core/learning/models/linear/ridge_fitter.hpp"
#include "core/math/least_squares/kernel_system.hpp"

namespace descent {
namespace {

/// Along a sweep over n, new samples add rows to the kernel matrix and, without a ridge, to its Cholesky factor. A
/// fit costs O(n²·(d + depth) + n³), and a whole such sweep about as much as its largest n.
class KernelSolver : public SolverOf<KernelModel> {
public:
    KernelSolver(const RunData& data, const Kernel& kernel)
        : SolverOf(data),
          kernel_(kernel),
          system_(std::make_shared<KernelSystem>(static_cast<Index>(data.sweep_context().last_of("n")),
                                                 solve_context(data))) {}

protected:
    Fit solve(const KernelModel& model, const Extras& extras) override {
        if (train_.rows() != data_.problem().n) grow();
        return fitter_->fit(model, extras, [&](const Solutions& solutions, Fit& fit) {
            fit.expand_in(basis_, duals_of(solutions));
            if (model.loss->quadratic && !model.steps && fit.ridge > 0)
                fit.variance = [this, ridge = fit.ridge](const Points& x) { return variances(x, ridge); };
        });
    }

private:
    void grow() {
        train_ = data_.embedded(data_.train().x, kernel_.bias);
        const auto fill = [this](Eigen::Ref<Matrix> lower, Index first) {
            kernel_.extend_gram(train_, first, lower.data(), lower.outerStride(), data_.stop());
        };
        system_->grow_to(train_.rows(), fill, [this] { return kernel_.least_rank(train_, data_.problem().space()); });
        fitter_ = std::make_unique<RidgeFitter>(system_, data_);
    }

    [[nodiscard]] std::vector<Matrix> sums(const Points& given, const WeightList& duals) const {
        const Points x = data_.embedded(given, kernel_.bias);
        const auto tile_of = [&](const Tile& tile) {
            return kernel_.block(x.middleRows(tile.row, tile.rows), train_.middleRows(tile.column, tile.columns));
        };
        return weighted_sums(x.rows(), x.cols(), tile_of, duals, data_.stop());
    }

    /// k(x, x) − kᵀ(K + n·ridge·I)⁻¹k: the variance of the Gaussian process whose noise has the variance n·ridge. The
    /// kernel is not scaled to the labels, so this suits labels of about unit size. The kernel's values k at the
    /// samples have no part in the modes that are left out.
    [[nodiscard]] Vector variances(const Points& given, double ridge) const {
        const Points x = data_.embedded(given, kernel_.bias);
        const GramModes& modes = system_->modes();
        const Vector inverses = (modes.values.array() + ridge * static_cast<double>(train_.rows())).inverse();
        Vector out(x.rows());
        for (Index first = 0; first < x.rows(); first += 64) {
            throw_if_stopped(data_.stop());
            const Points some = x.middleRows(first, std::min<Index>(64, x.rows() - first));
            out.segment(first, some.rows()) = kernel_.block(some, some).diagonal() -
                                              (kernel_.block(some, train_) * modes.vectors).cwiseAbs2() * inverses;
        }
        return out.cwiseMax(0);
    }

    Kernel kernel_;
    Points train_;
    std::shared_ptr<KernelSystem> system_;
    std::unique_ptr<RidgeFitter> fitter_;
    std::shared_ptr<const Basis> basis_ =
        std::make_shared<Basis>([this](const Points& x, const WeightList& duals) { return sums(x, duals); });
};

}  // namespace

std::unique_ptr<Solver> KernelModel::start(const RunData& data) const {
    return std::make_unique<KernelSolver>(data, kernel.value());
}

double KernelModel::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    const double solving = steps || regression->ridges.empty() || !loss->quadratic
                               ? fitting_cost(problem, n, steps_left)
                               : 5e-12 * n * n * n;
    const Activation* activation = kernel.value().activation;
    const double entry = 3e-11 * problem.d() + (activation == nullptr || activation->kinked() ? 2e-9 : 3e-8);
    return entry * kernel.value().depth * n * (n / 2 + problem.test_points) + solving;
}

double KernelModel::memory(const Problem& problem) const {
    return 24.0 * problem.n * problem.n + search_memory(problem, problem.n);
}

}  // namespace descent
