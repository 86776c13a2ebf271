find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_sources})
target_link_libraries(core_tests PRIVATE descent_core GTest::gmock_main)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
