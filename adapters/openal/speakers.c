#include "adapters/openal/speakers.h"

#include "adapters/openal/reverb.h"

#include <AL/alext.h>
#include <AL/efx.h>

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

void speakers_init(voices *voices, const reverb *reverb, float *scratch)
{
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
    for (uint32_t index = 0; index < voices->count; index++)
        make_voice(&voices->items[index], reverb, mute);
    alDeleteFilters(1, &mute);
}

void speakers_free(voices *voices)
{
    for (uint32_t index = 0; index < voices->count; index++) {
        alDeleteSources(1, &voices->items[index].dry);
        alDeleteSources(1, &voices->items[index].wet);
    }
    alDeleteBuffers(sound_count, voices->buffers);
}

bool speaker_is_playing(const voice *voice)
{
    ALint state;
    alGetSourcei(voice->dry, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

void speaker_stop(const voice *voice)
{
    alSourceStopv(2, (ALuint[]){voice->dry, voice->wet});
}

void speaker_sound(const voices *voices, const voice *voice, const float gains[2])
{
    const ALuint sources[] = {voice->dry, voice->wet};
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
}
