// The NTK's feature matrix H/√p, which is never stored, for a width that grows along a sweep.
#pragma once

#include <memory>

#include "core/numerics/least_squares.hpp"

namespace descent {

class NtkFeatures : public Features {
public:
    /// `neurons` must outlive the features.
    static std::unique_ptr<NtkFeatures> make(Points train, Points test, const Points& neurons, std::stop_token stop);

    /// Takes in the neurons that were appended since the last call.
    virtual void widen() = 0;
    /// The weights as one row for each neuron.
    [[nodiscard]] virtual Points by_neuron(const Vector& weights) const = 0;
    [[nodiscard]] virtual Vector test_predictions(const Vector& weights) = 0;
};

/// The lower triangle of H·Hᵀ/p.
Matrix ntk_gram(const Points& x, const Points& neurons, const std::stop_token& stop);

}  // namespace descent
