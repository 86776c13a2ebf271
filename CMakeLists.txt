cmake_minimum_required(VERSION 3.22)
project(DescentLab VERSION 1.0.0 DESCRIPTION "See why shallow networks generalise" LANGUAGES CXX)

option(DESCENT_WINDOW "Build the program and its window; without it, only the core and its tests" ON)
option(DESCENT_TESTS "Build the tests" ON)
option(DESCENT_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
option(DESCENT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these two, it caches nothing that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
endif()

# Settings are filled by designated initialisers that leave the rest at their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${DESCENT_WERROR}>:-Werror>)

# Most of the compiler's time would go into instantiating and optimising the same templates for every file. So files
# that use the same ones are compiled as one unit, within which names in anonymous namespaces must differ.
option(CMAKE_UNITY_BUILD "Compile in large units: quicker from nothing, slower after an edit" ON)
function(compile_together target unit)
    list(TRANSFORM ARGN REPLACE "/$" "/*.cpp")
    file(GLOB_RECURSE members ${ARGN})
    set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${unit})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(core)
if(DESCENT_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
if(DESCENT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
