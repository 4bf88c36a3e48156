// Playing in a headset. The window mirrors one eye, and keeps its keys.
#include "app/player.h"
#include "app/step_times.h"
#include "io/failure.h"
#include "workshop/locomotion.h"

// After a longer frame than this, time slows down rather than leap. It is short of the gap at
// which a tracker counts as lost.
static const double longest_frame_seconds = 0.05;
static const Uint32 waiting_milliseconds = 20;
static const double longest_goodbye_seconds = 3;
// From the head. The first is where shadows are centred, and its length sets their reach.
static const vec3 attention_place = {0, -0.75F, -0.85F};
static const vec3 times_place = {0.35F, 0.1F, -0.7F};

typedef struct wearing {
    player *player;
    locomotion locomotion;
    bool is_lost; // the failure in hand is the runtime's
    bool was_focused, has_warm_up_pose, has_times_pose;
    palpa_pose warm_up_pose, times_pose; // in tracking space
} wearing;

static bool runtime_answered(wearing *wearing, bool done)
{
    wearing->is_lost = !done;
    return done;
}

static palpa_pose upright(palpa_pose head)
{
    return pose_make(head.position, upright_heading(head.rotation));
}

static void follow_head(wearing *wearing, const headset_frame *frame)
{
    session *session = &wearing->player->session;
    visitor *visitor = &session->visitor;
    bool has_arrived = !visitor->has_head;
    if (frame->is_recentred && !has_arrived) {
        visitor_follow_recentre(visitor, frame->head);
        report_news("recentred");
    }
    visitor->has_head = true;
    visitor->head = frame->head;
    if (has_arrived && session->scene.station_count) {
        visitor_go_to(visitor, session->scene.stations);
        visitor_go_to_work(visitor);
    }
}

static bool simulate(wearing *wearing, double seconds, palpa_error *error)
{
    player *player = wearing->player;
    seconds = palpa_world_pace(stage_world(player->session.stage), seconds);
    if (!runtime_answered(
            wearing, headset_read_hands(player->headset, player->display_time + seconds, error)))
        return false;
    const palpa_openxr *hands = headset_hands(player->headset);
    thumbstick sticks[PALPA_SIDE_COUNT];
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_openxr_hand hand;
        palpa_openxr_get_hand(hands, side, &hand, sizeof hand, NULL);
        sticks[side] = (thumbstick){hand.has_controller, hand.aim, hand.stick_x, hand.stick_y};
        if (!player->session.recorded.tracks[side])
            player_give_sample(player, side, palpa_openxr_sample(hands, side));
    }
    locomotion_update(&wearing->locomotion, &player->session.visitor, sticks, (float)seconds);
    return player_advance(player, seconds, error);
}

// They stay where they were called up, since words that follow the head are hard to bear.
static bool add_times(wearing *wearing)
{
    player *player = wearing->player;
    const visitor *visitor = &player->session.visitor;
    if (!wearing->has_times_pose)
        wearing->times_pose =
            pose_mul(upright(visitor->head), pose_make(times_place, quat_identity));
    wearing->has_times_pose = player->desktop.shows_times;
    return !player->desktop.shows_times ||
           readings_draw_signs(&player->readings, visitor_in_world(visitor, wearing->times_pose),
                               stage_snapshot(player->session.stage)->player.scale,
                               &player->drawing);
}

// Also moves the frame's eyes into the world.
static bool compose_scene(wearing *wearing, headset_frame *frame, palpa_error *error)
{
    player *player = wearing->player;
    visitor *visitor = &player->session.visitor;
    double seconds = fmin(frame->seconds, longest_frame_seconds);
    follow_head(wearing, frame);
    if (!frame->is_focused)
        locomotion_cancel(&wearing->locomotion);
    else if (!simulate(wearing, seconds, error))
        return false;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        frame->eyes[side].pose = visitor_in_world(visitor, frame->eyes[side].pose);
    palpa_pose head = visitor_in_world(visitor, frame->head);
    palpa_pose attention =
        pose_mul(upright(frame->head), pose_make(attention_place, quat_identity));
    player->drawing.camera =
        (scene_camera){head.position, visitor_in_world(visitor, attention).position};
    return player_show(player, head, seconds, !frame->is_focused, error) &&
           ((locomotion_draw(&wearing->locomotion, visitor, &player->drawing) &&
             add_times(wearing)) ||
            OUT_OF_MEMORY(error));
}

