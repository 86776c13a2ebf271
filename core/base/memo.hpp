// A bounded, thread-safe store of recent results.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace descent {

/// A cache of the `capacity` most recently used values.
template <typename Key, typename Value>
class Memo {
public:
    /// Values are built in parallel, so two threads that ask for the same missing key may both build it. `large`
    /// values, such as the contents of files, are built one at a time. While they are in use they stay in memory
    /// anyway, so they do not count towards the capacity.
    explicit Memo(std::size_t capacity, bool large = false) : capacity_(capacity), large_(large) {}

    /// Returns the cached value for the key, or null. It never waits for a value to be built.
    std::shared_ptr<const Value> find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, found);
        return found->second;
    }

    /// Returns the cached value for the key, or else calls `build()` and caches its result.
    template <typename Build>
    std::shared_ptr<const Value> get(const Key& key, const Build& build) {
        if (auto held = find(key)) return held;
        const auto turn = large_ ? std::unique_lock(building_) : std::unique_lock<std::mutex>();
        if (auto held = find(key)) return held;
        std::shared_ptr<const Value> value(new Value(build()));
        const std::scoped_lock lock(mutex_);
        entries_.emplace_front(key, value);
        std::size_t counted = 0;
        entries_.remove_if(
            [&](const Entry& old) { return (!large_ || old.second.use_count() == 1) && ++counted > capacity_; });
        return value;
    }

private:
    using Entry = std::pair<Key, std::shared_ptr<const Value>>;
    std::size_t capacity_;
    bool large_;
    std::mutex building_;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

}  // namespace descent
