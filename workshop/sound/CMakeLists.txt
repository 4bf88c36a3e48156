# Its user links what defines palpa/openal.h: the OpenAL adapter, or the page's Web Audio.
palpa_module(palpa_workshop_sound palpa_workshop)
target_include_directories(palpa_workshop_sound PUBLIC ${PROJECT_SOURCE_DIR}/adapters/openal/include)
