file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(palpa_jolt ${sources})
add_library(palpa::jolt ALIAS palpa_jolt)
target_include_directories(palpa_jolt PUBLIC include PRIVATE ..)
target_link_libraries(palpa_jolt PUBLIC palpa PRIVATE palpa_jolt_engine)
# Jolt is built without run-time type information, so classes derived from its own must be too.
target_compile_options(palpa_jolt_engine INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
