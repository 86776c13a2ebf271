#include "core/learning/models/single_index/index_network.hpp"

#include <algorithm>
#include <numeric>

#include "core/math/special_functions.hpp"

namespace descent {

IndexNeurons IndexNeurons::draw(RunId run, Index p, double tau, double smoothing) {
    return {run.stream(Purpose::signs).signs(p), tau * run.stream(Purpose::biases).normals(p), smoothing};
}

// Appendix F: E relu(ρ·t + s·Z) = s·(z·Φ(z) + φ(z)), with s = √(1 − ρ²) and z = ρ·t/s.
SmoothedRelu smoothed_relu(double t, double smoothing) {
    const double spread = std::sqrt(1 - smoothing * smoothing);
    const double scaled = smoothing * t;
    if (std::abs(scaled) >= 8 * spread) return t > 0 ? SmoothedRelu{scaled, smoothing} : SmoothedRelu{0, 0};
    const double z = scaled / spread;
    const double below = normal_tail(-z);
    return {spread * (z * below + normal_density(z)), smoothing * below};
}

Matrix IndexNeurons::features(const Vector& u) const {
    Matrix out(u.size(), size());
    for (Index j = 0; j < size(); ++j) {
        out.col(j) = u.unaryExpr([&](double t) { return smoothed_relu(signs[j] * t - biases[j], smoothing).value; });
    }
    return out * scale();
}

Vector IndexNeurons::output(const Vector& u, const Vector& c, const std::stop_token& stop) const {
    Vector out(u.size());
    if (smoothing < 1) {
        for (Index first = 0; first < u.size(); first += 64) {
            throw_if_stopped(stop);
            const Index count = std::min<Index>(64, u.size() - first);
            out.segment(first, count) = features(u.segment(first, count)) * c;
        }
        return out;
    }
    const Kinks kinks(*this);
    std::vector<std::pair<double, double>> lines;
    kinks.for_each_line(*this, c, [&](Index, double slope, double intercept) { lines.emplace_back(slope, intercept); });
    for (Index i = 0; i < u.size(); ++i) {
        const auto& [slope, intercept] = lines[kinks.piece_of(u[i])];
        out[i] = slope * u[i] + intercept;
    }
    return out;
}

Kinks::Kinks(const IndexNeurons& neurons) : order_(neurons.size()) {
    const Vector at = neurons.signs.cwiseProduct(neurons.biases);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](Index j) { return at[j]; });
    for (const Index j : order_) positions_.push_back(at[j]);
}

Index Kinks::piece_of(double u) const {
    return std::ranges::lower_bound(positions_, u) - positions_.begin();
}

RefitSystem refit_system(const IndexNeurons& neurons, const Vector& u, const Vector& y) {
    if (neurons.smoothing < 1) return {neurons.features(u), y};
    struct Moments {
        double count = 0;
        double mean_u = 0;
        double mean_y = 0;
        double spread = 0;
        double cross = 0;
    };
    const Kinks kinks(neurons);
    std::vector<Moments> pieces(neurons.size() + 1);
    for (Index i = 0; i < u.size(); ++i) {  // Welford's update, which does not cancel in a narrow piece.
        Moments& piece = pieces[kinks.piece_of(u[i])];
        const double offset = u[i] - piece.mean_u;
        piece.mean_u += offset / ++piece.count;
        piece.mean_y += (y[i] - piece.mean_y) / piece.count;
        piece.spread += offset * (u[i] - piece.mean_u);
        piece.cross += offset * (y[i] - piece.mean_y);
    }
    Index rows = 0;
    for (const Moments& piece : pieces) rows += (piece.count > 0 ? 1 : 0) + (piece.spread > 0 ? 1 : 0);
    RefitSystem out{Matrix(rows, neurons.size()), Vector(rows)};
    Index row = 0;
    for (const Moments& piece : pieces) {
        if (piece.count == 0) continue;
        const Vector values = (neurons.signs * piece.mean_u - neurons.biases).cwiseMax(0) * neurons.scale();
        out.features.row(row) = std::sqrt(piece.count) * values;
        out.labels[row++] = std::sqrt(piece.count) * piece.mean_y;
        if (piece.spread <= 0) continue;
        out.features.row(row) =
            std::sqrt(piece.spread) * neurons.scale() * values.cwiseSign().cwiseProduct(neurons.signs);
        out.labels[row++] = piece.cross / std::sqrt(piece.spread);
    }
    return out;
}

}  // namespace descent
