// Samples from an input law, labelled by a formula.
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/truth_signs.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

class FormulaTask : public Task {
public:
    FormulaTask(TruthOptions truth, bool by_sign, TestShift shift)
        : truth_(std::move(truth)), law_(*truth_.space.law), by_sign_(by_sign), shift_(shift) {}

    [[nodiscard]] std::string name() const override { return truth_.space.name(); }
    [[nodiscard]] int dimension() const override { return truth_.space.d; }
    [[nodiscard]] double mean_square_length() const override { return truth_.space.mean_square_length(); }
    [[nodiscard]] double null_risk() const override { return by_sign_ ? 1 : ground_truth(truth_)->moments().null_risk; }
    [[nodiscard]] int classes() const override { return by_sign_ ? 2 : 0; }
    [[nodiscard]] double commonest_share() const override {
        return 0.5 + std::abs(truth_signs(truth_).positive_share - 0.5);
    }
    /// The test labels have no noise.
    [[nodiscard]] double least_error() const override { return 0; }
    [[nodiscard]] const TruthOptions* truth() const override { return &truth_; }
    [[nodiscard]] std::string why_no_prediction() const override { return {}; }
    [[nodiscard]] TestShift test_shift() const override { return shift_; }
    void check() const override { ground_truth(truth_); }
    [[nodiscard]] std::string why_not_applicable(const Problem& /*problem*/) const override {
        return shift_.moves() && law_.on_sphere && (truth_.given_as_g || truth_.drop_below > 0)
                   ? "with truth_as = g or drop_below the truth is known only on the sphere, and shifted test inputs "
                     "are not on it"
                   : "";
    }
    [[nodiscard]] std::string why_tests_mislead() const override {
        if (by_sign_ && commonest_share() > 0.995)
            return "the formula has the same sign nearly everywhere, so there is only one class: subtract a number "
                   "from it.";
        if (by_sign_ || ground_truth(truth_)->tail_points().trusted) return {};
        return "the truth's mean square comes from inputs so rare that the test set misses them, so the test error may "
               "be far too low: choose a truth that grows more slowly, or one in fewer coordinates.";
    }

    [[nodiscard]] Sample draw(const Problem& /*problem*/, const RunId& run, Purpose purpose, Index count, Points known,
                              const std::stop_token& stop) const override {
        const auto function = ground_truth(truth_);
        const int d = dimension();
        const RandomStream stream = run.stream(purpose);
        const bool testing = purpose == Purpose::test_inputs || purpose == Purpose::shared_inputs;
        const Index drawn = known.rows();
        Sample out{std::move(known), Vector(count), Vector::Zero(count)};
        out.x.conservativeResize(count, d);
        const bool weighted = testing && !by_sign_ && function->tail_points().needed();
        if (weighted) out.weights.resize(count);
        const Index stride = std::max(1, (1 << 18) / d);
        for (Index first = 0; first < count; first += stride) {
            throw_if_stopped(stop);
            const Index end = std::min(count, first + stride);
            if (const Index from = std::max(first, drawn); from < end) {
                auto x = out.x.middleRows(from, end - from);
                x = testing && law_.draw_evenly != nullptr ? law_.draw_evenly(d, stream, from, x.rows(), count)
                                                           : law_.draw(d, stream, from, x.rows());
                for (int k = 0; truth_.space.decay > 0 && k < d; ++k) x.col(k) *= truth_.space.stretch(k);
            }
            if (weighted) {
                Points moved = out.x.middleRows(first, end - first);
                out.weights.segment(first, end - first) =
                    function->move_into_tails(moved, run.stream(Purpose::tail_points).uniform(first));
                out.x.middleRows(first, end - first) = moved;
            }
            if (testing && shift_.moves()) {
                out.x.middleRows(first, end - first) *= shift_.scale;
                out.x.col(0).segment(first, end - first).array() += shift_.shift;
            }
            out.truth.segment(first, end - first) = (*function)(out.x.middleRows(first, end - first));
        }
        return out;
    }

private:
    TruthOptions truth_;
    const InputLaw& law_;
    bool by_sign_;
    TestShift shift_;
};

std::vector<Setting> shift_settings() {
    // clang-format off
    return {{.key = "test_shift", .name = "Test shift", .symbol = "Δ",
             .help = "Moves a formula's test inputs along x1, after test_scale.",
             .kind = Setting::Kind::real, .group = Setting::Group::data, .fallback = 0.0, .range = {-1e3, 1e3},
             .usual = {0, 2}, .rare = true},
            {.key = "test_scale", .name = "Test scale",
             .help = "Multiplies a formula's test inputs.",
             .kind = Setting::Kind::real, .group = Setting::Group::data, .fallback = 1.0, .range = {1e-6, 1e3},
             .usual = {0.25, 4}, .logarithmic = true, .rare = true}};
    // clang-format on
}

std::shared_ptr<const Task> read_formula_task(const SettingReader& read, const SettingReader& truth) {
    const InputLaw& law = input_law_named(read.word("inputs"));
    return std::make_shared<const FormulaTask>(
        TruthOptions{.space = {&law, read.whole("d"), read.when(law.normal).real("decay")},
                     .formula = truth.word("truth"),
                     .given_as_g = truth.word("truth_as") == "g",
                     .drop_below = truth.whole("drop_below"),
                     .normalize = truth.flag("normalize")},
        read.word("task") == "classes", TestShift{read.real("test_shift"), read.real("test_scale")});
}

}  // namespace

TaskKind formula_task() {
    return {.inputs = as_choices<InputLaw>(input_laws()),
            .choices = {{"A function", "The values of a formula.", {{"task", std::string("auto")}}},
                        {"The sign of a function",
                         "Two classes: where a formula is positive, and where it is not.",
                         {{"task", std::string("classes")}}}},
            .settings = shift_settings(),
            .read = read_formula_task};
}

}  // namespace descent
