if(NOT TARGET palpa_jolt)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(palpa_program ${sources})
set_target_properties(palpa_program PROPERTIES OUTPUT_NAME palpa)
target_link_libraries(palpa_program PRIVATE palpa_workshop palpa_io palpa_jolt)
