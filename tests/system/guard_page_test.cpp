// The sanitizers cannot see into OpenBLAS. Here every matrix ends just before a page that cannot be read, so that a
// read past its end always crashes. The linker sends this program's calls of malloc, calloc and free to this file.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <span>

#include "core/math/linear_algebra/factorisations.hpp"

namespace {

/// The pages behind each pointer that has been handed out.
std::map<void*, std::span<char>>& mappings() {
    static std::map<void*, std::span<char>> all;
    return all;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker fixes these names.
extern "C" {
void __real_free(void* pointer);

void* __wrap_malloc(size_t size) {
    const auto page = static_cast<size_t>(getpagesize());
    const size_t aligned = (size + 15) / 16 * 16;
    const size_t readable = (aligned + page - 1) / page * page;
    auto* start = static_cast<char*>(mmap(nullptr, readable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(start, readable, PROT_READ | PROT_WRITE);
    return mappings().try_emplace(start + readable - aligned, start, readable + page).first->first;
}

void* __wrap_calloc(size_t count, size_t size) {
    return __wrap_malloc(count * size);
}

void __wrap_free(void* pointer) {
    if (const auto mapping = mappings().extract(pointer)) {
        munmap(mapping.mapped().data(), mapping.mapped().size());
    } else {
        __real_free(pointer);
    }
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace descent {
namespace {

TEST(GuardPages, NoFactorisationOrProductReadsPastTheEnd) {
    for (Index n = 1; n <= 70; ++n) {
        // Its eigenvalues are 1 and, for the vector of ones, n + 1.
        const Matrix matrix = Matrix::Identity(n, n) + Matrix::Ones(n, n);
        const Vector ones = Vector::Ones(n);
        const auto largest = static_cast<double>(n + 1);
        ASSERT_FALSE(mappings().empty()) << "the matrices did not come from the malloc above";
        EXPECT_TRUE(symmetric_times(matrix, ones).isApprox(largest * ones));
        EXPECT_NEAR(symmetric_eigen(matrix, false).values[n - 1], largest, 1e-10);
        EXPECT_NEAR(symmetric_eigen(matrix, true).values[n - 1], largest, 1e-10);
        EXPECT_NEAR(svd(matrix).values[0], largest, 1e-10);
        const Qr qr(matrix);
        EXPECT_TRUE(triangular_solve(qr.r(), false, qr.q_transposed_times(ones)).isApprox(ones / largest, 1e-10));
        Matrix inverse = matrix;
        ASSERT_TRUE(invert_definite(inverse));
        EXPECT_TRUE((inverse * ones).isApprox(ones / largest, 1e-10));
    }
}

}  // namespace
}  // namespace descent
