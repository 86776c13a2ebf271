#include "core/learning/models/network/bottom_layer.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/models/relu/sectors.hpp"

namespace descent {
namespace {

class MaskedLayer : public BottomLayer {
public:
    MaskedLayer(const Points& x, const Points& neurons, const Vector& top, Move move, std::stop_token stop)
        : BottomLayer(x, neurons, top), move_(std::move(move)), masks_(x_, std::move(stop)) {
        masks_.extend(neurons_);
    }

    Vector step(const Vector& pull) override {
        if (move_) {
            weighted_ = top_.asDiagonal() * masks_.transposed_sums(pull.asDiagonal() * x_);
            move_(neurons_, weighted_);
        } else {
            neurons_.noalias() -= top_.asDiagonal() * masks_.transposed_sums(pull.asDiagonal() * x_);
        }
        masks_.clear();
        masks_.extend(neurons_);
        weighted_.noalias() = top_.asDiagonal() * neurons_;
        return row_dots(masks_.masked_sums(weighted_), x_);
    }

private:
    Move move_;
    ActivationMasks masks_;
    Points weighted_;
};

/// For inputs in the plane. The samples cut the neurons' directions into sectors, all neurons of a sector have the same
/// gradient up to their top weight, and few leave their sector in a step. So each sector keeps its total drift, a
/// neuron is stored as v + top·drift, and a step only looks for neurons that crossed a wall, which is a
/// boundary of their sector.
class PlanarLayer : public BottomLayer {
public:
    PlanarLayer(const Points& x, const Points& neurons, const Vector& top)
        : BottomLayer(x, neurons, top),
          sectors_(x_),
          states_(sectors_.size()),
          limits_(2 * states_.size(), Planar::Zero()),
          limit_indices_(neurons_.rows()),
          margins_(neurons_.rows()) {
        for (Index s = 0; s < sectors_.size(); ++s) {
            const Planar& start = sectors_.boundary(s);
            const Planar& end = sectors_.boundary((s + 1) % sectors_.size());
            states_[s].walls << -start.y(), start.x(), end.y(), -end.x();
        }
        for (Index j = 0; j < neurons_.rows(); ++j) {
            const Planar neuron = Planar::Map(&neurons_(j, 0));
            put_in_sector(j, neuron, sectors_.locate(neuron));
        }
    }

    Vector step(const Vector& pull) override {
        const double size = std::abs(top_[0]);
        Points sums = sectors_.sums(x_, pull);
        Planar move = Planar::Zero();
        Planar away = Planar::Zero();
        for (Index s = 0; s < sectors_.size(); ++s) {
            State& state = states_[s];
            state.drift += Planar::Map(&sums(s, 0));
            const Planar limit = size * state.walls * state.drift;
            move = move.cwiseMax((limit - limits_[2 * s]).cwiseAbs());
            away = away.cwiseMax((limit - state.listed_limits).cwiseAbs());
            limits_[2 * s] = limit;
            limits_[2 * s + 1] = -limit;
        }
        const double reach = 24 * move.maxCoeff() + 1e-12;
        if (!(away.maxCoeff() < 0.9 * reach_) || 2 * reach < reach_) update_watch_list(reach);
        // The searches run in a loop of their own, so that the processor can overlap them.
        const std::span<const std::uint32_t> leaving = crossed_a_wall();
        for (std::size_t k = 0; k < leaving.size(); ++k)
            destinations_[k] = static_cast<std::uint32_t>(sectors_.locate(position(leaving[k])));
        for (std::size_t k = 0; k < leaving.size(); ++k) {
            const std::uint32_t j = leaving[k];
            State& old = states_[limit_indices_[j] / 2];
            old.sum -= top_[j] * Planar::Map(&neurons_(j, 0));
            --old.count;
            put_in_sector(j, position(j), destinations_[k]);
        }
        for (Index s = 0; s < sectors_.size(); ++s)
            Planar::Map(&sums(s, 0)) = states_[s].sum - states_[s].count * size * size * states_[s].drift;
        return sectors_.dots(x_, sums);
    }

