// A library for LD_PRELOAD, under which the program leaves the instruction sets beyond AVX2 unused.
#include <hwy/targets.h>

namespace {

[[gnu::constructor]] void disable_wider_targets() {
    hwy::DisableTargets(HWY_AVX2 - 1);
}

}  // namespace
