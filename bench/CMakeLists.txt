add_library(measuring STATIC measuring.c)
target_compile_definitions(measuring PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(measuring PUBLIC palpa)

# Each bench_NAME.c is a program that prints its figures beside a baseline from the same run.
file(GLOB sources CONFIGURE_DEPENDS bench_*.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE measuring palpa_engine)
endforeach()
add_library(metered_world STATIC metered_world.c)
target_link_libraries(metered_world PUBLIC measuring palpa_engine)
foreach(name bench_concave bench_mechanisms bench_scaffold)
  target_link_libraries(${name} PRIVATE metered_world)
endforeach()
target_link_libraries(bench_crafts PRIVATE potter)
target_link_libraries(bench_grasp PRIVATE grasp_trials palpa_io)
foreach(name bench_tour bench_workshop)
  target_link_libraries(${name} PRIVATE palpa_workshop palpa_io)
  target_compile_definitions(${name} PRIVATE
                             WORKSHOP_SCENE="${PROJECT_SOURCE_DIR}/scenes/workshop.json")
endforeach()

# Their baselines are Jolt's own soft bodies.
if(TARGET palpa_jolt_engine)
  foreach(name bench_clay bench_rope)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE measuring palpa_jolt_engine)
  endforeach()
endif()

# The baseline of web/bench.
add_executable(time_clay_trial time_clay_trial.c)
target_link_libraries(time_clay_trial PRIVATE measuring palpa_workshop)
