palpa_tests_in(. tracking palpa_io)
