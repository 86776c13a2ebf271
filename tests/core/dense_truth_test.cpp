// Formulas with d and sum(…), the laws that they are integrated under, and settings that are formulas.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/study_file.hpp"
#include "core/run/plan.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/spectrum.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

TEST(Sums, AreTheirTermsWrittenOut) {
    const std::map<std::string, std::string> pairs = {
        {"sum(xk)/sqrt(d)", "(x1+x2+x3)/sqrt(3)"},
        {"Σ(x_k/k) + xd", "x1 + x2/2 + x3/3 + x3"},
        {"tanh(sum(k*xk + 1))/sum(k^2)", "tanh(x1 + 2*x2 + 3*x3 + 3)/14"},
        {"sum((xk - sum(xk)/d)^2)", "x1^2 + x2^2 + x3^2 - (x1+x2+x3)^2/3"},
        {"2sum(x_{k}*(k<3)*u)", "2*(x1+x2)*x1"},
        {"sum(abs(xk))", "abs(x1) + abs(x2) + abs(x3)"}};
    for (const char* law : {"sphere", "gaussian; decay=2", "uniform", "boolean"}) {
        for (const auto& [text, plain] : pairs) {
            const auto truth = spec_of(fmt::format("d=3; inputs={}; truth={}", law, text)).problem().truth();
            const auto same = spec_of(fmt::format("d=3; inputs={}; truth={}", law, plain)).problem().truth();
            const Points x = gaussian_matrix(20, 3, 1);
            EXPECT_LT(gap((*truth)(x), (*same)(x)), 1e-13) << text;
            EXPECT_NEAR(truth->moments().null_risk / same->moments().null_risk, 1, 2e-3) << law << ": " << text;
        }
    }
}

TEST(Sums, ADenseTeacherHasAnExactSpectrum) {
    const auto spectrum = [](const std::string& text) { return *spectrum_of(values_of(text).stated_truth()); };
    const Spectrum dense = spectrum("d=1000; truth=relu(sum(xk/k)/sqrt(sum(1/k^2)))");
    const Spectrum along_u = spectrum("d=1000; truth=relu(u)");
    EXPECT_FALSE(dense.estimated);
    for (int l = 0; l < 6; ++l) EXPECT_NEAR(dense.degree_power[l], along_u.degree_power[l], 1e-13);
    EXPECT_NEAR(spectrum("inputs=gaussian; d=5000; truth=sum(xk)^2/d").null_risk, 3, 1e-9);
    EXPECT_NEAR(spectrum("inputs=gaussian; d=3; decay=2; truth=sum(xk)").null_risk, 49.0 / 36, 1e-12);
    EXPECT_NEAR(spectrum("inputs=gaussian; d=3; decay=2; truth=x3^2").null_risk, 3.0 / 81, 1e-12);
    const Spectrum affine = spectrum("inputs=uniform; d=600; truth=2 + x1 + sum(xk)");
    EXPECT_FALSE(affine.estimated);
    EXPECT_NEAR(affine.null_risk, 4 + 603.0 / 3, 1e-9);
    const Vector direction = spec_of("inputs=gaussian; d=50; truth=tanh(sum(xk))").problem().truth()->direction();
    EXPECT_LT(gap(direction, Vector::Ones(50).normalized()), 1e-14);
}

TEST(Sums, ANonlinearPartIsNotLostAmongAThousandCoordinates) {
    const auto nonlinear = [](const std::string& text) {
        return spectrum_of(values_of(text).stated_truth())->nonlinear_power;
    };
    EXPECT_NEAR(nonlinear("inputs=boolean; d=1100; truth=tanh(sum(xk)/sqrt(d))"),
                nonlinear("inputs=gaussian; truth=tanh(u)"), 0.003);
    EXPECT_NEAR(nonlinear("inputs=gaussian; d=10; truth=sum(xk)/sqrt(d)+20*relu(u-3)"), 0.078, 0.01);
    const auto notched = spec_of("inputs=gaussian; d=3; truth=sum(xk*(abs(xk-0.5)>0.01))").problem().truth();
    EXPECT_EQ((*notched)(Points::Constant(1, 3, 0.5))[0], 0);
}

