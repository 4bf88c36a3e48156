# It needs only OpenXR's headers: the application gives it the loader's xrGetInstanceProcAddr.
pkg_check_modules(openxr REQUIRED IMPORTED_TARGET GLOBAL openxr)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(palpa_openxr STATIC ${sources})
add_library(palpa::openxr ALIAS palpa_openxr)
target_include_directories(palpa_openxr PUBLIC include ${openxr_INCLUDE_DIRS}
                                        PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(palpa_openxr PUBLIC palpa)
palpa_ship(palpa_openxr "Hands for Palpa from an OpenXR session")
