// Hands against hands: a player's own two in even cases, and two players' in odd ones.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/hand_gaps.h"
#include "scenarios/harness/lumps.h"
#include "scenarios/harness/ropes.h"

#include <string.h>

static const float slowest_metres_a_second = 0.2F;
static const float fastest_metres_a_second = 3;
static const float open_metres = 0.07F;

// The main hand and a second one, and the worst that they have done since each figure was cleared.
typedef struct meeting {
    int second;
    float speed; // of each hand
    float depth;
    float joint_step; // the furthest that a joint has moved in one step
    float travel;     // of all the joints together
    float lag;
    palpa_hand_pose before[2];
} meeting;

static int case_count(int usual)
{
    return test_is_full() ? 12 * usual : usual;
}

// Noise moves each joint of both hands by a millimetre, and the engine learns of it a step late.
static float deepest_allowed(const trial *t)
{
    return t->noise_metres > 0 ? 0.006F : 0.003F;
}

static void measure(trial *t)
{
    meeting *m = t->user;
    m->depth = fmaxf(m->depth, -trial_hand_gap(t, main_hand, m->second));
    for (int i = 0; i < 2; i++) {
        palpa_hand_state state = trial_hand(t, i ? m->second : main_hand);
        m->lag = fmaxf(m->lag, state.separation);
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            float step = vec3_distance(state.pose.joints[joint].position,
                                       m->before[i].joints[joint].position);
            m->joint_step = fmaxf(m->joint_step, step);
            m->travel += step;
        }
        m->before[i] = state.pose;
    }
}

static void clear_figures(meeting *m)
{
    m->depth = m->joint_step = m->travel = m->lag = 0;
}

// Cases go in fours: own and another's hands, each without noise and with it.
static void begin(trial *t, meeting *m, int index)
{
    trial_reset(t);
    t->random.state = 1 + 2 * (uint64_t)index + t->side;
    t->noise_metres = index / 2 % 2 ? 0.001F : 0;
    t->sample_phase = index % 3;
    *m = (meeting){.second = index % 2 ? guests_other_hand : other_hand,
                   .speed = index % 3 == 0   ? fastest_metres_a_second
                            : index % 3 == 1 ? slowest_metres_a_second
                                             : random_between(&t->random, slowest_metres_a_second,
                                                              fastest_metres_a_second)};
    if (m->second == guests_other_hand)
        trial_add_guest(t, pose_make(random_normal_vec3(&t->random, 1),
                                     quat_from_axis_angle(vec3_unit_y, (float)index)));
    t->user = m;
}

static void start_measuring(trial *t)
{
    measure(t);
    clear_figures(t->user);
    t->after_step = measure;
}

static void shift(trial *t, int hand, vec3 by)
{
    t->cues[hand].wrist.position = vec3_add(t->cues[hand].wrist.position, by);
}

// The main hand is toward +X, and each goes this far toward the other.
static void close_by(trial *t, const meeting *m, float metres)
{
    shift(t, main_hand, vec3_make(-metres, 0, 0));
    shift(t, m->second, vec3_make(metres, 0, 0));
    trial_sweep(t, fmaxf(fabsf(metres) / m->speed, (float)trial_step_seconds));
}

// Thumb up and a little askew, with its palm at `x` facing -X.
static cue palm_at(trial *t, float x, float curl)
{
    quat upright = quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2);
    vec3 place = random_normal_vec3(&t->random, 0.006F);
    place.x = x;
    return cue_open(place, quat_turned(upright, random_normal_vec3(&t->random, 0.08F)), curl);
}

static void face_palms(trial *t, const meeting *m, float x, float most_curl)
{
    t->cues[main_hand] = palm_at(t, x, random_between(&t->random, 0, most_curl));
    t->cues[m->second] = cue_mirrored(palm_at(t, x, random_between(&t->random, 0, most_curl)));
    trial_wait(t, 0.1);
}

static float palms_apart(trial *t, const meeting *m)
{
    return trial_joint(t, main_hand, PALPA_JOINT_PALM).x -
           trial_joint(t, m->second, PALPA_JOINT_PALM).x;
}

static void assert_both_home(trial *t, const meeting *m)
{
    for (int i = 0; i < 2; i++) {
        palpa_hand_state state = trial_hand(t, i ? m->second : main_hand);
        assert_true(state.solid);
        assert_at_most(state.separation, 0.005);
    }
}

