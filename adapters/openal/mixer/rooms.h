// How each room echoes.
#ifndef PALPA_ADAPTERS_OPENAL_MIXER_ROOMS_H
#define PALPA_ADAPTERS_OPENAL_MIXER_ROOMS_H

#include <palpa/openal.h>

typedef struct room_preset {
    float decay_seconds; // to fall by 60 dB
    float treble_decay_share, treble_gain, diffusion;
    float early_gain, early_delay_seconds, late_gain, late_delay_seconds;
} room_preset;

static const room_preset room_presets[] = {
    [PALPA_ROOM_WORKSHOP] = {0.7F, 0.7F, 0.6F, 1, 0.3F, 0.012F, 0.5F, 0.015F},
    [PALPA_ROOM_TEMPLE] = {4, 0.75F, 0.7F, 1, 0.3F, 0.04F, 1.3F, 0.045F},
    [PALPA_ROOM_OUTDOORS] = {0.9F, 0.4F, 0.3F, 0.3F, 0.2F, 0.07F, 0.12F, 0.05F},
};

#endif
