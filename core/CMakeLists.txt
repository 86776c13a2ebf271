if(EMSCRIPTEN)
    include("${PROJECT_SOURCE_DIR}/ui/web/engine/libraries.cmake")
else()
    include(libraries.cmake)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(pattern "^base/system/" ${sources_left_out})
    list(FILTER sources EXCLUDE REGEX "${pattern}")
endforeach()
add_library(descent_core STATIC ${sources})
# The kernels keep vectors in arrays, which the scalable instruction sets do not allow.
target_compile_definitions(descent_core PUBLIC EIGEN_DONT_PARALLELIZE HWY_WANT_AVX3_DL
                           "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
                           DESCENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(descent_core PUBLIC descent_system ${public_libraries} PRIVATE ${private_libraries})

target_precompile_headers(descent_core PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex> <set>
                          <stop_token> <string> <variant> <vector> <fmt/format.h>)
compile_together(descent_core math math/ inputs/ kernels/ tasks/ theory/)
compile_together(descent_core study base/text/ formula/ settings/ spec/ quantities/ study/ run/ report/ io/)
compile_together(descent_core learning learning/)
compile_together(descent_core tables tables/)
compile_together(descent_core plot plot/ views/)
compile_together(descent_core web web/)
# A later line takes files from an earlier one.
compile_together(descent_core study theory/overlays/)
compile_together(descent_core learning run/trial.cpp run/tuner.cpp run/ensemble.cpp)
compile_together(descent_core page plot/page/ plot/scripts/ base/text/maths*.cpp)
compile_together(descent_core json lessons/ io/*json*.cpp io/study_file.cpp theory/*analysis.cpp plot/scripts/matplotlib.cpp
                 views/inspector/run_files.cpp views/inspector/inspection_folder.cpp)
# Highway includes these again for each instruction set.
file(GLOB vector_kernels math/simd/*.cpp)
set_source_files_properties(${vector_kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
