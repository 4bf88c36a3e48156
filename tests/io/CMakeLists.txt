add_library(test_scratch STATIC scratch.c sample_files.c)
target_link_libraries(test_scratch PUBLIC test_support palpa_io)
target_compile_definitions(test_scratch PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} io test_scratch)
