// In the plane, n points cut the neurons' directions into 2n sectors, each with one activation pattern.
#pragma once

#include "core/numerics/matrix.hpp"

namespace descent {

using Planar = Eigen::Vector2d;

/// Sector s runs anticlockwise from boundary s to boundary s + 1. A point is active on one arc of sectors.
class Sectors {
public:
    explicit Sectors(const Points& points);

    [[nodiscard]] Index size() const { return static_cast<Index>(boundaries_.size()); }
    [[nodiscard]] Index locate(const Planar& direction) const;
    /// The direction at which the sector starts.
    [[nodiscard]] const Planar& boundary(Index sector) const { return boundaries_[sector]; }
    [[nodiscard]] bool active(Index point, Index sector) const;

    /// For each point, the sum of the rows of the sectors on which it is active. Both have two columns.
    [[nodiscard]] Points sum_over_sectors(const Points& per_sector) const;
    /// For each sector, the sum of the rows of the points that are active on it.
    [[nodiscard]] Points sum_over_points(const Points& per_point) const;

private:
    std::vector<double> angles_;
    std::vector<Planar> boundaries_;
    std::vector<int> first_;        ///< A point's first active sector.
    std::vector<int> end_;          ///< One past its last, around the circle.
    std::vector<int> cell_starts_;  ///< How many boundaries lie before each cell of a regular grid of angles.
};

}  // namespace descent