static void assert_palms_meet(trial *t, meeting *m)
{
    m->speed = 1;
    face_palms(t, m, 0.1F, 0);
    trial_wait(t, 0.2);
    start_measuring(t);
    close_by(t, m, 0.11F);
    trial_wait(t, 0.1);
    assert_at_most(m->depth, deepest_allowed(t));
}

static void assert_each_clapped(trial *t, const meeting *m)
{
    float speeds[2] = {0, 0};
    for (const palpa_event *event = t->events; event < t->events + t->event_count; event++)
        if (event->kind == PALPA_EVENT_CLAP) {
            bool is_second = event->hand.value == trial_hand_id(t, m->second).value;
            speeds[is_second] = fmaxf(speeds[is_second], event->speed);
        }
    assert_true(speeds[0] == speeds[1]);
    assert_within(speeds[0] / (2 * m->speed), 0.4, 3); // the target overshoots a sudden start
    assert_int_equal(trial_count(t, PALPA_EVENT_IMPACT), 0);
}

SCENARIO(palms_clap_and_press_without_sinking_or_shaking)
{
    for (int index = 0; index < case_count(6); index++) {
        meeting m;
        begin(t, &m, index);
        float start = 0.06F + 0.06F * m.speed;
        face_palms(t, &m, start, 0.25F);
        trial_wait(t, 0.3);
        start_measuring(t);
        trial_wait(t, 0.3);
        float free_travel = m.travel;
        float past = random_between(&t->random, -0.005F, 0.05F);
        close_by(t, &m, start + past);
        trial_wait(t, 0.6);
        assert_at_most(m.depth, deepest_allowed(t));
        clear_figures(&m);
        trial_wait(t, 0.3);
        if (t->noise_metres > 0) {
            assert_at_most(m.travel / free_travel, 1.5);
            assert_at_most(m.depth, deepest_allowed(t));
        } else {
            assert_at_most(m.joint_step, engine_is_soft ? 0.0015 : 0.0003);
            assert_at_most(m.depth, 0.001);
        }
        assert_at_least(palms_apart(t, &m), 0.005);
        assert_at_most(trial_hand_gap(t, main_hand, m.second), 0.002);
        if (m.speed > 1)
            assert_each_clapped(t, &m);
        m.speed = 1;
        close_by(t, &m, -0.15F);
        trial_wait(t, 0.25);
        assert_both_home(t, &m);
    }
}

SCENARIO(hands_of_any_posture_meet_from_any_side)
{
    for (int index = 0; index < case_count(6); index++) {
        meeting m;
        begin(t, &m, index);
        for (int i = 0; i < 2; i++)
            t->cues[i ? m.second : main_hand] =
                cue_open(vec3_make(i ? -0.15F : 0.15F, 0, 0), random_rotation(&t->random),
                         random_between(&t->random, 0, 1));
        trial_wait(t, 0.1);
        start_measuring(t);
        close_by(t, &m, 0.14F);
        trial_wait(t, 0.3);
        assert_at_most(m.depth, deepest_allowed(t));
        m.speed = 1;
        close_by(t, &m, -0.2F);
        trial_wait(t, 0.5);
        assert_both_home(t, &m);
    }
}

SCENARIO(palms_rub)
{
    for (int index = 0; index < case_count(4); index++) {
        meeting m;
        begin(t, &m, index);
        m.speed = 0.5F;
        face_palms(t, &m, 0.06F, 0.1F);
        start_measuring(t);
        close_by(t, &m, random_between(&t->random, 0.05F, 0.06F));
        int claps = trial_count(t, PALPA_EVENT_CLAP);
        double stroke_seconds = random_between(&t->random, 0.12F, 0.4F);
        float slid = INFINITY;
        float mean_gap = 0;
        for (int stroke = 0; stroke < 4; stroke++) {
            float way = stroke % 2 ? -1 : 1;
            shift(t, main_hand, vec3_make(0, 0, way * (stroke ? 0.04F : 0.02F)));
            shift(t, m.second, vec3_make(0, 0, -way * (stroke ? 0.04F : 0.02F)));
            float before = trial_joint(t, main_hand, PALPA_JOINT_PALM).z -
                           trial_joint(t, m.second, PALPA_JOINT_PALM).z;
            trial_glide(t, stroke_seconds);
            float after = trial_joint(t, main_hand, PALPA_JOINT_PALM).z -
                          trial_joint(t, m.second, PALPA_JOINT_PALM).z;
            slid = stroke ? fminf(slid, way * (after - before)) : slid;
            mean_gap += trial_hand_gap(t, main_hand, m.second) / 4;
        }
        assert_at_most(m.depth, deepest_allowed(t));
        assert_at_least(slid, 0.04);
        assert_at_most(mean_gap, 0.005);
        assert_int_equal(trial_count(t, PALPA_EVENT_CLAP), claps);
    }
}

