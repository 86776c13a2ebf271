// What every input law, kernel and quantity in the lists must hold to.
#include <fmt/format.h>

#include <numbers>

#include "core/data/ground_truth.hpp"
#include "core/figure/tables.hpp"
#include "core/inspect/run_view.hpp"
#include "core/overlays/overlay.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/runner.hpp"
#include "core/study/study_file.hpp"
#include "core/theory/analysis.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

template <typename Part, typename List>
void expect_distinct_and_described(const List& parts) {
    std::set<std::string> keys;
    for (const Part& part : parts) {
        EXPECT_TRUE(keys.insert(part.key).second) << part.key;
        EXPECT_FALSE(part.key.empty() || part.name.empty() || part.help.empty()) << part.key;
    }
}

TEST(Contract, PartsHaveDistinctKeysAndDescribeThemselves) {
    expect_distinct_and_described<Model>(models());
    expect_distinct_and_described<InputLaw>(input_laws());
    expect_distinct_and_described<Setting>(settings());
    expect_distinct_and_described<Quantity>(quantities());
    expect_distinct_and_described<Overlay>(overlays());
    expect_distinct_and_described<InspectorView>(inspector_views());
}

TEST(Contract, EveryLawDrawsWhatItsIntegralsAssume) {
    constexpr int count = 20000;
    for (const InputLaw& law : input_laws()) {
        for (const int d : {2, 5}) {
            for (const char* formula : {"u^2 + u", "abs(x1 + x2)"}) {
                SCOPED_TRACE(fmt::format("{}, d = {}, {}", law.key, d, formula));
                const FitSpec spec = spec_of(
                    fmt::format("inputs={}; d={}; n={}; test_points={}; truth={}", law.key, d, count, count, formula));
                const RunData data(spec.problem(), 1, 0);
                for (const Sample* sample : {&data.train(), &data.test()}) {
                    EXPECT_NEAR(sample->x.squaredNorm() / count / law.mean_square_length(d), 1, 0.03);
                    EXPECT_NEAR(mean_square(sample->truth) / spec.problem().source->null_risk(), 1, 0.08);
                }
                const RandomStream stream = data.stream(Purpose::inputs);
                EXPECT_EQ(gap(law.draw(d, stream, 3, 4), data.train().x.middleRows(3, 4)), 0);
                EXPECT_GT((data.train().x.col(0).array().abs() <= law.reach(d)).count(), 0.99 * count);
                EXPECT_FALSE(analyse(spec.values(), 1, false).verdict.empty());
            }
        }
    }
}

TEST(Contract, EveryLawsBasisIsOrthonormal) {
    for (const InputLaw& law : input_laws()) {
        for (const int d : {2, 5}) {
            const InputSpace space{&law, d};
            const auto basis = space.basis(6);
            if (!basis) continue;
            Matrix products = Matrix::Zero(basis->size(), basis->size());
            Vector values(basis->size());
            for (const QuadratureNode& node : space.line_quadrature([](double /*t*/) { return 1.0; }).nodes) {
                basis->evaluate(node.position, {values.data(), static_cast<std::size_t>(values.size())});
                products += node.weight * values * values.transpose();
            }
            EXPECT_LT(gap(products, Matrix::Identity(basis->size(), basis->size())), 1e-10) << law.key << ", d = " << d;
        }
    }
}

TEST(Contract, EveryKernelAgreesWithItsSeriesAndItsZeroModes) {
    for (const Model& model : models()) {
        const auto kernel = values_of("model=" + model.key).learner().kernel;
        if (!kernel) continue;
        SCOPED_TRACE(model.key);
        const std::vector<double> series = kernel->series(400);
        for (const double angle : {0.6, 1.5, 2.4}) {
            const Points x = on_circle(Eigen::Vector2d(0, angle));
            double sum = 0;
            for (std::size_t power = series.size(); power-- > 0;) sum = sum * std::cos(angle) + series[power];
            EXPECT_NEAR(kernel->at_angle(angle), sum, 1e-13);
            EXPECT_NEAR(kernel->gram(x)(1, 0), sum, 1e-13);
        }
        // On the circle the eigenvalues are Fourier coefficients.
        constexpr int cells = 20000;
        for (int degree = 0; degree <= 9; ++degree) {
            double coefficient = 0;
            for (int k = 0; k < cells; ++k) {
                const double angle = (k + 0.5) * std::numbers::pi / cells;
                coefficient += kernel->at_angle(angle) * std::cos(degree * angle) / cells;
            }
            EXPECT_NEAR((*kernel->eigenvalues(2, 9))[degree], coefficient, 1e-8) << degree;
            EXPECT_EQ(is_zero_mode(kernel->zero_modes({}), degree), std::abs(coefficient) < 1e-8) << degree;
        }
    }
}

TEST(Kernels, AreTheMeansOverNeurons) {
    const Points x = gaussian_matrix(4, 3, 1);
    const Matrix inputs = x * gaussian_matrix(200000, 3, 2).transpose();
    const Matrix outputs = inputs.cwiseMax(0);
    const Matrix active = outputs.cwiseSign();
    EXPECT_LT(gap(relu_nngp(false).block(x, x), outputs * outputs.transpose() / 200000), 0.015);
    EXPECT_LT(gap(relu_ntk(false).block(x, x), (active * active.transpose()).cwiseProduct(x * x.transpose()) / 200000),
              0.015);
}

TEST(Contract, EveryQuantityHasOneSourceAndReachesTheCsvAndSavedResults) {
    Study study = study_with(R"("settings": {"n": 8, "p": 2, "steps": 5, "noise": 0.1, "test_points": 9}, "runs": 2)");
    study.curves.clear();
    for (const Model& model : models()) study.curves.push_back({{{"model", model.key}}});
    for (const Quantity& quantity : quantities()) {
        SCOPED_TRACE(quantity.key);
        EXPECT_LE((quantity.measure != nullptr) + (quantity.derive != nullptr) + (quantity.pool != nullptr) +
                      quantity.scatter.has_value() + quantity.profile.has_value(),
                  1);
        ASSERT_TRUE(quantity.measure == nullptr || quantity.work);
        study.view.plots = {{{quantity.key}}};
        const Results results = Runner(1).run(study);
        EXPECT_EQ(std::ranges::count(RunColumns(study, results).names(), quantity.key), quantity.is_metric() ? 1 : 0);
        const StudyFile file = read_study(study_text(study, results));
        const Results saved = Runner(1).run(file.study, {.saved = {file.results}, .known_only = true});
        for (std::size_t slot = 0; slot < results.rows.size(); ++slot)
            EXPECT_TRUE(same_bits(saved.rows[slot].value(), results.rows[slot].value()));
    }
}

}  // namespace
}  // namespace descent
