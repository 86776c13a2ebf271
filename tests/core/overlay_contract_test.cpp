// What every overlay draws, against its formula worked out here.
#include <numbers>

#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/runner.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

struct OverlayCase {
    std::string fields;
    std::string quantity;
    /// The height of its first point, the slope of a rate, or the place of a crossing.
    std::function<double()> expected;
    double tolerance = 1e-9;
};

/// Canatar, Bordelon and Pehlevan's risk for sin 2θ, from the circle's eigenvalues in closed form.
double circle_learning_curve(double n, double ridge, double noise_variance) {
    const auto even = [](double l) {
        return (std::pow(l + 1, -2) + std::pow(l - 1, -2)) / (2 * std::pow(std::numbers::pi, 2));
    };
    std::vector<double> modes = {even(0), 0.125, 0.125};
    for (int l = 2; l < 100000; l += 2) modes.insert(modes.end(), 2, even(l));
    double kappa = 1;
    for (int round = 0; round < 60; ++round) {
        double sum = 0;
        for (const double mode : modes) sum += mode / (n * mode + kappa);
        kappa = n * ridge + kappa * sum;
    }
    double gamma = 0;
    for (const double mode : modes) gamma += n * std::pow(mode / (n * mode + kappa), 2);
    return (0.5 * std::pow(kappa / (n * even(2) + kappa), 2) + noise_variance * gamma) / (1 - gamma);
}

/// What ridge regression on the frozen features misses of tanh, on a fine grid weighted by the Gaussian.
double frozen_features_miss() {
    Trial trial(1, 0);
    trial.fit(spec_of("model=single-index; inputs=gaussian; truth=tanh(u); p=6; steps=0"), {work::internals});
    const Matrix& neurons = finished(trial).internals.arrays.at("neurons").values;
    const Vector u = Vector::LinSpaced(8001, -8, 8);
    Matrix features(u.size(), 6);
    Vector y(u.size());
    for (Index i = 0; i < u.size(); ++i) {
        const double root = std::sqrt(0.002 * std::exp(-u[i] * u[i] / 2) / std::sqrt(2 * std::numbers::pi));
        for (Index j = 0; j < 6; ++j)
            features(i, j) = root * std::max(0.0, neurons(j, 0) * u[i] - neurons(j, 1)) / std::sqrt(6);
        y[i] = root * std::tanh(u[i]);
    }
    return (features * dense_least_norm(features, y, 1e-3) - y).squaredNorm();
}

std::map<std::string, OverlayCase> overlay_cases() {
    const auto over_n = [](const std::string& settings) {
        return R"("settings": {"test_points": 30, )" + settings +
               R"(}, "sweep": {"over": "n", "values": [10, 20, 40]})";
    };
    const std::string index = over_n(R"x("model": "single-index", "inputs": "gaussian", "d": 4, "truth": "tanh(u)",
                                         "p": 6, "steps": 5, "refit_ridge": 1e-3)x");
    const std::string noisy = over_n(R"("d": 3, "noise": 0.1)");
    const auto is = [](double value) { return [value] { return value; }; };
    const double gap = std::numbers::pi / 10;
    const double beta = (1 - 0.25) / (3 + 0.25);
    return {
        {"null_risk", {over_n(R"("truth": "u^3")"), "test_mse", is(5.0 / 16)}},
        {"commonest_class", {over_n(R"("task": "classes", "truth": "u-0.5")"), "test_error", is(1.0 / 3), 0.01}},
        {"bayes", {over_n(R"("inputs": "mixture", "separation": 1)"), "test_error", is(0.158655254), 1e-8}},
        {"max_margin",
         {over_n(R"("inputs": "mixture", "d": 1, "separation": 9, "model": "linear")"), "margin",
          [] {
              return RunData(spec_of("inputs=mixture; d=1; separation=9; n=10").problem(), 1, 0)
                  .train()
                  .x.cwiseAbs()
                  .minCoeff();
          },
          1e-6}},
        {"stability",
         {over_n(R"("model": "mlp", "p": 5, "steps": 3, "step_size": 0.01, "momentum": 0.5)"), "sharpness", is(300)}},
        {"floor", {over_n(R"("truth": "u^3", "model": "random-features")"), "test_mse", is(1.0 / 32)}},
        {"threshold",
         {R"("settings": {"model": "linear", "d": 12, "n": 7}, "sweep": {"over": "p", "values": [5, 6, 7, 8]})",
          "test_mse", is(7)}},
        {"regimes",
         {R"("settings": {"model": "linear", "d": 12, "p": 7}, "sweep": {"over": "n", "values": [5, 6, 7, 8]})",
          "test_mse", is(7)}},
        {"limit",
         {noisy, "test_mse",
          [] { return row_of("model=ntk-infinite; d=3; noise=0.1; n=10; test_points=30").metrics[metric::test_mse]; }}},
        {"gaussian_features",
         {over_n(R"("model": "linear", "inputs": "gaussian", "d": 30, "p": 25, "truth": "2*x1", "noise": 0.5)"),
          "test_mse", is(4 * (1 - 10.0 / 25) + 0.25 * 10 / 14)}},
        {"prediction",
         {over_n(R"("model": "linear", "inputs": "uniform", "d": 30, "p": 25, "truth": "2*x1", "noise": 0.5)"),
          "test_mse", is(4.0 / 3 * (1 - 10.0 / 25) + 0.25 * 10 / 15)}},
        {"learning_curve",
         {over_n(R"x("truth": "sin(2*theta)", "ridge": 0.01, "noise": 0.3)x"), "test_mse",
          [] { return circle_learning_curve(10, 0.01, 0.09); }, 1e-3}},
        {"theorem_1", {noisy, "test_mse", is(-1)}},
        {"proposition_4", {noisy, "noise_mse", is(2 * 3)}},
        {"proposition_5", {over_n(R"("pseudo_truth": "constant")"), "model_error", is(-0.5)}},
        {"proposition_54", {over_n(R"("d": 5, "noise": 0.1)"), "bias_mse", is(-1.0 / (5 - 1))}},
        {"lemma_40", {over_n(R"("d": 2)"), "min_eig", is(3 * std::pow(std::numbers::pi * gap, 2) / 8 + 0.75 * gap)}},
        {"chance", {index, "correlation", is(0.5)}},
        {"approximation", {index, "test_mse", frozen_features_miss, 1e-3}},
        {"theorem_6_1", {index, "misalignment", is(-1)}},
        {"corollary_6_2", {index, "test_mse_before_refit", is(-beta / (beta + 5))}},
        {"corollary_6_4", {index, "test_mse", is(-beta / (beta + 1))}},
    };
}

