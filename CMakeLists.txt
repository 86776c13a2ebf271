cmake_minimum_required(VERSION 3.22)
project(DescentLab VERSION 1.2.0 DESCRIPTION "See why models generalise" LANGUAGES CXX)

option(DESCENT_CORE "Build the core; without it, only what depends on the operating system, and its tests" ON)
option(DESCENT_WINDOW "Build the program and its window; without it, only the core and its tests" ON)
option(DESCENT_TESTS "Build the tests" ON)
option(DESCENT_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
option(DESCENT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

if(MSVC)
    set(flags /W3 /wd4068 /utf-8 /permissive- /bigobj /Zc:preprocessor /Zc:__cplusplus $<$<BOOL:${DESCENT_WERROR}>:/WX>)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    add_link_options(/MANIFEST:NO /STACK:8388608) # Our own manifest, and as much stack as Linux gives.
else()
    # Settings are filled by designated initialisers that leave the rest at their defaults.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wno-missing-field-initializers
                        $<$<BOOL:${DESCENT_WERROR}>:-Werror>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        # The compiler would fuse a product with a sum in some copies of a loop and not in others, so that an entry's
        # bits would depend on its position. The other flag hides GCC's notes about its versions before 10.
        add_compile_options(-ffp-contract=off $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
        # Boost would compute in long double, which Linux emulates in software here.
        add_compile_definitions(BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)
    endif()
endif()
if(WIN32)
    enable_language(RC)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
# Before version 20, libc++ has std::stop_token only in its experimental library.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION version DESCENT_LIBCXX)
if(DESCENT_LIBCXX)
    add_compile_options(-fexperimental-library)
    add_link_options(-fexperimental-library)
endif()

if(EMSCRIPTEN)
    # With the last flag, Eigen writes SSE2, which Emscripten turns into WebAssembly's own vector instructions.
    add_compile_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 -msse2)
    add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
endif()

# Most of the compiler's time would go into instantiating and optimising the same templates for every file. So
# compile_together(TARGET UNIT FILES_OR_FOLDERS...) compiles files that use the same templates as one unity unit.
# Names in anonymous namespaces must be unique within a unit.
option(CMAKE_UNITY_BUILD "Compile in large units: quicker from nothing, slower after an edit" ON)
function(compile_together target unit)
    list(TRANSFORM ARGN REPLACE "/$" "/*.cpp")
    file(GLOB_RECURSE members ${ARGN})
    set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${unit})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# For code that does no heavy arithmetic. GCC then inlines less, and compiles a third faster.
function(optimise_for_size target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Os>)
endfunction()

add_subdirectory(core/base/system)
if(DESCENT_CORE)
    add_subdirectory(core)
endif()
if(EMSCRIPTEN)
    add_subdirectory(ui/web)
endif()
if(DESCENT_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
if(DESCENT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
