// Modular arithmetic: the input is a pair of numbers a and b, as two blocks of indicators, and its class is a ∘ b.
#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/tasks/generated/generated_classes.hpp"

namespace descent {
namespace {

class ModularTask : public GeneratedClasses {
public:
    explicit ModularTask(const SettingReader& read)
        : modulus_(read.whole("modulus")), operation_(read.word("operation")) {}

    [[nodiscard]] std::string name() const override { return "modular arithmetic"; }
    [[nodiscard]] int dimension() const override { return 2 * modulus_; }
    [[nodiscard]] double mean_square_length() const override { return 2; }
    [[nodiscard]] int classes() const override { return modulus_; }
    [[nodiscard]] double rows() const override { return static_cast<double>(pairs()); }
    [[nodiscard]] bool tests_on_the_rest() const override { return true; }
    [[nodiscard]] bool samples_are_nested() const override { return false; }
    [[nodiscard]] bool takes_own_samples() const override { return false; }
    [[nodiscard]] double least_error() const override { return 0; }
    /// No result is commoner than 0.
    [[nodiscard]] double commonest_share() const override {
        double zeros = 0;
        for (Index pair = 0; pair < pairs(); ++pair) zeros += result_of(pair) == 0 ? 1 : 0;
        return zeros / rows();
    }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        if (problem.n <= problem.most_samples()) return {};
        return fmt::format("modulus {} has only {} pairs, and some must be left to test on", modulus_, pairs());
    }

    /// The pairs are shuffled. Training takes them from the front, the test set from the back, and validation from
    /// between the two.
    [[nodiscard]] Sample draw(const Problem& problem, const RunId& run, Purpose purpose, Index count, Points /*known*/,
                              const std::stop_token& /*stop*/) const override {
        if (purpose == Purpose::fresh_inputs) throw SolveError("no pairs are left for a refit on new samples");
        const Index first = purpose == Purpose::test_inputs ? pairs() - count
                            : purpose == Purpose::inputs    ? 0
                                                            : problem.n;
        Points x = Points::Zero(count, dimension());
        std::vector<double> results;
        for (Index row = 0; row < count; ++row) {
            const Index pair = run.stream(Purpose::inputs).shuffled(pairs(), first + row);
            x(row, pair / modulus_) = x(row, modulus_ + pair % modulus_) = 1;
            results.push_back(static_cast<double>(result_of(pair)));
        }
        const Vector truth = to_outputs(results, modulus_);
        return {std::move(x), truth, Vector::Zero(truth.size())};
    }

private:
    [[nodiscard]] Index pairs() const { return Index{modulus_} * modulus_; }
    [[nodiscard]] Index result_of(Index pair) const {
        const Index a = pair / modulus_;
        const Index b = pair % modulus_;
        return (operation_ == "add" ? a + b : operation_ == "subtract" ? a - b + modulus_ : a * b) % modulus_;
    }

    int modulus_;
    std::string operation_;
};

}  // namespace

TaskKind modular_task() {
    constexpr Setting::Group data = Setting::Group::data;
    constexpr Setting::Stated always = Setting::Stated::always;
    // clang-format off
    return {.inputs = {{"modular", "modular", "pairs of numbers for modular arithmetic"}},
            .choices = {{"Modular arithmetic", "The class of a pair of numbers is their sum, difference or product.",
                         {{"inputs", std::string("modular")}}}},
            .settings = {{.key = "modulus", .name = "Modulus", .symbol = "m",
                          .help = "The modulus of modular arithmetic, which is also its number of classes.",
                          .kind = Setting::Kind::whole, .group = data, .fallback = 23.0, .range = {2, 200},
                          .usual = {5, 60}, .stated = always},
                         {.key = "operation", .name = "Operation", .help = "The operation of modular arithmetic.",
                          .kind = Setting::Kind::choice, .group = data, .fallback = "add",
                          .words = {"add", "subtract", "multiply"}, .stated = always}},
            .read = read_task_as<ModularTask>};
    // clang-format on
}

}  // namespace descent
