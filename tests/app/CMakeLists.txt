add_library(test_process STATIC process.c watching.c)
target_link_libraries(test_process PUBLIC test_scratch)
target_compile_definitions(test_process PUBLIC PALPA_PROGRAM="$<TARGET_FILE:palpa_program>"
                                               SCENE_FOLDER="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(test_process palpa_program)
add_library(test_display STATIC display.c)
target_link_libraries(test_display PUBLIC test_process palpa_workshop)
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} app test_display palpa_app)
target_link_libraries(test.app.renderer PRIVATE palpa_leak_check)
target_link_libraries(test.app.audio PRIVATE test_listening)
# The longest start first, so that no core is left waiting for one at the end.
set_tests_properties(app.tour app.window app.keeping PROPERTIES COST 100)
