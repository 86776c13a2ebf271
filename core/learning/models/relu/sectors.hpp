// In the plane, n points cut the neurons' directions into 2n sectors, each with one activation pattern.
#pragma once

#include <cmath>

#include "core/math/matrix.hpp"

namespace descent {

using Planar = Eigen::Vector2d;

/// Sector s runs anticlockwise from boundary s to boundary s + 1. A point is active on one arc of sectors.
class Sectors {
public:
    explicit Sectors(const Points& points);

    [[nodiscard]] Index size() const { return static_cast<Index>(boundaries_.size()); }
    /// Returns the sector that contains the direction.
    [[nodiscard]] Index locate(const Planar& direction) const {
        const double angle = pseudo_angle(direction);
        Index passed = cell_starts_[cell_of(angle)];
        // Written without a branch, which would be mispredicted.
        passed += static_cast<Index>(angles_[passed] <= angle);
        while (angles_[passed] <= angle) ++passed;
        return passed == 0 ? size() - 1 : passed - 1;
    }
    /// The direction at which the sector starts.
    [[nodiscard]] const Planar& boundary(Index sector) const { return boundaries_[sector]; }
    [[nodiscard]] bool active(Index point, Index sector) const;

    // Both functions take the points that the sectors were made from. A sector's row has two entries.
    /// Each point's inner product with the sum of the rows of the sectors on which it is active.
    [[nodiscard]] Vector dots(const Points& points, const Points& per_sector) const;
    /// For each sector, the weighted sum of the points that are active on it.
    [[nodiscard]] Points sums(const Points& points, const Vector& weights) const;

private:
    /// A cheap substitute for atan2, which takes one division. It rises with the true angle, from 0 to 4.
    static double pseudo_angle(const Planar& v) {
        const double length = std::abs(v.x()) + std::abs(v.y());
        if (!(length > 0) || !std::isfinite(length)) return 0;
        return 2 - std::copysign(1 + v.x() / length, v.y());
    }
    [[nodiscard]] Index cell_of(double angle) const { return static_cast<Index>(angle * cells_per_unit_); }

    double cells_per_unit_;
    std::vector<double> angles_;  ///< The boundaries' pseudo-angles, followed by infinity.
    std::vector<Planar> boundaries_;
    std::vector<int> first_;        ///< Each point's first active sector.
    std::vector<int> end_;          ///< The sector after its last active one, modulo size().
    std::vector<int> cell_starts_;  ///< How many boundaries lie before each cell of a regular grid of angles.
};

}  // namespace descent
