# What to play for each event, and on which voice. It knows no OpenAL, so the page links it alone.
palpa_module(palpa_mixer palpa)
target_include_directories(palpa_mixer PUBLIC ../include)
