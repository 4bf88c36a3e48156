# Installs what is not a library: the CMake package, the program, its scenes and the manual. Then
# describes the .deb and the tarball.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/palpa)
install(EXPORT palpa NAMESPACE palpa:: FILE palpa-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(palpa-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/palpa-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT TARGET palpa_program)
  return()
endif()
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(palpa_program PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}/palpa")
add_dependencies(palpa_shipped palpa_program)
install(TARGETS palpa_program)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/palpa)
install(FILES README.md CONTRIBUTING.md LICENSE cmake/NOTICES TYPE DOC)
# The other examples' projects need the source tree.
install(DIRECTORY docs examples TYPE DOC REGEX "examples/(host/)?CMakeLists.txt" EXCLUDE)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Palpa contributors")
set(CPACK_PACKAGE_FILE_NAME palpa-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A C library for hands that grab, throw, stack, crack a whip and sculpt,
with its headers, its adapters, and the workshop that shows it.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
# The program loads these as it runs, so they cannot be read from it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgles2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libopenal-dev, libopenxr-dev")
include(CPack)
