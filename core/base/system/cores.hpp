// Lends idle cores to the loops within one fit.
#pragma once

#include <cstddef>
#include <functional>

namespace descent {

/// Sets how many threads of this process may compute at once. The default is one.
void allow_cores(int count);

/// Marks one core as busy for as long as this object exists, so that in_parallel does not use that core.
class CoreInUse {
public:
    CoreInUse();
    ~CoreInUse();
    CoreInUse(const CoreInUse&) = delete;
    CoreInUse& operator=(const CoreInUse&) = delete;
};

/// Calls body(0) … body(count − 1), on the calling thread and on any idle cores. If a call throws, so does this
/// function. The calls must not depend on each other or on the number of cores; the result is then the same on any
/// machine.
void in_parallel(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body);

}  // namespace descent
