pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal>=1.19)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(palpa_openal STATIC ${sources})
add_library(palpa::openal ALIAS palpa_openal)
target_include_directories(palpa_openal PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(palpa_openal PRIVATE AL_ALEXT_PROTOTYPES)
target_link_libraries(palpa_openal PUBLIC palpa PRIVATE PkgConfig::openal)
palpa_ship(palpa_openal "Spatial sound for Palpa, over OpenAL Soft" NEEDS ${openal_LIBRARIES})
