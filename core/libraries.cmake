# Finds the core's libraries on this system.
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

add_library(descent_headers INTERFACE)
target_include_directories(descent_headers SYSTEM INTERFACE "${BOOST_INCLUDE_DIR}")
add_library(descent_eigen INTERFACE)
target_compile_definitions(descent_eigen INTERFACE EIGEN_USE_BLAS)
set(public_libraries descent_eigen Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json hwy::hwy)
set(private_libraries descent_headers FastFloat::fast_float ICU::uc ICU::i18n ZLIB::ZLIB plain::glpk plain::muparser
    plain::xxhash plain::zip pugixml::pugixml)
