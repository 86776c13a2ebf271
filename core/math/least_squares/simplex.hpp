// A linear program in standard form, solved by GLPK.
#pragma once

#include <stop_token>
#include <vector>

#include "core/math/matrix.hpp"

struct glp_prob;

namespace descent {

/// Minimises a linear cost over w ≥ 0 subject to A·w = y. The columns of A are added in batches. A thread may have only
/// one such object at a time. An error inside GLPK throws SolveError, after which the object must not be used again.
class EqualityProgram {
public:
    enum class Method { dual, primal };

    explicit EqualityProgram(const Vector& y, std::stop_token stop = {});
    ~EqualityProgram();
    EqualityProgram(const EqualityProgram&) = delete;
    EqualityProgram& operator=(const EqualityProgram&) = delete;

    /// Appends columns to A. Each of their weights has this cost.
    void add(const Matrix& columns, double cost);
    /// Removes the columns with these indices, none of which may be in the basis. Later columns move up.
    void drop(const std::vector<Index>& columns);
    /// Continues from the last basis, and returns whether it found the optimum. It may also throw Stopped.
    bool solve(Method method);

    [[nodiscard]] Vector weights() const;
    /// Returns the dual solution, with an entry for each row of A.
    [[nodiscard]] Vector prices() const;

private:
    glp_prob* program_ = nullptr;
    std::stop_token stop_;
};

}  // namespace descent
