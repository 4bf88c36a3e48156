// The sounds that a stage makes. It knows no device or file, and the browser's page uses it too.
#ifndef PALPA_WORKSHOP_SOUND_STAGE_SOUNDS_H
#define PALPA_WORKSHOP_SOUND_STAGE_SOUNDS_H

#include "workshop/model/snapshot.h"

#include <palpa/openal.h>

// Plays the events of the last step.
void stage_sounds_hear_step(palpa_audio *audio, const snapshot *now);
void stage_sounds_chime(palpa_audio *audio, palpa_vec3 point);
// Once a frame: the room that the head is in, and the swish of ropes.
void stage_sounds_follow(palpa_audio *audio, const snapshot *now, palpa_vec3 head, bool fades);

#endif
