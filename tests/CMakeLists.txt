find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_sources})
target_link_libraries(core_tests PRIVATE descent_core GTest::gmock_main)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

add_subdirectory(fuzz)
if(NOT DESCENT_WINDOW)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp)
add_executable(ui_tests ${ui_sources})
target_link_libraries(ui_tests PRIVATE descent_ui GTest::gmock Qt6::Test)
add_dependencies(ui_tests descent-lab)
gtest_discover_tests(ui_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

# The system's interpreter comes first, since that is the one for which the packages install NumPy.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(suite Inspect Commands SavedWork Figures)
    add_test(NAME Program.${suite} COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/app/command_line_test.py" ${suite})
    set_tests_properties(Program.${suite} PROPERTIES ENVIRONMENT "DESCENT_LAB=$<TARGET_FILE:descent-lab>")
endforeach()
add_test(NAME Program.Pinned COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/app/pinned_test.py" Pinned)
set_tests_properties(Program.Pinned PROPERTIES ENVIRONMENT "DESCENT_LAB=$<TARGET_FILE:descent-lab>")

find_package(benchmark REQUIRED)
add_executable(kernels_bench bench/kernels_bench.cpp bench/limits_bench.cpp)
target_link_libraries(kernels_bench PRIVATE descent_core benchmark::benchmark)
add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE descent_ui Qt6::Test)
