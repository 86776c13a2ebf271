// The NTK's features σ′(v·x)·x/√p for an activation whose slope takes more than one bit.
#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/models/linear/growing_gram.hpp"
#include "core/models/linear/ntk_features.hpp"
#include "core/numerics/activations.hpp"

namespace descent {
namespace {

constexpr Index slope_tile = 256;

/// A row for each point, and a column for each neuron.
Matrix slopes_on(const Activation& activation, const Eigen::Ref<const Points>& x,
                 const Eigen::Ref<const Points>& neurons, const std::stop_token& stop) {
    throw_if_stopped(stop);
    Matrix out = x * neurons.transpose();
    activation.slopes(out);
    return out;
}

/// With S the slopes, H·Hᵀ is S·Sᵀ times X·Xᵀ entry by entry, so no product needs H's p·d columns.
class SlopeFeatures : public NtkFeatures {
public:
    SlopeFeatures(const Activation& activation, Points train, Points test, const Points& neurons, std::stop_token stop)
        : activation_(activation),
          train_(std::move(train)),
          test_(std::move(test)),
          neurons_(neurons),
          stop_(std::move(stop)) {}

    void widen() override {}
    [[nodiscard]] Index rows() const override { return train_.rows(); }
    [[nodiscard]] Index columns() const override { return neurons_.size(); }

    [[nodiscard]] Matrix block(Index first, Index count) const override {
        const Index d = train_.cols();
        const Matrix slope = scale() * slopes(first / d, (first + count - 1) / d - first / d + 1);
        Matrix out(rows(), count);
        for (Index k = 0; k < count; ++k)
            out.col(k) = slope.col((first + k) / d - first / d).cwiseProduct(train_.col((first + k) % d));
        return out;
    }

    [[nodiscard]] Matrix gram() const override {
        Matrix inner = Matrix::Zero(rows(), rows());
        add_outer_product(inner, train_);
        return inner.cwiseProduct(
            shared_.mean(rows(), neurons_.rows(), [&](Index first, Index count) { return slopes(first, count); }));
    }

    [[nodiscard]] Vector times(const Vector& weights) const override { return outputs(train_, weights); }

    [[nodiscard]] Vector transposed_times(const Vector& dual) const override {
        const Points pulls = (scale() * dual).asDiagonal() * train_;
        Points sums(neurons_.rows(), neurons_.cols());
        for (Index first = 0; first < sums.rows(); first += slope_tile) {
            const Index count = std::min(slope_tile, sums.rows() - first);
            sums.middleRows(first, count) = slopes(first, count).transpose() * pulls;
        }
        return Vector::Map(sums.data(), sums.size());
    }

    [[nodiscard]] Points by_neuron(const Vector& weights) const override {
        return Points::Map(weights.data(), neurons_.rows(), neurons_.cols());
    }
    Vector test_predictions(const Vector& weights) override { return outputs(test_, weights); }

private:
    [[nodiscard]] double scale() const { return 1 / std::sqrt(static_cast<double>(neurons_.rows())); }
    [[nodiscard]] Matrix slopes(Index first, Index count) const {
        return slopes_on(activation_, train_, neurons_.middleRows(first, count), stop_);
    }
    [[nodiscard]] Vector outputs(const Points& x, const Vector& weights) const {
        return scale() * tangent_outputs(activation_, x, neurons_, by_neuron(weights), stop_);
    }

    const Activation& activation_;
    Points train_;
    Points test_;
    const Points& neurons_;
    std::stop_token stop_;
    mutable GrowingGram shared_;
};

}  // namespace

std::unique_ptr<NtkFeatures> slope_features(const Activation& activation, Points train, Points test,
                                            const Points& neurons, std::stop_token stop) {
    return std::make_unique<SlopeFeatures>(activation, std::move(train), std::move(test), neurons, std::move(stop));
}

Vector tangent_outputs(const Activation& activation, const Points& x, const Points& neurons,
                       const Eigen::Ref<const Points>& change, const std::stop_token& stop) {
    if (activation.rectifier) return row_dots(masked_sums(x, neurons, change, stop), x);
    Points sums = Points::Zero(x.rows(), x.cols());
    for (Index row = 0; row < x.rows(); row += slope_tile) {
        const Index rows = std::min(slope_tile, x.rows() - row);
        for (Index first = 0; first < neurons.rows(); first += slope_tile) {
            const Index count = std::min(slope_tile, neurons.rows() - first);
            sums.middleRows(row, rows) +=
                slopes_on(activation, x.middleRows(row, rows), neurons.middleRows(first, count), stop) *
                change.middleRows(first, count);
        }
    }
    return row_dots(sums, x);
}

}  // namespace descent
