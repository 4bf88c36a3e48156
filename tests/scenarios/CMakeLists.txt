# Each scenario is built once for each engine in engines/, as the test ENGINE.NAME.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c)
file(GLOB engines CONFIGURE_DEPENDS engines/*.c)
foreach(engine_source ${engines})
  cmake_path(GET engine_source STEM engine)
  add_library(trial_${engine} STATIC ${harness_sources} ${engine_source})
  target_link_libraries(trial_${engine} PUBLIC test_support palpa_${engine})
  palpa_tests_in(. ${engine} trial_${engine} palpa_io palpa_workshop)
endforeach()
