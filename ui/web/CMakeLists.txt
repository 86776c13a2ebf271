# Builds web-engine.html, which the program copies into each page: the core as WebAssembly, the page's script, and the
# notices of the libraries.
add_executable(core_module engine/main.cpp engine/encoding.cpp engine/lapack.cpp)
set_target_properties(core_module PROPERTIES UNITY_BUILD OFF)
target_link_libraries(core_module PRIVATE descent_core embind)
# Binaryen 117, which comes with this Emscripten, fails on the options of higher levels than -O1.
target_link_options(core_module PRIVATE -O1 -g0 --no-entry -sMODULARIZE -sEXPORT_NAME=startCore -sENVIRONMENT=worker
                    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=16MB
                    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS -sINCOMING_MODULE_JS_API=instantiateWasm
                    -sASSERTIONS=0)

file(GLOB scripts CONFIGURE_DEPENDS page/*.ts worker/*.ts *.ts)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/web-engine.html"
    COMMAND node --no-warnings --experimental-strip-types pack.mts "$<TARGET_FILE:core_module>" "${DESCENT_SOURCES}" ${PROJECT_VERSION}
            "${PROJECT_BINARY_DIR}/web-engine.html"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS core_module pack.mts ${scripts})
add_custom_target(engine DEPENDS "${PROJECT_BINARY_DIR}/web-engine.html")
