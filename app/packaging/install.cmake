# Installs the program with the icon and metadata that each system needs, and describes the .deb package.
include(GNUInstallDirs)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(resources "${PROJECT_SOURCE_DIR}/resources")

add_executable(draw_icon "${here}/draw_icon.cpp")
target_link_libraries(draw_icon PRIVATE descent_ui)
function(icon_as variable ending pixels)
    set(${variable} "${CMAKE_CURRENT_BINARY_DIR}/descent-lab.${ending}" PARENT_SCOPE)
    add_custom_command(OUTPUT descent-lab.${ending} COMMAND draw_icon descent-lab.${ending} ${pixels} DEPENDS draw_icon)
endfunction()

if(APPLE)
    icon_as(icon icns 1024)
    target_sources(descent-lab PRIVATE "${icon}")
    set_source_files_properties("${icon}" PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(descent-lab PROPERTIES
        MACOSX_BUNDLE ON MACOSX_BUNDLE_INFO_PLIST "${here}/Info.plist.in" MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION})
elseif(WIN32)
    # It is a console program, so that its commands can print.
    icon_as(icon ico 256)
    file(CONFIGURE OUTPUT icon.rc CONTENT "IDI_ICON1 ICON \"${icon}\"\n")
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/icon.rc" PROPERTIES OBJECT_DEPENDS "${icon}")
    target_sources(descent-lab PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/icon.rc" "${here}/manifest.rc")
else()
    install(FILES "${here}/descent-lab.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
    install(FILES "${here}/descent-lab.xml" DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
    install(FILES "${resources}/descent-lab.svg" DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
    install(FILES "${here}/copyright" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/descent-lab")
    install(FILES "${here}/descent-lab.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
install(TARGETS descent-lab BUNDLE DESTINATION .)
# The program has these built in; the copies are for teachers to start from.
install(DIRECTORY "${resources}/presets" "${resources}/lessons" DESTINATION "${CMAKE_INSTALL_DATADIR}/descent-lab")

# `./dev web` builds it, and ui/export/web_engine.cpp looks for it here.
install(FILES "${PROJECT_SOURCE_DIR}/build/engine/web-engine.html" DESTINATION "${CMAKE_INSTALL_DATADIR}/descent-lab" OPTIONAL)

set(CPACK_PACKAGE_NAME descent-lab)
set(CPACK_PACKAGE_CONTACT "Descent Lab maintainers")
set(CPACK_PACKAGE_DESCRIPTION "The standard experiments on generalisation, on formulas or your own data, with the theory on the plot.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Dependencies that linking does not reveal: Qt's plugins for X11 and Wayland, a font, and the OpenBLAS that is safe to call from threads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, libopenblas0-pthread")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "dataset-fashion-mnist, ffmpeg")
include(CPack)
