# The trials and their measures are shared with bench_grasp.
add_library(grasp_trials STATIC solids.c trials.c made_rig.c)
target_include_directories(grasp_trials PUBLIC ..)
target_link_libraries(grasp_trials PUBLIC test_support)
palpa_tests_in(${CMAKE_CURRENT_SOURCE_DIR} grasp grasp_trials test_process palpa_workshop)
