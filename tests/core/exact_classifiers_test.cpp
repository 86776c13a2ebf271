// The exact minimisers of the logistic and hinge losses, against closed forms and their conditions of optimality.
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/choice_of_ridge.hpp"
#include "core/learning/minimisers/exact/hinge_dual.hpp"
#include "core/learning/probes/metrics.hpp"
#include "core/tasks/classes.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

/// Classes that follow the first features, apart from some noise.
Matrix noisy_classes(const Matrix& features, int classes, double noise, int seed) {
    const int outputs = outputs_for(classes);
    const Matrix scores = features.leftCols(2) * gaussian_matrix(2, outputs, seed) +
                          noise * gaussian_matrix(features.rows(), outputs, seed + 1);
    return to_outputs(from_outputs(scores.reshaped(), classes), classes).reshaped(features.rows(), outputs);
}

struct LinearClassifier {
    Matrix weights;
    Matrix outputs;
    Classifier found;
};

LinearClassifier classify(const Matrix& features, const Matrix& labels, const std::string& loss, double ridge,
                          bool intercept, bool dual = false) {
    const LinearFunctions functions{dual ? Matrix(features * features.transpose()) : features, dual};
    const Classifier found = fit_classifier({functions, labels, intercept}, loss_named(loss), ridge);
    const Matrix weights = dual ? Matrix(features.transpose() * found.coefficients) : found.coefficients;
    return {weights, (features * weights).rowwise() + found.intercept, found};
}

void for_random_problems(const std::function<void(const Matrix&, const Matrix&, bool intercept, int seed)>& check) {
    for (int seed = 0; seed < 36; ++seed) {
        const Matrix features = gaussian_matrix(12 + seed, std::array{3, 10, 50}.at(seed % 3), seed);
        const int classes = seed / 3 % 2 == 0 ? 2 : 3 + seed % 2;
        SCOPED_TRACE(seed);
        check(features, noisy_classes(features, classes, 0.7, 100 + seed), seed / 6 % 2 == 0, seed);
    }
}

TEST(ExactClassifiers, TheLogisticFitHasNoGradient) {
    for_random_problems([](const Matrix& features, const Matrix& labels, bool intercept, int seed) {
        const double ridge = std::pow(10, -seed % 7);
        for (const bool dual : {false, true}) {
            const LinearClassifier fit = classify(features, labels, "logistic", ridge, intercept, dual);
            const Eigen::ArrayXXd odds = fit.outputs.array().exp();
            const Matrix slopes = labels.cols() == 1 ? Matrix(odds / (1 + odds) - (labels.array() + 1) / 2)
                                                     : Matrix(odds.colwise() / odds.rowwise().sum() - labels.array());
            EXPECT_LT(gap(features.transpose() * slopes / features.rows(), -2 * ridge * fit.weights), 1e-5);
            EXPECT_LT(intercept ? slopes.colwise().sum().norm() : fit.found.intercept.norm(), 1e-6);
        }
    });
}

// Any α between 0 and C gives a lower bound on the objective, so a fit that meets its own bound is the minimum.
TEST(ExactClassifiers, TheHingeFitHasNoDualityGap) {
    for_random_problems([](const Matrix& features, const Matrix& labels, bool intercept, int seed) {
        const double ridge = std::pow(10, -seed % 5);
        const double bound = 1 / (2 * static_cast<double>(features.rows()) * ridge);
        const LinearClassifier fit = classify(features, labels, "hinge", ridge, intercept, true);
        const Eigen::ArrayXXd signs = 2 * (labels.array() > 0).cast<double>() - 1;
        const Eigen::ArrayXXd alpha = signs * fit.found.coefficients.array();
        EXPECT_GT(alpha.minCoeff(), -1e-6 * bound);
        EXPECT_LT(alpha.maxCoeff(), (1 + 1e-6) * bound);
        EXPECT_LT(intercept ? fit.found.coefficients.colwise().sum().norm() : 0, 1e-6 * bound);
        const double half_norm = fit.weights.squaredNorm() / 2;
        EXPECT_NEAR((half_norm + bound * (1 - signs * fit.outputs.array()).max(0).sum()) / (alpha.sum() - half_norm), 1,
                    1e-4);
        EXPECT_LT(gap(classify(features, labels, "hinge", ridge, intercept).weights, fit.weights), 1e-5);
    });
}

