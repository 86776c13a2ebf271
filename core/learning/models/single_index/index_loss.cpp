#include "core/learning/models/single_index/index_loss.hpp"

#include "core/math/simd/simd.hpp"

namespace descent {
namespace {

constexpr Index block_size = simd::block;

class PlainLoss : public IndexLoss {
public:
    PlainLoss(const IndexSample& sample, std::stop_token stop)
        : x_(&sample.x), input_scale_(sample.input_scale), y_(sample.y), loss_(sample.loss), stop_(std::move(stop)) {}

    void take(const Points& x, const Matrix& y) override {
        x_ = &x;
        y_ = y;
    }

    void evaluate(const IndexState& state, IndexGradient& out) override {
        const IndexNeurons& neurons = state.neurons;
        const Index p = neurons.size();
        const Vector u = input_scale_ * (*x_ * state.direction);
        Vector pull(u.size());
        Vector values(p);
        Vector slopes(p);
        out = {0, {}, Vector::Zero(p), Vector::Zero(p)};
        for (Index i = 0; i < u.size(); ++i) {
            throw_if_stopped(stop_);
            for (Index j = 0; j < p; ++j) {
                const SmoothedRelu a = smoothed_relu(neurons.signs[j] * u[i] - neurons.biases[j], neurons.smoothing);
                values[j] = a.value;
                slopes[j] = a.slope * state.c[j];
            }
            Eigen::Vector<double, 1> output(neurons.scale() * values.dot(state.c));
            out.loss += loss_.value(output, y_.segment(i, 1)) / static_cast<double>(u.size());
            loss_.differentiate(output, y_.segment(i, 1));
            const double weight = neurons.scale() * output[0] / static_cast<double>(u.size());
            out.c += weight * values;
            out.biases -= weight * slopes;
            pull[i] = weight * slopes.dot(neurons.signs);
        }
        out.direction = input_scale_ * (x_->transpose() * pull);
    }

private:
    const Points* x_;
    double input_scale_;
    Vector y_;
    const Loss& loss_;
    std::stop_token stop_;
};

/// The samples in the layout of the SIMD routine, and a table that finds the linear piece on which each one lies.
class PiecewisePass : public IndexLoss {
public:
    PiecewisePass(const IndexSample& sample, std::stop_token stop)
        : n_(sample.x.rows()), d_(sample.x.cols()), input_scale_(sample.input_scale), stop_(std::move(stop)) {
        // One extra block for the prefetch to point into, and room to start on a cache line.
        storage_.resize(((n_ + block_size - 1) / block_size + 1) * block_size * d_ + 16);
        void* start = storage_.data();
        std::size_t room = storage_.size() * sizeof(float);
        x_ = static_cast<float*>(std::align(64, room - 64, start, room));
        PiecewisePass::take(sample.x, sample.y);
    }

    void take(const Points& x, const Matrix& y) override {
        y_ = y.cast<float>();
        for (Index i = 0; i < n_; ++i) {
            if (i % 4096 == 0) throw_if_stopped(stop_);
            float* column = x_ + i / block_size * block_size * d_ + i % block_size;
            for (Index k = 0; k < d_; ++k) column[k * block_size] = static_cast<float>(input_scale_ * x(i, k));
        }
    }

    void set_kinks(const std::vector<double>& positions, Index cells_per_kink) {
        constexpr float reach = 6;
        const Index cells = std::clamp<Index>(cells_per_kink * std::ssize(positions), 16, 1 << 18);
        ends_.assign(positions.begin(), positions.end());
        index_ = {-reach, static_cast<float>(cells) / (2 * reach), static_cast<float>(cells - 1), nullptr, nullptr};
        first_piece_.resize(cells);
        auto filled = first_piece_.begin();
        for (std::size_t k = 0; k < ends_.size(); ++k) {
            // This rounds as the SIMD routine does, so that a kink in an earlier cell is certainly to the left.
            const float cell = std::clamp((ends_[k] - index_.low) * index_.cells_per_unit, 0.0F, index_.last_cell);
            const auto end = first_piece_.begin() + static_cast<Index>(cell) + 1;
            std::fill(filled, end, static_cast<std::int32_t>(k));
            filled = end;
        }
        std::fill(filled, first_piece_.end(), static_cast<std::int32_t>(ends_.size()));
        ends_.push_back(INFINITY);
        index_.first_piece = first_piece_.data();
        index_.ends = ends_.data();
        pieces.resize(ends_.size());
    }

