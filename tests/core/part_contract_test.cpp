// What every input law, kernel and quantity in the lists must hold to.
#include <fmt/format.h>

#include <numbers>

#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/runner.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/analysis.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/inspector/run_view.hpp"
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
    expect_distinct_and_described<Loss>(losses());
    expect_distinct_and_described<Optimiser>(optimisers());
    expect_distinct_and_described<InputLaw>(input_laws());
    expect_distinct_and_described<Activation>(activations());
    expect_distinct_and_described<KernelKind>(kernel_kinds());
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
                    EXPECT_NEAR(mean_square(sample->truth) / spec.problem().task->null_risk(), 1, 0.08);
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
            const LineBasis basis = space.basis(6);
            Matrix products = Matrix::Zero(basis.size(), basis.size());
            Vector values(basis.size());
            for (const QuadratureNode& node : space.line_quadrature([](double /*t*/) { return 1.0; }).nodes) {
                basis.evaluate(node.position, {values.data(), static_cast<std::size_t>(values.size())});
                products += node.weight * values * values.transpose();
            }
            EXPECT_LT(gap(products, Matrix::Identity(basis.size(), basis.size())), 1e-10) << law.key << ", d = " << d;
        }
    }
}

TEST(Contract, EveryQuantityReachesTheCsvAndSavedResults) {
    Study study = study_with(R"("settings": {"n": 8, "p": 2, "steps": 5, "noise": 0.1, "test_points": 9}, "runs": 2)");
    study.curves.clear();
    for (const Model& model : models()) study.curves.push_back({{{"model", model.key}}});
    const ScratchFile table(made_table(20, 3, 3));
    study.curves.push_back({{{"model", "ntk"}, {"inputs", "data"}, {"data", table.path()}}});
    for (const Quantity& quantity : quantities()) {
        SCOPED_TRACE(quantity.key);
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
