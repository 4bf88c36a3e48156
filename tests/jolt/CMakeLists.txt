if(TARGET palpa_jolt)
  palpa_tests_in(. jolt palpa_jolt palpa_jolt_engine palpa_io)

  set(includes "$<TARGET_PROPERTY:palpa_jolt,INCLUDE_DIRECTORIES>")
  add_test(NAME jolt.double_precision COMMAND_EXPAND_LISTS
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -DJPH_DOUBLE_PRECISION
                   "-I$<JOIN:${includes},;-I>" ${PROJECT_SOURCE_DIR}/adapters/jolt/port.cpp)
  set_tests_properties(jolt.double_precision PROPERTIES
                       PASS_REGULAR_EXPRESSION "error: .*needs Jolt in single precision"
                       FAIL_REGULAR_EXPRESSION "error: .*error: ")
endif()
