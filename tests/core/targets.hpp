#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace descent {

/// Runs once for each instruction set that was compiled in and that this machine has.
class Kernels : public testing::TestWithParam<std::int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace descent
