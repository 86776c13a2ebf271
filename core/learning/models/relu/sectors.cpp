#include "core/learning/models/relu/sectors.hpp"

#include <algorithm>
#include <numeric>

namespace descent {

Sectors::Sectors(const Points& points)
    : cells_per_unit_(std::max(1024.0, 2 * static_cast<double>(points.rows()))),
      first_(points.rows()),
      end_(points.rows()) {
    const auto edge = [&](int id) {
        const Planar anticlockwise(-points(id / 2, 1), points(id / 2, 0));
        return id % 2 == 0 ? Planar(-anticlockwise) : anticlockwise;
    };
    std::vector<std::pair<double, int>> order(2 * points.rows());
    cell_starts_.assign(cell_of(4) + 1, 0);
    for (int id = 0; id < std::ssize(order); ++id)
        ++cell_starts_[cell_of(angles_.emplace_back(pseudo_angle(edge(id))))];
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    for (int id = 0; id < std::ssize(order); ++id) order[--cell_starts_[cell_of(angles_[id])]] = {angles_[id], id};
    for (std::size_t cell = 0; cell < cell_starts_.size(); ++cell) {
        const auto end = cell + 1 < cell_starts_.size() ? order.begin() + cell_starts_[cell + 1] : order.end();
        if (const auto begin = order.begin() + cell_starts_[cell]; end - begin > 1) std::sort(begin, end);
    }
    for (const auto& [angle, id] : order) {
        (id % 2 == 0 ? first_ : end_)[id / 2] = static_cast<int>(size());
        angles_[size()] = angle;
        boundaries_.push_back(edge(id));
    }
    angles_.push_back(INFINITY);
}

bool Sectors::active(Index point, Index sector) const {
    const bool after_first = sector >= first_[point];
    const bool before_end = sector < end_[point];
    return first_[point] < end_[point] ? after_first && before_end : after_first || before_end;
}

Vector Sectors::dots(const Points& points, const Points& per_sector) const {
    // Vector stores may alias anything, so all that the loops read is in local variables.
    const Index sectors = size();
    const Index count = points.rows();
    const int* const first = first_.data();
    const int* const end = end_.data();
    const double* const rows = per_sector.data();
    const double* const x = points.data();
    Eigen::Matrix2Xd storage(2, sectors + 1);
    Eigen::Map<Eigen::Matrix2Xd> before(storage.data(), 2, sectors + 1);
    Planar total = before.col(0).setZero();
    for (Index s = 0; s < sectors; ++s) before.col(s + 1) = total += Planar::Map(rows + 2 * s);
    Vector out(count);
    for (Index i = 0; i < count; ++i) {
        const Planar wrapped = before.col(end[i] < first[i] ? sectors : 0);
        out[i] = (before.col(end[i]) - before.col(first[i]) + wrapped).dot(Planar::Map(x + 2 * i));
    }
    return out;
}

Points Sectors::sums(const Points& points, const Vector& weights) const {
    Points out(size(), 2);
    auto rows = Eigen::Matrix2Xd::Map(out.data(), 2, size());
    Planar running = Planar::Zero();
    for (Index i = 0; i < points.rows(); ++i) {
        const Planar value = weights[i] * Planar::Map(points.data() + 2 * i);
        rows.col(first_[i]) = value;
        rows.col(end_[i]) = -value;
        if (end_[i] < first_[i]) running += value;
    }
    for (auto row : rows.colwise()) row = running += row;
    return out;
}

}  // namespace descent
