#include "core/numerics/sectors.hpp"

#include <algorithm>

namespace descent {
namespace {

/// Grows with the true angle from 0 to 4, for one division in place of atan2.
double pseudo_angle(const Planar& v) {
    const double length = std::abs(v.x()) + std::abs(v.y());
    if (!(length > 0) || !std::isfinite(length)) return 0;
    return 2 - std::copysign(1 + v.x() / length, v.y());
}

}  // namespace

Sectors::Sectors(const Points& points) : first_(points.rows()), end_(points.rows()) {
    const auto edge = [&](int id) {
        const Planar anticlockwise(-points(id / 2, 1), points(id / 2, 0));
        return id % 2 == 0 ? Planar(-anticlockwise) : anticlockwise;
    };
    std::vector<std::pair<double, int>> order(2 * points.rows());
    for (int id = 0; id < std::ssize(order); ++id) order[id] = {pseudo_angle(edge(id)), id};
    std::ranges::sort(order);
    for (const auto& [angle, id] : order) {
        (id % 2 == 0 ? first_ : end_)[id / 2] = static_cast<int>(angles_.size());
        angles_.push_back(angle);
        boundaries_.push_back(edge(id));
    }
    const Index cells_per_unit = size();
    cell_starts_.assign(4 * cells_per_unit + 2, 0);
    for (const double angle : angles_) ++cell_starts_[static_cast<Index>(angle * cells_per_unit) + 1];
    for (std::size_t cell = 1; cell < cell_starts_.size(); ++cell) cell_starts_[cell] += cell_starts_[cell - 1];
}

Index Sectors::locate(const Planar& direction) const {
    const double angle = pseudo_angle(direction);
    Index passed = cell_starts_[static_cast<Index>(angle * size())];
    while (passed < size() && angles_[passed] <= angle) ++passed;
    return passed == 0 ? size() - 1 : passed - 1;
}

bool Sectors::active(Index point, Index sector) const {
    const bool after_first = sector >= first_[point];
    const bool before_end = sector < end_[point];
    return first_[point] < end_[point] ? after_first && before_end : after_first || before_end;
}

Points Sectors::sum_over_sectors(const Points& per_sector) const {
    const auto* values = per_sector.data();
    std::vector<Planar> before(size() + 1);
    before[0].setZero();
    for (Index s = 0; s < size(); ++s) before[s + 1] = before[s] + Planar(values[2 * s], values[2 * s + 1]);
    Points out(std::ssize(first_), 2);
    for (Index i = 0; i < out.rows(); ++i) {
        Planar sum = before[end_[i]] - before[first_[i]];
        if (end_[i] < first_[i]) sum += before.back();
        Planar::Map(&out(i, 0)) = sum;
    }
    return out;
}

Points Sectors::sum_over_points(const Points& per_point) const {
    Points out(size(), 2);
    Planar running = Planar::Zero();
    for (Index i = 0; i < per_point.rows(); ++i) {
        const Planar value(per_point(i, 0), per_point(i, 1));
        Planar::Map(&out(first_[i], 0)) = value;
        Planar::Map(&out(end_[i], 0)) = -value;
        if (end_[i] < first_[i]) running += value;
    }
    for (Index s = 0; s < size(); ++s) {
        running += Planar::Map(&out(s, 0));
        Planar::Map(&out(s, 0)) = running;
    }
    return out;
}

}  // namespace descent
