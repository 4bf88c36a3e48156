// The OpenAL adapter's mixer and sounds, played through Web Audio; see page/sound.ts.
#include "adapters/openal/mixer/rooms.h"
#include "adapters/openal/speakers.h"
#include "web/native/page/page.h"

WEB_IMPORT(audio, is_playing) bool js_is_playing(unsigned voice);
WEB_IMPORT(audio, start) void js_start(unsigned voice, palpa_sound sound, bool loops);
WEB_IMPORT(audio, stop) void js_stop(unsigned voice);
WEB_IMPORT(audio, follow)
void js_follow(unsigned voice, const palpa_vec3 *position, float dry, float wet, float pitch);
WEB_IMPORT(audio, listen) void js_listen(const palpa_pose *head);
WEB_IMPORT(audio, enter) void js_enter(palpa_room room, double fade_seconds);

enum {
    voice_count = 24
};

struct palpa_audio {
    voices voices;
};

palpa_audio *page_audio(void)
{
    static palpa_audio audio;
    if (!audio.voices.count) {
        voices_init(&audio.voices, voice_count);
        for (unsigned index = 0; index < voice_count; index++)
            audio.voices.items[index].dry = index;
    }
    return &audio;
}

uint32_t page_synthesise(uint32_t sound, float *samples)
{
    return sound < sound_count ? recipe_synthesise(recipe_for((palpa_sound)sound), samples) : 0;
}

const room_preset *page_room(uint32_t room)
{
    return room < sizeof room_presets / sizeof *room_presets ? &room_presets[room] : NULL;
}

bool speaker_is_playing(const voice *voice)
{
    return js_is_playing(voice->dry);
}

void speaker_stop(const voice *voice)
{
    js_stop(voice->dry);
}

void speaker_sound(const voices *voices, const voice *voice, const float gains[2])
{
    (void)voices;
    if (voice->phase == voice_waiting)
        js_start(voice->dry, voice->desc.sound, voice->desc.key != 0);
    js_follow(voice->dry, &voice->desc.position, gains[0], gains[1], voice->desc.pitch);
}

palpa_result palpa_audio_play(palpa_audio *audio, const palpa_sound_desc *desc, palpa_error *error)
{
    (void)error;
    if (!vec3_is_finite(desc->position) || !(desc->speed >= 0))
        return PALPA_ERROR_ARGUMENT;
    voices_play(&audio->voices, desc);
    return PALPA_OK;
}

palpa_result palpa_audio_set_room(palpa_audio *audio, palpa_room room, double seconds,
                                  palpa_error *error)
{
    (void)audio;
    (void)error;
    js_enter(room, seconds);
    return PALPA_OK;
}

palpa_result palpa_audio_update(palpa_audio *audio, palpa_pose head, double seconds,
                                palpa_error *error)
{
    (void)error;
    js_listen(&head);
    voices_update(&audio->voices, head.position, seconds);
    return PALPA_OK;
}
