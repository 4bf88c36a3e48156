// Which events make which sounds.
#include "adapters/common.h"

#include <palpa/openal.h>

typedef struct event_sound {
    palpa_event_kind kind;
    palpa_sound sound;
    float pitch;
} event_sound;

// An impact is not here: it sounds as its two bodies do.
static const event_sound event_sounds[] = {
    {PALPA_EVENT_GRAB, PALPA_SOUND_GRAB, 1},
    {PALPA_EVENT_BREAK, PALPA_SOUND_BREAK, 1},
    {PALPA_EVENT_PRESS, PALPA_SOUND_DETENT, 0.6F},
    {PALPA_EVENT_UNPRESS, PALPA_SOUND_DETENT, 0.75F},
    {PALPA_EVENT_DETENT, PALPA_SOUND_DETENT, 1},
    {PALPA_EVENT_LIMIT, PALPA_SOUND_DETENT, 0.35F},
    {PALPA_EVENT_SNAP, PALPA_SOUND_SNAP, 1},
    {PALPA_EVENT_UNSNAP, PALPA_SOUND_SNAP, 0.75F},
    {PALPA_EVENT_SCAFFOLD, PALPA_SOUND_SNAP, 0.5F},
    {PALPA_EVENT_CRACK, PALPA_SOUND_CRACK, 1},
    {PALPA_EVENT_STICK, PALPA_SOUND_GRAB, 1.5F},
    {PALPA_EVENT_THUD, PALPA_SOUND_PAT, 0.6F},
    {PALPA_EVENT_KNEAD, PALPA_SOUND_CLAY, 1},
};

static const palpa_timbre usual_timbre = {PALPA_SOUND_KNOCK, 1};
static const palpa_timbre hand_timbre = {PALPA_SOUND_PAT, 1};
static const float other_body_share = 0.5F;
// Flesh gives, so what it strikes rings less.
static const float struck_by_hand_share = 0.25F;

static palpa_result play(palpa_audio *audio, const palpa_event *event, palpa_timbre timbre,
                         float speed_share, palpa_error *error)
{
    const palpa_sound_desc desc = {
        sizeof desc, timbre.sound, event->point, speed_share * event->speed, timbre.pitch, 0};
    return palpa_audio_play(audio, &desc, error);
}

static palpa_result play_impact(palpa_audio *audio, const palpa_event *event, palpa_timbre body,
                                palpa_timbre other, palpa_error *error)
{
    palpa_result result =
        play(audio, event, body, event->has_hand ? struck_by_hand_share : 1, error);
    if (result != PALPA_OK)
        return result;
    return event->has_hand ? play(audio, event, hand_timbre, 1, error)
                           : play(audio, event, other, other_body_share, error);
}

palpa_result palpa_audio_play_event(palpa_audio *audio, const palpa_event *event,
                                    const palpa_timbre *body, const palpa_timbre *other_body,
                                    palpa_error *error)
{
    palpa_event full = {0};
    if (!audio || !adapter_read_sized(&full, sizeof full, event))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "needs the audio, and an event with its size set");
    if (full.kind == PALPA_EVENT_IMPACT)
        return play_impact(audio, &full, body ? *body : usual_timbre,
                           other_body ? *other_body : usual_timbre, error);
    for (size_t index = 0; index < sizeof event_sounds / sizeof *event_sounds; index++)
        if (event_sounds[index].kind == full.kind)
            return play(audio, &full,
                        (palpa_timbre){event_sounds[index].sound, event_sounds[index].pitch}, 1,
                        error);
    return PALPA_OK;
}
