#include "app/player.h"

#include "app/menu_files.h"
#include "app/step_times.h"
#include "app/window_input.h"
#include "io/failure.h"

static const vec3 title_place = {0, 0.2F, -2};
static const vec3 bar_place = {0, -0.05F, -2};
static const vec3 remark_place = {0, -0.2F, -2};
static const drawing_hint hidden_hints[] = {{"H", "show the keys"}};

bool player_start_desktop(player *player, scene_camera camera, palpa_error *error)
{
    session *session = &player->session;
    uint32_t played = player->headset ? PALPA_BOTH_HANDS : 0;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        played |= session->recorded.tracks[side] ? 1U << side : 0;
    if (!desktop_start(&player->desktop, &session->visitor, &session->menu, camera, played))
        return OUT_OF_MEMORY(error);
    player->desktop.has_mouse = !player->headset;
    // A trace or a recording has no way to say that time began again.
    player->desktop.may_restart = !session->trace && !player->record;
    window_input_start(player->window.frame, &player->desktop);
    palpa_world_set_clock(stage_world(session->stage), clock_hook, NULL);
    return true;
}

static bool is_over(const player *player)
{
    return stage_next_time(player->session.stage) > player->last_step_time;
}

bool player_wants_to_end(const player *player)
{
    return player->desktop.wants_to_quit || interrupted() || is_over(player);
}

static bool start_again(player *player, palpa_error *error)
{
    session *session = &player->session;
    session->visitor.request = request_none;
    if (!autosave_keep_copy(&session->files.autosave, save_before_restart, error)) {
        visitor_tell(&session->visitor, "%s", error->message);
        return true;
    }
    player->display_time = 0;
    return session_restart(session, error) &&
           player_start_desktop(player, player->desktop.camera, error);
}

bool player_take_keys(player *player, double seconds, palpa_error *error)
{
    window_input_poll(player->window.frame, &player->desktop);
    desktop_update(&player->desktop, (float)seconds);
    return player->session.visitor.request != request_restart || start_again(player, error);
}

void player_give_sample(player *player, palpa_side side, const palpa_hand_sample *sample)
{
    palpa_world_set_hand(stage_world(player->session.stage), side, sample);
    if (player->record)
        recording_write_sample(
            player->record,
            recorded_hands_player(&player->session.recorded, &player->session.scene, side), side,
            sample);
}

// A file that cannot be written is no reason to end the visit, and lose what it was to keep.
static void write_file(player *player, bool exports)
{
    session *session = &player->session;
    file_news news;
    palpa_error error;
    if ((exports ? menu_export : menu_save)(session, &news, &error)) {
        visitor_tell(&session->visitor, "%s", news.text);
        report_news("wrote %s", news.text);
        session->files.news[0] = 0;
    } else {
        visitor_tell(&session->visitor, "Failed: %s", error.message);
        report_warning("%s", error.message);
    }
}

void player_tend_autosave(player *player)
{
    autosave_files *files = &player->session.files;
    autosave_files_tend(files, clock_seconds());
    if (files->news[0])
        visitor_tell(&player->session.visitor, "%s", files->news);
    files->news[0] = 0;
    char title[sizeof files->path.text + 16];
    (void)snprintf(title, sizeof title, "%s%sPalpa", files->path.text,
                   files->path.text[0] ? " - " : "");
    if (strcmp(title, SDL_GetWindowTitle(player->window.frame)) != 0)
        SDL_SetWindowTitle(player->window.frame, title);
}

static void answer_request(player *player)
{
    visitor *visitor = &player->session.visitor;
    visitor_request request = visitor->request;
    if (request == request_camera)
        desktop_look(&player->desktop, visitor->station->camera);
    if (request == request_save || request == request_export)
        write_file(player, request == request_export);
    player->desktop.shows_times ^= request == request_times;
    visitor->request = request_none;
}

static void react_to_step(player *player, const snapshot *now)
{
    palpa_world *world = stage_world(player->session.stage);
    palpa_step_times times;
    palpa_world_get_step_times(world, &times, sizeof times);
    readings_add_step(&player->readings, &times);
    sounds_hear_step(&player->sounds, now);
    if (player->session.menu.has_chosen)
        sounds_chime(&player->sounds, player->session.menu.pose.position);
    // If this fails the runtime is going, and the frame's own calls will find that out.
    for (size_t index = 0; player->headset && index < now->event_count; index++)
        palpa_openxr_feel(headset_hands(player->headset), world, &now->events[index].event, NULL);
}

