cmake_minimum_required(VERSION 3.25)

file(STRINGS include/palpa/base.h version_line REGEX "define PALPA_VERSION")
string(REGEX MATCH "[0-9.]+" palpa_version "${version_line}")
project(palpa VERSION ${palpa_version} LANGUAGES C)

option(PALPA_CORE_ONLY "Build libpalpa alone, which needs only a C compiler" OFF)
option(PALPA_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PALPA_WERROR})
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wvla
                      -fno-math-errno -fno-trapping-math)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
add_library(palpa ${core_sources})
add_library(palpa::palpa ALIAS palpa)
if(NOT MSVC)
  # A hand runs these a hundred times a step, and they gain a tenth from more inlining.
  set_source_files_properties(src/shape/taper.c src/shape/mesh_taper.c src/grasp/wrap.c
                              PROPERTIES COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
  # Clay's loops are written to be vectorised.
  file(GLOB material_sources src/material/*.c)
  set_source_files_properties(${material_sources} PROPERTIES COMPILE_OPTIONS
                              "$<$<CONFIG:RelWithDebInfo>:-O3>;-ffp-contract=fast")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_property(SOURCE src/material/kernels_avx2.c APPEND
                 PROPERTY COMPILE_OPTIONS -mavx2 -mfma)
  endif()
endif()
target_include_directories(palpa PUBLIC include PRIVATE src)
if(UNIX)
  target_link_libraries(palpa PUBLIC m)
endif()
if(UNIX OR MINGW)
  find_package(Threads REQUIRED)
  target_link_libraries(palpa PRIVATE Threads::Threads)
endif()

if(CMAKE_C_COMPILER_TARGET MATCHES wasm32)
  add_subdirectory(web)
endif()
if(PALPA_CORE_ONLY)
  return()
endif()

enable_language(CXX)
find_package(PkgConfig REQUIRED)
enable_testing()
foreach(folder adapters/jolt adapters/openal adapters/openxr io workshop app examples tests bench)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
