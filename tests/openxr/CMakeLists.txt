palpa_tests_in(. openxr palpa_openxr palpa_engine)
