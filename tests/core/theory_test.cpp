// Spectra, verdicts and closed forms, against independent answers.
#include <fmt/format.h>

#include <boost/math/special_functions/hermite.hpp>
#include <numbers>
#include <numeric>

#include "core/base/text/spelling.hpp"
#include "core/kernels/kernel.hpp"
#include "core/theory/analysis.hpp"
#include "core/theory/risks.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

using std::numbers::pi;

Spectrum spectrum(const std::string& text) {
    return *spectrum_of(values_of(text).stated_truth());
}
std::string verdict_on(const std::string& text) {
    return analyse(values_of(text), 1, false).verdict;
}

void expect_start(const std::vector<double>& found, const std::vector<double>& expected, double tolerance) {
    ASSERT_GE(found.size(), expected.size());
    for (std::size_t k = 0; k < expected.size(); ++k) EXPECT_NEAR(found[k], expected[k], tolerance) << "degree " << k;
}

TEST(Eigenvalues, MatchTheClosedForms) {
    expect_start(*relu_ntk(false).eigenvalues(2, 12), {1 / (pi * pi), 0.125, 0.056289546, 0, 0.007655378, 0}, 1e-9);
    expect_start(*relu_ntk(false).eigenvalues(3, 12), {1.0 / 16, 1.0 / 12, 7.0 / 256, 0, 7.0 / 3072, 0}, 1e-12);
    expect_start(*relu_ntk(true).eigenvalues(2, 12),
                 {0.149877554, 0.130719179, 0.026494445, 0.005336504, 0.003042912, 0.001789770}, 1e-9);
    const auto waves = relu_ntk(false).eigenvalues(2, 512);
    for (int l = 2; l <= 512; l += 2) {
        EXPECT_NEAR((*waves)[l], (std::pow(l + 1, -2) + std::pow(l - 1, -2)) / (2 * pi * pi), 1e-13) << l;
    }
}

TEST(Eigenvalues, MatchSimpsonsRuleInAnyDimension) {
    for (const int d : {4, 6, 7, 8, 20, 100}) {
        for (const bool bias : {false, true}) {
            SCOPED_TRACE(fmt::format("d = {}, bias {}", d, bias));
            constexpr int cells = 4000;
            std::vector<double> expected(13);
            double mass = 0;
            for (int k = 1; k < cells; ++k) {
                const double t = std::cos(pi * k / cells);
                const double weight = (1 + k % 2) * std::pow(std::sin(pi * k / cells), d - 2);
                const double inner = bias ? (d * t + 1) / (d + 1) : t;
                mass += weight;
                double before = t;
                double gegenbauer = 1;
                for (int l = 0; l <= 12; ++l) {
                    expected[l] += weight * inner * (pi - std::acos(inner)) / (2 * pi) * gegenbauer;
                    before = std::exchange(gegenbauer, ((2 * l + d - 2) * t * gegenbauer - l * before) / (l + d - 2));
                }
            }
            for (double& value : expected) value /= mass;
            expect_start(*relu_ntk(bias).eigenvalues(d, 12), expected, 1e-11);
        }
    }
}

TEST(Spectrum, GivesThePowersAndTheFloor) {
    const Spectrum cube = spectrum("truth=u^3");
    EXPECT_FALSE(cube.estimated);
    EXPECT_NEAR(cube.null_risk, 5.0 / 16, 1e-13);
    EXPECT_NEAR(cube.odd_power_from_three, 1.0 / 32, 1e-13);
    expect_start(cube.degree_power, {0, 9.0 / 32, 0, 1.0 / 32, 0}, 1e-13);
    expect_start(spectrum("truth=" + learnable).degree_power, {1, 1, 1, 0, 1, 0}, 1e-12);
    EXPECT_EQ(spectrum("truth=" + learnable).odd_power_from_three, 0);
    EXPECT_NEAR(spectrum("truth=" + unlearnable).odd_power_from_three, 4, 1e-12);
    EXPECT_NEAR(spectrum("truth=sign(sin(theta-1))").odd_power_from_three, 1 - 8 / (pi * pi), 1e-9);
    EXPECT_NEAR(spectrum("truth=sin(101*theta)").odd_power_from_three, 0.5, 1e-9);
    EXPECT_NEAR(spectrum("d=3; truth=sign(x2)").odd_power_from_three, 0.25, 1e-9);
    EXPECT_NEAR(spectrum("d=10; truth=u^3").odd_power_from_three, 15.0 / (10 * 12 * 14) - 10 * std::pow(3.0 / 120, 2),
                1e-13);
    EXPECT_EQ(spectrum("d=10; truth=relu(u)").odd_power_from_three, 0);
}

