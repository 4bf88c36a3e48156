# Each scenario is compiled once, and linked with each engine in engines/ whose adapter is built, as
# the test ENGINE.NAME.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c)
add_library(trial OBJECT ${harness_sources})
target_link_libraries(trial PUBLIC test_support palpa_io palpa_workshop)

file(GLOB engine_sources CONFIGURE_DEPENDS engines/*.c)
foreach(source ${engine_sources})
  cmake_path(GET source STEM engine)
  if(TARGET palpa_${engine})
    add_library(trial_${engine} STATIC ${source})
    target_link_libraries(trial_${engine} PUBLIC trial palpa_${engine})
    list(APPEND engines ${engine})
  endif()
endforeach()

file(GLOB scenario_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${scenario_sources})
  string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
  add_library(scenario_${name} OBJECT ${source})
  target_link_libraries(scenario_${name} PRIVATE trial)
  foreach(engine ${engines})
    palpa_test(${engine}.${name} $<TARGET_OBJECTS:scenario_${name}> trial_${engine})
  endforeach()
endforeach()

# Where Bullet is only the spare engine, its slowest scenarios wait for PALPA_ALL_SCENARIOS=1.
if(TARGET palpa_jolt AND TARGET palpa_bullet)
  set_tests_properties(bullet.recordings bullet.towers PROPERTIES ENVIRONMENT PALPA_SCENARIO_IS_SPARE=1)
endif()
