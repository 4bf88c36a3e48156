// A player who travels, jumps and changes size, and a display with a rate of its own.
#include "scenarios/harness/trial.h"

static void carry_at_rates(trial *t, double tracking_hz, double step_hz, double display_hz)
{
    trial_restart(t, 1 / step_hz, NULL);
    palpa_body_id cube = trial_add_cube(t, vec3_zero);
    assert_ok(palpa_world_grab(t->world, t->side, cube));
    const cue start = cue_pinching(vec3_zero, 0);
    const double moves_from = 0.3;
    const double hitch_at = 1.5;
    long next_sample = 0;
    double last_time = 0;
    vec3 last[2] = {vec3_zero, vec3_zero};
    double worst = 0;
    for (int frame = 0; last_time < 2.5; frame++) {
        double time = frame / display_hz;
        if (time > hitch_at && time < hitch_at + 0.1)
            continue;
        for (; (double)next_sample / tracking_hz <= time; next_sample++) {
            double sampled_at = (double)next_sample / tracking_hz;
            cue now = start;
            now.wrist.position.x += (float)fmax(sampled_at - moves_from, 0);
            trial_send(t, main_hand, &now, sampled_at);
        }
        assert_ok(palpa_world_advance(t->world, time));
        vec3 shown[2] = {trial_body(t, cube).shown_pose.position,
                         trial_hand(t, main_hand).shown_pose.joints[PALPA_JOINT_PALM].position};
        for (int i = 0; i < 2; i++) {
            if (time > moves_from + 0.4)
                worst =
                    fmax(worst, fabs(vec3_distance(shown[i], last[i]) / (time - last_time) - 1));
            last[i] = shown[i];
        }
        last_time = time;
    }
    assert_at_most(worst, 0.1);
    assert_true(trial_holds(t, main_hand, cube));
    assert_near(last[0].x, last_time - moves_from, 0.005);
}

SCENARIO(carrying_is_smooth_at_any_rates_and_through_a_hitch)
{
    const double display_rates[] = {72, 90, 120};
    for (int i = 0; i < 12; i++)
        carry_at_rates(t, i % 2 ? 60 : 30, i / 2 % 2 ? 90 : 50, display_rates[i / 4]);
}

static palpa_pose platform_at(double seconds, float speed)
{
    float turn_rate = radians_from_degrees(45);
    quat turn = quat_from_axis_angle(vec3_unit_y, turn_rate * (float)seconds);
    vec3 centre = {speed / turn_rate, 0, 0};
    return pose_make(vec3_sub(centre, quat_rotate(turn, centre)), turn);
}

SCENARIO(hands_keep_up_with_a_moving_player)
{
    const float speeds[] = {3, 15};
    const vec3 held_at = {0.2F, 1.2F, -0.4F};
    for (int i = 0; i < 2; i++) {
        trial_reset(t);
        palpa_body_id weight = trial_add_box(t, vec3_make(0.04F, 0.04F, 0.04F), held_at, 1);
        trial_start_holding(t, weight, held_at);
        t->port->set_gravity_scale(t->port->user, trial_body(t, weight).handle, 0);
        float farthest = 0;
        double seconds = 0;
        for (int step = 1; trial_holds(t, main_hand, weight) && step < 300; step++) {
            seconds = step * trial_step_seconds;
            palpa_pose origin = platform_at(seconds, speeds[i]);
            assert_ok(palpa_world_move_player(t->world, trial_mirror(t, origin),
                                              t->time + trial_step_seconds));
            t->cues[main_hand].posture.pinch_gap = seconds > 3 ? 0.08F : 0;
            trial_step(t);
            farthest = fmaxf(farthest,
                             vec3_distance(trial_position(t, weight), pose_apply(origin, held_at)));
        }
        assert_at_most(farthest, 0.005);
        assert_at_least(seconds, 3);
        vec3 travel = vec3_sub(pose_apply(platform_at(seconds + 0.005, speeds[i]), held_at),
                               pose_apply(platform_at(seconds - 0.005, speeds[i]), held_at));
        assert_at_most(
            vec3_distance(trial_body(t, weight).motion.velocity, vec3_scale(travel, 100)) /
                speeds[i],
            0.02);
    }
}