TEST(Spectrum, GivesHermiteCoefficientsThroughKinksAndJumps) {
    const auto link = [](const std::string& formula) { return spectrum("inputs=gaussian; truth=" + formula); };
    expect_start(link("relu(u)").coefficients, {0.398942280, 0.5, 0.282094792, 0, -0.081433752}, 1e-9);
    expect_start(link(figure_two_link).coefficients,
                 {0.302030161, -0.114504888, -0.319869476, -0.016045139, 0.221755485}, 1e-9);
    EXPECT_NEAR(link(figure_two_link).null_risk, 0.294724850, 1e-9);
    for (const double at : {0.0, 0.3137, -1.7}) {
        std::vector<double> expected = {std::erfc(at / std::numbers::sqrt2) / 2};
        for (int j = 1; j <= 12; ++j) {
            expected.push_back(std::exp(-at * at / 2) / std::sqrt(pi * std::pow(2, j) * std::tgamma(j + 1)) *
                               boost::math::hermite(j - 1, at / std::numbers::sqrt2));
        }
        expect_start(link(fmt::format("u > {}", at)).coefficients, expected, 1e-9);
    }
    for (const auto& [formula, exponent] : {std::pair{"tanh(u)", 1},
                                            {"u^3", 1},
                                            {"|u|", 2},
                                            {"u^2", 2},
                                            {"u^3-3u", 3},
                                            {"hermite(9,u)", 9},
                                            {"1e-9*cos(u)", 2},
                                            {"5", 0},
                                            {"0", 0},
                                            {"x2", 0}}) {
        EXPECT_EQ(link(formula).information_exponent.value_or(0), exponent) << formula;
    }
    for (const int s : {1, 2, 3})
        EXPECT_EQ(link(fmt::format("{}; drop_below={}", zigzag, s)).information_exponent.value_or(0), s);
}

/// Within 0.2% of the null risk.
void expect_estimate(const std::string& text, const Spectrum& exact) {
    SCOPED_TRACE(text);
    const Spectrum found = spectrum(text);
    const double tolerance = 0.002 * exact.null_risk;
    EXPECT_TRUE(found.estimated);
    EXPECT_NEAR(found.null_risk, exact.null_risk, tolerance);
    EXPECT_NEAR(found.odd_power_from_three, exact.odd_power_from_three, tolerance);
    expect_start(found.degree_power, {exact.degree_power.begin(), exact.degree_power.begin() + 13}, tolerance);
}

Spectrum of_one_degree(int degree, double power) {
    Spectrum out{
        .null_risk = power, .degree_power = std::vector<double>(13), .odd_power_from_three = degree == 3 ? power : 0};
    out.degree_power[degree] = power;
    return out;
}

