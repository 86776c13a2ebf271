find_package(Eigen3 REQUIRED NO_MODULE)  # A version here would refuse either 3.4 or 5.
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)

# For a library that has no CMake package on some system.
function(find_plain name header)
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(plain::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(plain::${name} INTERFACE "${${name}_INCLUDE_DIR}")
    target_link_libraries(plain::${name} INTERFACE "${${name}_LIBRARY}")
endfunction()
find_plain(glpk glpk.h)
find_plain(muparser muParser.h)
find_plain(openblas cblas.h)
find_plain(xxhash xxhash.h)
find_plain(zip zip.h)
# LAPACKE is a library of its own on Debian, and part of OpenBLAS on conda-forge.
cmake_path(GET openblas_LIBRARY PARENT_PATH beside_openblas)
find_library(lapacke_LIBRARY lapacke PATHS "${beside_openblas}" NO_DEFAULT_PATH)
target_link_libraries(descent_system PUBLIC plain::openblas "$<$<BOOL:${lapacke_LIBRARY}>:${lapacke_LIBRARY}>")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^base/system/")
add_library(descent_core STATIC ${sources})
target_include_directories(descent_core SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
# The kernels keep vectors in arrays, which the scalable instruction sets do not allow.
target_compile_definitions(descent_core PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE HWY_WANT_AVX3_DL
                           "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
                           DESCENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(descent_core
    PUBLIC descent_system Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json hwy::hwy
    PRIVATE FastFloat::fast_float ICU::uc ICU::i18n ZLIB::ZLIB plain::glpk plain::muparser plain::xxhash
            plain::zip pugixml::pugixml)

target_precompile_headers(descent_core PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex> <set>
                          <stop_token> <string> <variant> <vector> <fmt/format.h>)
compile_together(descent_core math math/ inputs/ kernels/ tasks/ theory/)
compile_together(descent_core study base/text/ formula/ settings/ spec/ quantities/ study/ run/ report/ io/)
compile_together(descent_core learning learning/)
compile_together(descent_core tables tables/)
compile_together(descent_core plot plot/ views/)
# A later line takes files from an earlier one.
compile_together(descent_core study theory/overlays/)
compile_together(descent_core learning run/trial.cpp run/tuner.cpp run/ensemble.cpp)
compile_together(descent_core page plot/page/ plot/scripts/ base/text/maths*.cpp)
compile_together(descent_core json lessons/ io/*json*.cpp io/study_file.cpp theory/*analysis.cpp plot/scripts/matplotlib.cpp
                 views/inspector/run_files.cpp views/inspector/inspection_folder.cpp)
# Highway includes these again for each instruction set.
file(GLOB vector_kernels math/simd/*.cpp)
set_source_files_properties(${vector_kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
