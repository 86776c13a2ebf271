#include "core/learning/models/linear/rescaled_products.hpp"

#include <hwy/cache_control.h>

#include <utility>

#include "core/tasks/data/encoding.hpp"

namespace descent {

RescaledProducts::RescaledProducts(const RunData& data, Points neurons, bool bias)
    : data_(data), neurons_(std::move(neurons)), bias_(bias), test_differences_(differences(data.test_rows())) {
    make_room(test_products_, test_differences_.rows(), neurons_.rows());
    add_product(test_products_.topRows(test_differences_.rows()).setZero(), test_differences_,
                neurons_.leftCols(data.problem().d()).transpose(), {.stop = data.stop()});
    make_room(train_products_, static_cast<Index>(data.sweep_context().last_of("n")), neurons_.rows());
}

Points RescaledProducts::differences(std::span<const Index> rows) const {
    const Dataset& dataset = data_.encoding()->dataset();
    Points out = dataset.raw_inputs(rows);
    out.rowwise() -= dataset.raw_inputs(std::span(data_.train().rows).first(1)).row(0);
    return out;
}

void RescaledProducts::follow_samples() {
    const Sample& train = data_.train();
    const Index d = train.x.cols();
    const Index known = std::exchange(known_rows_, train.x.rows());
    make_room(train_products_, known_rows_, neurons_.rows());
    add_product(train_products_.middleRows(known, known_rows_ - known).setZero(),
                differences(std::span(train.rows).subspan(known)), neurons_.leftCols(d).transpose(),
                {.stop = data_.stop()});

    const Eigen::RowVectorXd& scales = data_.encoding()->scales();
    factor_ = data_.embedded(scales, bias_).leftCols(d).maxCoeff();
    shifts_ = product(neurons_, data_.embedded(train.x.topRows(1), bias_).transpose());
    std::vector<Index> dropped;
    for (Index k = 0; k < d; ++k) {
        if (scales[k] == 0) dropped.push_back(k);
    }
    dropped_differences_ = test_differences_(Eigen::indexing::all, dropped);
    dropped_weights_ = factor_ * neurons_(Eigen::indexing::all, dropped);
}

Matrix RescaledProducts::rescaled(const Matrix& products, const Tile& tile) const {
    Matrix out(tile.rows, tile.columns);
    for (Index j = 0; j < tile.columns; ++j) {
        // A tile's columns are short and far apart, so the processor would not prefetch them by itself.
        const Index ahead = tile.column + std::min(j + 3, tile.columns - 1);
        for (Index i = 0; i < std::min<Index>(tile.rows, 256); i += 8) hwy::Prefetch(&products(tile.row + i, ahead));
        out.col(j) =
            factor_ * products.col(tile.column + j).segment(tile.row, tile.rows).array() + shifts_[tile.column + j];
    }
    return out;
}

Matrix RescaledProducts::on_test(const Tile& tile) const {
    Matrix out = rescaled(test_products_, tile);
    add_product(out, dropped_differences_.middleRows(tile.row, tile.rows),
                dropped_weights_.middleRows(tile.column, tile.columns).transpose(), {.sign = -1});
    return out;
}

}  // namespace descent
