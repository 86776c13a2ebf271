// A linear program in standard form, solved by GLPK.
#pragma once

#include <stop_token>
#include <vector>

#include "core/math/matrix.hpp"

struct glp_prob;

namespace descent {

/// Minimises a cost over w ≥ 0 subject to A·w = y, with the columns of A added in batches. A thread has one at a
/// time. An error inside GLPK is a SolveError, after which the program must not be used again.
class EqualityProgram {
public:
    enum class Method { dual, primal };

    explicit EqualityProgram(const Vector& y, std::stop_token stop = {});
    ~EqualityProgram();
    EqualityProgram(const EqualityProgram&) = delete;
    EqualityProgram& operator=(const EqualityProgram&) = delete;

    void add(const Matrix& columns, double cost);
    /// None of them may be in the basis. The others move up.
    void drop(const std::vector<Index>& columns);
    /// Goes on from the last basis, and says whether it found the optimum. Throws Stopped too.
    bool solve(Method method);

    [[nodiscard]] Vector weights() const;
    [[nodiscard]] Vector prices() const;

private:
    glp_prob* program_ = nullptr;
    std::stop_token stop_;
};

}  // namespace descent
