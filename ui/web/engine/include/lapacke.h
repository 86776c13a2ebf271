// The part of LAPACKE that the core calls. lapack.cpp has it for WebAssembly.
#pragma once

using lapack_int = int;
constexpr int LAPACK_COL_MAJOR = 102;
constexpr int LAPACK_WORK_MEMORY_ERROR = -1010;

int LAPACKE_dgeqrf(int layout, int m, int n, double* a, int stride, double* scales);
int LAPACKE_dgeqrt_work(int layout, int m, int n, int block, double* a, int stride, double* t, int t_stride,
                        double* work);
int LAPACKE_dormqr_work(int layout, char side, char transpose, int m, int n, int k, const double* a, int stride,
                        const double* scales, double* c, int c_stride, double* work, int work_size);
int LAPACKE_dgesdd(int layout, char job, int m, int n, double* a, int stride, double* values, double* u, int u_stride,
                   double* vt, int vt_stride);
int LAPACKE_dgesvd(int layout, char job_u, char job_vt, int m, int n, double* a, int stride, double* values, double* u,
                   int u_stride, double* vt, int vt_stride, double* unconverged);
int LAPACKE_dsyevd_work(int layout, char job, char part, int n, double* a, int stride, double* values, double* work,
                        int work_size, int* indices, int index_count);
int LAPACKE_dpotrf(int layout, char part, int n, double* a, int stride);
int LAPACKE_dpotri(int layout, char part, int n, double* a, int stride);
int LAPACKE_dpbtrs_work(int layout, char part, int n, int bandwidth, int count, const double* band, int stride,
                        double* b, int b_stride);
int LAPACKE_dtrcon(int layout, char norm, char part, char diagonal, int n, const double* a, int stride, double* rcond);
int LAPACKE_dlacn2_work(int n, double* work, double* x, int* signs, double* estimate, int* request, int* state);
