// palpa play: a scene, live, in a headset or a window.
#include "app/player.h"
#include "app/window_input.h"
#include "io/failure.h"

#include <string.h>

// Half of a headset's frame.
static const double warm_up_budget_seconds = 0.005;

typedef struct wishes {
    int width, height;
    bool allows_headset, allows_window;
    const char *record_path;
} wishes;

static bool start_headset(player *player, const wishes *wishes, palpa_error *error)
{
    if (!wishes->allows_headset)
        return true;
    player->headset = headset_find(NULL, error);
    if (player->headset && headset_start(player->headset, error)) {
        report_news("playing in %s", headset_name(player->headset));
        return true;
    }
    headset_close(player->headset);
    player->headset = NULL;
    if (!wishes->allows_window)
        return FAILURE(error, "no headset: %s", error->message);
    report_news("no headset: %s; playing in the window", error->message);
    return true;
}

static bool prepare(player *player, const wishes *wishes, palpa_error *error)
{
    if (wishes->record_path && !output_file_open(wishes->record_path, &player->record, error))
        return false;
    if (player->record)
        recording_write_header(player->record, player->session.recorded.names_players);
    if (!window_open(&player->window, wishes->width, wishes->height, false, error))
        return FAILURE(error, "%s; 'palpa run' and 'palpa tour' need no window", error->message);
    if (!(player->renderer = renderer_create(error)))
        return false;
    player->warm_up = renderer_warm_up(player->renderer, warm_up_budget_seconds);
    return (((player->painter = painter_create()) && painter_prepare(player->painter)) ||
            OUT_OF_MEMORY(error)) &&
           sounds_open(&player->sounds, error) && start_headset(player, wishes, error);
}

static bool play(player *player, palpa_error *error)
{
    if (player->headset && !player_play_in_headset(player, error))
        return false;
    return player->headset || player_wants_to_end(player) || player_play_in_window(player, error);
}

// Adds the hands that were played, so that the one file replays everything.
static bool finish_record(player *player, palpa_error *error)
{
    if (!player->record)
        return true;
    const recorded_hands *recorded = &player->session.recorded;
    double end = player->session.stage ? stage_snapshot(player->session.stage)->time : 0;
    for (size_t hand = 0; hand < most_hands; hand++) {
        const recording_track *track = recorded->tracks[hand];
        for (size_t index = 0; track && index < track->count && track->samples[index].time <= end;
             index++)
            recording_write_sample(player->record,
                                   recorded_hands_player(recorded, &player->session.scene, hand),
                                   hand_number_side(hand), &track->samples[index]);
    }
    return output_file_finish(player->record, error);
}

// What was made or recorded cannot be had again, so it is kept however the play ended.
static exit_status keep_work(player *player)
{
    exit_status status = status_done;
    palpa_error error;
    if (player->session.stage && !player_finish_strokes(player, &error))
        status = report_failure(&error);
    if (player->session.stage && !autosave_files_close(&player->session.files, &error))
        status = report_failure(&error);
    if (!finish_record(player, &error))
        status = report_failure(&error);
    return status;
}

// Xlib ends the program from within any call once the display is gone.
static player *playing;

static void keep_work_at_exit(void)
{
    if (!playing)
        return;
    report_news("the display is gone");
    keep_work(playing);
    palpa_error error;
    if (!output_file_finish(playing->session.trace, &error))
        report_failure(&error);
    output_files_discard();
}

static exit_status play_and_keep(player *player)
{
    palpa_error error;
    interrupt_on_hangup();
    playing = player;
    (void)atexit(keep_work_at_exit);
    exit_status status = play(player, &error) ? status_done : report_failure(&error);
    if (status == status_done)
        window_input_poll(player->window.frame, &player->desktop);
    playing = NULL;
    return keep_work(player) == status_done ? status : status_failed;
}

static bool finish_shaders(const player *player, output_file *file, palpa_error *error)
{
    if (file)
        renderer_report_shaders(player->renderer, file);
    return output_file_finish(file, error);
}

static bool read_wishes(const arguments *arguments, wishes *read)
{
    const char *place = argument_text(arguments, "--in");
    *read = (wishes){1280, 720, !place || strcmp(place, "headset") == 0,
                     !place || strcmp(place, "window") == 0, argument_text(arguments, "--record")};
    if (read->allows_headset || read->allows_window)
        return argument_size(arguments, "--size", &read->width, &read->height);
    report_misuse(arguments, "--in: expected headset or window, got \"%s\"", place);
    return false;
}

static exit_status play_scene(const arguments *arguments)
{
    double seconds = INFINITY;
    wishes wishes;
    if (!argument_number(arguments, "--seconds", 0, session_longest_seconds, &seconds) ||
        !read_wishes(arguments, &wishes))
        return status_misused;
    player player = {0};
    exit_status status = session_open(&player.session, arguments);
    player.last_step_time = round(seconds * player.session.rate) / player.session.rate;
    const char *shaders_path = argument_text(arguments, "--shaders");
    output_file *shaders = NULL;
    palpa_error error;
    const double longest_wait_seconds = 60;
    if (status == status_done &&
        !session_check_start(&player.session, longest_wait_seconds, &error))
        report_warning("%s", error.message);
    if (status == status_done &&
        !((!shaders_path || output_file_open(shaders_path, &shaders, &error)) &&
          prepare(&player, &wishes, &error)))
        status = report_failure(&error);
    if (status == status_done) {
        status = play_and_keep(&player);
        if (!finish_shaders(&player, shaders, &error))
            status = report_failure(&error);
    } else {
        output_file_abandon(player.record);
        output_file_abandon(shaders);
    }
    headset_close(player.headset);
    sounds_close(&player.sounds);
    desktop_free(&player.desktop);
    drawing_free(&player.drawing);
    painter_destroy(player.painter);
    renderer_destroy(player.renderer);
    window_close(&player.window);
    return session_close(&player.session, status);
}

static const option options[] = {
    SESSION_OPTIONS,
    {"--in", "PLACE", "headset or window (default: a headset, if there is one)", option_setting, 0},
    {"--shaders", "FILE.json", "write what was compiled, and when", option_output, 0},
    {"--record", "FILE.csv", "write the hands, to play back with --hands", option_output, 0},
    {"--seconds", "S", "close after this long", option_setting, 0},
    {"--size", "WxH", "the window's pixels (default 1280x720)", option_setting, 0},
    {0},
};

const command command_play = {
    .name = "play",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Play a scene, or the workshop, live in a headset or a window.",
    .details =
        "The mouse moves a hand and its left button pinches. The window shows the other keys.",
    .options = options,
    .run = play_scene,
};
