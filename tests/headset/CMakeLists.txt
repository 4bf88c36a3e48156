# Built with the rest, but not one of CTest's: ./run starts it, in namespaces of its own.
add_executable(test.headset test_monado.c monado.c)
target_link_libraries(test.headset PRIVATE test_process palpa_app)
set_target_properties(test.headset PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
