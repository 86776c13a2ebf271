// What the core's tests share: plain dense answers, and short ways to state a fit and to compare results.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "core/learning/fit.hpp"
#include "core/math/matrix.hpp"
#include "core/quantities/row.hpp"
#include "core/run/trial.hpp"
#include "core/study/study.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

inline const std::string learnable =
    "1 + sin(theta) + cos(theta) + sin(2*theta) + cos(2*theta) + sin(4*theta) + cos(4*theta)";
inline const std::string unlearnable =
    "sin(3*theta) + cos(3*theta) + sin(5*theta) + cos(5*theta) + sin(7*theta) + cos(7*theta) + sin(9*theta) + "
    "cos(9*theta)";
inline const std::string figure_two_link = "pwl(u, -1,0, 0,1, 2,-1, 3,0)";
inline const std::string zigzag = "pwl(u, -2,0, -1,-0.5, 0.5,1, 2,0)";

/// Minimises ‖H·w − y‖² + penalty·‖w‖² by Jacobi's SVD, which shares no code with the product's solvers.
Vector dense_least_norm(const Matrix& features, const Vector& y, double penalty = 0, double cutoff = 1e-12);
Vector dense_singular_values(const Matrix& matrix);

/// ‖found − expected‖/‖expected‖, and infinite if the shapes differ.
double gap(const Matrix& found, const Matrix& expected);
Matrix gaussian_matrix(Index rows, Index columns, int seed);

/// From settings such as "model=ntk; d=3". Of two values for one key the later wins.
Resolved values_of(const std::string& text);
FitSpec spec_of(const std::string& text);
/// From the keys of a study file but its format.
Study study_with(const std::string& fields);

/// Throws unless the last fit was ok.
const Fit& finished(const Trial& trial);

/// Run `run` of seed 1.
Row row_of(const std::string& text, int run = 0, const Extras& extras = {});

/// A file of these bytes, for as long as it lives.
class ScratchFile {
public:
    explicit ScratchFile(const std::string& bytes);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The settings that name it.
    [[nodiscard]] std::string settings() const { return "inputs=data; data=" + path_ + "; "; }

private:
    std::string path_;
};

/// CSV with inputs x1 … of unequal scales, and a y that follows them: a number, or one of that many words.
std::string made_table(int rows, int d, int classes);

/// Names a parameterised test after its key.
inline std::string test_name(const testing::TestParamInfo<std::string>& test) {
    std::string name = test.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

/// The height of the overlay `prediction`; NaN where it is left out.
double predicted(const std::string& text);
/// The message of the InputError that the action throws, or "no error".
std::string refusal(const std::function<void()>& action);
testing::AssertionResult mentions(const std::string& text, const std::string& part);
testing::AssertionResult same_bits(const Row& a, const Row& b);

}  // namespace descent
