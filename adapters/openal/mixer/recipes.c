#include "adapters/openal/mixer/recipes.h"

#include <palpa/vector_math.h>

#include <string.h>

// Each strike has some hiss above 2 kHz, which is what ears tell direction by.
// clang-format off
static const recipe recipes[sound_count] = {
    [PALPA_SOUND_KNOCK] = {PALPA_SOUND_GROUP_IMPACTS, 0.12F, 0.9F, 4, 0.03F,
        .modes = {{540, 0.35F, 0.009F}, {1330, 0.6F, 0.008F}, {2380, 0.8F, 0.007F},
                  {3900, 0.6F, 0.004F}},
        .hiss = {3200, 0.7F, 1.6F, 0, 0.004F}},
    [PALPA_SOUND_WOOD] = {PALPA_SOUND_GROUP_IMPACTS, 0.2F, 0.9F, 4, 0.03F,
        .modes = {{310, 0.2F, 0.022F}, {790, 0.45F, 0.018F}, {1910, 0.6F, 0.013F},
                  {2960, 0.8F, 0.011F}, {4400, 0.6F, 0.007F}},
        .hiss = {2800, 0.7F, 1.2F, 0, 0.003F}},
    // A free bar's partials, the first doubled so that it beats.
    [PALPA_SOUND_METAL] = {PALPA_SOUND_GROUP_IMPACTS, 0.9F, 0.6F, 4, 0.03F,
        .modes = {{1040, 0.3F, 0.14F}, {1047, 0.15F, 0.16F}, {2867, 0.8F, 0.12F},
                  {5620, 0.5F, 0.07F}, {9290, 0.25F, 0.03F}},
        .hiss = {5000, 0.7F, 0.8F, 0, 0.002F}},
    [PALPA_SOUND_CHINA] = {PALPA_SOUND_GROUP_IMPACTS, 0.45F, 0.6F, 4, 0.03F,
        .modes = {{1760, 0.5F, 0.06F}, {2990, 0.8F, 0.05F}, {4130, 0.7F, 0.04F},
                  {6310, 0.5F, 0.025F}, {8720, 0.3F, 0.015F}},
        .hiss = {6000, 0.7F, 0.8F, 0, 0.0015F}},
    [PALPA_SOUND_PAT] = {PALPA_SOUND_GROUP_HANDS, 0.12F, 0.5F, 4, 0.08F,
        .modes = {{170, 0.13F, 0.016F}, {390, 0.1F, 0.009F}},
        .hiss = {2400, 0.6F, 1.5F, 0.001F, 0.01F}},
    [PALPA_SOUND_GRAB] = {PALPA_SOUND_GROUP_HANDS, 0.12F, 0.12F, 0, 0.05F,
        .modes = {{260, 0.4F, 0.014F}, {620, 0.2F, 0.008F}},
        .hiss = {2400, 0.8F, 1, 0.005F, 0.012F}},
    [PALPA_SOUND_SNAP] = {PALPA_SOUND_GROUP_MECHANISMS, 0.25F, 0.3F, 0, 0.03F,
        .modes = {{880, 0.6F, 0.035F}, {1320, 0.5F, 0.03F}, {3100, 0.6F, 0.006F}},
        .hiss = {4200, 1, 1.5F, 0, 0.002F}},
    [PALPA_SOUND_DETENT] = {PALPA_SOUND_GROUP_MECHANISMS, 0.05F, 0.2F, 0, 0.015F,
        .modes = {{1250, 0.4F, 0.004F}, {3400, 0.8F, 0.003F}},
        .hiss = {5200, 1, 1.2F, 0, 0.001F}},
    [PALPA_SOUND_SWISH] = {PALPA_SOUND_GROUP_ROPES, 1, 0.5F, 35, 0,
        .hiss = {1300, 2.2F, 1, 0, 0}},
    [PALPA_SOUND_CRACK] = {PALPA_SOUND_GROUP_ROPES, 0.1F, 1, 45, 0.1F,
        .modes = {{900, 0.3F, 0.0015F}, {2100, 0.5F, 0.001F}},
        .hiss = {3000, 0.35F, 2, 0, 0.006F}},
    [PALPA_SOUND_BREAK] = {PALPA_SOUND_GROUP_IMPACTS, 0.7F, 1, 3, 0.03F,
        .modes = {{620, 0.5F, 0.012F}, {1650, 0.6F, 0.03F}, {2870, 0.6F, 0.03F}},
        .hiss = {4200, 0.5F, 2.2F, 0, 0.03F},
        .grains = {46, 2200, 9000, 0.55F, 0.022F, 0}},
    [PALPA_SOUND_CLAY] = {PALPA_SOUND_GROUP_MATERIALS, 0.4F, 0.3F, 0.25F, 0.16F,
        .modes = {{120, 0.12F, 0.04F}},
        .hiss = {650, 1.1F, 1, 0.05F, 0.06F},
        .grains = {38, 700, 3600, 0.17F, 0.0035F, 0.12F}},
    [PALPA_SOUND_CHIME] = {PALPA_SOUND_GROUP_INTERFACE, 0.5F, 0.15F, 0, 0.03F,
        .modes = {{784, 0.7F, 0.08F}, {1175, 0.5F, 0.07F}, {2350, 0.15F, 0.03F}}},
    // An anvil is thick, so its partials are high, close together and slow to die.
    [PALPA_SOUND_RING] = {PALPA_SOUND_GROUP_MATERIALS, 1, 0.8F, 4, 0.03F,
        .modes = {{1180, 0.45F, 0.26F}, {1186, 0.25F, 0.3F}, {2470, 0.8F, 0.22F},
                  {3720, 0.6F, 0.15F}, {5310, 0.45F, 0.09F}, {7940, 0.3F, 0.04F}},
        .hiss = {5500, 0.7F, 1, 0, 0.002F}},
    [PALPA_SOUND_FORGE] = {PALPA_SOUND_GROUP_MATERIALS, 0.25F, 0.9F, 4, 0.03F,
        .modes = {{135, 0.7F, 0.03F}, {290, 0.8F, 0.022F}, {610, 0.5F, 0.014F},
                  {1180, 0.16F, 0.03F}, {2470, 0.1F, 0.02F}},
        .hiss = {2400, 0.6F, 1, 0, 0.004F}},
    // Fibres part one after another.
    [PALPA_SOUND_PARE] = {PALPA_SOUND_GROUP_MATERIALS, 0.3F, 0.25F, 0.2F, 0.08F,
        .hiss = {3100, 1.3F, 1, 0.04F, 0.08F},
        .grains = {60, 1500, 6000, 0.3F, 0.0012F, 0}},
    [PALPA_SOUND_SPLIT] = {PALPA_SOUND_GROUP_MATERIALS, 0.3F, 0.9F, 1, 0.08F,
        .modes = {{240, 0.4F, 0.02F}, {680, 0.6F, 0.014F}, {1560, 0.6F, 0.009F}},
        .hiss = {2600, 0.5F, 2, 0, 0.008F},
        .grains = {34, 800, 4800, 0.8F, 0.003F, 0}},
    [PALPA_SOUND_HISS] = {PALPA_SOUND_GROUP_MATERIALS, 0.6F, 0.3F, 1, 0.08F,
        .hiss = {6500, 0.8F, 1, 0.05F, 0.16F},
        .grains = {40, 900, 3200, 0.14F, 0.005F, 0.15F}},
};
// clang-format on