TEST(Spectrum, OfHundredsOfNarrowFeaturesIsEstimated) {
    const double share = std::acos(0.999) / pi;
    for (const auto& [settings, expected] : {std::pair("truth=sin(300*theta)>0.999", share),
                                             {"truth=mod(theta,0.01)<0.0001", 0.01},
                                             {"inputs=gaussian; truth=sin(50*u)>0.999", share},
                                             {"inputs=gaussian; truth=sin(1000*u)>0.999", share}}) {
        EXPECT_NEAR(spectrum(settings).null_risk / expected, 1, 0.1) << settings;
        EXPECT_TRUE(spectrum(settings).estimated) << settings;
    }
    EXPECT_FALSE(spectrum("truth=sin(300*theta)").estimated);
    EXPECT_FALSE(spectrum("inputs=gaussian; truth=sin(50*u)").estimated);
}

TEST(Spectrum, OfSeveralCoordinatesIsEstimated) {
    expect_estimate("d=3; truth=x1*x2", of_one_degree(2, 1.0 / 15));
    EXPECT_TRUE(mentions(verdict_on("d=3; truth=x1*x2"), "Estimated"));
}

TEST(MeasuredSpectra, EstimatesAgreeWithRotatedZonalTruths) {
    for (const double d : {3, 10, 50}) {
        const std::string text = fmt::format("d={}; truth=", d);
        expect_estimate(text + "x1*x2", of_one_degree(2, 1 / (d * (d + 2))));
        expect_estimate(text + "x1*x2*x3", of_one_degree(3, 1 / (d * (d + 2) * (d + 4))));
        expect_estimate(text + "abs(x1+x2)", spectrum(text + "sqrt(2)*abs(u)"));
        expect_estimate(text + "sign(x1+x2)", spectrum(text + "sign(u)"));
        expect_estimate(text + "(x1+x2)^6", spectrum(text + "8*u^6"));
        expect_estimate(text + "exp(x1+x2+x3)", spectrum(text + "exp(sqrt(3)*u)"));
    }
}

TEST(Verdict, SaysWhatCanBeLearned) {
    EXPECT_EQ(
        verdict_on("truth=u^3"),
        "10% of this function lies in degree 3: for the NTK without a bias, no n or p gets the error below 0.031.");
    EXPECT_TRUE(mentions(verdict_on("truth=u^3; bias=true"), "learnable too"));
    EXPECT_TRUE(mentions(verdict_on("truth=" + unlearnable), "100% of this function lies in degrees 3, 5, 7, 9:"));
    EXPECT_TRUE(mentions(verdict_on("truth=" + learnable), "Learnable"));
    EXPECT_TRUE(mentions(verdict_on("truth=0"), "zero"));
    EXPECT_TRUE(mentions(verdict_on("model=single-index; inputs=gaussian;  truth=2"), "constant"));
    EXPECT_TRUE(mentions(verdict_on("model=single-index; inputs=gaussian;  truth=x1*x2"), "does not apply"));
    EXPECT_TRUE(
        mentions(verdict_on("model=single-index; inputs=gaussian;  drop_below=3; truth=" + figure_two_link), "tiny"));
    EXPECT_FALSE(mentions(verdict_on("model=single-index; inputs=gaussian;  drop_below=3; truth=" + zigzag), "tiny"));
}

TEST(Analysis, PrintsThePublicKeys) {
    const std::string printed = analysis_json(analyse(values_of("truth=u^3"), 1, true));
    for (const char* key : {"null_risk", "degree_power", "kernel_eigenvalues", "unlearnable_power"})
        EXPECT_TRUE(mentions(printed, key));
    const Analysis link = analyse(values_of("inputs=gaussian"), 1, true);
    EXPECT_TRUE(mentions(analysis_json(link), "\"information_exponent\": 2"));
    EXPECT_TRUE(mentions(analysis_json(link), "\"hermite\": ["));
    EXPECT_TRUE(mentions(bounds_text(link), "do not apply"));
}

/// The mean test error, and its standard error.
std::pair<double, double> simulated(const std::string& text, int runs) {
    Vector errors(runs);
    for (int run = 0; run < runs; ++run) errors[run] = row_of(text, run).metrics[metric::test_mse];
    return {errors.mean(), std::sqrt((mean_square(errors) - errors.mean() * errors.mean()) / runs)};
}