static bool compose_progress(wearing *wearing, const headset_frame *frame, palpa_error *error)
{
    if (!wearing->has_warm_up_pose || frame->is_recentred)
        wearing->warm_up_pose = upright(frame->head);
    wearing->has_warm_up_pose = true;
    return player_warm_up(wearing->player, wearing->warm_up_pose, error);
}

static void note_focus(wearing *wearing, bool is_focused)
{
    if (wearing->was_focused != is_focused && wearing->player->session.visitor.has_head)
        report_news(is_focused ? "resumed" : "paused, while the headset is not ours");
    wearing->was_focused = is_focused;
}

static void mirror(player *player)
{
    int width, height;
    SDL_GL_GetDrawableSize(player->window.frame, &width, &height);
    if (width > 0 && height > 0)
        renderer_mirror(player->renderer, &player->drawing, width, height);
    SDL_GL_SwapWindow(player->window.frame);
}

static bool show_frame(wearing *wearing, palpa_error *error)
{
    player *player = wearing->player;
    headset_frame frame;
    if (!runtime_answered(wearing, headset_begin_frame(player->headset, &frame, error)))
        return false;
    note_focus(wearing, frame.is_focused);
    if (frame.is_visible) {
        if (!(warm_up_is_over(&player->warm_up) ? compose_scene(wearing, &frame, error)
                                                : compose_progress(wearing, &frame, error)))
            return false;
        double start = clock_seconds();
        if (!renderer_draw_eyes(player->renderer, &player->drawing, frame.eyes, PALPA_SIDE_COUNT,
                                error))
            return false;
        readings_add(&player->readings, reading_drawing, clock_seconds() - start);
    } else {
        sounds_update(&player->sounds, NULL,
                      visitor_in_world(&player->session.visitor, player->session.visitor.head),
                      frame.seconds);
    }
    if (!runtime_answered(wearing, headset_end_frame(player->headset, &frame, error)))
        return false;
    if (frame.is_visible)
        mirror(player);
    readings_end_frame(&player->readings, frame.seconds);
    return true;
}

static bool wear(wearing *wearing, palpa_error *error)
{
    player *player = wearing->player;
    for (double deadline = INFINITY; clock_seconds() < deadline;) {
        if (!player_take_keys(player, 0, error))
            return false;
        player_tend_autosave(player);
        if (player_wants_to_end(player)) {
            headset_ask_to_end(player->headset);
            deadline = fmin(deadline, clock_seconds() + longest_goodbye_seconds);
        }
        headset_phase phase;
        if (!runtime_answered(wearing, headset_poll(player->headset, &phase, error)))
            return false;
        if (phase == headset_ended)
            break;
        if (phase == headset_running && !show_frame(wearing, error))
            return false;
        if (phase == headset_waiting) {
            note_focus(wearing, false);
            sounds_update(&player->sounds, NULL, pose_identity, waiting_milliseconds / 1000.0);
            SDL_Delay(waiting_milliseconds);
        }
    }
    return true;
}

bool player_play_in_headset(player *player, palpa_error *error)
{
    // The runtime sets the pace, and the monitor must not hold it back.
    SDL_GL_SetSwapInterval(0);
    wearing wearing = {.player = player};
    bool done = player_start_desktop(player, session_camera(&player->session), error) &&
                wear(&wearing, error);
    locomotion_free(&wearing.locomotion);
    if (done || !wearing.is_lost)
        return done;
    report_news("the headset is gone (%s); carrying on in the window", error->message);
    headset_close(player->headset);
    player->headset = NULL;
    player->session.visitor.has_head = false;
    return true;
}
