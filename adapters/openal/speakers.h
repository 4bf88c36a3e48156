// What makes the mixer's voices heard: OpenAL here, and Web Audio in the browser's workshop.
#ifndef PALPA_ADAPTERS_OPENAL_SPEAKERS_H
#define PALPA_ADAPTERS_OPENAL_SPEAKERS_H

#include "adapters/openal/mixer/voices.h"

struct reverb;

// `scratch` has room for longest_sound_frames.
void speakers_init(voices *voices, const struct reverb *reverb, float *scratch);
void speakers_free(voices *voices);
bool speaker_is_playing(const voice *voice);
void speaker_stop(const voice *voice);
// Starts a voice that is waiting, or follows one that sounds. The gains are dry, then wet.
void speaker_sound(const voices *voices, const voice *voice, const float gains[2]);

#endif
