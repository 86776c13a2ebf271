if(EMSCRIPTEN)
    include("${PROJECT_SOURCE_DIR}/ui/web/engine/libraries.cmake")
else()
    include(libraries.cmake)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(pattern "^base/system/" ${sources_left_out})
    list(FILTER sources EXCLUDE REGEX "${pattern}")
endforeach()

# What reads data and fits models is optimised for speed, and all the rest for size.
set(numerical ${sources})
list(FILTER numerical INCLUDE REGEX "^(base|math|inputs|formula|tables|kernels|tasks|learning|theory)/|^run/(trial|tuner|ensemble)")
list(FILTER numerical EXCLUDE REGEX "^base/text/maths|_settings.cpp$|^theory/(overlays/|verdict|.*analysis)")
list(APPEND numerical study/truth_fallback.cpp) # It shares the costly std::regex with the tables.
list(REMOVE_ITEM sources ${numerical})
add_library(descent_numerics OBJECT ${numerical})
# The numerical objects come first, so that the linker keeps their copies of the templates that both use.
add_library(descent_core STATIC $<TARGET_OBJECTS:descent_numerics> ${sources})
optimise_for_size(descent_core)
foreach(target descent_numerics descent_core)
    # The kernels keep vectors in arrays, which the scalable instruction sets do not allow. SSSE3 would serve only
    # processors from before 2010, which use the plain code instead.
    target_compile_definitions(${target} PUBLIC EIGEN_DONT_PARALLELIZE HWY_WANT_AVX3_DL
                               "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
                               DESCENT_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PUBLIC descent_system ${public_libraries} PRIVATE ${private_libraries})
endforeach()

compile_together(descent_numerics math math/ inputs/ kernels/ tasks/ theory/)
compile_together(descent_numerics learning learning/)
compile_together(descent_numerics text base/text/ formula/ tables/)
# A later line takes files from an earlier one.
compile_together(descent_core study settings/ spec/ quantities/ study/ run/ report/ io/ lessons/ theory/overlays/
                 theory/verdict*.cpp theory/*analysis.cpp *_settings.cpp)
compile_together(descent_core plot plot/ views/ web/ base/text/maths*.cpp)
compile_together(descent_numerics learning run/trial.cpp run/tuner.cpp run/ensemble.cpp)
compile_together(descent_numerics text study/truth_fallback.cpp)

# Highway includes a file again for each instruction set, which CMake's own units do not allow for. So the vector
# kernels get a unit that is written here.
file(GLOB vector_kernels math/simd/*.cpp)
set_source_files_properties(${vector_kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON HEADER_FILE_ONLY ${CMAKE_UNITY_BUILD})
if(CMAKE_UNITY_BUILD)
    set(unit "${CMAKE_CURRENT_BINARY_DIR}/vector_kernels.cxx")
    set(name_unit "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
    list(TRANSFORM vector_kernels REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" includes ${vector_kernels})
    file(CONFIGURE OUTPUT "${unit}" CONTENT "${name_unit}#include <hwy/foreach_target.h>\n${includes}${name_unit}")
    target_sources(descent_numerics PRIVATE "${unit}")
endif()
