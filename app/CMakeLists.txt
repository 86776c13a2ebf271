find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(descent-lab ${sources})
target_link_libraries(descent-lab PRIVATE descent_ui CLI11::CLI11)
optimise_for_size(descent-lab)
compile_together(descent-lab commands ./)

include(packaging/install.cmake)
