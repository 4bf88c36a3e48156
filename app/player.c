#include "app/player.h"

#include "app/keepsakes.h"
#include "app/step_times.h"
#include "io/failure.h"
#include "workshop/crafts.h"

static const vec3 title_place = {0, 0.2F, -2};
static const vec3 bar_place = {0, -0.05F, -2};
static const vec3 remark_place = {0, -0.2F, -2};

bool player_start_controls(player *player, scene_camera camera, bool has_mouse, palpa_error *error)
{
    const session *session = &player->session;
    uint32_t played = has_mouse ? 0 : PALPA_BOTH_HANDS;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        played |= session->tracks[side] ? 1U << side : 0;
    controls_free(&player->controls);
    if (!controls_init(&player->controls, player->window.frame, camera, played))
        return OUT_OF_MEMORY(error);
    // A trace or a recording has no way to say that time began again.
    player->controls.may_restart = !session->trace && !player->record;
    player->controls.menu = has_mouse ? &player->session.menu : NULL;
    player->controls.visitor = has_mouse ? &player->session.visitor : NULL;
    palpa_world_set_clock(stage_world(session->stage), clock_hook, NULL);
    return true;
}

static bool is_over(const player *player)
{
    return stage_next_time(player->session.stage) > player->last_step_time;
}

bool player_wants_to_end(const player *player)
{
    return player->controls.wants_to_quit || interrupted() || is_over(player);
}

static void tell_failure(player *player, const palpa_error *error)
{
    visitor_tell(&player->session.visitor, "Failed: %s", error->message);
    report_warning("%s", error->message);
}

bool player_take_keys(player *player, double seconds, palpa_error *error)
{
    controls *controls = &player->controls;
    session *session = &player->session;
    // Starting again would lose a sculpture that cannot be saved.
    if (controls->wants_to_restart &&
        !safekeeping_close(&session->safekeeping, stage_studio(session->stage), error)) {
        controls->wants_to_restart = false;
        tell_failure(player, error);
    }
    if (controls->wants_to_restart) {
        player->display_time = 0;
        if (!session_restart(session, error) ||
            !player_start_controls(player, controls->camera, !player->headset, error))
            return false;
    }
    controls_update(controls, (float)seconds);
    if (controls->wants_to_roll)
        stage_roll_ropes(session->stage);
    if (controls->wanted_station && controls->wanted_station <= session->scene.station_count)
        visitor_go_to(&session->visitor, &session->scene.stations[controls->wanted_station - 1]);
    return true;
}

void player_give_sample(player *player, palpa_side side, const palpa_hand_sample *sample)
{
    palpa_world_set_hand(stage_world(player->session.stage), side, sample);
    if (player->record)
        recording_write_sample(player->record, side, sample);
}

// A file that cannot be written is no reason to end the visit, and lose what it was to keep.
static void keep(player *player, bool exports)
{
    visitor *visitor = &player->session.visitor;
    session *session = &player->session;
    bool is_sculpting = player->controls.is_sculpting;
    studio *studio = is_sculpting || station_is_craft(&session->scene, visitor->station)
                         ? stage_studio(session->stage)
                         : visitor_studio(visitor);
    keepsake_name name;
    palpa_error error;
    bool done = studio
                    ? (exports ? keepsake_export_sculpture(
                                     session, is_sculpting ? NULL : visitor->station, &name, &error)
                               : safekeeping_save(&session->safekeeping, studio, &error))
                : exports ? keepsake_export(session, visitor->station, &name, &error)
                          : keepsake_save(session, &name, &error);
    if (!done) {
        tell_failure(player, &error);
        return;
    }
    const char *path = studio && !exports ? safekeeping_path(&session->safekeeping) : name.text;
    visitor_tell(visitor, "%s%s", path, studio && exports ? ", and a .glb" : "");
    report_news("wrote %s%s", path, studio && exports ? ", and a .glb" : "");
}

// What a key asked for comes after the drags that came before it.
static void tend_studio(player *player)
{
    stage *stage = player->session.stage;
    studio *studio = stage_studio(stage);
    controls *controls = &player->controls;
    if (!studio)
        return;
    if (controls->is_sculpting && studio->notice[0])
        visitor_tell(&player->session.visitor, "%s", studio->notice);
    studio->notice[0] = 0;
    if (!studio_pointer_is_busy(&studio->pointer)) {
        if (controls->wants_to_save)
            keep(player, false);
        if (controls->wants_to_export)
            keep(player, true);
        controls->wants_to_save = controls->wants_to_export = false;
    }
    palpa_error error;
    if (!safekeeping_tend(&player->session.safekeeping, studio, stage_next_time(stage), &error))
        tell_failure(player, &error);
}

static void answer_request(player *player)
{
    visitor *visitor = &player->session.visitor;
    if (visitor->request == request_camera)
        player->controls.camera = visitor->station->camera;
    if (visitor->request == request_save || visitor->request == request_export)
        keep(player, visitor->request == request_export);
    player->controls.shows_times ^= visitor->request == request_times;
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

bool player_catch_up(player *player, palpa_error *error)
{
    stage *stage = player->session.stage;
    double step_seconds = 1 / player->session.rate;
    const snapshot *now = stage_snapshot(stage);
    answer_request(player);
    while (stage_next_time(stage) - step_seconds <= player->display_time && !is_over(player)) {
        for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
            mouse_hand *hand = player->controls.hands[side];
            palpa_hand_sample sample;
            if (hand && mouse_hand_step(hand, now, stage_next_time(stage), &sample) &&
                !player->controls.is_sculpting)
                player_give_sample(player, side, &sample);
        }
        if (!session_step(&player->session, error) || !session_trace(&player->session, error))
            return false;
        answer_request(player);
        now = stage_snapshot(stage);
        react_to_step(player, now);
    }
    tend_studio(player);
    palpa_world_show_at(stage_world(stage), player->display_time);
    return true;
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
    bool done = painter_paint(player->painter, &now, drawing) &&
                (is_paused || menu_draw(&player->session.menu, &player->session.visitor, drawing));
    drawing->readings = player->readings.rows;
    drawing->reading_count = player->controls.shows_times ? player->readings.row_count : 0;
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
