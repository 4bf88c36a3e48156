# Scenes, recordings, traces and pictures.
pkg_check_modules(io_packages REQUIRED IMPORTED_TARGET jansson zlib assimp stb draco libzip
                  expat libwebp glib-2.0)
find_package(GIF 5 REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/cgltf.cmake)

add_subdirectory(scene)
add_subdirectory(export)
palpa_module(palpa_io palpa_scene_reader palpa_export)
target_include_directories(palpa_io SYSTEM PRIVATE ${PALPA_CGLTF_FOLDER})
target_compile_definitions(palpa_io PUBLIC _DEFAULT_SOURCE)
target_link_libraries(palpa_io PUBLIC PkgConfig::io_packages GIF::GIF
                                      meshoptimizer::meshoptimizer)
foreach(part palpa_scene_reader palpa_export)
  target_link_libraries(${part} PUBLIC palpa_io)
endforeach()
