add_library(test_listening STATIC listening.c)
target_link_libraries(test_listening PUBLIC test_support)
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} openal test_listening palpa_openal)
