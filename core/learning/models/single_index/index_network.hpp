// Bietti et al.'s network G(x) = Σ c_i·relu(ε_i·⟨θ, x⟩ − b_i)/√p, as a function of u = ⟨θ, x⟩.
#pragma once

#include "core/math/least_squares/least_squares.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

struct IndexNeurons {
    Vector signs;
    Vector biases;
    double smoothing = 1;  ///< Appendix F's ρ; 1 is the ReLU itself.

    /// A wider layer starts with the neurons of a narrower one.
    static IndexNeurons draw(RunId run, Index p, double tau, double smoothing);
    [[nodiscard]] Index size() const { return signs.size(); }
    [[nodiscard]] double scale() const { return 1 / std::sqrt(static_cast<double>(size())); }
    /// Φ(u), with a row for each sample.
    [[nodiscard]] Matrix features(const Vector& u) const;
    [[nodiscard]] Vector output(const Vector& u, const Vector& c, const std::stop_token& stop = {}) const;
};

struct IndexState {
    IndexNeurons neurons;
    Vector c;
    Vector direction;
};

struct SmoothedRelu {
    double value;
    double slope;
};
SmoothedRelu smoothed_relu(double t, double smoothing);

/// The ReLU network is piecewise linear, with one kink for each neuron. Piece k ends at the k-th lowest kink.
class Kinks {
public:
    explicit Kinks(const IndexNeurons& neurons);

    [[nodiscard]] const std::vector<double>& positions() const { return positions_; }
    /// The neuron whose kink is the k-th lowest.
    [[nodiscard]] Index neuron(Index k) const { return order_[k]; }
    [[nodiscard]] Index piece_of(double u) const;

    /// Calls visit(piece, slope, intercept) for each piece, from the left.
    template <typename Visit>
    void for_each_line(const IndexNeurons& neurons, const Vector& c, const Visit& visit) const {
        const double scale = neurons.scale();
        double slope = scale * c.dot(neurons.signs.cwiseMin(0));
        double intercept = scale * c.dot(neurons.signs.cwiseMin(0).cwiseProduct(neurons.biases));
        visit(Index{0}, slope, intercept);
        for (Index k = 0; k < c.size(); ++k) {
            const double bend = scale * c[order_[k]];
            slope += bend;
            intercept -= bend * positions_[k];
            visit(k + 1, slope, intercept);
        }
    }

private:
    std::vector<Index> order_;
    std::vector<double> positions_;
};

/// The least-squares problem Φ(u)·c ≈ y. For the ReLU the samples of a piece shrink to two rows, their mean and
/// their spread, which changes no minimiser and, unlike the normal equations, does not square the condition number.
struct RefitSystem {
    Matrix features;
    Vector labels;
};
RefitSystem refit_system(const IndexNeurons& neurons, const Vector& u, const Vector& y);

}  // namespace descent