static bool take_step(player *player, palpa_error *error)
{
    stage *stage = player->session.stage;
    const snapshot *now = stage_snapshot(stage);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_hand_sample sample;
        if (desktop_step_hand(&player->desktop, side, now, &sample))
            player_give_sample(player, side, &sample);
    }
    if (!session_step(&player->session, error) || !session_trace(&player->session, error))
        return false;
    answer_request(player);
    react_to_step(player, stage_snapshot(stage));
    return true;
}

bool player_advance(player *player, double seconds, palpa_error *error)
{
    stage *stage = player->session.stage;
    double start = player->display_time;
    answer_request(player);
    for (;;) {
        player->display_time = stage_pace(stage, start, seconds);
        if (stage_next_time(stage) - 1 / player->session.rate > player->display_time ||
            is_over(player))
            break;
        if (!take_step(player, error))
            return false;
    }
    palpa_world_show_at(stage_world(stage), player->display_time);
    return true;
}

bool player_finish_strokes(player *player, palpa_error *error)
{
    if (!player->desktop.visitor)
        return true;
    desktop_let_go(&player->desktop);
    while (desktop_is_busy(&player->desktop) && !is_over(player))
        if (!take_step(player, error))
            return false;
    return true;
}

// In a headset it stands over the station's work, since words that follow the head are hard to
// bear.
static bool show_warning(player *player, palpa_pose head)
{
    const char *failure = player->session.files.autosave.failure;
    if (!failure[0])
        return true;
    (void)snprintf(player->warning, sizeof player->warning, "Not saved, and still trying: %s",
                   failure);
    if (player->headset)
        return visitor_draw_warning(&player->session.visitor, head, player->warning,
                                    &player->drawing);
    player->drawing.warning = player->warning;
    return true;
}

bool player_show_desktop(player *player)
{
    desktop *desktop = &player->desktop;
    drawing *drawing = &player->drawing;
    drawing->hint_count = 1;
    drawing->hints =
        desktop->hides_hints ? hidden_hints : desktop_hints(desktop, &drawing->hint_count);
    const char *caption = desktop_caption(desktop);
    drawing->caption = caption[0] ? caption : NULL;
    return desktop_draw(desktop, stage_snapshot(player->session.stage), drawing);
}

bool player_show(player *player, palpa_pose head, double seconds, bool is_paused,
                 palpa_error *error)
{
    double start = clock_seconds();
    snapshot now = *stage_snapshot(player->session.stage);
    sounds_update(&player->sounds, is_paused ? NULL : &now, head, seconds);
    double heard = clock_seconds();
    readings_add(&player->readings, reading_sound, heard - start);

    // The system draws hands of its own while it has the focus.
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        now.hands[side].seen &= !is_paused;
    drawing *drawing = &player->drawing;
    drawing_clear(drawing);
    bool done =
        painter_paint(player->painter, &now, drawing) &&
        (is_paused || menu_draw(&player->session.menu, &player->session.visitor, drawing)) &&
        show_warning(player, head);
    drawing->readings = player->readings.rows;
    drawing->reading_count = player->desktop.shows_times ? player->readings.row_count : 0;
    readings_add(&player->readings, reading_meshes, clock_seconds() - heard);
    return done || OUT_OF_MEMORY(error);
}

static drawing_sign sign_before(palpa_pose head, vec3 place, float text_height)
{
    return (drawing_sign){.pose = pose_make(pose_apply(head, place), head.rotation),
                          .text_height = text_height,
                          .is_bare = true};
}

bool player_warm_up(player *player, palpa_pose head, palpa_error *error)
{
    // The first frame goes out before any work.
    if (player->drawing.sign_count && !warm_up_slice(&player->warm_up, error))
        return false;
    drawing *drawing = &player->drawing;
    drawing_clear(drawing);
    drawing->camera = (scene_camera){head.position, pose_apply(head, vec3_make(0, 0, -1))};
    drawing_sign bar = sign_before(head, bar_place, 0.02F);
    bar.is_bare = false;
    bar.width = 1;
    bar.fill = warm_up_progress(&player->warm_up);
    return (drawing_add_sign(drawing, sign_before(head, title_place, 0.2F), "Palpa") &&
            drawing_add_sign(drawing, bar, "") &&
            drawing_add_sign(drawing, sign_before(head, remark_place, 0.065F),
                             warm_up_remark(&player->warm_up))) ||
           OUT_OF_MEMORY(error);
}
