// The kernels of infinitely wide networks with standard Gaussian weights, at any depth.
#include <cmath>
#include <numbers>

#include "core/kernels/kernel.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

/// Which weights of the network are trained, and so contribute to the kernel.
enum class Weights { last_layer, hidden_layers, all_layers };

/// Propagates the covariance of two inputs through the layers. Each layer passes on gain·E[σσ] as the next covariance.
/// The gain is chosen so that a variance of 1 stays 1.
class Layers {
public:
    explicit Layers(const Kernel& kernel) : activation_(*kernel.activation), depth_(kernel.depth) {
        const Preactivation unit = expanded(1);
        gain_ = 1 / activation_.means(unit, unit, {1}).values;
    }

    /// Returns the preactivation in each layer for inputs of these square lengths: `depth` entries for each input.
    [[nodiscard]] std::vector<Preactivation> paths(const Vector& square_lengths) const {
        std::vector<Preactivation> out(square_lengths.size() * depth_);
        for (Index i = 0; i < square_lengths.size(); ++i) {
            double variance = square_lengths[i];
            for (Index at = i * depth_; at < (i + 1) * depth_; ++at) {
                const bool as_before = at > 0 && std::abs(variance - out[at - 1].variance) < 4e-15 * variance;
                out[at] = as_before ? Preactivation{variance, out[at - 1].series} : expanded(variance);
                if (depth_ > 1) variance = gain_ * activation_.means(out[at], out[at], {variance}).values;
            }
        }
        return out;
    }

    /// Returns the kernel's value for two inputs. s and t point to their entries in the result of `paths`.
    template <Weights weights>
    [[nodiscard]] double value(const Preactivation* s, const Preactivation* t, PreactivationPair pair) const {
        return through<weights>(pair.covariance, [&](int layer, double covariance) {
            if (layer > 0) pair = {covariance, activation_.kinked() ? activation_.next_angle(pair.angle) : 0};
            return activation_.means(s[layer], t[layer], pair);
        });
    }

    /// Like `value`, for many inputs s at once. s[layer] holds their variances in that layer.
    template <Weights weights>
    [[nodiscard]] Eigen::ArrayXd values(const std::vector<Vector>& s, const Preactivation* t,
                                        Eigen::ArrayXd inner) const {
        return through<weights>(std::move(inner), [&](int layer, const Eigen::ArrayXd& covariances) {
            const bool wanted = weights != Weights::hidden_layers || layer + 1 < depth_;
            const PairMeans<Matrix> means = activation_.many_means(s[layer], t[layer].variance, covariances, wanted);
            return PairMeans<Eigen::ArrayXd>{means.values, means.slopes};
        });
    }

    template <Weights weights>
    [[nodiscard]] std::complex<double> unit_value(std::complex<double> cosine) const {
        return through<weights>(
            cosine, [&](int /*layer*/, std::complex<double> covariance) { return activation_.unit_means(covariance); });
    }

private:
    [[nodiscard]] Preactivation expanded(double variance) const {
        return {variance, activation_.expand != nullptr ? activation_.expand(variance) : std::vector<double>{}};
    }

    /// The recursion over the layers. `means_of(layer, covariance)` returns that layer's PairMeans.
    template <Weights weights, typename Number, typename Means>
    [[nodiscard]] Number through(Number covariance, const Means& means_of) const {
        Number tangent = covariance;
        for (int layer = 0;; ++layer) {
            const PairMeans<Number> means = means_of(layer, covariance);
            const Number hidden = tangent * means.slopes;
            if (layer + 1 == depth_) {
                if (weights == Weights::all_layers) return means.values + hidden;
                return weights == Weights::last_layer ? means.values : hidden;
            }
            covariance = gain_ * means.values;
            tangent = gain_ * (means.values + hidden);
        }
    }

    const Activation& activation_;
    int depth_;
    double gain_;
};

template <typename Row>
double angle_between(const Row& a, const Row& b, double a_length, double b_length, double inner) {
    if (a_length * b_length == 0) return std::numbers::pi / 2;
    if (const double cosine = inner / (a_length * b_length); std::abs(cosine) < 0.99) return std::acos(cosine);
    // Here arccos would lose half of the digits.
    return 2 * std::atan2((a / a_length - b / b_length).norm(), (a / a_length + b / b_length).norm());
}

