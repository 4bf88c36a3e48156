# The WebAssembly modules, built by the wasm preset.
set(root ${PROJECT_SOURCE_DIR})

# Compiled, and linted, once for all of the modules.
add_library(web_port OBJECT native/port.c native/boxes.c)
target_include_directories(web_port PRIVATE ${root})
target_link_libraries(web_port PRIVATE palpa palpa_vhacd)

# web_module(NAME SOURCE...) makes bin/NAME.wasm, which exports all of the public API.
function(web_module name)
  add_executable(web_${name} $<TARGET_OBJECTS:web_port> ${ARGN})
  set_target_properties(web_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_include_directories(web_${name} PRIVATE ${root})
  target_link_libraries(web_${name} PRIVATE -Wl,--whole-archive palpa -Wl,--no-whole-archive
                        palpa_vhacd)
  target_link_options(web_${name} PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-debug,--compress-relocations
    LINKER:--stack-first,-z,stack-size=1048576,--max-memory=2147483648)
endfunction()

web_module(palpa)
target_link_libraries(web_palpa PRIVATE -Wl,--whole-archive palpa_kit -Wl,--no-whole-archive)
target_sources(web_palpa PRIVATE native/sink.c)
# The names of its functions would add 16 KB to each download.
target_link_options(web_palpa PRIVATE LINKER:--strip-all)

# native/page/ stands in for what the workshop's libraries need of jansson and an operating system.
file(GLOB page CONFIGURE_DEPENDS native/page/*.c)
web_module(workshop ${page})
target_link_libraries(web_workshop PRIVATE palpa_workshop_sound palpa_scene_reader palpa_export
                      -Wl,--whole-archive palpa_mixer -Wl,--no-whole-archive)
foreach(target web_workshop palpa_scene_reader palpa_export)
  target_include_directories(${target} PRIVATE native/page)
endforeach()
target_compile_definitions(web_workshop PRIVATE _DEFAULT_SOURCE)
# Only JavaScript calls the clay's speed trial.
target_link_options(web_workshop PRIVATE LINKER:--export=clay_trial_create)

# Each scenario of the native tests, on whatever engine JavaScript gives it.
file(GLOB harness CONFIGURE_DEPENDS ${root}/tests/scenarios/harness/*.c ${root}/tests/support/*.c
     ${root}/tests/support/portable/cmocka.c test/scenarios/*.c)
add_library(web_trial OBJECT ${harness})
target_include_directories(web_trial PUBLIC ${root} ${root}/tests ${root}/tests/support/portable)
target_link_libraries(web_trial PUBLIC palpa)
file(GLOB scenarios CONFIGURE_DEPENDS ${root}/tests/scenarios/test_*.c)
list(FILTER scenarios EXCLUDE REGEX recordings)
foreach(source ${scenarios} ${root}/tests/workshop/test_craft_lessons.c)
  cmake_path(GET source STEM name)
  web_module(${name} ${source})
  target_link_libraries(web_${name} PRIVATE web_trial)
  target_compile_definitions(web_${name} PRIVATE main=scenario_main)
  target_link_options(web_${name} PRIVATE LINKER:--export=scenario_main
                      LINKER:--wrap=check_within,--wrap=check_equal)
endforeach()

# The crafts' lessons are played in the workshop, as the page has it.
target_sources(web_test_craft_lessons PRIVATE test/scenarios/workshop/engine.c native/page/files.c
  ${root}/tests/workshop/shop_fixture.c ${root}/tests/workshop/stage_fixture.c
  ${root}/tests/material/measures.c)
target_include_directories(web_test_craft_lessons PRIVATE ${root}/adapters/engine/include)
target_compile_definitions(web_test_craft_lessons PRIVATE _DEFAULT_SOURCE SCENE_FOLDER="")
target_link_libraries(web_test_craft_lessons PRIVATE palpa_workshop palpa_scene_reader)
