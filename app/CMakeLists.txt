find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(descent-lab ${sources})
target_link_libraries(descent-lab PRIVATE descent_ui CLI11::CLI11)
compile_together(descent-lab commands ./)

include(GNUInstallDirs)
set(resources "${PROJECT_SOURCE_DIR}/resources")
install(TARGETS descent-lab)
install(FILES "${resources}/descent-lab.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES "${resources}/descent-lab.svg" DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES "${resources}/descent-lab.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
# The program has these built in; the copies are for teachers to start from.
install(DIRECTORY "${resources}/presets" "${resources}/lessons" DESTINATION "${CMAKE_INSTALL_DATADIR}/descent-lab")

set(CPACK_PACKAGE_NAME descent-lab)
set(CPACK_PACKAGE_CONTACT "Descent Lab maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Double descent and single-index learning, computed live in a window or from the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the linker cannot see: Qt's platform plugins, a font, and the OpenBLAS build that is safe to call from threads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core, libopenblas0-pthread")
include(CPack)
