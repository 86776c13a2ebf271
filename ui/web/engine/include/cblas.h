// The part of CBLAS that the core calls. lapack.cpp has it for WebAssembly.
#pragma once

enum CBLAS_ORDER { CblasColMajor };
enum CBLAS_UPLO { CblasLower };
enum CBLAS_TRANSPOSE { CblasNoTrans, CblasTrans };
enum CBLAS_DIAG { CblasNonUnit };

double cblas_dasum(int n, const double* x, int step);
void cblas_daxpy(int n, double factor, const double* x, int x_step, double* y, int y_step);
void cblas_dtrsv(CBLAS_ORDER order, CBLAS_UPLO part, CBLAS_TRANSPOSE transpose, CBLAS_DIAG diagonal, int n,
                 const double* a, int stride, double* x, int step);
