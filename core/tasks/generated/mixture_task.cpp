// Two Gaussian clouds: x = y·separation·e₁ + a standard Gaussian, for the class y = ±1.
#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/math/special_functions.hpp"
#include "core/tasks/generated/generated_classes.hpp"

namespace descent {
namespace {

class MixtureTask : public GeneratedClasses {
public:
    explicit MixtureTask(const SettingReader& read) : d_(read.whole("d")), separation_(read.real("separation")) {}

    [[nodiscard]] std::string name() const override { return "the Gaussian mixture"; }
    [[nodiscard]] int dimension() const override { return d_; }
    [[nodiscard]] double mean_square_length() const override { return d_ + separation_ * separation_; }
    /// Φ(−separation), the error of the sign of x1.
    [[nodiscard]] double least_error() const override { return normal_tail(separation_); }
    [[nodiscard]] std::optional<double> cloud_separation() const override { return separation_; }

    [[nodiscard]] Sample draw(const Problem& /*problem*/, const RunId& run, Purpose purpose, Index count,
                              Points /*known*/, const std::stop_token& stop) const override {
        Sample out{Points(count, d_), Vector(count), Vector::Zero(count)};
        for (Index row = 0; row < count; ++row) out.truth[row] = uniforms(run, purpose, row)[0] < 0.5 ? -1 : 1;
        const Index stride = std::max(1, (1 << 18) / d_);
        for (Index first = 0; first < count; first += stride) {
            throw_if_stopped(stop);
            const Index rows = std::min(stride, count - first);
            out.x.middleRows(first, rows) = run.stream(purpose).normal_rows(first, rows, d_);
        }
        out.x.col(0) += separation_ * out.truth;
        return out;
    }

private:
    int d_;
    double separation_;
};

}  // namespace

TaskKind mixture_task() {
    // clang-format off
    return {.inputs = {{"mixture", "mixture", "two Gaussian clouds"}},
            .choices = {{"Two Gaussian clouds", "Each class is a round cloud, and the two overlap.",
                         {{"inputs", std::string("mixture")}}}},
            .settings = {{.key = "separation", .name = "Separation", .symbol = "μ",
                          .help = "The distance of each of the mixture's centres from the origin.",
                          .kind = Setting::Kind::real, .group = Setting::Group::data, .fallback = 1.5,
                          .range = {0, 1e3}, .usual = {0, 5}, .stated = Setting::Stated::always}},
            .read = read_task_as<MixtureTask>};
    // clang-format on
}

}  // namespace descent