SCENARIO(fingers_that_close_on_a_hand_stop_at_it)
{
    for (int index = 0; index < case_count(4); index++) {
        meeting m;
        begin(t, &m, index);
        t->cues[main_hand] = palm_at(t, 0.12F, 0);
        // The other lies across it, as in a handshake.
        t->cues[m.second] = cue_mirrored(palm_at(t, 0, 0));
        palpa_pose across = pose_make(vec3_zero, quat_from_axis_angle(vec3_unit_x, 1.5F));
        t->cues[m.second].wrist = pose_mul(across, t->cues[m.second].wrist);
        shift(t, m.second, vec3_make(-0.01F, 0, -0.05F));
        trial_wait(t, 0.1);
        start_measuring(t);
        shift(t, main_hand, vec3_make(-0.09F, 0, 0));
        trial_glide(t, 0.3);
        for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
            t->cues[main_hand].posture.curl[finger] = 1;
        trial_glide(t, 0.1 + 0.1 / m.speed);
        trial_wait(t, 0.3);
        assert_at_most(m.depth, deepest_allowed(t));
        assert_at_least(vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_MIDDLE_TIP),
                                      cue_joint(&t->cues[main_hand], PALPA_JOINT_MIDDLE_TIP)),
                        0.02);
    }
}

static void curl_both(trial *t, const meeting *m, float curl)
{
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
        t->cues[main_hand].posture.curl[finger] = t->cues[m->second].posture.curl[finger] = curl;
    trial_glide(t, 0.25);
}

// Two hands point at each other, one palm down over one palm up, and curl their fingers together.
static void hook_fingers(trial *t, const meeting *m)
{
    quat pointing = quat_from_axis_angle(vec3_unit_y, half_turn_radians / 2);
    quat upturned = quat_mul(pointing, quat_from_axis_angle(vec3_unit_z, half_turn_radians));
    float x = random_between(&t->random, 0.04F, 0.055F);
    t->cues[main_hand] = cue_open(vec3_make(x, 0.025F, 0), pointing, 0);
    t->cues[m->second] = cue_mirrored(
        cue_open(vec3_make(x, -0.025F, random_normal(&t->random, 0.008F)), upturned, 0));
    trial_wait(t, 0.1);
    curl_both(t, m, random_between(&t->random, 0.5F, 0.8F));
}

// Half a finger's width out of line, each hand's fingers go between the other's and close.
static void interlace_fingers(trial *t, meeting *m)
{
    quat upright = quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2);
    quat crossing = quat_mul(quat_from_axis_angle(vec3_unit_y, 0.6F), upright);
    t->cues[main_hand] = cue_open(vec3_make(0.09F, 0.005F, 0), crossing, 0);
    t->cues[m->second] = cue_mirrored(cue_open(vec3_make(0.09F, -0.005F, 0), crossing, 0));
    t->cues[main_hand].posture.spread = t->cues[m->second].posture.spread = 1;
    trial_wait(t, 0.1);
    meeting careful = {.second = m->second, .speed = 0.3F};
    close_by(t, &careful, random_between(&t->random, 0.055F, 0.07F));
    curl_both(t, m, random_between(&t->random, 0.4F, 0.7F));
}

SCENARIO(fingers_that_are_pulled_apart_do_not_stay_hooked)
{
    for (int index = 0; index < case_count(8); index++) {
        meeting m;
        begin(t, &m, index);
        if (index / 4 % 2)
            interlace_fingers(t, &m);
        else
            hook_fingers(t, &m);
        assert_within(trial_hand_gap(t, main_hand, m.second), -0.005, 0.004);
        close_by(t, &m, -0.08F);
        trial_wait(t, 0.6);
        assert_both_home(t, &m);
    }
}

static void assert_overlap_is_calm_and_ends(trial *t, meeting *m)
{
    start_measuring(t);
    trial_wait(t, 0.3);
    assert_at_most(m->lag, 0.015);
    assert_int_equal(trial_count(t, PALPA_EVENT_CLAP), 0);
    t->after_step = NULL;
    m->speed = 1;
    close_by(t, m, -0.15F);
    trial_wait(t, 0.25);
    assert_both_home(t, m);
}