static const float frame_seconds = 1.0F / PALPA_AUDIO_RATE;
static const float audible_decays = 8;
static const float grain_span_share = 0.65F; // of the sound's length
static const float fade_share = 0.1F;

const recipe *recipe_for(palpa_sound sound)
{
    return &recipes[sound];
}

// From 0 to 1.
static float next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / (float)(1U << 24);
}

static void add_mode(float *samples, uint32_t count, mode mode, float glide)
{
    if (mode.strength == 0)
        return;
    for (uint32_t frame = 0; frame < count; frame++) {
        float time = (float)frame * frame_seconds;
        float decays = time / mode.decay_seconds;
        if (decays > audible_decays)
            return;
        float turns = mode.hertz * time * (1 + glide * decays / 2);
        samples[frame] += mode.strength * expf(-decays) * sinf(2 * half_turn_radians * turns);
    }
}

// White noise through a state-variable filter. It runs twice over the same noise, and the first
// pass only settles the filter, so that a loop's end joins its start.
static void add_hiss(float *samples, uint32_t count, hiss hiss)
{
    if (hiss.strength == 0)
        return;
    float tuning = tanf(half_turn_radians * hiss.hertz * frame_seconds);
    float feedback = 1 / (1 + tuning * (tuning + 1 / hiss.resonance));
    float band_memory = 0;
    float low_memory = 0;
    for (int pass = 0; pass < 2; pass++) {
        uint32_t random = 1;
        for (uint32_t frame = 0; frame < count; frame++) {
            float band =
                feedback * (band_memory + tuning * (2 * next_random(&random) - 1 - low_memory));
            band_memory = 2 * band - band_memory;
            low_memory += 2 * tuning * band;
            float time = (float)frame * frame_seconds;
            float level = hiss.decay_seconds == 0 ? 1
                          : time < hiss.rise_seconds
                              ? time / hiss.rise_seconds
                              : expf((hiss.rise_seconds - time) / hiss.decay_seconds);
            samples[frame] += (float)pass * hiss.strength * level * band / hiss.resonance;
        }
    }
}

static void add_grains(float *samples, uint32_t count, grains grains)
{
    uint32_t random = 2;
    for (int grain = 0; grain < grains.count; grain++) {
        float lateness = next_random(&random);
        uint32_t start = (uint32_t)(lateness * lateness * grain_span_share * (float)count);
        float hertz = grains.lowest_hertz *
                      powf(grains.highest_hertz / grains.lowest_hertz, next_random(&random));
        float strength = grains.strength * (1.1F - lateness) * next_random(&random);
        add_mode(samples + start, count - start, (mode){hertz, strength, grains.decay_seconds},
                 grains.glide);
    }
}

uint32_t recipe_synthesise(const recipe *recipe, float samples[longest_sound_frames])
{
    uint32_t count = (uint32_t)(recipe->seconds * PALPA_AUDIO_RATE);
    memset(samples, 0, count * sizeof *samples);
    for (int index = 0; index < most_modes; index++)
        add_mode(samples, count, recipe->modes[index], 0);
    add_hiss(samples, count, recipe->hiss);
    add_grains(samples, count, recipe->grains);
    float peak = 0;
    for (uint32_t frame = 0; frame < count; frame++)
        peak = float_max(peak, fabsf(samples[frame]));
    bool is_loop = recipe->hiss.strength > 0 && recipe->hiss.decay_seconds == 0;
    for (uint32_t frame = 0; frame < count; frame++)
        samples[frame] *=
            (is_loop ? 1 : float_ramp((float)frame / (float)count, 1, 1 - fade_share)) / peak;
    return count;
}
