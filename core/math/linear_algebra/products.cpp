#include "core/math/linear_algebra/products.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/system/cores.hpp"

namespace descent {
namespace {

/// Splits a large product into parts that can run in parallel, and checks for cancellation between them.
void multiply_in_parts(Eigen::Ref<Matrix>& sum, const Factor& a, const Factor& b, const ProductOptions& options,
                       simd::Update update) {
    constexpr Index part_rows = 576;
    constexpr Index part_columns = 768;
    constexpr Index part_depth = 4 * simd::slice;
    const auto multiply = [&](Index row, Index rows, Index column, Index columns, Index k, Index depth) {
        const auto corner = [](const simd::Strided& of, Index i, Index j) {
            return simd::Strided{of.data + i * of.row_step + j * of.column_step, of.row_step, of.column_step};
        };
        const Index diagonal = options.diagonal.value_or(b.columns) + row - column;
        if (rows + diagonal <= 0) return;
        simd::multiply({corner(a.entries, row, k), corner(b.entries, k, column), &sum(row, column), sum.outerStride(),
                        rows, std::min(columns, rows + diagonal), depth, options.sign,
                        k == 0 ? update : simd::Update::add, diagonal});
    };
    if (sum.size() == 0) return;
    if (sum.size() * a.columns < 4'000'000) return multiply(0, a.rows, 0, b.columns, 0, a.columns);
    const Index down = (a.rows + part_rows - 1) / part_rows;
    in_parallel(down * ((b.columns + part_columns - 1) / part_columns), [&](Index part) {
        const Index row = part % down * part_rows;
        const Index column = part / down * part_columns;
        for (Index k = 0, depth = 0; k < a.columns; k += depth) {
            throw_if_stopped(options.stop);
            depth = a.columns - k <= part_depth + simd::short_rest ? a.columns - k : part_depth;
            multiply(row, std::min(part_rows, a.rows - row), column, std::min(part_columns, b.columns - column), k,
                     depth);
        }
    });
}

}  // namespace

void add_product(Eigen::Ref<Matrix> sum, const Factor& a, const Factor& b, const ProductOptions& options) {
    multiply_in_parts(sum, a, b, options, options.resumes ? simd::Update::resume : simd::Update::add);
}

Matrix product(const Factor& a, const Factor& b, const ProductOptions& options) {
    Matrix out(a.rows, b.columns);
    if (a.columns == 0 || options.diagonal) out.setZero();
    Eigen::Ref<Matrix> place = out;
    multiply_in_parts(place, a, b, options, simd::Update::replace);
    return out;
}

void add_outer_product(Matrix& lower, const Matrix& block, const std::stop_token& stop) {
    add_product(lower, block, block.transpose(), {.diagonal = 0, .stop = stop});
}

std::vector<Matrix> weighted_sums(Index rows, Index terms, const TileSource& source, const WeightList& weights,
                                  const std::stop_token& stop) {
    // Small tiles stay in the cache. With many terms large tiles are better, since each tile copies its long factors.
    const Index tile_rows = terms < 100 ? 192 : 1024;
    const Index tile_columns = terms < 100 ? simd::slice : 3 * simd::slice;
    // The weight matrices are put side by side, those with the most rows first. All that cover a whole tile can then be
    // multiplied with it in one product.
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t k) { return weights[k]->rows(); });
    std::vector<Index> places(weights.size());
    Index columns = 0;
    for (const std::size_t k : order) places[k] = std::exchange(columns, columns + weights[k]->cols());
    const Index width = order.empty() ? 0 : weights[order.front()]->rows();
    Matrix sums = Matrix::Zero(rows, columns);
    in_parallel((rows + tile_rows - 1) / tile_rows, [&](Index band) {
        Tile tile{band * tile_rows, std::min(tile_rows, rows - band * tile_rows)};
        auto own = sums.middleRows(tile.row, tile.rows);
        Matrix covering(std::min(tile_columns, width), columns);
        for (; tile.column < width; tile.column += tile_columns) {
            throw_if_stopped(stop);
            tile.columns = std::min(tile_columns, width - tile.column);
            const Matrix values = source(tile);
            Index covered = 0;
            for (const std::size_t k : order) {
                const Index used = std::min(tile.columns, weights[k]->rows() - tile.column);
                if (used <= 0) break;
                const auto part = weights[k]->middleRows(tile.column, used);
                if (used < tile.columns) {
                    add_product(own.middleCols(places[k], part.cols()), values.leftCols(used), part);
                } else {
                    covering.block(0, std::exchange(covered, covered + part.cols()), used, part.cols()) = part;
                }
            }
            add_product(own.leftCols(covered), values, covering.topLeftCorner(tile.columns, covered), {.stop = stop});
        }
    });
    std::vector<Matrix> out;
    for (std::size_t k = 0; k < weights.size(); ++k) out.emplace_back(sums.middleCols(places[k], weights[k]->cols()));
    return out;
}

}  // namespace descent
