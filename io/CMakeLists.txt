# Scenes, recordings, traces and pictures. Headers are included as "io/name.h".
pkg_check_modules(io_packages REQUIRED IMPORTED_TARGET jansson zlib assimp stb draco libzip
                  expat libwebp glib-2.0)
find_package(GIF 5 REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_library(PALPA_CSV_LIBRARY csv REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/cgltf.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(palpa_io STATIC ${sources})
target_include_directories(palpa_io PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(palpa_io SYSTEM PRIVATE ${PALPA_CGLTF_FOLDER})
target_compile_definitions(palpa_io PUBLIC _DEFAULT_SOURCE)
target_link_libraries(palpa_io PUBLIC palpa PkgConfig::io_packages GIF::GIF
                                      meshoptimizer::meshoptimizer ${PALPA_CSV_LIBRARY})
