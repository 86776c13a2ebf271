// What every activation and kernel must hold to.
#include <fmt/format.h>

#include <numbers>

#include "core/kernels/kernel.hpp"
#include "core/math/polynomials.hpp"
#include "core/math/special_functions.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

Kernel kernel_of(const std::string& text) {
    return values_of("model=kernel; " + text).learner().kernel.value();
}

std::vector<std::pair<std::string, Kernel>> every_kernel() {
    std::vector<std::pair<std::string, Kernel>> out;
    for (const bool bias : {false, true}) {
        for (const Activation& activation : activations())
            out.emplace_back("tangent " + activation.key, tangent_kernel(activation, bias));
        for (const KernelKind& kind : kernel_kinds()) {
            std::vector<std::string> shapes = {"bandwidth=0.4"};
            for (const Activation& activation : activations()) {
                for (int depth = 1; kind.of_network && depth <= 2; ++depth)
                    shapes.push_back(fmt::format("activation={}; depth={}", activation.key, depth));
            }
            for (const std::string& shape : shapes) {
                const std::string text = fmt::format("kernel={}; bias={}; {}", kind.key, bias, shape);
                out.emplace_back(text, kernel_of(text));
            }
        }
    }
    return out;
}

TEST(Contract, EveryActivationHasItsSlopesAndItsGaussianMeans) {
    const Vector grid = Vector::LinSpaced(1500, -7.5, 7.5);
    const Vector weights = grid.unaryExpr(&normal_density) * (grid[1] - grid[0]);
    for (const Activation& activation : activations()) {
        SCOPED_TRACE(activation.key);
        const auto applied = [](void (*function)(Matrix&), Matrix inputs) {
            function(inputs);
            return inputs;
        };
        const Matrix rise =
            applied(activation.values, grid.array() + 1e-6) - applied(activation.values, grid.array() - 1e-6);
        EXPECT_LT(gap(applied(activation.slopes, grid), rise / 2e-6), 1e-8);
        // The two points (0.7, 0) and (-1.1, 1.9), against every neuron of a grid.
        const Points x = (Points(2, 2) << 0.7, 0, -1.1, 1.9).finished();
        const Matrix second = (-1.1 * grid).replicate(1, grid.size()).rowwise() + 1.9 * grid.transpose();
        const auto mean = [&](void (*function)(Matrix&)) {
            return weights.cwiseProduct(applied(function, 0.7 * grid)).dot(applied(function, second) * weights);
        };
        const double tolerance = activation.kinked() ? 1e-4 : 1e-9;
        EXPECT_NEAR(output_kernel(activation, false).block(x, x)(0, 1), mean(activation.values), tolerance);
        EXPECT_NEAR(tangent_kernel(activation, false).block(x, x)(1, 0), -0.77 * mean(activation.slopes), tolerance);
    }
}

TEST(Contract, EveryKernelAgreesWithItsSeries) {
    for (const auto& [name, kernel] : every_kernel()) {
        if (kernel.bias) continue;
        const std::vector<double> series = kernel.series(400);
        for (const double angle : {0.6, 1.5, 2.4}) {
            double sum = 0;
            for (std::size_t power = series.size(); power-- > 0;) sum = sum * std::cos(angle) + series[power];
            EXPECT_NEAR(kernel.by_angle()(angle), sum, 1e-12) << name;
            EXPECT_NEAR(kernel.gram(on_circle(Eigen::Vector2d(0, angle)))(1, 0), sum, 1e-12) << name;
        }
    }
}

TEST(Contract, EveryKernelsEigenvaluesAreItsMeansAndVanishOnItsZeroModes) {
    constexpr int cells = 4000;
    for (const auto& [name, kernel] : every_kernel()) {
        const RealFunction at_angle = kernel.by_angle();
        for (const int d : {2, 8}) {
            Vector means = Vector::Zero(7);
            double mass = 0;
            for (int k = 0; k < cells; ++k) {
                const double angle = (k + 0.5) * std::numbers::pi / cells;
                const double density = std::pow(std::sin(angle), d - 2);
                const double value = at_angle(kernel.bias ? std::acos((d * std::cos(angle) + 1) / (d + 1)) : angle);
                for (int l = 0; l < means.size(); ++l)
                    means[l] += density * value * zonal_harmonic(l, d, std::cos(angle)) / zonal_harmonic(l, d, 1);
                mass += density;
            }
            for (int l = 0; l < means.size(); ++l) {
                SCOPED_TRACE(fmt::format("{}, d = {}, degree {}", name, d, l));
                EXPECT_NEAR((*kernel.eigenvalues(d, 12))[l], means[l] / mass, d == 2 ? 2e-7 : 1e-11);
                if (d == 2) {
                    EXPECT_EQ(kernel.zero_modes({}).contains(l), std::abs(means[l] / mass) < 1e-7);
                }
            }
        }
    }
}

TEST(Kernels, TheTableOfValuesAtFourAngles) {
    const std::map<std::string, std::array<double, 4>> table = {
        {"kernel=nngp", {0.5, 0.30449889, 0.15915494, 0}},
        {"kernel=ntk; depth=3", {2, 0.86892234, 0.53019405, 0.34285432}},
        {"kernel=nngp; activation=tanh", {0.39429449, 0.18632441, 0, -0.39429449}},
        {"kernel=ntk; depth=3; activation=tanh", {2.04990807, 0.69042152, 0, -2.04990807}}};
    const Points x = on_circle(std::numbers::pi * Eigen::Vector4d(0, 1.0 / 3, 0.5, 1));
    for (const auto& [text, values] : table) {
        for (int k = 0; k < 4; ++k) EXPECT_NEAR(kernel_of(text).gram(x)(k, 0), values[k], 1e-8) << text;
    }
}

TEST(Kernels, KeepTheirDigitsBetweenCloseInputsAtAnyDepth) {
    // Layer l of L passes on the share 1 − θ/π of what the layers below gave, so k(0) − k(θ) = L(L + 1)·θ/4π.
    const Matrix gram = kernel_of("kernel=ntk; depth=20").gram(on_circle(Eigen::Vector2d(0.3, 0.3 + 1e-9)));
    EXPECT_NEAR(gram(0, 0), 10.5, 1e-13);
    EXPECT_NEAR((gram(0, 0) - gram(1, 0)) / 1e-9, 20 * 21 / (4 * std::numbers::pi), 1e-3);
}

TEST(Kernels, OfTheSquareHaveAsManyModesAsTheirMatrixHasRank) {
    for (const char* given : {"d=4", "d=3; bias=true", "d=3; depth=2", "d=3; inputs=gaussian; bias=true",
                              "d=2; inputs=uniform; bias=true; depth=2"}) {
        const std::string text = fmt::format("model=kernel; kernel=nngp; activation=square; n=60; {}", given);
        const FitSpec spec = spec_of(text);
        EXPECT_EQ(spec.learner().threshold(spec.problem(), "n").value_or(Threshold{0}).at,
                  row_of(text).metrics[metric::rank])
            << given;
    }
}

}  // namespace
}  // namespace descent
