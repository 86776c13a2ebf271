file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/*.json" "${PROJECT_SOURCE_DIR}/resources/*.svg")

add_library(descent_ui STATIC ${sources})
set_target_properties(descent_ui PROPERTIES AUTOMOC ON)
target_link_libraries(descent_ui PUBLIC descent_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
compile_together(descent_ui drawing charts/ export/ inspector/ lessons/)
compile_together(descent_ui editing controls/ document/ window/)
qt_add_resources(descent_ui bundled PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${bundled})
