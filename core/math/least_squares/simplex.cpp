#include "core/math/least_squares/simplex.hpp"

#include <glpk.h>

#include <algorithm>
#include <csetjmp>
#include <numeric>

#include "core/base/errors.hpp"

namespace descent {
namespace {

thread_local std::jmp_buf glpk_error_jump;
thread_local std::string glpk_output;

/// Runs `call`, and turns an error inside GLPK into an exception. GLPK ends the process on an error unless its hook
/// leaves by longjmp. That skips destructors, so `call` must own no object that has one.
template <typename Call>
void guarded(const Call& call) {
    glpk_output.clear();
    if (setjmp(glpk_error_jump) != 0) {
        glp_free_env();
        if (glpk_output.find("no memory") != std::string::npos) throw std::bad_alloc{};
        throw SolveError("the linear program failed: " + glpk_output.substr(0, glpk_output.find('\n')));
    }
    call();
}

}  // namespace

EqualityProgram::EqualityProgram(const Vector& y, std::stop_token stop) : stop_(std::move(stop)) {
    guarded([&] {
        glp_error_hook([](void* /*unused*/) { std::longjmp(glpk_error_jump, 1); }, nullptr);
        glp_term_hook(
            [](void* /*unused*/, const char* text) {
                glpk_output += text;
                return 1;  // Tells GLPK not to print the text.
            },
            nullptr);
        program_ = glp_create_prob();
        glp_add_rows(program_, static_cast<int>(y.size()));
        for (int row = 0; row < y.size(); ++row) glp_set_row_bnds(program_, row + 1, GLP_FX, y[row], y[row]);
    });
}

EqualityProgram::~EqualityProgram() {
    glp_free_env();
}

void EqualityProgram::add(const Matrix& columns, double cost) {
    // GLPK counts from 1, and leaves the first entry of an array unread.
    const auto rows = static_cast<int>(columns.rows());
    std::vector<int> numbers(rows + 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    Vector values = Vector::Zero(rows + 1);
    for (Index k = 0; k < columns.cols(); ++k) {
        throw_if_stopped(stop_);
        values.tail(rows) = columns.col(k);
        guarded([&] {
            const int column = glp_add_cols(program_, 1);
            glp_set_col_bnds(program_, column, GLP_LO, 0, 0);
            glp_set_obj_coef(program_, column, cost);
            glp_set_mat_col(program_, column, rows, numbers.data(), values.data());
        });
    }
}

void EqualityProgram::drop(const std::vector<Index>& columns) {
    std::vector<int> numbers{0};
    for (const Index column : columns) numbers.push_back(static_cast<int>(column) + 1);
    if (!columns.empty()) guarded([&] { glp_del_cols(program_, static_cast<int>(columns.size()), numbers.data()); });
}

bool EqualityProgram::solve(Method method) {
    glp_smcp options;
    glp_init_smcp(&options);
    options.msg_lev = GLP_MSG_OFF;
    options.meth = method == Method::dual ? GLP_DUALP : GLP_PRIMAL;
    options.tol_bnd = 1e-10;
    options.tol_dj = 1e-9;
    options.aorn = GLP_USE_AT;  // The matrix is dense, so a copy of its non-basic part saves nothing.
    // GLPK cannot be interrupted, so it runs in short turns, with a check for cancellation between them. A turn is
    // limited by its number of pivots, not by time, so that the result is the same on every run.
    const double rows = glp_get_num_rows(program_);
    const double columns = glp_get_num_cols(program_);
    options.it_lim = static_cast<int>(std::clamp(1e7 / (1 + rows * columns), 50.0, 1000.0));
    const double most_turns = 1 + 100 * (rows + columns) / options.it_lim;
    int outcome = GLP_EITLIM;
    for (int turn = 0; outcome == GLP_EITLIM && turn < most_turns; ++turn) {
        throw_if_stopped(stop_);
        guarded([&] { outcome = glp_simplex(program_, &options); });
    }
    return outcome == 0 && glp_get_status(program_) == GLP_OPT;
}

Vector EqualityProgram::weights() const {
    Vector out(glp_get_num_cols(program_));
    for (int k = 0; k < out.size(); ++k) out[k] = glp_get_col_prim(program_, k + 1);
    return out;
}

Vector EqualityProgram::prices() const {
    Vector out(glp_get_num_rows(program_));
    for (int k = 0; k < out.size(); ++k) out[k] = glp_get_row_dual(program_, k + 1);
    return out;
}

}  // namespace descent
