add_library(fake_openxr STATIC fake_runtime.c)
target_link_libraries(fake_openxr PUBLIC test_support palpa_openxr)
palpa_tests_in(. openxr fake_openxr palpa_engine)
