// Memory for the SIMD routines. A load that straddles two cache lines costs double.
#pragma once

#include <cstddef>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

namespace descent::simd {

/// A vector that starts on a cache line.
template <typename T>
using Aligned = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

}  // namespace descent::simd
