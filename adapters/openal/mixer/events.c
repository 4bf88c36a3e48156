// Which events make which sounds.
#include "adapters/common.h"

#include <palpa/openal.h>
#include <palpa/vector_math.h>

typedef struct event_sound {
    palpa_event_kind kind;
    palpa_sound sound;
    float pitch;
} event_sound;

// An impact is not here: it sounds as its two bodies do. Nor are those that go by a substance.
static const event_sound event_sounds[] = {
    {PALPA_EVENT_GRAB, PALPA_SOUND_GRAB, 1},
    {PALPA_EVENT_BREAK, PALPA_SOUND_BREAK, 1},
    {PALPA_EVENT_PRESS, PALPA_SOUND_DETENT, 0.6F},
    {PALPA_EVENT_UNPRESS, PALPA_SOUND_DETENT, 0.75F},
    {PALPA_EVENT_DETENT, PALPA_SOUND_DETENT, 1},
    {PALPA_EVENT_LIMIT, PALPA_SOUND_DETENT, 0.35F},
    {PALPA_EVENT_LATCH, PALPA_SOUND_SNAP, 0.6F},
    {PALPA_EVENT_UNLATCH, PALPA_SOUND_DETENT, 0.5F},
    {PALPA_EVENT_UNSCREW, PALPA_SOUND_DETENT, 0.8F},
    {PALPA_EVENT_SCREW_ON, PALPA_SOUND_DETENT, 0.7F},
    {PALPA_EVENT_SNAP, PALPA_SOUND_SNAP, 1},
    {PALPA_EVENT_UNSNAP, PALPA_SOUND_SNAP, 0.75F},
    {PALPA_EVENT_SCAFFOLD, PALPA_SOUND_SNAP, 0.5F},
    {PALPA_EVENT_CRACK, PALPA_SOUND_CRACK, 1},
    {PALPA_EVENT_STICK, PALPA_SOUND_GRAB, 1.5F},
    {PALPA_EVENT_SPLIT, PALPA_SOUND_SPLIT, 1},
    {PALPA_EVENT_CLAP, PALPA_SOUND_PAT, 1.6F},
};

static const palpa_timbre usual_timbre = {PALPA_SOUND_KNOCK, 1};
static const palpa_timbre hand_timbre = {PALPA_SOUND_PAT, 1};
static const float other_body_share = 0.5F;
// Flesh gives, so what it strikes rings less.
static const float struck_by_hand_share = 0.25F;
// Steel rings less as it softens, between these.
static const float ringing_celsius = 400;
static const float dead_celsius = 850;
static const float fiercest_boil_watts = 4000;
static const float pitch_wander_share = 0.08F;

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

static palpa_result play_thud(palpa_audio *audio, const palpa_event *event, palpa_error *error)
{
    if (event->substance != PALPA_METAL)
        return play(audio, event,
                    event->substance == PALPA_WOOD ? (palpa_timbre){PALPA_SOUND_WOOD, 0.85F}
                                                   : (palpa_timbre){PALPA_SOUND_PAT, 0.6F},
                    1, error);
    float softness = float_ramp(event->temperature, ringing_celsius, dead_celsius);
    palpa_result result = PALPA_OK;
    if (softness < 1)
        result = play(audio, event, (palpa_timbre){PALPA_SOUND_RING, 1}, 1 - softness, error);
    if (softness > 0 && result == PALPA_OK)
        result = play(audio, event, (palpa_timbre){PALPA_SOUND_FORGE, 1}, softness, error);
    return result;
}

// One noise, repeated ten times a second at one pitch, would flutter.
static palpa_timbre wandering(palpa_sound sound, double time)
{
    float wander = isfinite(time) ? (float)sin(1000 * time) : 0;
    return (palpa_timbre){sound, 1 + pitch_wander_share * wander};
}

static palpa_result play_hiss(palpa_audio *audio, palpa_event event, palpa_error *error)
{
    event.speed = sqrtf(float_ramp(event.value, 0, fiercest_boil_watts));
    return play(audio, &event, wandering(PALPA_SOUND_HISS, event.time), 1, error);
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
    if (full.kind == PALPA_EVENT_THUD)
        return play_thud(audio, &full, error);
    if (full.kind == PALPA_EVENT_HISS)
        return play_hiss(audio, full, error);
    if (full.kind == PALPA_EVENT_KNEAD)
        return play(audio, &full,
                    full.substance == PALPA_WOOD ? wandering(PALPA_SOUND_PARE, full.time)
                                                 : (palpa_timbre){PALPA_SOUND_CLAY, 1},
                    1, error);
    for (size_t index = 0; index < sizeof event_sounds / sizeof *event_sounds; index++)
        if (event_sounds[index].kind == full.kind)
            return play(audio, &full,
                        (palpa_timbre){event_sounds[index].sound, event_sounds[index].pitch}, 1,
                        error);
    return PALPA_OK;
}
