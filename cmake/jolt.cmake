# Defines palpa_jolt_engine: an installed Jolt Physics 5.5, or else conda-forge's, fetched to .deps/.
# With neither, it defines nothing.
set(jolt_prefix ${PROJECT_SOURCE_DIR}/.deps/jolt)
if(NOT TARGET Jolt::Jolt) # a project that includes this one may have its own
  find_package(Jolt CONFIG QUIET HINTS ${jolt_prefix})
endif()

if(NOT TARGET Jolt::Jolt)
  find_program(conda_client NAMES micromamba mamba conda)
  if(NOT conda_client)
    return()
  endif()
  message(STATUS "Installing conda-forge's jolt-physics 5.5 into ${jolt_prefix}")
  execute_process(COMMAND ${conda_client} create --yes --quiet --prefix ${jolt_prefix}
                          --override-channels --channel conda-forge jolt-physics=5.5
                  COMMAND_ERROR_IS_FATAL ANY)
  find_package(Jolt CONFIG REQUIRED HINTS ${jolt_prefix})
endif()

# Jolt's package picks its defines by our build type, but they must be those that the library was
# built with. A Distribution build has no asserts, profiler or debug renderer.
get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_configurations STREQUAL "DISTRIBUTION")
  get_target_property(jolt_defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" jolt_defines "${jolt_defines}")
  list(REMOVE_ITEM jolt_defines "")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_defines};NDEBUG")
endif()

add_library(palpa_jolt_engine INTERFACE)
target_link_libraries(palpa_jolt_engine INTERFACE Jolt::Jolt)