SCENARIO(a_player_moved_once_a_frame_is_shown_where_they_were_put)
{
    trial_restart(t, 1.0 / 50, NULL);
    const cue still = cue_pinching(vec3_zero, 0.05F);
    float farthest = 0;
    for (int frame = 0; frame < 240; frame++) {
        double time = frame / 120.0;
        palpa_pose origin = platform_at(time, 3);
        trial_send(t, main_hand, &still, time);
        assert_ok(palpa_world_move_player(t->world, trial_mirror(t, origin), time));
        assert_ok(palpa_world_advance(t->world, time));
        palpa_player_state player;
        assert_ok(palpa_world_get_player(t->world, &player, sizeof player));
        vec3 wrist = trial_hand(t, main_hand).shown_pose.joints[PALPA_JOINT_WRIST].position;
        if (frame > 12)
            farthest =
                fmaxf(farthest, vec3_distance(wrist, pose_apply(origin, still.wrist.position)) +
                                    vec3_distance(trial_mirror(t, player.shown_origin).position,
                                                  origin.position));
    }
    assert_at_most(farthest, 0.002);
}

SCENARIO(a_hold_survives_a_teleport_through_a_wall)
{
    trial_add_box(t, vec3_make(0.2F, 10, 10), vec3_make(5, 0, 0), 0);
    const vec3 held_at = {0.2F, 1.2F, -0.4F};
    palpa_body_id weight = trial_add_box(t, vec3_make(0.04F, 0.04F, 0.04F), held_at, 2);
    t->sample_phase = 0; // so that the sample which lets go comes in the third step
    trial_start_holding(t, weight, held_at);
    palpa_pose origin = {{10, 0, 0}, quat_from_axis_angle(vec3_unit_y, radians_from_degrees(45))};
    assert_ok(palpa_world_teleport_player(t->world, trial_mirror(t, origin), 1));
    for (int step = 0; step < 2; step++) {
        trial_step(t);
        assert_true(trial_holds(t, main_hand, weight));
        assert_at_most(vec3_distance(trial_position(t, weight), pose_apply(origin, held_at)),
                       0.002);
    }
    t->port->set_gravity_scale(t->port->user, trial_body(t, weight).handle, 0);
    t->cues[main_hand].posture.pinch_gap = 0.08F;
    trial_step(t);
    assert_false(trial_holds(t, main_hand, weight));
    trial_watch(t, weight);
    trial_wait(t, 0.3);
    assert_at_most(t->fastest, 0.1);
}

SCENARIO(a_hold_survives_a_snap_turn_and_a_change_of_scale)
{
    const vec3 held_at = {0.2F, 1.2F, -0.4F};
    palpa_body_id cube = trial_add_cube(t, held_at);
    trial_start_holding(t, cube, held_at);
    float turn = t->side == PALPA_RIGHT ? half_turn_radians / 2 : -half_turn_radians / 2;
    assert_ok(palpa_world_turn_player(t->world, vec3_make(0, 1.6F, 0.1F), turn));
    trial_watch(t, cube);
    trial_wait(t, 0.3);
    assert_at_most(vec3_distance(trial_position(t, cube), vec3_make(-0.5F, 1.2F, -0.1F)), 0.002);

    assert_ok(palpa_world_teleport_player(t->world, pose_identity, 2));
    trial_wait(t, 0.3);
    assert_at_most(vec3_distance(trial_position(t, cube), vec3_scale(held_at, 2)), 0.004);
    assert_at_most(t->fastest, 0.05);
    assert_true(trial_holds(t, main_hand, cube));
    assert_true(trial_hand(t, main_hand).solid);
    palpa_hand_pose pose = trial_hand(t, main_hand).pose;
    assert_near(palpa_hand_pose_scale(&pose), 2, 0.02);
}

