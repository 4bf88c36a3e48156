include(${PROJECT_SOURCE_DIR}/cmake/vhacd.cmake)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(palpa_vhacd STATIC ${sources})
add_library(palpa::vhacd ALIAS palpa_vhacd)
target_include_directories(palpa_vhacd PUBLIC include PRIVATE ..)
target_include_directories(palpa_vhacd SYSTEM PRIVATE ${PALPA_VHACD_FOLDER})
target_link_libraries(palpa_vhacd PUBLIC palpa)
set_target_properties(palpa_vhacd PROPERTIES CXX_VISIBILITY_PRESET hidden)
# V-HACD asserts on flat points, and then copes with them.
target_compile_definitions(palpa_vhacd PRIVATE NDEBUG)

if(CMAKE_CXX_COMPILER_TARGET MATCHES wasm32)
  # V-HACD includes these even without threads. WASI's C++ library refuses the first four, and the
  # last would add all of its locales.
  foreach(header condition_variable mutex thread future iostream)
    file(CONFIGURE OUTPUT wasi/${header} CONTENT "#include \"vhacd/without_threads.hpp\"\n")
  endforeach()
  target_include_directories(palpa_vhacd SYSTEM BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/wasi)
  target_compile_options(palpa_vhacd PRIVATE -fno-exceptions -fno-rtti -Oz)
  # Whatever is visible is exported, and so cannot be left out of the module.
  target_compile_definitions(palpa_vhacd PRIVATE _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS)
endif()
palpa_ship(palpa_vhacd "Convex decomposition for Palpa, with V-HACD")