TEST(Sums, MistakesAreNamed) {
    const std::map<std::string, std::string> faults = {
        {"truth=xk", "only inside sum"},
        {"truth=sum(x)", "write xk"},
        {"truth=sum xk", "sum is written"},
        {"truth=u*sum(1/(k-1))", "not finite"},
        {"truth=sum(xk, 1)", "comma"},
        {"d=1; truth=u", "d must be at least 2 for inputs on the sphere"},
        {"inputs=uniform; d=1; truth=harmonic(2,u)", "needs d of at least 2"},
        {"inputs=boolean; truth=1/(u-1)", "not finite at u = 1"}};
    for (const auto& fault : faults)
        EXPECT_TRUE(mentions(refusal([&] { spec_of(fault.first).problem().task->check(); }), fault.second));
}

TEST(Links, AreWorkedOutInAnyOrderAndKeyTheFitOfTheirNumbers) {
    EXPECT_EQ(spec_of("d=7; n=p/2; p=3d; ridge=1/n; noise=0*d").signature(),
              spec_of(fmt::format("d=7; n=11; p=21; ridge={}", 1.0 / 11)).signature());
    EXPECT_EQ(spec_of("n=2^10").problem().n, 1024);
    const Resolved through = values_of("model=kernel; n=2*p; p=7");
    EXPECT_TRUE(through.reads("p"));
    EXPECT_EQ(FitSpec(through).signature(), "kernel;n=14");
    EXPECT_TRUE(mentions(refusal([] { spec_of("n=n+1"); }), "n = n+1 depends on itself"));
    EXPECT_TRUE(mentions(refusal([] { values_of("ridge=bset"); }), "Did you mean 'best'?"));
    EXPECT_TRUE(mentions(refusal([] { values_of("n=2*truth"); }), "'truth' is not a numeric setting"));
}

TEST(Links, ShowInLabelsSurviveSavingAndMoveTheThreshold) {
    const Study study = study_with(R"("settings": {"model": "random-features", "n": 100},
        "curves": [{"p": "3*d"}, {"p": "d^2"}], "sweep": {"over": "d", "values": [3, 90], "refine": true})");
    EXPECT_THAT(study.labels(), testing::ElementsAre("Random features, p = 3*d", "Random features, p = d^2"));
    EXPECT_TRUE(read_study(study_text(study)).study.same_work(study));
    EXPECT_THAT(swept_values(study, 0, 0), testing::Contains(34));
    EXPECT_THAT(swept_values(study, 1, 0), testing::Contains(10));
}

TEST(SavedStudies, OfTheFirstReleaseKeepTheirExactFits) {
    const std::string curves = R"("curves": [{"model": "ntk"}, {"model": "ntk-infinite"}])";
    const Study saved = study_with(R"("settings": {"solver": "gd", "truth_as": "f", "test_points": 9, "cutoff": 1e-12,
        "pseudo_truth": "off", "known_link": false, "tune_on": "test"}, )" +
                                   curves);
    for (const Study& study : {saved, read_study(study_text(saved)).study}) {
        EXPECT_EQ(study.spec(0, {}).signature(), "ntk;test_points=9;solver=gd");
        EXPECT_EQ(study.spec(1, {}).signature(), "ntk-infinite;test_points=9");
        EXPECT_EQ(study.labels()[1], "NTK, p → ∞");
    }
    const Study written = study_with(R"("settings": {"solver": "gd"}, )" + curves);
    EXPECT_EQ(read_study(study_text(written)).study.spec(1, {}).signature(), "ntk-infinite;solver=gd");
}

}  // namespace
}  // namespace descent
