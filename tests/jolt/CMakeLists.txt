if(TARGET palpa_jolt)
  palpa_tests_in(. jolt palpa_jolt palpa_jolt_engine palpa_io)
endif()
