find_package(ZLIB REQUIRED)
add_library(potter STATIC potter.c measures.c)
target_link_libraries(potter PUBLIC test_support Threads::Threads)
palpa_tests_in(. material potter ZLIB::ZLIB)
