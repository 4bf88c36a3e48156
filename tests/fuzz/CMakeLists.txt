# An ordinary test uses the readers too. scripts/fuzz links them to libFuzzer.
add_library(fuzz_readers STATIC readers.c mutator.c)
target_link_libraries(fuzz_readers PUBLIC test_scratch palpa_workshop palpa_engine)
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} fuzz fuzz_readers)

add_library(fuzz_entry OBJECT fuzzer.c)
target_link_libraries(fuzz_entry PUBLIC fuzz_readers)
if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()