    [[nodiscard]] Points neurons() const override {
        Points out(neurons_.rows(), 2);
        for (Index j = 0; j < out.rows(); ++j) out.row(j) = position(j);
        return out;
    }

private:
    struct State {
        Eigen::Matrix2d walls;  ///< The inward normals of the sector's two boundaries.
        Planar drift = Planar::Zero();
        Planar sum = Planar::Zero();            ///< The sum of top times the stored neuron, over its neurons.
        Planar listed_limits = Planar::Zero();  ///< Its limits when `update_watch_list` last ran.
        double count = 0;
    };

    [[nodiscard]] Planar position(Index j) const {
        return Planar::Map(&neurons_(j, 0)) - top_[j] * states_[limit_indices_[j] / 2].drift;
    }

    void put_in_sector(Index j, const Planar& neuron, Index sector) {
        State& state = states_[sector];
        const Planar stored = neuron + top_[j] * state.drift;
        Planar::Map(&neurons_(j, 0)) = stored;
        limit_indices_[j] = static_cast<std::uint32_t>(2 * sector + (top_[j] < 0 ? 1 : 0));
        margins_[j] = state.walls * stored;
        state.sum += top_[j] * stored;
        ++state.count;
    }

    /// Copies to `out` those of the neurons that are within `reach` of a wall.
    template <typename Neurons>
    std::span<const std::uint32_t> near_walls(const Neurons& neurons, Index count, double reach,
                                              std::vector<std::uint32_t>& out) const {
        std::size_t found = 0;
        for (Index first = 0; first < count; first += 64) {
            // Collecting bits avoids both mispredicted branches and stores that the next load would wait for.
            std::uint64_t near = 0;
            for (Index k = std::min(count, first + 64); k-- > first;) {
                const std::uint32_t j = neurons(k);
                near = 2 * near +
                       static_cast<std::uint64_t>(!((margins_[j] - limits_[limit_indices_[j]]).minCoeff() > reach));
            }
            for (; near != 0; near &= near - 1) out[found++] = neurons(first + std::countr_zero(near));
        }
        return {out.data(), found};
    }

    /// Lists the neurons within `reach` of a wall. Until a wall has moved that far, only those need to be checked.
    void update_watch_list(double reach) {
        reach_ = reach;
        watched_ =
            near_walls([](Index k) { return static_cast<std::uint32_t>(k); }, neurons_.rows(), reach_, watch_list_);
        for (Index s = 0; s < sectors_.size(); ++s) states_[s].listed_limits = limits_[2 * s];
    }

    std::span<const std::uint32_t> crossed_a_wall() {
        return near_walls([this](Index k) { return watched_[k]; }, std::ssize(watched_), 0, crossed_list_);
    }

    Sectors sectors_;
    std::vector<State> states_;
    /// For each sector and sign of the top weight: how far the drift has moved the neurons towards the walls.
    std::vector<Planar> limits_;
    std::vector<std::uint32_t> limit_indices_;  ///< For each neuron: its entry of `limits_`.
    std::vector<Planar> margins_;               ///< For each stored neuron: its distances from the two walls.
    double reach_ = 0;
    std::vector<std::uint32_t> watch_list_ = limit_indices_;
    std::vector<std::uint32_t> crossed_list_ = limit_indices_;
    std::vector<std::uint32_t> destinations_ = limit_indices_;
    std::span<const std::uint32_t> watched_;
};

}  // namespace

std::unique_ptr<BottomLayer> masked_layer(const Points& x, const Points& neurons, const Vector& top,
                                          BottomLayer::Move move, std::stop_token stop) {
    return std::make_unique<MaskedLayer>(x, neurons, top, std::move(move), std::move(stop));
}

std::unique_ptr<BottomLayer> planar_layer(const Points& x, const Points& neurons, const Vector& top) {
    return std::make_unique<PlanarLayer>(x, neurons, top);
}

}  // namespace descent
