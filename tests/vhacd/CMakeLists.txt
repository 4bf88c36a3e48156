palpa_tests_in(. vhacd palpa_vhacd)
