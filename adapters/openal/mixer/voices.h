// A fixed pool of voices, and the mixer that sets how loud each is.
#ifndef PALPA_ADAPTERS_OPENAL_MIXER_VOICES_H
#define PALPA_ADAPTERS_OPENAL_MIXER_VOICES_H

#include "adapters/openal/mixer/recipes.h"

enum {
    most_voices = 128
};

typedef enum voice_phase {
    voice_free,
    voice_waiting, // for the next update
    voice_sounding,
} voice_phase;

// It plays twice over: dry from its place, and from no place into the reverb.
typedef struct voice {
    unsigned dry, wet; // the speakers' names for them
    voice_phase phase;
    palpa_sound_desc desc;
    float gain;
    float age_seconds;
    bool is_renewed; // a sustained one, since the last update
} voice;

typedef struct mixer_group {
    float volume, send;
} mixer_group;

// Starts zeroed.
typedef struct voices {
    voice items[most_voices];
    uint32_t count;
    unsigned buffers[sound_count];
    mixer_group groups[group_count];
    palpa_vec3 head;
    float ducking; // 1 when there is room for everything
    uint32_t play_count;
} voices;

void voices_init(voices *voices, uint32_t count);
// Makes no call to the speakers.
void voices_play(voices *voices, const palpa_sound_desc *desc);
void voices_update(voices *voices, palpa_vec3 head, double seconds);

#endif
