// What each sound is made of, and its synthesis.
#ifndef PALPA_ADAPTERS_OPENAL_MIXER_RECIPES_H
#define PALPA_ADAPTERS_OPENAL_MIXER_RECIPES_H

#include <palpa/openal.h>

enum {
    sound_count = PALPA_SOUND_HISS + 1,
    group_count = PALPA_SOUND_GROUP_INTERFACE + 1,
    most_modes = 6,
    longest_sound_frames = PALPA_AUDIO_RATE,
};

// One of the tones that a struck thing rings with.
typedef struct mode {
    float hertz, strength;
    float decay_seconds; // to fall to 1 / e
} mode;

typedef struct hiss {
    float hertz, resonance; // of a band-pass filter; the second is its Q
    float strength;
    float rise_seconds, decay_seconds; // no decay makes a loop
} hiss;

// Small strikes scattered after the first: shards, or bubbles.
typedef struct grains {
    int count;
    float lowest_hertz, highest_hertz, strength, decay_seconds;
    float glide; // the share by which each rises in pitch while it decays
} grains;

typedef struct recipe {
    palpa_sound_group group;
    float seconds;
    float loudness;     // 0 to 1
    float full_speed;   // metres a second at which it is that loud; 0 if speed does not matter
    float rest_seconds; // within this, it is not repeated at one place unless it is much louder
    mode modes[most_modes];
    hiss hiss;
    grains grains;
} recipe;

const recipe *recipe_for(palpa_sound sound);
// Writes mono samples that peak at 1, and returns how many.
uint32_t recipe_synthesise(const recipe *recipe, float samples[longest_sound_frames]);

#endif
