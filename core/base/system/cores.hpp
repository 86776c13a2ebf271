// Lends idle cores to the loops within one fit.
#pragma once

#include <cstddef>
#include <functional>

namespace descent {

/// How many threads of this process may compute at once. At first it is one.
void allow_cores(int count);

/// While it lives, a core counts as taken.
class CoreInUse {
public:
    CoreInUse();
    ~CoreInUse();
    CoreInUse(const CoreInUse&) = delete;
    CoreInUse& operator=(const CoreInUse&) = delete;
};

/// Calls body(0) … body(count − 1), here and on any cores that are idle, and throws what one of them throws. The
/// parts must not depend on each other, nor on how many cores there are: then neither does the result.
void in_parallel(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& body);

}  // namespace descent
