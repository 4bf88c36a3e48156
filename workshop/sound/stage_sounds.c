// The adapter refuses only values that are not finite, and a sound that cannot be placed is
// better left out than made a failure. So its results go unread here.
#include "workshop/sound/stage_sounds.h"

#include "workshop/model/stations.h"
#include "workshop/stage/stage.h"

static const palpa_sound finish_sounds[] = {
    [finish_matte] = PALPA_SOUND_KNOCK, [finish_glossy] = PALPA_SOUND_KNOCK,
    [finish_wood] = PALPA_SOUND_WOOD,   [finish_metal] = PALPA_SOUND_METAL,
    [finish_china] = PALPA_SOUND_CHINA, [finish_light] = PALPA_SOUND_CHINA,
    [finish_clear] = PALPA_SOUND_CHINA,
};
static const palpa_room rooms[] = {
    [room_none] = PALPA_ROOM_NONE,
    [room_workshop] = PALPA_ROOM_WORKSHOP,
    [room_temple] = PALPA_ROOM_TEMPLE,
    [room_outdoors] = PALPA_ROOM_OUTDOORS,
};

static const double room_fade_seconds = 1.5;
// Smaller things ring higher.
static const float usual_half_size_metres = 0.04F;
static const float lowest_pitch = 0.75F;
static const float highest_pitch = 1.5F;
// A rope sings from a little short of its tip, which only flicks about.
static const float swish_along_share = 0.8F;
static const float silent_swish_speed = 4; // metres a second
static const float swish_octave_speed = 22;

static palpa_timbre timbre_of(const snapshot *now, palpa_body_id id)
{
    const snapshot_body *body = snapshot_body_with_id(now, id);
    if (!body)
        return (palpa_timbre){PALPA_SOUND_KNOCK, 1};
    float half_size = vec3_max_abs(bounds_half_size(palpa_shape_bounds(body->shape)));
    return (palpa_timbre){
        finish_sounds[body->look.finish],
        float_clamp(cbrtf(usual_half_size_metres / half_size), lowest_pitch, highest_pitch)};
}

void stage_sounds_hear_step(palpa_audio *audio, const snapshot *now)
{
    for (size_t index = 0; index < now->event_count; index++) {
        const palpa_event *event = &now->events[index].event;
        palpa_timbre body = timbre_of(now, event->body);
        palpa_timbre other = timbre_of(now, event->other_body);
        palpa_audio_play_event(audio, event, &body, &other, NULL);
    }
}

void stage_sounds_chime(palpa_audio *audio, vec3 point)
{
    const palpa_sound_desc chime = {sizeof chime, PALPA_SOUND_CHIME, point, 1, 1, 0};
    palpa_audio_play(audio, &chime, NULL);
}

static void swish(palpa_audio *audio, const palpa_rope_state *rope, uint64_t key)
{
    size_t point = (size_t)(swish_along_share * (float)rope->point_count);
    float speed = vec3_length(rope->velocities[point]) - silent_swish_speed;
    const palpa_sound_desc desc = {sizeof desc,
                                   PALPA_SOUND_SWISH,
                                   rope->points[point],
                                   speed,
                                   float_min(0.5F + speed / swish_octave_speed, 3),
                                   key};
    if (speed > 0)
        palpa_audio_play(audio, &desc, NULL);
}

void stage_sounds_follow(palpa_audio *audio, const snapshot *now, vec3 head, bool fades)
{
    palpa_audio_set_room(audio, rooms[room_at(now->scene, head)], fades ? room_fade_seconds : 0,
                         NULL);
    for (size_t index = 0; index < now->rope_count; index++)
        swish(audio, &now->ropes[index].state, index + 1);
}