// In the weights, the same problem goes to the method of multipliers.
TEST(ExactClassifiers, TheDualOfTheHingeLossFindsTheSameFitAlongAPath) {
    for (int seed = 0; seed < 12; ++seed) {
        Matrix features = gaussian_matrix(90, std::array{4, 30, 120}.at(seed % 3), seed);
        features.row(5) = features.row(6);
        features.row(7).setZero();
        const Matrix labels = noisy_classes(features, 2, 0.7, 100 + seed);
        const bool intercept = seed % 2 == 0;
        const LinearFunctions functions{features * features.transpose(), true};
        const ClassProblem problem{functions, labels, intercept};
        HingeDual dual(problem);
        for (const double ridge : {10.0, 0.1, 1e-3}) {
            Classifier fit(problem);
            ASSERT_TRUE(dual.solve(1 / (2 * 90 * ridge), fit)) << seed << ' ' << ridge;
            const LinearClassifier plain = classify(features, labels, "hinge", ridge, intercept);
            // Each method has its margins right to 1e-7.
            EXPECT_LT((features.transpose() * fit.coefficients - plain.weights).norm(), 1e-6) << seed << ' ' << ridge;
            EXPECT_LT((fit.linear - features * plain.weights).cwiseAbs().maxCoeff(), 1e-6) << seed << ' ' << ridge;
        }
    }
}

TEST(ExactClassifiers, WithoutARidgeSeparableClassesGetTheLargestMargin) {
    for_random_problems([](const Matrix& features, const Matrix& labels, bool intercept, int /*seed*/) {
        if (features.cols() < features.rows()) return;
        const LinearClassifier fit = classify(features, labels, "logistic", 0, intercept, true);
        EXPECT_NEAR(margins(fit.outputs, labels).minCoeff(), 1, 1e-6);
        // The dual coefficients pull only towards a sample's own class, and add up to ‖w‖².
        const Eigen::ArrayXXd signs = 2 * (labels.array() > 0).cast<double>() - 1;
        EXPECT_GT((signs * fit.found.coefficients.array()).minCoeff(), -1e-7);
        EXPECT_NEAR(fit.found.coefficients.cwiseProduct(labels).sum() / fit.weights.squaredNorm(), 1, 1e-5);
        EXPECT_LT(gap(classify(features, labels, "logistic", 0, intercept).weights, fit.weights), 1e-5);
        if (labels.cols() == 1) {
            EXPECT_LT(gap(classify(features, labels, "hinge", 0, intercept, true).weights, fit.weights), 1e-5);
        }
    });
}

TEST(ExactClassifiers, WithoutARidgeOverlappingClassesGetTheLimitOfSmallRidges) {
    const Matrix features = gaussian_matrix(80, 3, 1);
    for (const int classes : {2, 3}) {
        const Matrix labels = noisy_classes(features, classes, 2, 5);
        for (const char* loss : {"logistic", "hinge"}) {
            const Matrix limit = classify(features, labels, loss, 1e-8, true).weights;
            for (const bool dual : {false, true})
                EXPECT_LT((classify(features, labels, loss, 0, true, dual).weights - limit).norm(), 1e-4)
                    << loss << dual;
        }
    }
}

TEST(ExactClassifiers, ASingularGramMatrixGivesTheNormOfTheWeights) {
    const Matrix features = gaussian_matrix(40, 4, 1);
    for (const char* loss : {"logistic", "hinge"}) {
        const LinearClassifier fit = classify(features, noisy_classes(features, 2, 3, 5), loss, 0, false, true);
        EXPECT_NEAR(fit.found.coefficients.cwiseProduct(fit.found.linear).sum() / fit.weights.squaredNorm(), 1, 1e-9);
    }
}

TEST(ExactClassifiers, TwoPointsGiveThePlaneMidwayBetweenThem) {
    for (const char* loss : {"logistic", "hinge"}) {
        const LinearClassifier fit = classify(Matrix{{1, 5}, {5, 5}, {9, 7}}, Vector{{-1, 1, 1}}, loss, 0, true);
        EXPECT_LT(gap(fit.weights, Vector{{0.5, 0}}), 1e-6);
        EXPECT_NEAR(fit.found.intercept[0], -1.5, 1e-5);
        EXPECT_EQ(fit.found.support, (std::vector<Index>{0, 1}));
    }
}

