#include "core/numerics/random.hpp"

#include <gtest/gtest.h>

namespace descent {

TEST(Random, ASmallerTableIsACornerOfALargerOne) {
    const RandomStream stream(7, 2, Purpose::inputs);
    EXPECT_EQ(stream.normal_rows(3, 5, 3), stream.normal_rows(0, 20, 8).block(3, 0, 5, 3));
}

}  // namespace descent
