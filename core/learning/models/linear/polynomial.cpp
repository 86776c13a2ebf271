// Polynomials of degree 0 … p − 1 in u. How a basis scales the degrees decides which exact fit has the least norm.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/learning/models/linear/feature_solver.hpp"
#include "core/learning/models/model_settings.hpp"

namespace descent {
namespace {

struct PolynomialBasis {
    /// q_{j+1} = rise·u·q_j − fall·q_{j−1}, from q₀ = 1.
    struct Recurrence {
        double rise;
        double fall;
    };

    std::string key;
    std::string name;
    std::string help;
    Recurrence (*recurrence)(double j);

    /// Calls visit(degree, values) for the first `count` degrees, before any decay.
    template <typename Visit>
    void walk(const Eigen::ArrayXd& u, Index count, const std::stop_token& stop, const Visit& visit) const {
        Eigen::ArrayXd other = Eigen::ArrayXd::Zero(u.size());
        Eigen::ArrayXd current = Eigen::ArrayXd::Ones(u.size());
        for (Index degree = 0; degree < count; ++degree) {
            throw_if_stopped(stop);
            visit(degree, current);
            const auto [rise, fall] = recurrence(static_cast<double>(degree));
            other = rise * u * current - fall * other;
            // High powers would pass through the subnormal numbers, which are a hundred times slower.
            if (degree % 8 == 0) other = (other.abs() < 1e-200).select(0, other);
            other.swap(current);
        }
    }
};

const std::vector<PolynomialBasis>& polynomial_bases() {
    using Recurrence = PolynomialBasis::Recurrence;
    static const std::vector<PolynomialBasis> list = {
        {"legendre", "Legendre", "Each is 1 at u = 1. They suit inputs from −1 to 1.",
         [](double j) { return Recurrence{(2 * j + 1) / (j + 1), j / (j + 1)}; }},
        {"hermite", "Hermite", "Each has unit norm on Gaussian inputs.",
         [](double j) { return Recurrence{1 / std::sqrt(j + 1), std::sqrt(j / (j + 1))}; }},
        {"monomial", "Plain powers", "1, u, u², …", [](double /*j*/) { return Recurrence{1, 0}; }},
    };
    return list;
}

class PolynomialSolver : public FeatureSolver {
public:
    PolynomialSolver(const RunData& data, const PolynomialBasis& basis, double decay)
        : FeatureSolver(data), basis_(basis), decay_(decay) {}

protected:
    std::shared_ptr<const Features> features(const FeatureModel& model) override {
        const Index n = data_.problem().n;
        // For many degrees one matrix is cheaper than tiles, since each tile would start its recurrence at degree 0.
        if (model.p > simd::slice) return std::make_shared<StoredFeatures>(on_samples({0, n, 0, model.p}));
        reserve_for_sweep(*low_degrees_, model);
        low_degrees_->resize(n, model.p, 1);
        return low_degrees_;
    }

    [[nodiscard]] std::vector<Matrix> sums(const Points& x, const WeightList& weights) const override {
        constexpr Index band = 256;
        std::vector<Matrix> out;
        Index degrees = 0;
        for (const Matrix* one : weights) {
            out.emplace_back(Matrix::Zero(x.rows(), one->cols()));
            degrees = std::max(degrees, one->rows());
        }
        Matrix values(band, std::min(degrees, simd::slice));
        for (Index row = 0; row < x.rows(); row += band) {
            const Index rows = std::min(band, x.rows() - row);
            const auto add = [&](Index degree, const Eigen::ArrayXd& column) {
                const Index count = degree % simd::slice + 1;
                values.col(count - 1).head(rows) = degree_factor(static_cast<double>(degree), decay_) * column;
                for (std::size_t k = 0; k < weights.size(); ++k) {
                    if (degree + 1 == weights[k]->rows() || (count == simd::slice && degree < weights[k]->rows())) {
                        add_product(out[k].middleRows(row, rows), values.topLeftCorner(rows, count),
                                    weights[k]->middleRows(degree + 1 - count, count));
                    }
                }
            };
            basis_.walk(x.col(0).segment(row, rows), degrees, data_.stop(), add);
        }
        return out;
    }

private:
    [[nodiscard]] Matrix on_samples(const Tile& tile) const {
        Matrix out(tile.rows, tile.columns);
        const auto keep = [&](Index degree, const Eigen::ArrayXd& values) {
            if (degree < tile.column) return;
            if (!(values.abs() < 1e100).all()) {
                throw SolveError(fmt::format(
                    "degree {} overflows on these inputs: lower p, or choose a basis that suits them", degree));
            }
            out.col(degree - tile.column) = degree_factor(static_cast<double>(degree), decay_) * values;
        };
        basis_.walk(data_.train().x.col(0).segment(tile.row, tile.rows), tile.column + tile.columns, data_.stop(),
                    keep);
        return out;
    }

