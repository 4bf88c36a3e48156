add_library(test_theatre STATIC theatre.c)
target_link_libraries(test_theatre PUBLIC test_scratch palpa_workshop palpa_jolt)
target_compile_definitions(test_theatre PUBLIC SCENE_FOLDER="${PROJECT_SOURCE_DIR}/scenes")
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} workshop test_theatre)
