# Portable C. It takes only plain data and inline helpers from io/, and links none of it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(palpa_workshop STATIC ${sources})
target_include_directories(palpa_workshop PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(palpa_workshop PUBLIC palpa)
