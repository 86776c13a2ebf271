#include <fmt/format.h>

#include <numbers>

#include "core/base/text/spelling.hpp"
#include "core/formula/evaluator.hpp"
#include "core/formula/formula.hpp"
#include "core/formula/formula_tokens.hpp"
#include "core/math/random.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/run_data.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

using std::numbers::pi;
const InputSpace circle{&input_law_named("sphere"), 2};
const InputSpace sphere{&input_law_named("sphere"), 3};
const InputSpace gaussian{&input_law_named("gaussian"), 3};

double value_at(const TruthOptions& options, const std::vector<double>& x) {
    return GroundTruth(options)(Points::Map(x.data(), 1, std::ssize(x)))[0];
}

double on_circle(const TruthOptions& options, double angle) {
    return value_at(options, {std::cos(angle), std::sin(angle)});
}

std::string repeated(const std::string& part, int count) {
    std::string text;
    for (int k = 0; k < count; ++k) text += part;
    return text;
}

TEST(Formula, MeansWhatItsAuthorMeant) {
    const double u = -0.7;
    const double v = 0.4;
    const std::vector<std::pair<std::string, double>> cases = {{"u**3 - 3*u", u * u * u - 3 * u},
                                                               {"u³ − 3u", u * u * u - 3 * u},
                                                               {"-u^2", -u * u},
                                                               {"-2**2", -4},
                                                               {"2^3^2", 512},
                                                               {"2^-u", std::pow(2, -u)},
                                                               {"2*-u", -2 * u},
                                                               {"1 - -u", 1 + u},
                                                               {"1-u-u", 1 - 2 * u},
                                                               {"u/2/4", u / 8},
                                                               {"u/2*4", 2 * u},
                                                               {"2u(u+1)", 2 * u * (u + 1)},
                                                               {"(u+1)(u-1)", u * u - 1},
                                                               {"2pi u", 2 * pi * u},
                                                               {"3x^2", 3 * u * u},
                                                               {"Sin (U)", std::sin(u)},
                                                               {"np.maximum(u, 0) + np.abs(u)", -u},
                                                               {"math.exp(-u**2/2)", std::exp(-u * u / 2)},
                                                               {"np.pi*np.e", pi * std::numbers::e},
                                                               {"scipy.special.erf(u)", std::erf(u)},
                                                               {"e^(-u²)", std::exp(-u * u)},
                                                               {"|u|", -u},
                                                               {"2|u| + |x2|", -2 * u + v},
                                                               {"||u| - 1|", 1 + u},
                                                               {"|u||x2|", -u * v},
                                                               {"|u|^3", -u * u * u},
                                                               {"2×u·π", 2 * u * pi},
                                                               {"√2·u", std::numbers::sqrt2 * u},
                                                               {"√(1+u²)", std::hypot(1, u)},
                                                               {"½u", u / 2},
                                                               {"𝑢²\u00A0+ 𝑥₂", u * u + v},
                                                               {"x1x2", u * v},
                                                               {"x_1 x_{2}", u * v},
                                                               {"$\\sin(u) \\cdot u^{2}$", std::sin(u) * u * u},
                                                               {"\\left(u+1\\right)^2", (u + 1) * (u + 1)},
                                                               {"sin^2(u)", std::pow(std::sin(u), 2)},
                                                               {"1e-3u", 1e-3 * u},
                                                               {".5u + 1.", u / 2 + 1},
                                                               {"1E2", 100},
                                                               {"ln(1+u^2)", std::log(1 + u * u)},
                                                               {"log(e)", 1},
                                                               {"u % 1", 1 + u},
                                                               {"u < 0 ? 1 : 2", 1},
                                                               {"(u>-1)*(u≤0)", 1},
                                                               {"(u>-1) & (u<0)", 1},
                                                               {"u>0 or x2>0", 1},
                                                               {"np.where(u>0, sqrt(u), 5)", 5},
                                                               {"0.5 and 0.5", 1},
                                                               {"relu(u) + sign(u)", -1},
                                                               {"max(0,1)", 1},
                                                               {"hermite(2,u)", (u * u - 1) / std::numbers::sqrt2},
                                                               {"pwl(u, -1,0, 0,1, 2,-1)", 1 + u},
                                                               {"pwl(u, 0,3, 1,4)", 3},
                                                               {"pwl(u, -3,3, -2,4)", 4}};
    for (const auto& [text, expected] : cases) {
        double found = NAN;
        EXPECT_EQ(refusal([&, &formula = text] { found = value_at({gaussian, formula}, {u, v, 2}); }), "no error")
            << text;
        EXPECT_NEAR(found, expected, 1e-13) << text;
    }
}

