// A bounded, thread-safe store of recent results.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace descent {

/// A cache of the `capacity` most recently used values. A value is built outside the lock, so two threads that ask for
/// the same missing key may both build it.
template <typename Key, typename Value>
class Memo {
public:
    explicit Memo(std::size_t capacity) : capacity_(capacity) {}

    /// Returns the cached value for the key, or else calls `build()` and caches its result.
    template <typename Build>
    std::shared_ptr<const Value> get(const Key& key, const Build& build) {
        {
            const std::scoped_lock lock(mutex_);
            if (const auto found = std::ranges::find(entries_, key, &Entry::first); found != entries_.end()) {
                entries_.splice(entries_.begin(), entries_, found);
                return found->second;
            }
        }
        std::shared_ptr<const Value> value(new Value(build()));
        const std::scoped_lock lock(mutex_);
        entries_.emplace_front(key, value);
        if (entries_.size() > capacity_) entries_.pop_back();
        return value;
    }

private:
    using Entry = std::pair<Key, std::shared_ptr<const Value>>;
    std::size_t capacity_;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

}  // namespace descent