template <Weights weights>
Matrix network_block(const Kernel& kernel, const Points& a, const Points& b) {
    const Layers layers(kernel);
    const std::vector<Preactivation> a_paths = layers.paths(a.rowwise().squaredNorm());
    const std::vector<Preactivation> b_paths = layers.paths(b.rowwise().squaredNorm());
    const Vector a_lengths = a.rowwise().norm();
    const Activation& activation = *kernel.activation;
    const simd::KinkedLayers kinked{activation.odd_power, activation.even_power, kernel.depth,
                                    weights == Weights::hidden_layers ? 0 : 1, weights == Weights::last_layer ? 0 : 1};
    Matrix out = product(a, b.transpose());
    if (activation.many_means != nullptr) {
        std::vector<Vector> variances(kernel.depth, Vector(a.rows()));
        for (Index at = 0; at < std::ssize(a_paths); ++at)
            variances[at % kernel.depth][at / kernel.depth] = a_paths[at].variance;
        for (Index k = 0; k < b.rows(); ++k)
            out.col(k) = layers.values<weights>(variances, &b_paths[k * kernel.depth], out.col(k));
        return out;
    }
    Vector inner(a.rows());
    for (Index k = 0; k < b.rows(); ++k) {
        const double length = b.row(k).norm();
        inner = out.col(k);
        if (activation.kinked() && !simd::kinked_kernel(kinked, a_lengths.data(), length, &out(0, k), a.rows()))
            continue;
        for (Index i = 0; i < a.rows(); ++i) {
            if (activation.kinked() && !std::isnan(out(i, k))) continue;
            const double angle =
                activation.kinked() ? angle_between(a.row(i), b.row(k), a_lengths[i], length, inner[i]) : 0;
            out(i, k) =
                layers.value<weights>(&a_paths[i * kernel.depth], &b_paths[k * kernel.depth], {inner[i], angle});
        }
    }
    return out;
}

template <Weights weights>
RealFunction network_by_angle(const Kernel& kernel) {
    const Layers layers(kernel);
    return [layers, path = layers.paths(Vector::Ones(1))](double angle) {
        return layers.value<weights>(path.data(), path.data(), {std::cos(angle), angle});
    };
}

template <Weights weights>
std::vector<double> network_series(const Kernel& kernel, int highest_power) {
    const Layers layers(kernel);
    return series_in_disc([&](std::complex<double> cosine) { return layers.unit_value<weights>(cosine); },
                          highest_power);
}

template <Weights weights>
KernelKind of_weights(KernelKind kind) {
    kind.of_network = true;
    kind.block = network_block<weights>;
    kind.by_angle = network_by_angle<weights>;
    kind.series = network_series<weights>;
    return kind;
}

}  // namespace

KernelKind last_layer_kind() {
    return of_weights<Weights::last_layer>(
        {.key = "nngp",
         .name = "Network, last layer (NNGP)",
         .help = "An infinitely wide network of which only the last layer is fitted.",
         .short_name = "NNGP"});
}

KernelKind all_layers_kind() {
    return of_weights<Weights::all_layers>({.key = "ntk",
                                            .name = "Network, all layers (NTK)",
                                            .help = "An infinitely wide network, linearised in all of its weights.",
                                            .short_name = "full NTK"});
}

Kernel tangent_kernel(const Activation& activation, bool bias) {
    static const KernelKind kind = of_weights<Weights::hidden_layers>({.short_name = "NTK"});
    return {&kind, bias, &activation};
}

Kernel output_kernel(const Activation& activation, bool bias) {
    static const KernelKind kind = last_layer_kind();
    return {&kind, bias, &activation};
}

Kernel two_layer_kernel(const Activation& activation, bool bias) {
    static const KernelKind kind = all_layers_kind();
    return {&kind, bias, &activation};
}

Kernel relu_ntk(bool bias) {
    return tangent_kernel(activations().front(), bias);
}

}  // namespace descent
