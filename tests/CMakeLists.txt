# Each tests/ROOM/test_NAME.c is a program and a test, named ROOM.NAME. A room's own
# CMakeLists.txt takes over where it needs more than the core library.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC palpa PkgConfig::cmocka)

# palpa_test(NAME SOURCE [LIBRARY...]). A test program that exits with 77 is reported as skipped.
function(palpa_test name source)
  add_executable(test.${name} ${source})
  target_link_libraries(test.${name} PRIVATE test_support ${ARGN})
  set_target_properties(test.${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME ${name} COMMAND test.${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# palpa_tests_in(FOLDER PREFIX [LIBRARY...])
function(palpa_tests_in folder prefix)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c ${folder}/test_*.cpp)
  foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" name ${stem})
    palpa_test(${prefix}.${name} ${source} ${ARGN})
  endforeach()
endfunction()

file(GLOB rooms CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(room ${rooms})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${room}/CMakeLists.txt)
    add_subdirectory(${room})
  elseif(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${room})
    palpa_tests_in(${room} ${room})
  endif()
endforeach()