TEST(ExactClassifiers, OneSampleOrOneClassIsAnsweredWithThatClass) {
    for (const char* loss : {"logistic", "hinge"}) {
        for (const double ridge : {0.0, 1e-3, 10.0}) {
            for (const Index n : {1, 6}) {
                const Matrix features = gaussian_matrix(n, 2, 3).array() + 3;
                for (const Matrix& labels : {Matrix(-Vector::Ones(n)), Matrix(Matrix{{0, 1, 0}}.replicate(n, 1))}) {
                    for (const int way : {0, 1, 2, 3}) {
                        const LinearClassifier fit = classify(features, labels, loss, ridge, way % 2 == 1, way > 1);
                        EXPECT_GT(margins(fit.outputs, labels).minCoeff(), 0) << loss << ridge << n << way;
                        EXPECT_LT(fit.outputs.cwiseAbs().maxCoeff(), 100);
                    }
                }
            }
        }
    }
    EXPECT_NEAR(classify(Matrix{{2.0}}, Matrix{{1.0}}, "hinge", 0, false).weights(0), 0.5, 1e-7);
    EXPECT_NEAR(classify(Matrix{{2.0}}, Matrix{{1.0}}, "hinge", 10, false).weights(0), 0.1, 1e-7);
}

TEST(ExactClassifiers, RepeatedInputsWithOppositeLabelsGetTheirOdds) {
    const Matrix features{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 1}};
    const Vector labels{{1, 1, -1, 1, -1, -1}};
    for (const bool dual : {false, true}) {
        const Vector odds = classify(features, labels, "logistic", 0, false, dual).outputs;
        EXPECT_NEAR(odds[0], std::log(2), 1e-4);
        EXPECT_NEAR(odds[3], 0, 1e-4);
        EXPECT_LT(odds[5], -15);
        EXPECT_LT(gap(classify(features, labels, "hinge", 0, false, dual).weights, Vector{{1, 0, -1}}), 1e-4);
    }
}

TEST(ExactClassifiers, OutputsAtWhichExpOverflowsDoNoHarm) {
    const Loss& logistic = loss_named("logistic");
    Matrix outputs{{1e4}, {-1e4}};
    EXPECT_DOUBLE_EQ(logistic.value(outputs, Vector{{1, 1}}), 1e4);
    logistic.differentiate(outputs, Vector{{1, 1}});
    EXPECT_LT(gap(outputs, Vector{{0, -1}}), 1e-15);
    Matrix three{{1e4, 0, -1e4}};
    EXPECT_DOUBLE_EQ(logistic.value(three, Matrix{{0, 0, 1}}), 2e4);
    logistic.differentiate(three, Matrix{{0, 0, 1}});
    EXPECT_LT(gap(three, Matrix{{1, 0, -1}}), 1e-15);

    // One sample lies so far out that it has no say in the fit.
    const Vector x{{-1, 1, 1, 1e4}};
    const LinearClassifier fit = classify(x, Vector{{-1, 1, -1, 1}}, "logistic", 0, false);
    EXPECT_NEAR(fit.outputs(3), 1e4 * std::log(2), 1e2);
}

TEST(ExactClassifiers, AFitThatRoundingDecidesFailsAndSaysSo) {
    for (const char* loss : {"logistic", "hinge"}) {
        const Row row = row_of(std::string("inputs=moons; label_noise=0.3; n=200; model=kernel; loss=") + loss);
        EXPECT_EQ(row.status, Status::failed);
        EXPECT_TRUE(mentions(row.message, "raise the ridge"));
    }
}

TEST(ExactClassifiers, TheBestRidgeIsChosenFromTheTrainingSamplesAndHelps) {
    for (const char* loss : {"logistic", "hinge"}) {
        const std::string fit =
            std::string("inputs=moons; label_noise=0.2; n=100; model=kernel; kernel=laplace; loss=") + loss;
        double gain = 0;
        for (int run = 0; run < 3; ++run) {
            const Row best = row_of(fit + "; ridge=best", run);
            const double ridge = best.metrics[metric::chosen("ridge")];
            EXPECT_EQ(row_of(fit + "; ridge=best; test_points=7", run).metrics[metric::chosen("ridge")], ridge);
            EXPECT_EQ(row_of(fit + "; ridge=" + number_text(ridge), run).metrics[metric::test_mse],
                      best.metrics[metric::test_mse]);
            gain += (row_of(fit, run).metrics[metric::test_error] - best.metrics[metric::test_error]) / 3;
        }
        EXPECT_GT(gain, 0.05);
    }
}

}  // namespace
}  // namespace descent