TEST(Risks, GaussianFeaturesFollowBelkinsFormula) {
    for (const int p : {1, 8, 40, 60}) {
        const std::string text = fmt::format(
            "model=linear; inputs=gaussian; d=60; n=20; noise=0.5; test_points=50; truth=x1 + x50/2; p={}", p);
        const auto [mean, error] = simulated(text, 400);
        EXPECT_NEAR(gaussian_feature_risk(spec_of(text).problem(), p).value_or(NAN), mean, 4 * error) << p;
    }
    EXPECT_DOUBLE_EQ(gaussian_feature_risk(1, 0, 0.25, 20, 41), 21.0 / 41 + 0.25);
    EXPECT_EQ(gaussian_feature_risk(1, 0, 0.25, 20, 21), INFINITY);
    EXPECT_FALSE(gaussian_feature_risk(spec_of("model=linear; inputs=gaussian; truth=u^3; p=2").problem(), 2));
}

TEST(Risks, ThePredictedLearningCurveIsNearTheKernelsError) {
    for (const char* given :
         {"d=10; n=30", "d=10; n=150; bias=true", "d=30; n=100", "d=3; n=80; ridge=1e-3", "d=2; n=60; ridge=1e-2"}) {
        const std::string text =
            fmt::format("model=ntk-infinite; truth=relu(u-0.1); normalize=true; noise=0.2; test_points=400; {}", given);
        EXPECT_NEAR(predicted(text) / simulated(text, 30).first, 1, 0.12) << given;
    }
}

TEST(Risks, LemmaFortyBoundsTheLeastEigenvalue) {
    for (const int d : {2, 3, 5}) {
        const Row row =
            row_of(fmt::format("model=ntk-infinite; n=100; test_points=1; d={}", d), 0, {work::least_eigenvalue});
        EXPECT_LT(row.metrics[metric::min_eig], least_eigenvalue_bound(100, d).value_or(NAN));
    }
    EXPECT_FALSE(least_eigenvalue_bound(10, 10));
}

TEST(Bounds, TheoremOneSaysWhichConditionFails) {
    const auto failures = [](const std::string& text) {
        return joined(theorem_one(values_of(text)).failed_conditions, "; ");
    };
    EXPECT_EQ(failures("model=ntk-infinite"), "");
    EXPECT_TRUE(mentions(failures("p=1e8"), "it needs p ≥"));
    EXPECT_TRUE(mentions(failures("truth=u^3"), "degrees 3, 5, 7"));
    EXPECT_TRUE(mentions(failures("truth=delta; truth_as=g"), "not bounded"));
    EXPECT_TRUE(mentions(failures("truth=abs(u)"), "not bounded"));
    EXPECT_TRUE(mentions(failures("bias=true"), "without bias"));
    EXPECT_TRUE(mentions(failures("n=1"), "n ≥ 2"));
    const TheoremOne linear = theorem_one(values_of("truth=u; model=ntk-infinite; n=16"));
    EXPECT_NEAR(linear.g_sup, 8, 1e-5);
    EXPECT_NEAR(linear.g_l1, 16 / pi, 1e-5);
    EXPECT_DOUBLE_EQ(linear.error_bound(), 0.5);
}

TEST(Bounds, EquationElevenUsesTheKernelFitsNorm) {
    const std::string text = "model=ntk-infinite; d=3; n=40; noise=0.1";
    const Row row = row_of(text, 0, {work::least_eigenvalue});
    const EquationEleven terms = equation_eleven(values_of(text), 1).value_or(EquationEleven{});
    EXPECT_NEAR(terms.complexity, row.metrics[metric::weight_norm] * std::sqrt(2.0 / 40), 1e-10);
    EXPECT_NEAR(terms.least_eigenvalue, row.metrics[metric::min_eig], 1e-12);
}

}  // namespace
}  // namespace descent