static void overlap_palms(trial *t, const meeting *m)
{
    t->cues[main_hand] = palm_at(t, 0, 0.3F);
    t->cues[m->second] = cue_mirrored(palm_at(t, random_between(&t->random, -0.005F, 0.01F), 0.3F));
}

SCENARIO(hands_that_appear_in_each_other_part_calmly_and_then_meet)
{
    for (int index = 0; index < case_count(4); index++) {
        meeting m;
        begin(t, &m, index);
        if (index % 3 == 0) {
            face_palms(t, &m, 0.2F, 0);
            t->cues[main_hand].tracking = t->cues[m.second].tracking = cue_silent;
            trial_wait(t, 0.8);
        }
        overlap_palms(t, &m);
        trial_wait(t, 0.05);
        assert_overlap_is_calm_and_ends(t, &m);
        assert_palms_meet(t, &m);
    }
}

SCENARIO(a_teleport_into_another_player_knocks_no_hand_away)
{
    for (int index = 1; index < case_count(4); index += 2) {
        meeting m;
        begin(t, &m, index);
        overlap_palms(t, &m);
        const vec3 away = {2, 0, 1};
        shift(t, main_hand, away);
        trial_wait(t, 0.2);
        palpa_pose origin = trial_mirror(t, pose_make(vec3_negate(away), quat_identity));
        assert_ok(palpa_world_teleport_player(t->world, origin, 1));
        assert_overlap_is_calm_and_ends(t, &m);
    }
}

SCENARIO(pressed_palms_stay_apart_as_their_player_turns_and_travels)
{
    meeting m;
    begin(t, &m, 0);
    assert_palms_meet(t, &m);
    trial_wait(t, 0.3);
    clear_figures(&m);
    assert_ok(palpa_world_turn_player(t->world, vec3_make(0, 0.3F, 0.4F), 0.8F));
    trial_wait(t, 0.2);
    shift(t, main_hand, vec3_make(0.3F, 0.2F, 0));
    shift(t, m.second, vec3_make(0.3F, 0.2F, 0));
    trial_glide(t, 0.4);
    assert_at_most(m.depth, deepest_allowed(t));
}

SCENARIO(a_hand_that_goes_right_through_another_comes_out_beyond_it)
{
    for (int index = 0; index < case_count(4); index++) {
        meeting m;
        begin(t, &m, index);
        t->cues[main_hand] = palm_at(t, 0.2F, 0);
        t->cues[m.second] = cue_mirrored(palm_at(t, 0, 0));
        trial_wait(t, 0.1);
        shift(t, main_hand, vec3_make(-0.6F, 0, 0));
        trial_sweep(t, 0.6 / fmaxf(m.speed, 0.6F));
        trial_wait(t, 0.8);
        assert_both_home(t, &m);
    }
}

SCENARIO(a_pass_distance_of_zero_lets_a_hand_through_at_once)
{
    meeting m;
    begin(t, &m, 1);
    palpa_hand_options options = trial_settings(t);
    options.pass_distance = 0;
    trial_set_settings(t, options);
    face_palms(t, &m, 0.06F, 0.2F);
    start_measuring(t);
    close_by(t, &m, 0.12F);
    trial_wait(t, 0.2);
    assert_at_least(m.depth, 0.01);
    assert_at_most(palms_apart(t, &m), -0.11);
}

// The second hand's pinch, turned about the vertical through its fingertips.
static cue taking(vec3 point, float turn, float gap)
{
    cue made = cue_mirrored(cue_pinching(vec3_zero, gap));
    made.wrist = pose_mul(pose_make(point, quat_from_axis_angle(vec3_unit_y, turn)), made.wrist);
    return made;
}

SCENARIO(a_coin_is_handed_over_from_any_side)
{
    for (int index = 0; index < case_count(6); index++) {
        meeting m;
        begin(t, &m, index);
        palpa_pose on_edge = pose_make(vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_z));
        palpa_body_id coin =
            trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.012F, 0.002F), on_edge, 0.008F);
        float turn = random_between(&t->random, -half_turn_radians, half_turn_radians);
        vec3 from = vec3_scale(
            vec3_direction(taking(vec3_zero, turn, 0).wrist.position, vec3_unit_y), 0.2F);
        t->cues[m.second] = taking(from, turn, open_metres);
        trial_start_holding(t, coin, vec3_zero);
        t->cues[m.second] = taking(vec3_zero, turn, open_metres);
        trial_glide(t, 0.2 + 0.1 / m.speed);
        t->cues[m.second].posture.pinch_gap = 0;
        trial_glide(t, 0.2);
        trial_wait(t, 0.1);
        assert_true(trial_holds(t, m.second, coin));
        t->cues[main_hand].posture.pinch_gap = open_metres;
        trial_glide(t, 0.15);
        shift(t, main_hand, vec3_make(0.1F, 0.2F, 0.2F));
        trial_glide(t, 0.3);
        trial_wait(t, 0.4);
        assert_true(trial_holds(t, m.second, coin) && !trial_holds(t, main_hand, coin));
        assert_at_most(vec3_length(trial_position(t, coin)), 0.015);
        assert_both_home(t, &m);
    }
}