    /// Gives the loss and the direction's gradient for the lines in `pieces`, and adds up each piece's residuals there.
    void evaluate(const IndexState& state, IndexGradient& out) override {
        const Index stride = std::max<Index>(1, (1 << 16) / d_) * block_size;
        direction_ = state.direction.cast<float>();
        out.direction.setZero(d_);
        out.loss = 0;
        for (Index first = 0; first < n_; first += stride) {
            throw_if_stopped(stop_);
            out.loss += simd::index_pass(x_ + first * d_, y_.data() + first, std::min(stride, n_ - first), d_,
                                         direction_.data(), index_, pieces.data(), out.direction.data());
        }
        out.loss /= static_cast<double>(n_);
        out.direction *= 2 / static_cast<double>(n_);
    }

    [[nodiscard]] Index samples() const { return n_; }
    std::vector<simd::Piece> pieces;

private:
    Index n_;
    Index d_;
    double input_scale_;
    std::stop_token stop_;
    std::vector<float> storage_;
    float* x_ = nullptr;
    Eigen::VectorXf y_;
    Eigen::VectorXf direction_;
    std::vector<float> ends_;
    std::vector<std::int32_t> first_piece_;
    simd::PieceIndex index_{};
};

class PiecewiseLoss : public PiecewisePass {
public:
    using PiecewisePass::PiecewisePass;

    void evaluate(const IndexState& state, IndexGradient& out) override {
        const IndexNeurons& neurons = state.neurons;
        if (!kinks_ || neurons.biases != biases_) {
            biases_ = neurons.biases;
            set_kinks(kinks_.emplace(neurons).positions(), 64);
        }
        kinks_->for_each_line(neurons, state.c, [&](Index piece, double slope, double intercept) {
            pieces[piece] = {slope, intercept, 0, 0};
        });
        PiecewisePass::evaluate(state, out);

        // A neuron is active on all pieces to one side of its kink, so running sums give every gradient.
        const Index p = neurons.size();
        const double unit = 2 * neurons.scale() / static_cast<double>(samples());
        out.c.resize(p);
        out.biases.resize(p);
        Planar total = Planar::Zero();
        for (const simd::Piece& piece : pieces) total += Planar(piece.residual_sum, piece.moment_sum);
        Planar left = Planar::Zero();
        for (Index k = 0; k < p; ++k) {
            left += Planar(pieces[k].residual_sum, pieces[k].moment_sum);
            const Index j = kinks_->neuron(k);
            const Planar sums = unit * (neurons.signs[j] > 0 ? Planar(total - left) : left);
            out.c[j] = neurons.signs[j] * sums[1] - neurons.biases[j] * sums[0];
            out.biases[j] = -state.c[j] * sums[0];
        }
    }

private:
    using Planar = Eigen::Vector2d;
    Vector biases_;
    std::optional<Kinks> kinks_;
};

}  // namespace

std::unique_ptr<IndexLoss> plain_loss(const IndexSample& sample, const std::stop_token& stop) {
    return std::make_unique<PlainLoss>(sample, stop);
}

std::unique_ptr<IndexLoss> piecewise_loss(const IndexSample& sample, const std::stop_token& stop) {
    return std::make_unique<PiecewiseLoss>(sample, stop);
}

std::unique_ptr<IndexLoss> known_link_loss(const IndexSample& sample, const std::function<Vector(const Vector&)>& link,
                                           const std::stop_token& stop) {
    constexpr Index segments = 4096;
    const Vector grid = Vector::LinSpaced(segments + 1, -8, 8);
    const Vector values = link(grid).unaryExpr([](double value) { return std::isfinite(value) ? value : 0; });
    auto pass = std::make_unique<PiecewisePass>(sample, stop);
    pass->set_kinks(to_list(grid.segment(1, segments - 1)), 1);
    for (Index k = 0; k < segments; ++k) {
        const double slope = (values[k + 1] - values[k]) / (grid[k + 1] - grid[k]);
        pass->pieces[k] = {slope, values[k] - slope * grid[k], 0, 0};
    }
    return pass;
}

}  // namespace descent
