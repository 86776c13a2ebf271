// The C interfaces of BLAS and LAPACK.
#pragma once

#include <complex>
#define LAPACK_COMPLEX_CPP
#define HAVE_LAPACK_CONFIG_H
#include <cblas.h>
#include <lapacke.h>
