// palpa play: a scene, live, in a window.
#include "app/controls.h"
#include "app/renderer.h"
#include "app/session.h"
#include "app/step_times.h"
#include "app/window.h"
#include "io/failure.h"
#include "workshop/painter.h"

#include <math.h>

// After a longer frame than this, time slows down rather than leap.
static const double longest_frame_seconds = 0.4;
// Keeps a window that is hidden, or has no refresh to wait for, from using a whole processor.
static const double shortest_frame_seconds = 0.004;
// Without a graphics card, the picture is drawn smaller until frames take less than this.
static const double slow_drawing_seconds = 0.14;
static const float least_sharpness = 0.625F;
static const float sharpness_step = 0.125F;
static const int frames_between_changes = 4;

typedef struct player {
    session session;
    window window;
    controls controls;
    renderer *renderer;
    painter *painter;
    drawing drawing;
    output_file *record;
    double display_time;
    double last_step_time; // infinite unless --seconds is given
    float sharpness;
    int slow_frames; // in a row; negative for quick ones
} player;

static bool start_controls(player *player, scene_camera camera, palpa_error *error)
{
    const session *session = &player->session;
    uint32_t played = 0;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        played |= session->tracks[side] ? 1U << side : 0;
    controls_free(&player->controls);
    if (!controls_init(&player->controls, player->window.frame, camera, played))
        return OUT_OF_MEMORY(error);
    // A trace or a recording has no way to say that time began again.
    player->controls.may_restart = !session->trace && !player->record;
    player->display_time = 0;
    return true;
}

static bool prepare(player *player, const char *record_path, int width, int height,
                    palpa_error *error)
{
    if (record_path && !output_file_open(record_path, &player->record, error))
        return false;
    if (player->record)
        recording_write_header(player->record);
    if (!window_open(&player->window, width, height, false, error))
        return FAILURE(error, "%s; 'palpa run' and 'palpa tour' need no window", error->message);
    player->sharpness = 1;
    return (player->renderer = renderer_create(error)) &&
           ((player->painter = painter_create()) || OUT_OF_MEMORY(error)) &&
           start_controls(player, session_camera(&player->session), error);
}

static bool take_step(player *player, palpa_error *error)
{
    stage *stage = player->session.stage;
    const snapshot *world = stage_snapshot(stage);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        mouse_hand *hand = player->controls.hands[side];
        palpa_hand_sample sample;
        if (!hand || !mouse_hand_step(hand, world, stage_next_time(stage), &sample))
            continue;
        palpa_world_set_hand(stage_world(stage), side, &sample);
        if (player->record)
            recording_write_sample(player->record, side, &sample);
    }
    return session_step(&player->session, error) && session_trace(&player->session, error);
}

static bool is_over(const player *player)
{
    return stage_next_time(player->session.stage) > player->last_step_time;
}

static bool catch_up(player *player, double seconds, palpa_error *error)
{
    stage *stage = player->session.stage;
    double step_seconds = 1 / player->session.rate;
    player->display_time += seconds;
    while (stage_next_time(stage) - step_seconds <= player->display_time && !is_over(player))
        if (!take_step(player, error))
            return false;
    palpa_world_show_at(stage_world(stage), player->display_time);
    return true;
}

static void adjust_sharpness(player *player, double drawing_seconds)
{
    int verdict =
        (drawing_seconds > slow_drawing_seconds) - (drawing_seconds < slow_drawing_seconds / 2);
    player->slow_frames =
        verdict * player->slow_frames > 0 ? player->slow_frames + verdict : verdict;
    if (abs(player->slow_frames) < frames_between_changes)
        return;
    player->sharpness =
        fminf(fmaxf(player->sharpness - (float)verdict * sharpness_step, least_sharpness), 1);
    player->slow_frames = 0;
}

static bool draw_frame(player *player, palpa_error *error)
{
    double start = clock_seconds();
    const snapshot *world = stage_snapshot(player->session.stage);
    drawing_clear(&player->drawing);
    player->drawing.camera = player->controls.camera;
    if (!painter_paint(player->painter, world, &player->drawing) ||
        !controls_draw(&player->controls, world, &player->drawing))
        return OUT_OF_MEMORY(error);
    int width, height;
    SDL_GL_GetDrawableSize(player->window.frame, &width, &height);
    if (width > 0 && height > 0 &&
        !renderer_draw_window(player->renderer, &player->drawing, width, height, player->sharpness,
                              error))
        return false;
    SDL_GL_SwapWindow(player->window.frame);
    adjust_sharpness(player, clock_seconds() - start);
    return true;
}

static bool play(player *player, palpa_error *error)
{
    controls *controls = &player->controls;
    double seconds = 0;
    while (!controls->wants_to_quit && !interrupted() && !is_over(player)) {
        double start = clock_seconds();
        if (controls->wants_to_restart && !(session_restart(&player->session, error) &&
                                            start_controls(player, controls->camera, error)))
            return false;
        controls_update(controls, (float)seconds);
        if (controls->wants_to_roll)
            stage_roll_ropes(player->session.stage);
        if (!catch_up(player, seconds, error) || !draw_frame(player, error))
            return false;
        if (clock_seconds() - start < shortest_frame_seconds)
            SDL_Delay((Uint32)(1000 * shortest_frame_seconds));
        seconds = fmin(clock_seconds() - start, longest_frame_seconds);
    }
    return true;
}

// Adds the hands that were played, so that the one file replays everything.
static bool finish_record(player *player, palpa_error *error)
{
    if (!player->record)
        return true;
    double end = stage_snapshot(player->session.stage)->time;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        const recording_track *track = player->session.tracks[side];
        for (size_t index = 0; track && index < track->count && track->samples[index].time <= end;
             index++)
            recording_write_sample(player->record, side, &track->samples[index]);
    }
    return output_file_finish(player->record, error);
}

static exit_status play_scene(const arguments *arguments)
{
    double seconds = INFINITY;
    int width = 1280;
    int height = 720;
    if (!argument_number(arguments, "--seconds", 0, session_longest_seconds, &seconds) ||
        !argument_size(arguments, "--size", &width, &height))
        return status_misused;
    player player = {0};
    exit_status status = session_open(&player.session, arguments);
    player.last_step_time = round(seconds * player.session.rate) / player.session.rate;
    palpa_error error;
    if (status == status_done &&
        !prepare(&player, argument_text(arguments, "--record"), width, height, &error))
        status = report_failure(&error);
    if (status == status_done) {
        if (!play(&player, &error))
            status = report_failure(&error);
        // What was recorded before a failure cannot be had again, so it is kept.
        if (!finish_record(&player, &error))
            status = report_failure(&error);
    } else {
        output_file_abandon(player.record);
    }
    controls_free(&player.controls);
    drawing_free(&player.drawing);
    painter_destroy(player.painter);
    renderer_destroy(player.renderer);
    window_close(&player.window);
    return session_close(&player.session, status);
}

static const option options[] = {
    SESSION_OPTIONS,
    {"--record", "FILE.csv", "write the hands, to play back with --hands", option_output, 0},
    {"--seconds", "S", "close after this long", option_setting, 0},
    {"--size", "WxH", "the window's pixels (default 1280x720)", option_setting, 0},
    {0},
};

const command command_play = {
    .name = "play",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Play a scene, or the workshop, live in a window.",
    .details =
        "The mouse moves a hand and its left button pinches. The window shows the other keys.",
    .options = options,
    .run = play_scene,
};
