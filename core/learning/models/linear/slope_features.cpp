// The NTK's features σ′(v·x)·x/√p for an activation whose slope takes more than one bit.
#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/learning/models/linear/ntk_features.hpp"
#include "core/learning/models/relu/activation_masks.hpp"
#include "core/math/least_squares/growing_features.hpp"

namespace descent {
namespace {

/// A row for each point, and a column for each neuron.
Matrix slopes_on(const Activation& activation, const Points& x, const Points& neurons, const Tile& tile) {
    Matrix out = product(x.middleRows(tile.row, tile.rows), neurons.middleRows(tile.column, tile.columns).transpose());
    activation.slopes(out);
    return out;
}

/// With S the slopes, H·Hᵀ is S·Sᵀ times X·Xᵀ entry by entry, so no product needs H's p·d columns. S·Sᵀ is
/// extended along a sweep over p. A fit costs O(n·p·d + n²·p + n³).
class SlopeFeatures : public NtkFeatures {
public:
    SlopeFeatures(const Activation& activation, Points train, Points test, const Points& neurons, std::stop_token stop)
        : NtkFeatures(std::move(train), std::move(test), neurons, std::move(stop)), activation_(activation) {}

    void widen() override { slopes_.resize(rows(), neurons_.rows(), scale()); }

    [[nodiscard]] Matrix block(Index first, Index count) const override {
        const Index d = train_.cols();
        const Matrix slope = slopes_.block(first / d, (first + count - 1) / d - first / d + 1);
        Matrix out(rows(), count);
        for (Index k = 0; k < count; ++k)
            out.col(k) = slope.col((first + k) / d - first / d).cwiseProduct(train_.col((first + k) % d));
        return out;
    }

    [[nodiscard]] Matrix gram() const override {
        return product(train_, train_.transpose(), {.diagonal = 0}).cwiseProduct(slopes_.gram());
    }

    [[nodiscard]] Vector times(const Vector& weights) const override { return outputs(train_, weights); }

    [[nodiscard]] Vector transposed_times(const Vector& dual) const override {
        const Points sums = slopes_.transposed_times_each(dual.asDiagonal() * train_);
        return Vector::Map(sums.data(), sums.size());
    }

    Vector test_predictions(const Vector& weights) override { return outputs(test_, weights); }

private:
    [[nodiscard]] Vector outputs(const Points& x, const Vector& weights) const {
        return scale() * tangent_outputs(activation_, x, neurons_, by_neuron(weights), stop_);
    }

    const Activation& activation_;
    GrowingFeatures slopes_{[this](const Tile& tile) { return slopes_on(activation_, train_, neurons_, tile); },
                            kept_slope_bytes, stop_};
};

}  // namespace

std::unique_ptr<NtkFeatures> slope_features(const Activation& activation, Points train, Points test,
                                            const Points& neurons, std::stop_token stop) {
    return std::make_unique<SlopeFeatures>(activation, std::move(train), std::move(test), neurons, std::move(stop));
}

std::vector<Matrix> tangent_sums(const Activation& activation, const Points& x, const Points& neurons,
                                 const WeightList& changes, const std::stop_token& stop) {
    const Index d = x.cols();
    std::vector<Matrix> out;
    for (const Matrix* change : changes) out.emplace_back(x.rows(), change->cols() / d);
    // Works in bands of rows, since the sums by coordinate are d times the size of the result.
    const Index band = 128 * std::max<Index>(2, 8192 / d / std::ssize(changes));
    for (Index first = 0; first < x.rows(); first += band) {
        const Points some = x.middleRows(first, std::min(band, x.rows() - first));
        const auto tile_of = [&](const Tile& tile) { return slopes_on(activation, some, neurons, tile); };
        const std::vector<Matrix> sums = weighted_sums(some.rows(), d, tile_of, changes, stop);
        for (std::size_t k = 0; k < out.size(); ++k) {
            auto rows = out[k].middleRows(first, some.rows()).setZero();
            for (Index column = 0; column < sums[k].cols(); ++column)
                rows.col(column / d) += sums[k].col(column).cwiseProduct(some.col(column % d));
        }
    }
    return out;
}

Vector tangent_outputs(const Activation& activation, const Points& x, const Points& neurons,
                       const Eigen::Ref<const Points>& change, const std::stop_token& stop) {
    if (activation.rectifier) return row_dots(masked_sums(x, neurons, change, stop), x);
    const Matrix only = change;
    return tangent_sums(activation, x, neurons, {&only}, stop).front();
}

}  // namespace descent
