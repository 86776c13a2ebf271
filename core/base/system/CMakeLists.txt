# It includes no other package's headers, so a bare cross-compiler can build it.

if(WIN32)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp windows/*.cpp)
else()
    file(GLOB sources CONFIGURE_DEPENDS *.cpp posix/*.cpp)
endif()
add_library(descent_system STATIC ${sources})
compile_together(descent_system system ${sources})
target_include_directories(descent_system PUBLIC "${PROJECT_SOURCE_DIR}")
# A page's workers share no memory, so that it needs no special headers from its host.
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(descent_system PUBLIC Threads::Threads)
endif()
