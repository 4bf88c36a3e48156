# A project of its own, as yours is, which Palpa's build also includes.
cmake_minimum_required(VERSION 3.25)
project(host C CXX)
set(CMAKE_CXX_STANDARD 17)

if(PROJECT_IS_TOP_LEVEL)
  set(PALPA_ADAPTERS engine)
  add_subdirectory(../.. palpa)
endif()

# palpa_jolt_engine and palpa_bullet_engine stand for the engine that you link already.
if(TARGET palpa::jolt)
  add_executable(example_jolt_host jolt.cpp)
  target_link_libraries(example_jolt_host PRIVATE palpa::jolt palpa_jolt_engine)
  add_test(NAME example.jolt_host COMMAND example_jolt_host)
endif()
if(TARGET palpa::bullet)
  add_executable(example_bullet_host bullet.cpp)
  target_link_libraries(example_bullet_host PRIVATE palpa::bullet palpa_bullet_engine)
  add_test(NAME example.bullet_host COMMAND example_bullet_host)
endif()
