set(DESCENT_GTEST_SOURCE "" CACHE PATH "GoogleTest's source, if the installed one was built for another C++ library")
if(DESCENT_GTEST_SOURCE)
    add_subdirectory("${DESCENT_GTEST_SOURCE}" googletest EXCLUDE_FROM_ALL SYSTEM)
else()
    find_package(GTest REQUIRED)
endif()
include(GoogleTest)

add_subdirectory(system)
if(NOT DESCENT_CORE)
    return()
endif()

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_sources})
target_link_libraries(core_tests PRIVATE descent_core GTest::gmock_main)
# In two units, since they are compiled last, and one would leave a core idle for minutes.
compile_together(core_tests first core/)
compile_together(core_tests second core/[o-z]*.cpp)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
# OpenBLAS falls back on these kernels for a processor that it does not know, and they round by a column's alignment.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_test(NAME SharedWork.KeepsItsBitsWithTheOldestKernels WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
             COMMAND core_tests "--gtest_filter=SharedWork.*:Runner.ALongSweep*:*SameBits*")
    set_tests_properties(SharedWork.KeepsItsBitsWithTheOldestKernels PROPERTIES ENVIRONMENT OPENBLAS_CORETYPE=Prescott)
endif()
add_custom_target(headless_tests)
add_dependencies(headless_tests core_tests system_tests)

add_subdirectory(fuzz)
if(NOT DESCENT_WINDOW)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp)
add_executable(ui_tests ${ui_sources})
target_link_libraries(ui_tests PRIVATE descent_ui GTest::gmock Qt6::Test)
compile_together(ui_tests window ui/)
add_dependencies(ui_tests descent-lab)
target_compile_definitions(ui_tests PRIVATE DESCENT_LAB="$<TARGET_FILE:descent-lab>"
                           DESCENT_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
gtest_discover_tests(ui_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

# The program from outside, with signals, limits and pipes that Windows lacks. Each class of tests is one test here.
if(UNIX)
    # The system's interpreter comes first, since that is the one for which the packages install NumPy.
    find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
    file(GLOB scripts CONFIGURE_DEPENDS app/*_test.py)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
endif()
foreach(script ${scripts})
    file(STRINGS "${script}" suites REGEX "^class " ENCODING UTF-8)
    list(TRANSFORM suites REPLACE "^class ([A-Za-z]+).*" "\\1")
    list(FILTER suites EXCLUDE REGEX "Test$") # The bases of others.
    foreach(suite ${suites})
        add_test(NAME Program.${suite} COMMAND "${PYTHON}" -B "${script}" ${suite})
        set_tests_properties(Program.${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped"
                             ENVIRONMENT "DESCENT_LAB=$<TARGET_FILE:descent-lab>")
    endforeach()
endforeach()

find_package(benchmark REQUIRED)
add_executable(kernels_bench bench/kernels_bench.cpp bench/limits_bench.cpp)
target_link_libraries(kernels_bench PRIVATE descent_core benchmark::benchmark)
if(UNIX)
    add_executable(window_bench bench/window_bench.cpp)
    target_link_libraries(window_bench PRIVATE descent_ui Qt6::Test)
endif()
add_executable(draw_pictures pictures/draw_pictures.cpp)
target_link_libraries(draw_pictures PRIVATE descent_ui Qt6::Test)
