// Two classes in the plane. Each is a curve, called its arm, around which the points are scattered.
#include <numbers>

#include "core/base/memo.hpp"
#include "core/tasks/generated/generated_classes.hpp"

namespace descent {
namespace {

using Eigen::Vector2d;
using std::numbers::pi;

Vector2d turned(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

struct TwoArms {
    Choice named;
    /// The point at t, from 0 to 1, on the arm of the class y = ±1.
    Vector2d (*at)(double y, double t);
    double mean_square_length;
};

const std::vector<TwoArms>& all_shapes() {
    static const std::vector<TwoArms> list = {
        {{"moons", "Two moons", "two half circles that reach into each other"},
         [](double y, double t) -> Vector2d { return y * (turned(pi * t) - Vector2d(0.5, 0.25)); },
         1.3125 - 1 / pi},
        {{"rings", "Two rings", "one ring inside another"},
         [](double y, double t) -> Vector2d { return (y > 0 ? 0.5 : 1) * turned(2 * pi * t); },
         0.625},
        {{"spirals", "Two spirals", "two spirals of two turns each"},
         [](double y, double t) -> Vector2d { return y * (0.1 + 0.9 * t) * turned(4 * pi * t); },
         0.37}};
    return list;
}

/// Half the integral of the smaller of the two classes' densities, on a grid. A density is a mean of Gaussians along
/// the arm. Each Gaussian is a product of one in x1 and one in x2, so the whole grid is one matrix product.
double overlap_of_arms(const TwoArms& shape, double scatter) {
    if (scatter < 0.02) return 0;  // The arms are then more than ten deviations apart.
    const double reach = 1.5 + 5 * scatter;
    const auto side = static_cast<Index>(2 * reach / scatter * std::clamp(100 * scatter, 4.0, 12.0));
    const Eigen::ArrayXd grid = Eigen::ArrayXd::LinSpaced(side, -reach, reach);
    const auto points = static_cast<Index>(200 + 20 / scatter);
    const auto density = [&](double y) -> Matrix {
        std::array<Matrix, 2> factors = {Matrix(side, points), Matrix(side, points)};
        for (Index k = 0; k < points; ++k) {
            const Vector2d centre = shape.at(y, (static_cast<double>(k) + 0.5) / static_cast<double>(points));
            for (const int axis : {0, 1})
                factors.at(axis).col(k) = (-((grid - centre[axis]) / scatter).square().min(200) / 2).exp();
        }
        const Matrix sums = factors[0] * factors[1].transpose();
        return sums / sums.sum();
    };
    return density(1).cwiseMin(density(-1)).sum() / 2;
}

class ShapeTask : public GeneratedClasses {
public:
    explicit ShapeTask(const SettingReader& read)
        : shape_(*std::ranges::find(all_shapes(), read.word("inputs"),
                                    [](const TwoArms& shape) { return shape.named.key; })),
          scatter_(read.real("scatter")) {}

    [[nodiscard]] std::string name() const override { return "the " + shape_.named.key; }
    [[nodiscard]] int dimension() const override { return 2; }
    [[nodiscard]] double mean_square_length() const override {
        return shape_.mean_square_length + 2 * scatter_ * scatter_;
    }
    [[nodiscard]] double least_error() const override {
        static Memo<std::pair<const TwoArms*, double>, double> memo(256);
        return *memo.get({&shape_, scatter_}, [&] { return overlap_of_arms(shape_, scatter_); });
    }

    [[nodiscard]] Sample draw(const Problem& /*problem*/, const RunId& run, Purpose purpose, Index count,
                              Points /*known*/, const std::stop_token& /*stop*/) const override {
        Sample out{scatter_ * run.stream(purpose).normal_rows(0, count, 2), Vector(count), Vector::Zero(count)};
        for (Index row = 0; row < count; ++row) {
            const auto [side, t] = uniforms(run, purpose, row);
            out.truth[row] = side < 0.5 ? -1 : 1;
            out.x.row(row) += shape_.at(out.truth[row], t);
        }
        return out;
    }

private:
    const TwoArms& shape_;
    double scatter_;
};

}  // namespace

TaskKind shapes_task() {
    // clang-format off
    TaskKind kind{.settings = {{.key = "scatter", .name = "Scatter",
                                .help = "The standard deviation of points around the moons, rings or spirals.",
                                .kind = Setting::Kind::real, .group = Setting::Group::data, .fallback = 0.1,
                                .range = {0, 1e3}, .usual = {0, 0.5}, .stated = Setting::Stated::always}},
                  .read = read_task_as<ShapeTask>};
    // clang-format on
    for (const TwoArms& shape : all_shapes()) {
        kind.inputs.push_back(shape.named);
        kind.choices.push_back({.name = shape.named.name,
                                .help = "The classes are " + shape.named.help + ".",
                                .settings = {{"inputs", shape.named.key}},
                                // Without a bias, a ReLU model's boundary is made of rays from the origin.
                                .for_curves = {{"bias", true}}});
    }
    return kind;
}

}  // namespace descent
