// The NTK's feature matrix H/√p, which is never stored, for a width that grows along a sweep.
#pragma once

#include <memory>

#include "core/kernels/activation.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {

class NtkFeatures : public Features {
public:
    NtkFeatures(Points train, Points test, const Points& neurons, std::stop_token stop)
        : train_(std::move(train)), test_(std::move(test)), neurons_(neurons), stop_(std::move(stop)) {}

    /// `neurons` must outlive the features.
    static std::unique_ptr<NtkFeatures> make(const Activation& activation, Points train, Points test,
                                             const Points& neurons, std::stop_token stop);

    /// Adds the features of the neurons that were appended since the last call.
    virtual void widen() = 0;
    /// The weights as one row for each neuron.
    [[nodiscard]] virtual Points by_neuron(const Vector& weights) const { return as_rows(weights); }
    [[nodiscard]] virtual Vector test_predictions(const Vector& weights) = 0;
    [[nodiscard]] Index rows() const override { return train_.rows(); }
    [[nodiscard]] Index columns() const override { return neurons_.size(); }

protected:
    [[nodiscard]] double scale() const { return 1 / std::sqrt(static_cast<double>(neurons_.rows())); }
    [[nodiscard]] Eigen::Map<const Points> as_rows(const Vector& weights) const {
        return {weights.data(), neurons_.rows(), neurons_.cols()};
    }

    Points train_;
    Points test_;
    const Points& neurons_;
    std::stop_token stop_;
};

/// The most bytes of slopes on the training inputs that are kept in memory.
constexpr double kept_slope_bytes = 1e8;

/// Features for any activation, computed from its slopes.
std::unique_ptr<NtkFeatures> slope_features(const Activation& activation, Points train, Points test,
                                            const Points& neurons, std::stop_token stop);
/// Σ_j σ′(v_j·x)·change_j·x for each row x.
Vector tangent_outputs(const Activation& activation, const Points& x, const Points& neurons,
                       const Eigen::Ref<const Points>& change, const std::stop_token& stop);
/// The same sums from the slopes, for several changes at once. A change has a row for each of the first neurons, and d
/// columns for each output.
std::vector<Matrix> tangent_sums(const Activation& activation, const Points& x, const Points& neurons,
                                 const WeightList& changes, const std::stop_token& stop);

/// The lower triangle of H·Hᵀ/p, for ReLU neurons.
Matrix ntk_gram(const Points& x, const Points& neurons, const std::stop_token& stop);

}  // namespace descent
