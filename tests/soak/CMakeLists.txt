# `make soak` runs this program for a simulated hour; as a test it runs for a minute.
palpa_test(soak.minute "soak.c;random_hands.c;watchdog.c" test_theatre)
