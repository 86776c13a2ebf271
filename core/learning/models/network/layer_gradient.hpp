// A network's gradient on a batch, by the quickest method that applies.
#pragma once

#include "core/learning/models/network/layer_pass.hpp"
#include "core/learning/models/relu/activation_masks.hpp"

namespace descent {

/// A large batch is split into parts that cores can share. The split depends only on the batch's size, so the bits do
/// not depend on the cores.
///
/// If the batch's size times the number of weights is a million or more, the gradient is computed in single precision,
/// for as long as that is accurate enough. Predictions are always in double precision.
class BatchGradient {
public:
    /// With `same_batch`, the inputs must be the same in every call.
    BatchGradient(const Activation& activation, const Loss& loss, bool same_batch, std::stop_token stop)
        : activation_(activation), loss_(loss), same_batch_(same_batch), stop_(std::move(stop)) {}

    static Index parts_for(double samples, double parameters);

    /// For the outputs scale·sums − offset: returns their mean loss, and sets `out` to the gradient that descent
    /// follows, divided by `scale`. With the squared loss the batch must have no offset.
    double operator()(const Layers& layers, const Batch& batch, double scale, Layers& out);

private:
    struct Part {
        Index first;
        Index count;
        std::tuple<LayerPass<double>, LayerPass<float>> passes;
        std::optional<ActivationMasks> masks;
        Layers gradient;
        PassTotals totals;
    };

    void split(const Layers& layers, const Batch& batch);
    /// Calls `compute` for each part, and adds up their totals and their gradients.
    template <typename Compute>
    PassTotals over_parts(const Compute& compute, Layers& out);
    template <typename T>
    PassTotals by_products(const Layers& layers, const Batch& batch, double scale, Layers& out);
    void by_masks(const Layers& layers, const Batch& batch, double scale, Part& part) const;
    [[nodiscard]] bool single_precision_was_enough(const PassTotals& totals, const Batch& batch, double scale) const;

    const Activation& activation_;
    const Loss& loss_;
    bool same_batch_;
    std::stop_token stop_;
    std::vector<Part> parts_;
    /// Whether the passes are in single precision. The weights never are. It is turned off for good once it has been
    /// too coarse.
    bool single_precision_ = false;
    std::tuple<PackedLayers<double>, PackedLayers<float>> packed_;
    Points weighted_;
};

}  // namespace descent