// Lifts and replaces one cube, then pokes another, in a world built to the player's scale. Returns
// a letter for each hover, grab and release, and for the first impact of the hand.
static void grab_and_poke(trial *t, float scale, float radius_factor, char *letters)
{
    trial_reset(t);
    t->radius_factor = radius_factor;
    assert_ok(palpa_world_teleport_player(t->world, pose_identity, scale));
    trial_add_box(t, vec3_make(20, 1, 20), vec3_make(0, -0.5F, 0), 0);
    vec3 size = vec3_scale(vec3_make(0.04F, 0.04F, 0.04F), scale);
    palpa_body_id lifted = trial_add_box(t, size, vec3_make(0, 0.02F * scale, 0), 0.05F * scale);
    palpa_body_id poked =
        trial_add_box(t, size, vec3_scale(vec3_make(0.5F, 0.02F, 0), scale), 0.05F * scale);
    cue *hand = &t->cues[main_hand];
    trial_pinch_at(t, vec3_make(0, 0.025F, 0));
    hand->wrist.position.y += 0.1F;
    trial_glide(t, 0.5);
    assert_near(trial_position(t, lifted).y / scale, 0.12, 0.003);
    hand->wrist.position.y -= 0.1F;
    trial_glide(t, 1.5);
    hand->posture.pinch_gap = 0.07F;
    trial_glide(t, 0.3);
    hand->wrist.position.y += 0.25F;
    trial_glide(t, 0.6);

    *hand = cue_open(vec3_zero, quat_from_axis_angle(vec3_unit_x, -0.6F), 1);
    hand->posture.curl[PALPA_INDEX] = 0;
    vec3 tip = cue_joint(hand, PALPA_JOINT_INDEX_TIP);
    const vec3 stops[] = {{0.5F, 0.3F, 0.15F}, {0.5F, 0.018F, 0.1F}, {0.5F, 0.018F, -0.05F}};
    vec3 wrist = hand->wrist.position;
    for (int i = 0; i < 3; i++) {
        hand->wrist.position = vec3_add(wrist, vec3_sub(stops[i], tip));
        trial_glide(t, i < 2 ? 1 : 0.5);
    }
    assert_at_most(trial_position(t, poked).z / scale, -0.05);

    bool has_poked = false;
    for (int i = 0; i < t->event_count; i++) {
        const palpa_event *event = &t->events[i];
        bool is_poke = event->kind == PALPA_EVENT_IMPACT && event->has_hand &&
                       event->body.value == poked.value;
        if (event->kind < PALPA_EVENT_IMPACT || (is_poke && !has_poked))
            *letters++ = (!event->body.value                 ? "----"
                          : event->body.value == poked.value ? "HGRI"
                                                             : "hgri")[event->kind];
        has_poked |= is_poke;
    }
    *letters = 0;
}

SCENARIO(scale_and_bad_radii_give_the_same_events)
{
    static char expected[most_trial_events + 1];
    static char found[most_trial_events + 1];
    grab_and_poke(t, 1, 1, expected);
    assert_contains(expected, "hg-r");
    assert_contains(expected, "I");
    const float scales[] = {0.5F, 1, 4};
    for (int i = 0; i < 6; i++) {
        grab_and_poke(t, scales[i / 2], i % 2 ? 2 : 1, found);
        assert_string_equal(found, expected);
    }
}

// The hand turns so fast that the cube, which is still metres off, cannot swing round with it.
SCENARIO(a_body_on_its_way_to_a_hand_arrives_with_a_teleport)
{
    trial_add_box(t, vec3_make(20, 0.1F, 20), vec3_make(0, -0.05F, 0), 0);
    palpa_body_id cube =
        trial_add_box(t, vec3_make(0.04F, 0.04F, 0.04F), vec3_make(0, 0.02F, -3), 1);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_identity, 1);
    trial_wait(t, 0.3);
    assert_ok(palpa_world_grab(t->world, t->side, cube));
    t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_from_axis_angle(vec3_unit_x, -1), 1);
    trial_glide(t, 0.1);
    assert_at_least(vec3_length(trial_position(t, cube)), 1);
    assert_ok(
        palpa_world_teleport_player(t->world, pose_make(vec3_make(0, 0, 4), quat_identity), 1));
    trial_step(t);
    assert_true(trial_holds(t, main_hand, cube));
    assert_at_most(vec3_distance(trial_position(t, cube), vec3_make(0, 0.5F, 4)), 0.15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_body_on_its_way_to_a_hand_arrives_with_a_teleport),
        EITHER_HAND(carrying_is_smooth_at_any_rates_and_through_a_hitch),
        EITHER_HAND(hands_keep_up_with_a_moving_player),
        EITHER_HAND(a_player_moved_once_a_frame_is_shown_where_they_were_put),
        EITHER_HAND(a_hold_survives_a_teleport_through_a_wall),
        EITHER_HAND(a_hold_survives_a_snap_turn_and_a_change_of_scale),
        EITHER_HAND(scale_and_bad_radii_give_the_same_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
