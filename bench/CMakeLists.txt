# Each bench_NAME.c is a program that prints its figures beside a baseline from the same run.
file(GLOB sources CONFIGURE_DEPENDS bench_*.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(${name} PRIVATE palpa $<TARGET_NAME_IF_EXISTS:palpa_jolt>)
endforeach()
target_link_libraries(bench_grasp PRIVATE grasp_trials palpa_io)

# Its baseline is Jolt's own rope.
if(TARGET palpa_jolt_engine)
  add_executable(bench_rope bench_rope.cpp)
  target_link_libraries(bench_rope PRIVATE palpa palpa_jolt_engine)
endif()
