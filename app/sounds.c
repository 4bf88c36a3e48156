// The adapter refuses only values that are not finite, and a sound that cannot be placed is
// better left out than made a failure. So its results go unread here.
#include "app/sounds.h"

#include "app/command.h"
#include "io/failure.h"
#include "io/wave.h"
#include "workshop/stage.h"
#include "workshop/stations.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const palpa_sound finish_sounds[] = {
    [finish_matte] = PALPA_SOUND_KNOCK, [finish_glossy] = PALPA_SOUND_KNOCK,
    [finish_wood] = PALPA_SOUND_WOOD,   [finish_metal] = PALPA_SOUND_METAL,
    [finish_china] = PALPA_SOUND_CHINA, [finish_light] = PALPA_SOUND_CHINA,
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

static bool open_audio(sounds *sounds, bool renders, palpa_error *error)
{
    const palpa_hooks hooks = warning_hooks();
    palpa_audio_desc desc;
    palpa_audio_desc_init(&desc, sizeof desc);
    desc.hooks = &hooks;
    desc.renders = renders;
    return palpa_audio_create(&desc, &sounds->audio, error) == PALPA_OK;
}

// The system's sound libraries take ten lines to say that there is no device. This shuts standard
// error, and returns a copy of it, or -1.
static int hush(void)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0)
        return -1;
    int kept = dup(STDERR_FILENO);
    if (kept >= 0)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return kept;
}

bool sounds_open(sounds *sounds, palpa_error *error)
{
    int kept = getenv("ALSOFT_LOGLEVEL") ? -1 : hush();
    bool opened = open_audio(sounds, false, error);
    if (kept >= 0) {
        dup2(kept, STDERR_FILENO);
        close(kept);
    }
    if (!opened)
        return false;
    palpa_audio_state state;
    palpa_audio_get_state(sounds->audio, &state, sizeof state, NULL);
    if (state.is_silent)
        report_warning("there is no sound device");
    else if (!state.has_hrtf)
        report_warning("OpenAL has no HRTF for this device, so sounds are only panned");
    return true;
}

bool sounds_open_file(sounds *sounds, const char *path, double seconds, palpa_error *error)
{
    sounds->frame_count = (uint64_t)round(seconds * PALPA_AUDIO_RATE);
    if (sounds->frame_count > wave_most_frames)
        return FAILURE(error, "%s: a WAV file holds at most %.0f s, and this run lasts %.0f s",
                       path, floor((double)wave_most_frames / PALPA_AUDIO_RATE), seconds);
    if (!output_file_open(path, &sounds->file, error))
        return false;
    wave_write_header(sounds->file, PALPA_AUDIO_RATE, (uint32_t)sounds->frame_count);
    return open_audio(sounds, true, error);
}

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

void sounds_hear_step(sounds *sounds, const snapshot *now)
{
    for (size_t index = 0; index < now->event_count; index++) {
        const palpa_event *event = &now->events[index].event;
        palpa_timbre body = timbre_of(now, event->body);
        palpa_timbre other = timbre_of(now, event->other_body);
        palpa_audio_play_event(sounds->audio, event, &body, &other, NULL);
    }
}

void sounds_chime(sounds *sounds, vec3 point)
{
    const palpa_sound_desc chime = {sizeof chime, PALPA_SOUND_CHIME, point, 1, 1, 0};
    palpa_audio_play(sounds->audio, &chime, NULL);
}

static void swish(sounds *sounds, const palpa_rope_state *rope, uint64_t key)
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
        palpa_audio_play(sounds->audio, &desc, NULL);
}

static void write_until(sounds *sounds, uint64_t end)
{
    enum {
        block_frames = 1024
    };
    float samples[2 * block_frames];
    end = end < sounds->frame_count ? end : sounds->frame_count;
    while (sounds->frames_written < end) {
        uint64_t left = end - sounds->frames_written;
        uint32_t count = left < block_frames ? (uint32_t)left : block_frames;
        palpa_audio_render(sounds->audio, samples, count, NULL);
        wave_write_frames(sounds->file, samples, count);
        sounds->frames_written += count;
    }
}

void sounds_update(sounds *sounds, const snapshot *now, palpa_pose head, double seconds)
{
    if (now) {
        palpa_audio_set_room(sounds->audio, rooms[room_at(now->scene, head.position)],
                             sounds->has_room ? room_fade_seconds : 0, NULL);
        sounds->has_room = true;
        for (size_t index = 0; index < now->rope_count; index++)
            swish(sounds, &now->ropes[index].state, index + 1);
    }
    palpa_audio_update(sounds->audio, head, seconds, NULL);
    sounds->seconds_heard += seconds;
    write_until(sounds, (uint64_t)round(sounds->seconds_heard * PALPA_AUDIO_RATE));
}

bool sounds_finish(sounds *sounds, palpa_error *error)
{
    write_until(sounds, sounds->frame_count);
    output_file *finished = sounds->file;
    sounds->file = NULL;
    return output_file_finish(finished, error);
}

void sounds_close(sounds *sounds)
{
    output_file_abandon(sounds->file);
    palpa_audio_destroy(sounds->audio);
}
