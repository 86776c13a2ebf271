# The core's libraries, for WebAssembly. No package has binaries for it, so they are compiled from the sources that
# ./dev web has put in DESCENT_SOURCES. LAPACK and ICU are replaced by lapack.cpp and encoding.cpp.
enable_language(C)
set(sources "${DESCENT_SOURCES}")

function(from_source name headers)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} SYSTEM PUBLIC ${headers})
    target_compile_options(${name} PRIVATE -w -Os)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

from_source(zlib "${sources}/zlib" "${sources}/zlib/*.c")
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)
from_source(pugixml "${sources}/pugixml/src" "${sources}/pugixml/src/*.cpp")
from_source(muparser "${sources}/muparser/include" "${sources}/muparser/src/muParser.cpp"
            "${sources}/muparser/src/muParser[BCDEI]*.cpp" "${sources}/muparser/src/muParserTokenReader.cpp")
target_compile_definitions(muparser PUBLIC MUPARSER_STATIC PRIVATE MUPARSER_DLL)
set(glpk_parts api bflib draft env misc npp simplex)
list(TRANSFORM glpk_parts PREPEND "${sources}/glpk/src/")
list(TRANSFORM glpk_parts APPEND "/*.c" OUTPUT_VARIABLE glpk_files)
from_source(glpk "${sources}/glpk/src" ${glpk_files})
file(GLOB glpk_folders LIST_DIRECTORIES true "${sources}/glpk/src/*/")
list(FILTER glpk_folders EXCLUDE REGEX "/zlib$|\\.")
target_include_directories(glpk PRIVATE ${glpk_folders})
target_link_libraries(glpk PRIVATE zlib)

# libzip's own build spends a minute on testing the compiler, and its answers are known here.
file(CONFIGURE OUTPUT libzip/config.h CONTENT [[
#include "zipconf.h"
#define HAVE_FILENO
#define HAVE_FSEEKO
#define HAVE_FTELLO
#define HAVE_LOCALTIME_R
#define HAVE_SNPRINTF
#define HAVE_STDBOOL_H
#define HAVE_STRCASECMP
#define HAVE_STRDUP
#define HAVE_STRINGS_H
#define HAVE_UNISTD_H
#define SIZEOF_OFF_T 8
#define SIZEOF_SIZE_T 4
]])
set(zip_made "${CMAKE_CURRENT_BINARY_DIR}/libzip")
file(COPY "${DESCENT_HEADERS}/zipconf.h" DESTINATION "${zip_made}")
# Its build also makes a table of error texts, which the core never asks for.
file(CONFIGURE OUTPUT libzip/errors.c CONTENT [[
const char* const _zip_err_str[1];
const int _zip_err_type[1], _zip_nerr_str;
]])
file(GLOB zip_files "${sources}/libzip/lib/*.c" "${zip_made}/errors.c")
list(FILTER zip_files EXCLUDE REGEX "crypto|win32|winzip|uwp|bzip2|_xz|zstd|mkstemp")
from_source(zip "${sources}/libzip/lib;${zip_made}" ${zip_files})
target_link_libraries(zip PRIVATE zlib)

# The rest are headers alone. They are linked into one folder, since the system's other headers are not for this target.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name boost fast_float fmt nlohmann unicode xxhash.h)
    file(CREATE_LINK "${DESCENT_HEADERS}/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()
foreach(name hwy eigen3/Eigen eigen3/unsupported)
    cmake_path(GET name FILENAME last)
    file(CREATE_LINK "$ENV{CONDA_PREFIX}/include/${name}" "${headers}/${last}" SYMBOLIC)
endforeach()

add_library(descent_headers INTERFACE)
target_include_directories(descent_headers SYSTEM INTERFACE "${headers}" "${CMAKE_CURRENT_LIST_DIR}/include")
target_compile_definitions(descent_headers INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL XXH_VECTOR=0 HWY_COMPILE_ONLY_STATIC
                           BOOST_NO_CXX98_FUNCTION_BASE)
set(public_libraries descent_headers)
set(private_libraries glpk muparser pugixml zip zlib)
set(sources_left_out "^base/text/encoding.cpp")