Figure figure_with(const Overlay& overlay, const std::string& fields, const std::string& quantity) {
    Study study = study_with(fields);
    study.runs = 1;
    study.view.plots = {{{quantity}}};
    study.view.overlays = {overlay.key};
    if (overlay.caveats != nullptr && overlay.as<Height>()) study.view.summary = "mean";
    const Results results = Runner(1).run(study);
    return study_figure(study, results, study_theory(study, results.plan));
}

std::vector<Mark> theory_marks(const Figure& figure) {
    std::vector<Mark> marks = figure.panels.at(0).marks;
    std::erase_if(marks, [](const Mark& mark) { return mark.curve >= 0; });
    // For a shaded region, the mark is the x at which it ends.
    for (const Annotation& side : figure.panels[0].annotations) {
        if (side.shaded) marks.push_back({.points = {side.to}});
    }
    return marks;
}

TEST(Contract, EveryOverlayDrawsItsFormula) {
    const std::map<std::string, OverlayCase> cases = overlay_cases();
    for (const Overlay& overlay : overlays()) {
        SCOPED_TRACE(overlay.key);
        ASSERT_TRUE(cases.contains(overlay.key)) << "give it a line in overlay_cases";
        const OverlayCase& known = cases.at(overlay.key);
        const Figure figure = figure_with(overlay, known.fields, known.quantity);
        EXPECT_EQ(figure.author_notes, std::vector<std::string>{});
        const std::vector<Mark> marks = theory_marks(figure);
        ASSERT_EQ(marks.size(), 1U);
        const Point first = marks[0].points.front();
        const Point last = marks[0].points.back();
        const double drawn = overlay.as<Crossing>() ? first.x
                             : overlay.as<Rate>()   ? std::log(last.y / first.y) / std::log(last.x / first.x)
                                                    : first.y;
        EXPECT_NEAR(drawn / known.expected(), 1, known.tolerance);
    }
}

TEST(Contract, AnOverlayIsOfferedJustWhereItIsDrawn) {
    for (const auto& [key, known] : overlay_cases()) {
        Study study = study_with(known.fields);
        study.view.plots = {{{known.quantity}}};
        const Plan plan = make_plan(study, INFINITY);
        EXPECT_TRUE(overlay_applies(overlay_named(key), study, plan)) << key;
        for (const Overlay& other : overlays()) {
            const Figure figure = figure_with(other, known.fields, known.quantity);
            const bool drawn = !theory_marks(figure).empty();
            // Results decide where a crossing lies, and spectra whether a truth is covered or a prediction holds.
            const bool undecided = other.as<Crossing>() || other.suits != nullptr ||
                                   (other.as<Rate>() && other.as<Rate>()->covers) ||
                                   (other.as<Height>() && other.as<Height>()->estimated);
            if (drawn || !undecided) {
                EXPECT_EQ(overlay_applies(other, study, plan), drawn) << other.key << " on " << key;
            }
        }
    }
}

TEST(Contract, AnOverlayThatIsNotDrawnSaysWhatItNeeds) {
    for (const Overlay& overlay : overlays()) {
        if (overlay.needs.empty() || !overlay.belongs_on(metric::test_mse)) continue;
        const Figure figure = figure_with(
            overlay, R"("settings": {"model": "fourier", "p": 5}, "sweep": {"over": "n", "values": [9, 20]})",
            "test_mse");
        const auto says_so = [&](const std::string& aside) {
            return aside.starts_with(overlay.name + " does not apply");
        };
        EXPECT_NE(std::ssize(theory_marks(figure)), std::ranges::count_if(figure.author_notes, says_so)) << overlay.key;
    }
}

}  // namespace
}  // namespace descent