TEST(Formula, KnowsTheAngleOnTheCircle) {
    const double t = 2.1;
    const std::vector<std::pair<std::string, double>> cases = {
        {"sin 2θ + cos 3θ", std::sin(2 * t) + std::cos(3 * t)},
        {"sinθ cosθ", std::sin(t) * std::cos(t)},
        {"sin²θ", std::pow(std::sin(t), 2)},
        {"cos(2𝜃)", std::cos(2 * t)},
        {"\\sin(2\\theta)", std::sin(2 * t)},
        {"THETA", t},
        {"u", std::cos(t)},
        {"x2", std::sin(t)},
        {"harmonic(3,u)", std::numbers::sqrt2 * std::cos(3 * t)}};
    for (const auto& [text, expected] : cases) EXPECT_NEAR(on_circle({circle, text}, t), expected, 1e-13) << text;
}

TEST(Formula, NamesTheCauseAndThePlaceOfAFault) {
    struct Case {
        std::string text;
        std::string cause;
        int position;
        InputSpace space = gaussian;
    };
    const std::vector<Case> cases = {{"", "empty", 0},
                                     {"0,5*u", "decimal comma", 1},
                                     {"sin(0,5*u)", "decimal comma", 5},
                                     {"u, 2", "comma", 1},
                                     {"y = u^2", "assign", 2},
                                     {"0 < u < 1", "chained", 6},
                                     {"u + x4", "x1 to x3", 4},
                                     {"x0", "x1 to x3", 0},
                                     {"x[0]", "counting from 1", 0},
                                     {"2*x", "theta", 2, circle},
                                     {"sin(theta)", "circle", 4},
                                     {"u + tahn(u)", "'tanh'", 4},
                                     {"sin(u", "never closed", 3},
                                     {"u)", "unexpected", 1},
                                     {"|u", "never closed", 0},
                                     {"u +", "ends too early", 3},
                                     {"u 2", "operator is missing", 2},
                                     {"1/2u", "two ways", 3},
                                     {"e^2u", "two ways", 3},
                                     {"2^-3u", "two ways", 4},
                                     {"sin^-1(u)", "two ways", 0},
                                     {"sin u/2", "how far", 5},
                                     {"√2u", "how far", 2},
                                     {"sin", "needs an argument", 0},
                                     {"sin(u, u)", "one argument", 0},
                                     {"pwl(u, 1,0, 0,1)", "left to right", 0},
                                     {"pwl(u, 1,0, 2)", "pairs", 0},
                                     {"hermite(u, 2)", "degree", 0},
                                     {"hermite(61, u)", "0 to 60", 0},
                                     {"π×u @ 2", "no meaning", 4},
                                     {"1.2.3", "number", 0},
                                     {"1e999", "number", 0},
                                     {"u\xFF", "UTF-8", 1},
                                     {"delta", "truth_as", 0},
                                     {repeated("(", 500) + "u", "nest at most", deepest_formula},
                                     {repeated("-", 500) + "u", "nest at most", deepest_formula},
                                     {repeated("u+", 2000) + "u", "at most 4000", longest_formula}};
    for (const Case& fault : cases) {
        try {
            read_formula(fault.text, fault.space);
            ADD_FAILURE() << fault.text << " was accepted";
        } catch (const FormulaError& error) {
            EXPECT_TRUE(mentions(error.cause, fault.cause)) << fault.text;
            EXPECT_EQ(error.position, fault.position) << fault.text;
        }
    }
}

TEST(Formula, WorksUpToItsLimits) {
    EXPECT_NEAR(value_at({gaussian, repeated("u+", 1999) + "u"}, {0.5, 0, 0}), 1000, 1e-9);
    EXPECT_NEAR(value_at({gaussian, repeated("pi+", 1333) + "0"}, {0.5, 0, 0}), 1333 * pi, 1e-9);
    EXPECT_EQ(value_at({gaussian, repeated("abs(", 99) + "u" + repeated(")", 99)}, {-0.5, 0, 0}), 0.5);
}

