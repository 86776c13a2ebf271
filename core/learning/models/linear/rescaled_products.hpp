// The inner products of data rows with neurons, kept along a sweep over n although each n has an encoding of its own.
#pragma once

#include "core/math/linear_algebra/products.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// For a task whose `rescales_inputs_alike` is true. An encoded row is then the encoded first training row, plus a
/// factor times the difference of the two raw rows. So the raw differences are multiplied with the neurons once, and
/// each n only scales and shifts those products. That costs O(n·p·d) once, and leaves O(n·p·min(n, p)) for each fit.
class RescaledProducts {
public:
    /// `neurons` has a row for each neuron, with weights on the embedded inputs.
    RescaledProducts(const RunData& data, Points neurons, bool bias);

    /// Must be called whenever the run's training samples have changed.
    void follow_samples();
    /// Tiles of the embedded inputs times the neurons, which have a column for each neuron.
    [[nodiscard]] Matrix on_training(const Tile& tile) const { return rescaled(train_products_, tile); }
    [[nodiscard]] Matrix on_test(const Tile& tile) const;

private:
    /// The raw rows, less the first training row.
    [[nodiscard]] Points differences(std::span<const Index> rows) const;
    [[nodiscard]] Matrix rescaled(const Matrix& products, const Tile& tile) const;

    const RunData& data_;
    Points neurons_;
    bool bias_;
    Points test_differences_;
    Matrix test_products_;
    Matrix train_products_;
    Index known_rows_ = 0;  ///< Of `train_products_`.

    // These belong to the present encoding.
    double factor_ = 0;
    Vector shifts_;
    /// The encoding drops the inputs that are constant on the training rows. Their share of the test rows' products
    /// is the product of these two, and has to be taken out again.
    Matrix dropped_differences_;
    Matrix dropped_weights_;
};

}  // namespace descent
