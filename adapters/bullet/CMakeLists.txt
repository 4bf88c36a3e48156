file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(palpa_bullet STATIC ${sources})
add_library(palpa::bullet ALIAS palpa_bullet)
target_include_directories(palpa_bullet PUBLIC include PRIVATE ..)
target_link_libraries(palpa_bullet PUBLIC palpa palpa_vhacd PRIVATE palpa_bullet_engine)

# Systems have Bullet, so an installed Palpa links theirs. A static one keeps globals that must exist
# only once.
if(bullet_LINK_LIBRARIES MATCHES "\\.a(;|$)")
  set(static_only STATIC_ONLY)
endif()
palpa_ship(palpa_bullet "Palpa's adapter for Bullet" NEEDS ${bullet_LIBRARIES} ${static_only})
