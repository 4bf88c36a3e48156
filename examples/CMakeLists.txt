# Each example is built, and run as a test.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE palpa::engine)
  add_test(NAME example.${name} COMMAND example_${name})
endforeach()
