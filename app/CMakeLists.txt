pkg_check_modules(app_packages REQUIRED IMPORTED_TARGET sdl2 epoxy cglm x11)
find_file(PALPA_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
          DOC "The TrueType font to build into the program")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS commands/*.c platform/*.c play/*.c render/*.c)
# A library, so that tests can reach the parts.
add_library(palpa_app STATIC ${sources})
target_link_libraries(palpa_app PUBLIC palpa_workshop_sound palpa_io palpa_engine palpa_openal
                                       palpa_openxr PkgConfig::openxr PkgConfig::app_packages)
add_library(palpa_leak_check OBJECT leak_check.c)
target_link_libraries(palpa_leak_check PRIVATE palpa)
add_executable(palpa_program main.c)
set_target_properties(palpa_program PROPERTIES OUTPUT_NAME palpa)
target_link_libraries(palpa_program PRIVATE palpa_app palpa_leak_check)

file(GLOB embedded CONFIGURE_DEPENDS render/shaders/* ${PROJECT_SOURCE_DIR}/scenes/*.json)
set_source_files_properties(platform/embedded.c PROPERTIES
  COMPILE_DEFINITIONS "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";FONT_FILE=\"${PALPA_FONT}\""
  OBJECT_DEPENDS "${embedded};${PALPA_FONT}")
