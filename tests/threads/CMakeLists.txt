palpa_tests_in(. threads potter)
