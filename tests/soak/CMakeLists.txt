# `make soak` runs this program for a simulated hour; as a test it runs for a minute.
palpa_test(soak.minute "soak.c;fidget.c;vigil.c" test_theatre)
