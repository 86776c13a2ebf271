find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(LAPACKE REQUIRED IMPORTED_TARGET lapacke)
pkg_check_modules(CLP REQUIRED IMPORTED_TARGET clp)
pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(descent_core STATIC ${sources})
target_include_directories(descent_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(descent_core SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
# The kernels keep vectors in arrays, which the scalable instruction sets do not allow.
target_compile_definitions(descent_core PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE
                           "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
                           DESCENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(descent_core
    PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads nlohmann_json::nlohmann_json hwy::hwy PkgConfig::OPENBLAS
    PRIVATE Boost::boost PkgConfig::LAPACKE PkgConfig::CLP PkgConfig::MUPARSER)
