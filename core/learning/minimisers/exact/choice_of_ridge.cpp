#include "core/learning/minimisers/exact/choice_of_ridge.hpp"

#include <deque>
#include <optional>

#include "core/learning/losses/loss.hpp"
#include "core/math/linear_algebra/cholesky.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

/// The penalty falls until it no longer holds the fit back, which shows in its share of the objective.
Classifier without_ridge(const ClassProblem& problem, const Loss& loss) {
    const LinearFunctions& functions = problem.functions;
    const PenaltyPath path = loss.exact_path(problem, loss);
    for (int digits = loss.never_reaches_zero ? 2 : 10; digits <= 20; digits += 2) {
        const double penalty = functions.scale() * std::pow(10.0, -digits);
        Classifier fit = path(penalty);
        if (loss.never_reaches_zero && margins(fit.outputs(), problem.labels).minCoeff() > 1e-3)
            return largest_margin(problem);
        if (digits >= 10 && penalty * fit.square_norm(functions) < 1e-3) return fit;
    }
    throw LostInRounding();
}

/// With a singular Gram matrix, the dual coefficients grow like 1/penalty in directions that change no output, and
/// their rounding errors spoil the fit. The weights of the eigenvectors that remain have no such directions.
std::optional<Classifier> in_span_without_ridge(const ClassProblem& problem, const Loss& loss) {
    const Matrix& gram = problem.functions.table;
    const Index n = gram.rows();
    const double small = 1e-12 * gram.trace();
    if (Cholesky().factor(gram, -small, problem.stop)) return std::nullopt;
    const SymmetricEigen modes = symmetric_eigen(gram, true);
    const Index rank = (modes.values.array() > small).count();
    // Without a gap in the eigenvalues, the true rank is not known.
    if (rank == 0 || (modes.values.array() > small / 500).count() > rank) return std::nullopt;
    if (loss.couples_outputs && rank * problem.labels.cols() > std::max<Index>(2 * n, 400)) return std::nullopt;
    const Vector roots = modes.values.tail(rank).cwiseSqrt();
    const LinearFunctions span{modes.vectors.rightCols(rank) * roots.asDiagonal(), false};
    Classifier fit = without_ridge({span, problem.labels, problem.intercept, problem.stop}, loss);
    fit.coefficients =
        product(modes.vectors.rightCols(rank), Matrix(roots.cwiseInverse().asDiagonal() * fit.coefficients));
    return fit;
}

/// A fit to all samples but every fifth.
class Fold {
public:
    static constexpr Index count = 5;

    Fold(const ClassProblem& all, const Loss& loss, Index number)
        : all_(all),
          kept_(samples(number, false)),
          held_out_(samples(number, true)),
          functions_(all.functions.on(kept_)),
          problem_{functions_, all.labels(kept_, Eigen::indexing::all), all.intercept, all.stop},
          path_(loss.exact_path(problem_, loss)) {}

    /// Sets the rows of the samples that were held out. The ridge must fall from call to call.
    void predict(double ridge, Matrix& outputs) {
        const Classifier fit = path_(ridge * static_cast<double>(kept_.size()));
        const Matrix& table = all_.functions.table;
        const Matrix rows =
            functions_.dual ? Matrix(table(held_out_, kept_)) : Matrix(table(held_out_, Eigen::indexing::all));
        outputs(held_out_, Eigen::indexing::all) = product(rows, fit.coefficients).rowwise() + fit.intercept;
    }

private:
    [[nodiscard]] std::vector<Index> samples(Index number, bool held_out) const {
        std::vector<Index> out;
        for (Index i = 0; i < all_.labels.rows(); ++i) {
            if ((i % count == number) == held_out) out.push_back(i);
        }
        return out;
    }

    const ClassProblem& all_;
    std::vector<Index> kept_;
    std::vector<Index> held_out_;
    LinearFunctions functions_;
    ClassProblem problem_;
    PenaltyPath path_;
};

}  // namespace

Classifier fit_classifier(const ClassProblem& problem, const Loss& loss, double ridge) {
    if (ridge > 0) return loss.exact_path(problem, loss)(ridge * static_cast<double>(problem.labels.rows()));
    const auto fit = problem.functions.dual ? in_span_without_ridge(problem, loss) : std::nullopt;
    return fit ? *fit : without_ridge(problem, loss);
}

double cross_validated_ridge(const ClassProblem& problem, const Loss& loss) {
    const Index n = problem.labels.rows();
    const double first_power = std::round(std::log10(problem.functions.scale()));
    double best = std::pow(10.0, first_power);
    std::deque<Fold> folds;
    for (Index number = 0; n > 1 && number < std::min(n, Fold::count); ++number)
        folds.emplace_back(problem, loss, number);
    std::pair<Index, double> least(n + 1, 0);
    double least_loss = INFINITY;
    Matrix outputs = problem.labels;
    // The search ends early after two ridges that lower neither the mistakes nor the loss.
    for (int k = 0, useless = 0; k <= 8 && useless < 2; ++k) {
        const double ridge = std::pow(10.0, first_power - k);
        for (Fold& fold : folds) fold.predict(ridge, outputs);
        const std::pair score((margins(outputs, problem.labels).array() <= 0).count(),
                              loss.value(outputs, problem.labels));
        useless = score < least || score.second < least_loss ? 0 : useless + 1;
        least_loss = std::min(least_loss, score.second);
        if (score < least) std::tie(least, best) = std::pair(score, ridge);
    }
    return best;
}

}  // namespace descent
