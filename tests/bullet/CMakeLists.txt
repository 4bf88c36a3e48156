if(TARGET palpa_bullet)
  palpa_tests_in(. bullet palpa_bullet palpa_bullet_engine)
  target_compile_options(test.bullet.guest PRIVATE -fno-rtti)
endif()
