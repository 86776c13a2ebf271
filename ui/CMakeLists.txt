find_package(GIF 5 REQUIRED)
# The DejaVu fonts are built into the program. On conda-forge, only matplotlib has the whole family.
file(GLOB matplotlib_fonts "$ENV{CONDA_PREFIX}/lib/python*/site-packages/matplotlib/mpl-data/fonts/ttf"
     "$ENV{CONDA_PREFIX}/Lib/site-packages/matplotlib/mpl-data/fonts/ttf")
find_path(DEJAVU_DIR DejaVuSerif-Italic.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF
          HINTS ${matplotlib_fonts})
set(fonts Sans Sans-Bold Sans-Oblique Serif Serif-Bold Serif-Italic)
list(TRANSFORM fonts REPLACE ".+" "${DEJAVU_DIR}/DejaVu\\0.ttf")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
list(FILTER sources EXCLUDE REGEX "/ui/web/")
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/*.json" "${PROJECT_SOURCE_DIR}/resources/*.svg"
     "${PROJECT_SOURCE_DIR}/resources/page.*" "${PROJECT_SOURCE_DIR}/resources/*.png")
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/*.png")

add_library(descent_ui STATIC ${sources})
set_target_properties(descent_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
optimise_for_size(descent_ui)
target_link_libraries(descent_ui PUBLIC descent_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg GIF::GIF)
compile_together(descent_ui drawing charts/ export/ inspector/ compose/ help/ lessons/)
compile_together(descent_ui editing controls/ document/ window/ theme.cpp)
qt_add_resources(descent_ui bundled PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${bundled})
qt_add_resources(descent_ui manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual} "${PROJECT_SOURCE_DIR}/README.md")
qt_add_resources(descent_ui fonts PREFIX /fonts BASE "${DEJAVU_DIR}" FILES ${fonts})
