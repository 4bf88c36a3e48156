# Defines palpa_bullet_engine, if Bullet is installed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet QUIET IMPORTED_TARGET GLOBAL bullet>=3.24)
if(bullet_FOUND)
  add_library(palpa_bullet_engine INTERFACE)
  target_link_libraries(palpa_bullet_engine INTERFACE PkgConfig::bullet)
endif()