TEST(Formula, WhateverTheReaderAcceptsCanBeEvaluated) {
    const std::vector<std::string> parts = {"u",   "x2",   "2", "0.5", "pi", "+", "-", "*", "/", "^",     "(", ")", "|",
                                            "sin", "max(", ",", " ",   "²",  "<", "?", ":", "%", " and ", "√", "⅓"};
    const RandomStream random(1, 0, Purpose::inputs);
    int accepted = 0;
    for (Index trial = 0; trial < 5000; ++trial) {
        std::string text = "x3+x2*";
        for (Index k = 0; k <= trial % 6; ++k) text += parts[random.bits(trial, k)[0] % parts.size()];
        const std::string outcome = refusal([&] { const GroundTruth truth({gaussian, text}); });
        EXPECT_FALSE(mentions(outcome, "cannot be evaluated")) << text;
        accepted += outcome == "no error" ? 1 : 0;
    }
    EXPECT_GT(accepted, 200);
}

/// A random expression in brackets, and its value at x1 = 0.7, x2 = −0.4.
std::pair<std::string, double> random_expression(const RandomStream& random, Index position) {
    const std::uint64_t choice = random.bits(position)[0];
    if (position >= 8 || random.uniform(position) < 0.2) {
        const std::array<std::pair<const char*, double>, 6> leaves = {
            {{"u", 0.7}, {"u", 0.7}, {"x2", -0.4}, {"2", 2}, {"0.5", 0.5}, {"pi", pi}}};
        return leaves[choice % leaves.size()];
    }
    const auto [left, a] = random_expression(random, 2 * position);
    const auto [right, b] = random_expression(random, 2 * position + 1);
    const std::array<std::pair<std::string, double>, 8> nodes = {{{left + "+" + right, a + b},
                                                                  {left + "-" + right, a - b},
                                                                  {left + "*" + right, a * b},
                                                                  {left + "/4", a / 4},
                                                                  {left + "^2", a * a},
                                                                  {left + "^3*" + right, a * a * a * b},
                                                                  {"-" + left + "^0", -1},
                                                                  {"max(" + left + "," + right + ")", std::max(a, b)}}};
    return {"(" + nodes[choice % nodes.size()].first + ")", nodes[choice % nodes.size()].second};
}

TEST(Formula, RandomArithmeticHasItsPlainValue) {
    for (int trial = 0; trial < 3000; ++trial) {
        const auto [text, expected] = random_expression({2, trial, Purpose::inputs}, 1);
        const Formula formula = read_formula(text, gaussian);
        const std::array x = {formula.coordinates == std::vector{1} ? -0.4 : 0.7, -0.4};
        EXPECT_NEAR(Evaluator(formula)(x), expected, 1e-11 * (1 + std::abs(expected))) << text;
    }
}

TEST(GroundTruth, RefusesWhatIsNotFinite) {
    for (const InputSpace& space : {circle, sphere, gaussian}) {
        for (const char* text : {"1/u", "log(u)", "sqrt(u)", "1/(u-0.3)", "1/0", "relu(log(u))", "sqrt(x1+x2)", "x1/x2",
                                 "1/(x1+x2-0.2)", "1/u^2", "1/u^4", "1/(u-0.3)^2", "1/abs(u)^3", "tan(2*u)^2"}) {
            EXPECT_TRUE(mentions(refusal([&] { const GroundTruth truth({space, text}); }), "not finite"))
                << text << ", d = " << space.d;
        }
        for (const char* text :
             {"sin(u)/u", "log(abs(u))", "exp(u)", "sqrt(abs(u))", "log(abs(x1+x2))", "exp(3*x1*x2/(1+x1^2))",
              "1/(0.01+x1^2+x2^2)", "hermite(12,x1)*x2", "relu(x1+x2-1.3)", "sin(x1+x2)/(x1+x2)", "x1/abs(x1)+x2"}) {
            EXPECT_EQ(refusal([&] { const GroundTruth truth({space, text}); }), "no error")
                << text << ", d = " << space.d;
        }
    }
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({gaussian, "exp(u^2)"}); }), "grows too fast"));
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({gaussian, "1e30*u"}); }), "too large"));
    EXPECT_EQ(refusal([] { const GroundTruth truth({sphere, "exp(u^2) + sqrt(1-u^2) + acos(u)"}); }), "no error");
    EXPECT_EQ(refusal([] { const GroundTruth truth({sphere, "1/(1.1-x1^2-x2^2)"}); }), "no error");
}