    const PolynomialBasis& basis_;
    double decay_;
    std::shared_ptr<GrowingFeatures> low_degrees_ =
        std::make_shared<GrowingFeatures>([this](const Tile& tile) { return on_samples(tile); }, 2e7, data_.stop());
};

struct PolynomialModel : FeatureModel {
    explicit PolynomialModel(const SettingReader& read)
        : FeatureModel(read, On::features),
          basis(part_named<PolynomialBasis>(polynomial_bases(), read.word("basis"), "basis")),
          decay(read.real("degree_decay")) {
        features = FeatureKind::polynomials;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<PolynomialSolver>(data, basis, decay);
    }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        return FeatureModel::cost(problem, steps_left) +
               1e-9 * p * (problem.test_points + 0.03 * problem.n * problem.n);
    }
    [[nodiscard]] double memory(const Problem& problem) const override {
        return FeatureModel::memory(problem) + 8.0 * problem.n * p;
    }

    [[nodiscard]] std::vector<FitWarning> warnings(const Problem& problem) const override {
        const InputSpace* space = problem.space();
        std::vector<FitWarning> out = FeatureModel::warnings(problem);
        if (space == nullptr && problem.d() > 1)
            out.push_back(
                {"first input",
                 "the polynomial uses only the first input: choose another model or, on data, set components to 1."});
        // On normal inputs, a polynomial of degree 5 already has a kurtosis in the thousands.
        if (space != nullptr && space->law->normal && p > 5 && problem.task->classes() == 0)
            out.push_back({"rare inputs",
                           "a polynomial of high degree errs most on rare, large inputs that the test set misses, so "
                           "the test error shown is too low: set inputs to uniform, or lower p."});
        return out;
    }

    // No fit is made where high degrees are over 1e10 times the low ones, as Legendre's are on Gaussian inputs. A basis
    // that is merely ill-suited, such as Hermite's on [−1, 1], reaches the cutoff and keeps about four digits.
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        const InputSpace* space = problem.space();
        if (space == nullptr && !problem.task->standardizes()) return {};
        // Standardised data reaches at least as far as a uniform law of variance 1.
        const double reach = space != nullptr ? 0.7 * space->law->reach(space->d) : std::sqrt(3.0);
        double largest = 0;
        basis.walk(
            Eigen::ArrayXd::Constant(1, reach), std::min(p, 200), {},
            [&](Index /*degree*/, const Eigen::ArrayXd& value) { largest = std::fmax(largest, std::abs(value[0])); });
        if (largest < 1e10) return {};
        return fmt::format(
            "on these inputs the high degrees are so large that rounding would spoil the fit: set basis to hermite, "
            "{}or lower p",
            space == nullptr ? "give inputs within [−1, 1] and turn standardize off, " : "");
    }

    const PolynomialBasis& basis;
    double decay;
};

Setting basis_setting() {
    Setting out = part_choice({.key = "basis",
                               .name = "Basis",
                               .help = "The family of polynomials. Beyond p = n, it changes the fit.",
                               .stated = Setting::Stated::always},
                              as_choices<PolynomialBasis>(polynomial_bases()));
    for (const PolynomialBasis& basis : polynomial_bases()) out.label_phrases[basis.key] = basis.name;
    return out;
}

}  // namespace

Model polynomial_model() {
    return ridge_model({.key = "polynomial",
                        .name = "Polynomial",
                        .help = "A polynomial in the first input with p coefficients, fitted by least norm.",
                        .group = usual_group,
                        .called = "polynomials",
                        .read = read_as<PolynomialModel>,
                        .settings = {basis_setting()},
                        .main_settings = {"p", "ridge"},
                        .setting_names = {{"p", "Number of terms"}},
                        .shared_settings = {"p", "ridge", "steps", "n"}});
}

}  // namespace descent
