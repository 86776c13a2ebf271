#include "core/quantities/row.hpp"

#include <cmath>

namespace descent {
namespace {

std::size_t bytes_of(const Row& row) {
    return sizeof(Row) + 64 + sizeof(Metrics::Entry) * row.metrics.entries().capacity() + row.message.size() +
           sizeof(float) * row.shared_errors.size() +
           (row.test_outputs ? 3 * sizeof(double) * row.test_outputs->truth.size() : 0);
}

std::size_t bytes_of(const std::string& key) {
    return 200 + key.size();
}

}  // namespace

Row Row::joined_with(const Row& other) const {
    if (computed_by != other.computed_by || status != other.status || out_of_memory != other.out_of_memory)
        return worth_recomputing() && !other.out_of_memory ? other : *this;
    Row out = *this;
    out.extras.insert(other.extras.begin(), other.extras.end());
    for (const auto& [metric, value] : other.metrics.entries()) {
        if (std::isnan(metrics[*metric])) out.metrics.set(*metric, value);
    }
    if (out.shared_errors.empty()) out.shared_errors = other.shared_errors;
    return out;
}

Row Row::reduced_to(const Extras& wanted) const {
    Row out = *this;
    out.extras = wanted;
    for (const auto& [metric, value] : metrics.entries()) {
        if (metric->work && !wanted.contains(*metric->work)) out.metrics.set(*metric, NAN);
    }
    if (!wanted.contains(work::shared_points)) out.shared_errors.clear();
    if (!wanted.contains(work::test_outputs)) out.test_outputs.reset();
    return out;
}

void RowStore::insert(const std::string& key, int run, Row row) {
    if (index_.contains(key)) {
        touch(key);
    } else {
        entries_.emplace_back(key, Runs{});
        index_.emplace(entries_.back().first, std::prev(entries_.end()));
        bytes_ += bytes_of(key);
    }
    const auto [place, fresh] = entries_.back().second.try_emplace(run);
    if (!fresh) bytes_ -= bytes_of(place->second);
    place->second = std::move(row);
    bytes_ += bytes_of(place->second);
    while (bytes_ > capacity_ && entries_.size() > 1) {
        bytes_ -= bytes_of(entries_.front().first);
        for (const auto& entry : entries_.front().second) bytes_ -= bytes_of(entry.second);
        index_.erase(entries_.front().first);
        entries_.pop_front();
    }
}

const RowStore::Runs* RowStore::find(const std::string& key) const {
    const auto found = index_.find(key);
    return found == index_.end() ? nullptr : &found->second->second;
}

void RowStore::touch(const std::string& key) {
    if (const auto found = index_.find(key); found != index_.end())
        entries_.splice(entries_.end(), entries_, found->second);
}

}  // namespace descent