SCENARIO(two_fists_share_a_short_hilt_calmly)
{
    for (int index = 0; index < case_count(4); index++) {
        meeting m;
        begin(t, &m, index);
        palpa_pose along_z = pose_make(vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_z));
        palpa_body_id hilt =
            trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.015F, 0.3F), along_z, 0.8F);
        cue fist = cue_mirrored(
            cue_wielding(vec3_make(0, 0, random_between(&t->random, 0.01F, 0.08F)), quat_identity));
        t->cues[main_hand] = cue_wielding(vec3_zero, quat_identity);
        t->cues[m.second] = fist;
        memset(t->cues[m.second].posture.curl, 0, sizeof fist.posture.curl);
        shift(t, m.second, vec3_make(-0.15F, 0, 0));
        assert_ok(palpa_world_grab(t->world, t->side, hilt));
        trial_wait(t, 0.2);
        t->cues[m.second].wrist = fist.wrist;
        trial_glide(t, 0.3);
        t->cues[m.second] = fist;
        trial_glide(t, 0.2);
        trial_wait(t, 0.6);
        assert_true(trial_holds(t, main_hand, hilt) && trial_holds(t, m.second, hilt));
        trial_watch(t, hilt);
        trial_wait(t, 0.2);
        assert_at_most(t->longest_step, t->noise_metres > 0 ? 0.001 : 0.0001);
        assert_at_most(vec3_length(trial_position(t, hilt)), 0.015);
    }
}

// Returns how far apart the palms end.
static float squeeze_clay(trial *t, float pass_distance)
{
    meeting m;
    begin(t, &m, 0);
    palpa_hand_options options = trial_settings(t);
    options.pass_distance = pass_distance;
    trial_set_settings(t, options);
    trial_add_box(t, vec3_make(0.02F, 0.02F, 0.02F), vec3_make(0, -0.025F, -0.01F), 0);
    trial_add_lump(t, make_box(0.07F, 0.03F, 0.03F), vec3_make(0, 0, -0.01F), PALPA_SOFT_CLAY, 20);
    face_palms(t, &m, 0.065F, 0);
    start_measuring(t);
    m.speed = 0.2F;
    close_by(t, &m, 0.055F);
    trial_wait(t, 0.2);
    assert_at_least(trial_count(t, PALPA_EVENT_KNEAD), 1);
    if (pass_distance > 0)
        assert_at_most(m.depth, deepest_allowed(t));
    return palms_apart(t, &m);
}

SCENARIO(palms_squeeze_clay_between_them_though_their_thumbs_meet)
{
    assert_at_most(squeeze_clay(t, 0.3F) - squeeze_clay(t, 0), 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(palms_clap_and_press_without_sinking_or_shaking),
        EITHER_HAND(hands_of_any_posture_meet_from_any_side),
        EITHER_HAND(palms_rub),
        EITHER_HAND(fingers_that_close_on_a_hand_stop_at_it),
        EITHER_HAND(fingers_that_are_pulled_apart_do_not_stay_hooked),
        EITHER_HAND(hands_that_appear_in_each_other_part_calmly_and_then_meet),
        EITHER_HAND(a_teleport_into_another_player_knocks_no_hand_away),
        EITHER_HAND(pressed_palms_stay_apart_as_their_player_turns_and_travels),
        EITHER_HAND(a_hand_that_goes_right_through_another_comes_out_beyond_it),
        EITHER_HAND(a_pass_distance_of_zero_lets_a_hand_through_at_once),
        EITHER_HAND(a_coin_is_handed_over_from_any_side),
        EITHER_HAND(two_fists_share_a_short_hilt_calmly),
        EITHER_HAND(palms_squeeze_clay_between_them_though_their_thumbs_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