TEST(GroundTruth, HasTheNullRiskOfTheClosedForm) {
    const auto null_risk = [](const TruthOptions& options) { return GroundTruth(options).moments().null_risk; };
    EXPECT_NEAR(null_risk({circle, learnable}), 4, 1e-12);
    EXPECT_NEAR(null_risk({circle, "theta"}), pi * pi / 3, 1e-12);
    EXPECT_NEAR(null_risk({gaussian, "exp(u)"}), std::exp(2), 1e-11);
    EXPECT_NEAR(null_risk({gaussian, "hermite(40,u)"}), 1, 1e-10);
    EXPECT_NEAR(null_risk({gaussian, "x1*x2 + x3"}), 2, 2e-3);
    EXPECT_NEAR(null_risk({gaussian, "hermite(6, (x1+x2)/sqrt(2))"}), 1, 2e-3);
    for (const int d : {2, 3, 10, 10000}) {
        EXPECT_NEAR(null_risk({{&input_law_named("sphere"), d}, "u^2"}) * d * (d + 2), 3, 1e-10) << d;
        EXPECT_NEAR(null_risk({{&input_law_named("sphere"), d}, "harmonic(5,u)"}), 1, 1e-10) << d;
        EXPECT_NEAR(null_risk({{&input_law_named("sphere"), d}, "x1*x2"}) * d * (d + 2), 1, 2e-3) << d;
    }
}

TEST(GroundTruth, ANarrowFeatureIsFoundWhereverItLies) {
    const auto null_risk = [](const std::string& settings) {
        return ground_truth(values_of(settings).stated_truth())->moments().null_risk;
    };
    const auto normal_mass = [](double from, double to) {
        return (std::erf(to / std::numbers::sqrt2) - std::erf(from / std::numbers::sqrt2)) / 2;
    };
    for (int trial = 0; trial < 12; ++trial) {
        const double at = trial == 0 ? 0.37 : 0.9 * std::tanh(gaussian_matrix(1, 1, trial)(0, 0));
        const double half = std::pow(10, -3 - trial % 4);
        const std::string box = fmt::format("truth=abs(u-({}))<{}; ", at, half);
        SCOPED_TRACE(box);
        EXPECT_NEAR(null_risk(box + "inputs=gaussian") / normal_mass(at - half, at + half), 1, 1e-5);
        EXPECT_NEAR(null_risk(box + "d=3") / half, 1, 1e-5);
        EXPECT_NEAR(null_risk(box + "d=2") * std::numbers::pi / (std::asin(at + half) - std::asin(at - half)), 1, 1e-5);
        EXPECT_NEAR(null_risk(fmt::format("d=3; truth=exp(-((u-({}))/{})^2)", at, half)) / half,
                    std::sqrt(std::numbers::pi / 8), 1e-5);
    }
}

TEST(GroundTruth, KnowsItsOwnDirectionIfItHasOne) {
    const auto direction = [](const std::string& settings) {
        return ground_truth(values_of("inputs=gaussian; d=3; " + settings).stated_truth())->direction();
    };
    for (const auto& [settings, expected] : {std::pair("truth=relu(u)", Eigen::Vector3d(1, 0, 0)),
                                             {"truth=x3^2", {0, 0, 1}},
                                             {"truth=relu(x1+x2)", {1, 1, 0}},
                                             {"truth=sin(x1-2*x3)+x1-2*x3", {1, 0, -2}},
                                             {"truth=sign(3*x2+x3)", {0, 3, 1}}}) {
        ASSERT_EQ(direction(settings).size(), 3) << settings;
        EXPECT_NEAR(std::abs(direction(settings).dot(expected.normalized())), 1, 1e-8) << settings;
    }
    for (const char* settings : {"truth=x1*x2", "truth=relu(x1)+relu(x2)", "truth=x1+x2^2/10"})
        EXPECT_EQ(direction(settings).size(), 0) << settings;
}

TEST(GroundTruth, DropsLowDegreesAndThenNormalizes) {
    const double u = 0.6;
    EXPECT_NEAR(value_at({gaussian, "u^3+u^2", false, 2}, {u, 0, 0}), u * u * u - 3 * u + u * u - 1, 1e-12);
    EXPECT_NEAR(value_at({gaussian, "u^3+u^2", false, 3, true}, {u, 0, 0}), (u * u * u - 3 * u) / std::sqrt(6), 1e-12);
    EXPECT_NEAR(value_at({sphere, "x3^2", false, 1}, {0.8, 0, u}), u * u - 1.0 / 3, 1e-12);
    EXPECT_NEAR(on_circle({circle, "u^3 + x2", false, 2}, 1), std::cos(3) / 4, 1e-12);
    EXPECT_NEAR(value_at({gaussian, "3*x1*x2", false, 0, true}, {u, 1, 0}), u, 1e-3);
    EXPECT_EQ(value_at({gaussian, "u^2", false, 3}, {u, 0, 0}), 0);
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({gaussian, "u^2", false, 3, true}); }), "zero"));
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({gaussian, "x1*x2", false, 1}); }), "depends only on u"));
}

