#include "adapters/openal/speakers.h"

#include <palpa/vector_math.h>

// An HRTF raises some pitches by nearly three times in the nearer ear.
static const float master_gain = 0.45F;
static const float wet_gain = 0.5F;
static const float full_level_metres = 0.6F; // nearer than this, a sound gets no louder
static const float same_place_metres = 0.12F;
static const float much_louder = 2;
static const float loudest_crowd = 1;
static const float recovery_seconds = 0.25F;
static const float release_seconds = 0.04F;
static const float inaudible_gain = 0.001F;
// Repeats of one sound at one pitch sound mechanical, and their peaks add up.
static const float pitch_scatter = 0.05F;
static const float golden_share = 0.618034F;

void voices_init(voices *voices, uint32_t count)
{
    voices->count = count;
    voices->ducking = 1;
    for (int group = 0; group < group_count; group++)
        voices->groups[group] = (mixer_group){1, group != PALPA_SOUND_GROUP_INTERFACE};
}

static float gain_of(const palpa_sound_desc *desc)
{
    const recipe *recipe = recipe_for(desc->sound);
    return recipe->loudness *
           (recipe->full_speed > 0 ? float_min(desc->speed / recipe->full_speed, 1) : 1);
}

static float nearness(const voices *voices, const voice *voice)
{
    return full_level_metres /
           float_max(vec3_distance(voice->desc.position, voices->head), full_level_metres);
}

// About how loud it is at the head now.
static float level_of(const voices *voices, const voice *voice)
{
    if (voice->phase == voice_free)
        return 0;
    const recipe *recipe = recipe_for(voice->desc.sound);
    float remaining = voice->desc.key ? 1 : expf(-5 * voice->age_seconds / recipe->seconds);
    return voice->gain * voices->groups[recipe->group].volume * nearness(voices, voice) * remaining;
}

static bool is_masked_by(const voice *added, const voice *old)
{
    return !added->desc.key && !old->desc.key && old->desc.sound == added->desc.sound &&
           old->age_seconds < recipe_for(old->desc.sound)->rest_seconds &&
           added->gain < much_louder * old->gain &&
           vec3_distance(old->desc.position, added->desc.position) < same_place_metres;
}

void voices_play(voices *voices, const palpa_sound_desc *desc)
{
    voice added = {
        .phase = voice_waiting, .desc = *desc, .gain = gain_of(desc), .is_renewed = true};
    voice *quietest = voices->items;
    for (voice *old = voices->items; old < voices->items + voices->count; old++) {
        if (old->phase != voice_free && desc->key && old->desc.key == desc->key &&
            old->desc.sound == desc->sound) {
            old->desc = *desc;
            old->gain = added.gain;
            old->is_renewed = true;
            return;
        }
        if (old->phase != voice_free && is_masked_by(&added, old))
            return;
        if (level_of(voices, old) < level_of(voices, quietest))
            quietest = old;
    }
    if (added.gain < inaudible_gain || level_of(voices, &added) <= level_of(voices, quietest))
        return;
    if (!desc->key)
        added.desc.pitch *=
            1 + pitch_scatter *
                    (2 * fmodf(0.5F + golden_share * (float)(voices->play_count++ % 1024), 1) - 1);
    added.dry = quietest->dry;
    added.wet = quietest->wet;
    *quietest = added;
}

static void grow_older(voice *voice, float seconds)
{
    voice->age_seconds += seconds;
    if (voice->desc.key && !voice->is_renewed)
        voice->gain *= expf(-seconds / release_seconds);
    if (speaker_is_playing(voice) && voice->gain >= inaudible_gain)
        return;
    speaker_stop(voice);
    voice->phase = voice_free;
}

// Peaks add when sounds start in step, and powers when they do not; a crowd is between the two.
static void duck(voices *voices, float seconds)
{
    float sum = 0;
    float power = 0;
    for (uint32_t index = 0; index < voices->count; index++) {
        float level = level_of(voices, &voices->items[index]);
        sum += level;
        power += level * level;
    }
    float crowd = sqrtf(sum * sqrtf(power));
    voices->ducking = float_min(voices->ducking + seconds / recovery_seconds,
                                loudest_crowd / float_max(crowd, loudest_crowd));
}

static void sound_voice(const voices *voices, voice *voice)
{
    const mixer_group *group = &voices->groups[recipe_for(voice->desc.sound)->group];
    float gain = master_gain * voices->ducking * group->volume * voice->gain;
    // A room fills with a sound wherever it is made, so distance takes less from the reverb.
    const float gains[] = {gain * nearness(voices, voice),
                           gain * powf(nearness(voices, voice), 0.75F) * wet_gain * group->send};
    speaker_sound(voices, voice, gains);
    voice->phase = voice_sounding;
    voice->is_renewed = false;
}

void voices_update(voices *voices, vec3 head, double seconds)
{
    voices->head = head;
    for (voice *each = voices->items; each < voices->items + voices->count; each++)
        if (each->phase == voice_sounding)
            grow_older(each, (float)seconds);
    duck(voices, (float)seconds);
    for (voice *each = voices->items; each < voices->items + voices->count; each++)
        if (each->phase != voice_free)
            sound_voice(voices, each);
}
