# Scenes, recordings, traces and pictures. Headers are included as "io/name.h".
pkg_check_modules(io_packages REQUIRED IMPORTED_TARGET jansson zlib assimp stb)
find_package(GIF 5 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(palpa_io STATIC ${sources})
target_include_directories(palpa_io PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(palpa_io PUBLIC _DEFAULT_SOURCE)
target_link_libraries(palpa_io PUBLIC palpa PkgConfig::io_packages GIF::GIF)
