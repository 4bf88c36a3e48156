palpa_tests_in(. tracking palpa_io)

if(TARGET palpa_program)
  palpa_test(tracking.command command/test_predict.c palpa_io)
  target_compile_definitions(test.tracking.command PRIVATE PALPA_PROGRAM="$<TARGET_FILE:palpa_program>")
  add_dependencies(test.tracking.command palpa_program)
endif()
