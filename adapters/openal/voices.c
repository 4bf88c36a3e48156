#include "voices.h"

#include <palpa/vector_math.h>

#include <AL/alext.h>
#include <AL/efx.h>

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

static void make_voice(voice *voice, const reverb *reverb, ALuint mute)
{
    alGenSources(1, &voice->dry);
    alSourcef(voice->dry, AL_ROLLOFF_FACTOR, 0);
    alGenSources(1, &voice->wet);
    alSourcei(voice->wet, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(voice->wet, AL_DIRECT_FILTER, (ALint)mute);
    for (int slot = 0; slot < reverb_slot_count; slot++)
        alSource3i(voice->wet, AL_AUXILIARY_SEND_FILTER, (ALint)reverb->slots[slot], slot,
                   AL_FILTER_NULL);
}

void voices_init(voices *voices, uint32_t count, const reverb *reverb, float *scratch)
{
    voices->count = count;
    voices->ducking = 1;
    for (int group = 0; group < group_count; group++)
        voices->groups[group] = (mixer_group){1, group != PALPA_GROUP_INTERFACE};
    alGenBuffers(sound_count, voices->buffers);
    for (int sound = 0; sound < sound_count; sound++) {
        uint32_t frames = recipe_synthesise(recipe_for((palpa_sound)sound), scratch);
        alBufferData(voices->buffers[sound], AL_FORMAT_MONO_FLOAT32, scratch,
                     (ALsizei)(frames * sizeof *scratch), PALPA_AUDIO_RATE);
    }
    ALuint mute;
    alGenFilters(1, &mute);
    alFilteri(mute, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(mute, AL_LOWPASS_GAIN, 0);
    for (uint32_t index = 0; index < count; index++)
        make_voice(&voices->items[index], reverb, mute);
    alDeleteFilters(1, &mute);
}

void voices_free(voices *voices)
{
    for (uint32_t index = 0; index < voices->count; index++) {
        alDeleteSources(1, &voices->items[index].dry);
        alDeleteSources(1, &voices->items[index].wet);
    }
    alDeleteBuffers(sound_count, voices->buffers);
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
    ALint state;
    alGetSourcei(voice->dry, AL_SOURCE_STATE, &state);
    if (state == AL_PLAYING && voice->gain >= inaudible_gain)
        return;
    alSourceStopv(2, (ALuint[]){voice->dry, voice->wet});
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
    const ALuint sources[] = {voice->dry, voice->wet};
    const mixer_group *group = &voices->groups[recipe_for(voice->desc.sound)->group];
    float gain = master_gain * voices->ducking * group->volume * voice->gain;
    // A room fills with a sound wherever it is made, so distance takes less from the reverb.
    const float gains[] = {gain * nearness(voices, voice),
                           gain * powf(nearness(voices, voice), 0.75F) * wet_gain * group->send};
    alSourcefv(voice->dry, AL_POSITION, &voice->desc.position.x);
    for (int index = 0; index < 2; index++) {
        if (voice->phase == voice_waiting) {
            alSourceStop(sources[index]);
            alSourcei(sources[index], AL_BUFFER, (ALint)voices->buffers[voice->desc.sound]);
            alSourcei(sources[index], AL_LOOPING, voice->desc.key != 0);
        }
        alSourcef(sources[index], AL_GAIN, gains[index]);
        alSourcef(sources[index], AL_PITCH, voice->desc.pitch);
    }
    if (voice->phase == voice_waiting)
        alSourcePlayv(2, sources);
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
