#include "core/learning/minimisers/batches.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace descent {
namespace {

/// How many fresh samples are drawn at once, so that one draw serves many steps.
Index online_pool(Index batch, Index d) {
    return batch * std::max<Index>(1, std::min<Index>(1024, 32768 / d) / batch);
}

}  // namespace

int Sampling::size(const Problem& problem) const {
    return online ? std::max(batch, 1) : batch == 0 ? problem.n : std::min(batch, problem.n);
}

std::string Sampling::why_not_applicable(const Problem& problem) const {
    return online && !problem.task->endless()
               ? problem.task->name() +
                     " cannot supply new samples at every step: turn online off, and set batch instead"
               : "";
}

double Sampling::cost(const Problem& problem) const {
    return full_batch(problem) ? 0 : size(problem) * (online ? 1e-7 + 1.5e-8 * problem.d() : 2e-8 + 1e-9 * problem.d());
}

double Sampling::memory(const Problem& problem) const {
    const double pool = online ? static_cast<double>(online_pool(size(problem), problem.d())) : problem.n;
    return full_batch(problem) ? 0 : 32 * pool * (problem.d() + problem.outputs() + 2);
}

Batches::Batches(const RunData& data, const Sampling& sampling, Prepare prepare)
    : data_(data),
      sampling_(sampling),
      prepare_(std::move(prepare)),
      pool_(sampling.online ? Batch{} : prepare_(data.train())),
      pool_size_(sampling.online ? online_pool(sampling.size(data.problem()), data.problem().d()) : data.problem().n) {}

std::span<const Index> Batches::rows_from(Index place, Index most) {
    if (const Index round = place / pool_size_; round != round_) {
        order_.resize(pool_size_);
        std::iota(order_.begin(), order_.end(), 0);
        if (sampling_.online) {
            pool_ = prepare_(data_.online(round, pool_size_));
        } else {
            const RandomStream stream(data_.stream(Purpose::sample_order).bits(round)[0], 0, Purpose::sample_order);
            const Vector chances = stream.uniforms(pool_size_);
            for (Index k = 1; k < pool_size_; ++k)
                std::swap(order_[k], order_[static_cast<Index>(chances[k] * static_cast<double>(k + 1))]);
        }
        round_ = round;
    }
    return std::span(order_).subspan(place % pool_size_, std::min(most, pool_size_ - place % pool_size_));
}

const Batch& Batches::at(int step) {
    if (sampling_.full_batch(data_.problem())) return pool_;
    const Index size = sampling_.size(data_.problem());
    for (Index done = 0; done < size;) {
        const std::span<const Index> rows = rows_from(step * size + done, size - done);
        const Index d = pool_.x.cols();
        batch_.x.resize(size, d);
        batch_.y.resize(size, pool_.y.cols());
        if (pool_.offset.size() > 0) batch_.offset.resizeLike(batch_.y);
        // The rows are scattered in memory, so all are prefetched before any is copied.
        for (const Index row : rows) {
            for (Index k = 0; k < std::min<Index>(d, 64); k += 8) hwy::Prefetch(&pool_.x(row, k));
        }
        for (const Index row : rows) {
            std::copy_n(&pool_.x(row, 0), d, &batch_.x(done, 0));
            for (Index c = 0; c < pool_.y.cols(); ++c) batch_.y(done, c) = pool_.y(row, c);
            for (Index c = 0; c < pool_.offset.cols(); ++c) batch_.offset(done, c) = pool_.offset(row, c);
            ++done;
        }
    }
    return batch_;
}

double label_power(const Problem& problem) {
    return problem.null_risk() + (problem.task->labels_by_sign() ? 0 : problem.outputs() * problem.noise_variance());
}

double label_size(const RunData& data, bool trains_on_samples) {
    const double power = trains_on_samples ? data.square_error(data.train().labels()) : label_power(data.problem());
    return power > 0 ? std::sqrt(power) : 1;
}

}  // namespace descent
