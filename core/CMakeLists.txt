find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)  # A version here would refuse either 3.4 or 5.
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
find_path(GLPK_INCLUDE_DIR glpk.h REQUIRED)
find_library(GLPK_LIBRARY glpk REQUIRED)
# LAPACKE is a library of its own on Debian, and part of OpenBLAS on conda-forge.
pkg_check_modules(LAPACKE QUIET IMPORTED_TARGET lapacke)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(descent_core STATIC ${sources})
target_include_directories(descent_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(descent_core SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}" "${GLPK_INCLUDE_DIR}")
# The kernels keep vectors in arrays, which the scalable instruction sets do not allow.
target_compile_definitions(descent_core PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE HWY_WANT_AVX3_DL
                           "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
                           DESCENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(descent_core
    PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads nlohmann_json::nlohmann_json hwy::hwy PkgConfig::OPENBLAS
    PRIVATE FastFloat::fast_float ICU::uc ICU::i18n PkgConfig::MUPARSER ZLIB::ZLIB PkgConfig::XXHASH "${GLPK_LIBRARY}"
            $<TARGET_NAME_IF_EXISTS:PkgConfig::LAPACKE>)

target_precompile_headers(descent_core PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex> <set>
                          <stop_token> <string> <variant> <vector> <fmt/format.h>)
compile_together(descent_core numerics numerics/ inputs/ kernels/ data/ theory/)
compile_together(descent_core study text/ formula/ settings/ spec/ quantities/ overlays/ study/)
compile_together(descent_core models models/ study/trial.cpp study/tuner.cpp)
compile_together(descent_core tables tables/)
compile_together(descent_core figure figure/ inspect/)
compile_together(descent_core page page/ text/maths*.cpp)
# A later line takes files from an earlier one.
compile_together(descent_core json lessons/ study/*json*.cpp study/study_file.cpp theory/*analysis.cpp page/matplotlib.cpp
                 inspect/run_files.cpp)
# Highway includes these again for each instruction set.
file(GLOB vector_kernels numerics/*_kernel.cpp numerics/*_kernels.cpp)
set_source_files_properties(${vector_kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