TEST(GroundTruth, GivenThroughGIsTheKernelsIntegralOverG) {
    const auto kernel = [](double angle) { return std::cos(angle) * (pi - std::abs(angle)) / (2 * pi); };
    EXPECT_NEAR(on_circle({circle, "1 + 2*delta", true}, -1), 1 / (pi * pi) + 2 * kernel(1), 1e-12);
    EXPECT_NEAR(value_at({sphere, "u + delta", true}, {0.6, 0.8, 0}), 0.6 / 12 + kernel(std::acos(0.6)), 1e-12);
    constexpr int cells = 100000;
    double integral = 0;
    for (int k = 0; k < cells; ++k) {
        const double angle = 2 * pi * (k + 0.5) / cells - pi;
        integral += std::abs(angle) * kernel(std::remainder(angle - 1, 2 * pi)) / cells;
    }
    EXPECT_NEAR(on_circle({circle, "abs(theta)", true}, 1), integral, 1e-8);
    const SourceNorms norms = GroundTruth({circle, "2*delta - 1", true}).source_norms().value_or(SourceNorms{});
    EXPECT_EQ(norms.sup, INFINITY);
    EXPECT_NEAR(norms.l1, 3, 1e-12);
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({circle, "delta^2", true}); }), "scaled and added"));
    EXPECT_TRUE(mentions(refusal([] { const GroundTruth truth({gaussian, "u", true}); }), "sphere"));
}

TEST(RunData, SmallerSamplesArePrefixesOfLargerOnes) {
    const RunData small(spec_of("d=5; n=7; noise=0.3").problem(), 4, 2);
    const RunData large(spec_of("d=5; n=60000; noise=0.3").problem(), 4, 2);
    EXPECT_EQ(gap(small.train().x, large.train().x.topRows(7)), 0);
    EXPECT_EQ(gap(small.train().labels(), large.train().labels().head(7)), 0);
    EXPECT_EQ(gap(small.test().x, large.test().x), 0);
    EXPECT_LT(gap(large.train().x.rowwise().norm(), Vector::Ones(60000)), 1e-15);
    EXPECT_LT(gap(large.train().truth, large.train().x.col(0).cwiseAbs2()), 1e-15);
    EXPECT_NEAR(std::sqrt(mean_square(large.train().noise)), 0.3, 0.004);
    EXPECT_EQ(large.test().noise.norm(), 0);
    EXPECT_GT(gap(small.fresh(7).x, small.train().x), 0.5);
    EXPECT_GT(gap(small.validation().x, small.test().x), 0.5);
    EXPECT_EQ(gap(small.shared_points().x, RunData(small.problem(), 4, 3).shared_points().x), 0);
}

TEST(RunData, NoiseOfAFixedNormHasExactlyThatNorm) {
    for (const char* n : {"n=1", "n=50"}) {
        EXPECT_NEAR(
            RunData(spec_of(std::string("noise=0.1; noise_kind=norm;") + n).problem(), 1, 0).train().noise.norm(), 0.1,
            1e-15);
    }
}

TEST(RunData, TheCircleHasOneTestPointInEachArc) {
    const RunData data(spec_of("test_points=37").problem(), 1, 0);
    for (Index k = 0; k < 37; ++k) {
        EXPECT_EQ(std::floor((std::atan2(data.test().x(k, 1), data.test().x(k, 0)) / pi + 1) / 2 * 37), k);
    }
}

TEST(Spelling, SuggestsOnlyWhatIsNear) {
    EXPECT_TRUE(mentions(did_you_mean("Nosie", {"norm", "noise"}), "'noise'"));
    EXPECT_EQ(did_you_mean("banana", {"norm", "noise"}), "");
    EXPECT_EQ(did_you_mean("activaton", {"population"}), "");
    EXPECT_EQ(did_you_mean("q", {"n", "p", "d"}), "");
    EXPECT_EQ(in_quotes("a\nb"), "'a b'");
    EXPECT_LT(in_quotes(repeated("θ", 1000)).size(), 140U);
}

}  // namespace
}  // namespace descent
