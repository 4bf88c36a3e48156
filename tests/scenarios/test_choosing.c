// What a hand takes, and the application's say in it.
#include "scenarios/harness/trial.h"

static const vec3 cube_on_table = {0, 0.02F, 0};

SCENARIO(a_mugs_handle_is_taken_and_not_the_table_under_it)
{
    const float heights[] = {0.045F, 0.025F, 0.012F};
    for (int i = 0; i < 3; i++) {
        trial_reset(t);
        palpa_body_id table = trial_add_table(t);
        palpa_body_options options = trial_options(t, table);
        options.grabbable_by = PALPA_BOTH_HANDS;
        trial_set_options(t, table, options);
        // The handle is a loop of 8 mm rod on the +X side of the mug.
        quat level = quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2);
        palpa_shape_part parts[] = {
            {make_round(PALPA_SHAPE_CYLINDER, 0.04F, 0.07F), pose_identity},
            {make_round(PALPA_SHAPE_CAPSULE, 0.004F, 0.035F), {{0.07F, 0, 0}, quat_identity}},
            {make_round(PALPA_SHAPE_CAPSULE, 0.004F, 0.03F), {{0.055F, 0.0175F, 0}, level}},
            {make_round(PALPA_SHAPE_CAPSULE, 0.004F, 0.03F), {{0.055F, -0.0175F, 0}, level}}};
        // A shape cannot be mirrored, but this one looks the same turned half round.
        palpa_pose pose = {{-0.07F, 0.035F, 0},
                           t->side == PALPA_LEFT ? quat_make(0, 1, 0, 0) : quat_identity};
        palpa_body_id mug = trial_add(t, make_compound(parts, 4), pose, 0.3F);
        trial_pinch_at(t, vec3_make(0.003F, heights[i], 0));
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
        assert_true(trial_holds(t, main_hand, mug));

        t->cues[main_hand].posture.pinch_gap = 0.07F;
        trial_glide(t, 0.2);
        trial_pinch_at(t, vec3_make(0.4F, 0.008F, 0));
        assert_true(trial_holds(t, main_hand, table));
    }
}

SCENARIO(nothing_is_taken_through_a_wall)
{
    for (int has_wall = 0; has_wall < 2; has_wall++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id cube = trial_add_cube(t, cube_on_table);
        if (has_wall)
            trial_add_box(t, vec3_make(1, 0.01F, 1), vec3_make(0, 0.046F, 0), 0);
        trial_pinch_at(t, cube_on_table);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.05F, 0.02F), quat_identity, 0);
        trial_glide(t, 0.4);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.05F, 0.02F), quat_identity, 1);
        trial_glide(t, 0.4);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB) > 0, !has_wall);
        assert_int_equal(trial_count(t, PALPA_EVENT_HOVER) > 0, !has_wall);
        if (has_wall)
            assert_at_most(vec3_distance(trial_position(t, cube), cube_on_table), 0.001);
    }
}

SCENARIO(hover_names_what_will_be_taken_and_rises_as_the_hand_nears)
{
    trial_add_table(t);
    trial_add_cube(t, vec3_make(-0.055F, 0.02F, 0));
    palpa_body_id nearer = trial_add_cube(t, cube_on_table);
    float proximity = 0;
    for (int i = 0; i < 5; i++) {
        t->cues[main_hand] = cue_pinching(vec3_make(0, 0.15F - 0.025F * (float)i, 0), 0.07F);
        trial_glide(t, 0.3);
        palpa_hand_state hand = trial_hand(t, main_hand);
        assert_int_equal(hand.hovered.value, i ? nearer.value : 0);
        assert_true(i ? hand.proximity > proximity : hand.proximity == 0);
        proximity = hand.proximity;
    }
    assert_near(proximity, 1, 0);
    assert_int_equal(trial_count(t, PALPA_EVENT_HOVER), 1);
    t->cues[main_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.3);
    assert_true(trial_holds(t, main_hand, nearer));
}

SCENARIO(a_closed_hand_that_brushes_past_takes_nothing)
{
    trial_add_table(t);
    trial_add_cube(t, cube_on_table);
    t->cues[main_hand] = cue_pinching(vec3_make(0.3F, 0.052F, 0), 0.07F);
    trial_wait(t, 0.2);
    t->cues[main_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.2);
    t->cues[main_hand].wrist.position.x -= 0.6F;
    trial_glide(t, 1.5);
    assert_at_least(trial_count(t, PALPA_EVENT_HOVER), 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
}

SCENARIO(an_authored_grip_brings_the_body_to_its_place_in_either_hand)
{
    trial_add_table(t);
    palpa_body_id tool =
        trial_add_box(t, vec3_make(0.03F, 0.03F, 0.03F), vec3_make(0, 0.015F, 0), 0.2F);
    palpa_body_options options = trial_options(t, tool);
    options.has_grip = true;
    options.grip =
        pose_make(vec3_make(0.03F, 0.05F, 0.02F), quat_from_axis_angle(vec3_unit_z, -0.7F));
    trial_set_options(t, tool, options);
    trial_watch(t, tool);
    trial_pinch_at(t, cube_on_table);
    t->cues[main_hand].wrist.position.y += 0.2F;
    trial_glide(t, 0.6);
    trial_wait(t, 0.2);
    palpa_pose palm = pose_relative(trial_body(t, tool).motion.pose,
                                    trial_hand(t, main_hand).pose.joints[PALPA_JOINT_PALM]);
    assert_at_most(vec3_distance(palm.position, options.grip.position), 0.001);
    assert_at_most(quat_angle_between(palm.rotation, options.grip.rotation), 0.02);
    assert_at_most(t->longest_step, 0.015);
}

SCENARIO(a_distance_grab_brings_what_the_hand_points_at)
{
    for (int mode = 0; mode < 3; mode++) {
        enum {
            off,
            on,
            walled
        };
        trial_reset(t);
        trial_add_table(t);
        palpa_hand_options settings = trial_settings(t);
        settings.distance_grab = mode == off ? 0 : 3;
        trial_set_settings(t, settings);
        palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.02F, -1.3F));
        trial_add_cube(t, vec3_make(0.6F, 0.02F, -1.1F));
        if (mode == walled)
            trial_add_box(t, vec3_make(1, 2, 0.01F), vec3_make(0, 0, -1), 0);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_identity, 0.1F);
        trial_wait(t, 0.3);
        assert_int_equal(trial_hand(t, main_hand).hovered.value, mode == on ? cube.value : 0);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_identity, 1);
        trial_glide(t, 0.2);
        trial_wait(t, 0.8);
        assert_int_equal(trial_holds(t, main_hand, cube), mode == on);
        if (mode == on)
            assert_at_most(vec3_distance(trial_position(t, cube), vec3_make(0, 0.5F, 0)), 0.08);
    }
}

SCENARIO(the_application_forbids_and_forces)
{
    trial_add_table(t);
    palpa_body_id cube = trial_add_cube(t, cube_on_table);
    palpa_body_options options = trial_options(t, cube);
    options.grabbable_by = 1U << trial_side(t, other_hand);
    trial_set_options(t, cube, options);
    trial_pinch_at(t, cube_on_table);
    trial_wait(t, 0.2);
    assert_int_equal(t->event_count - trial_count(t, PALPA_EVENT_IMPACT), 1);
    assert_int_equal(trial_last(t, PALPA_EVENT_MISS).miss, PALPA_MISS_NOT_OFFERED);

    // An open hand keeps what it is given, until it has closed and opened.
    t->cues[main_hand] = cue_pinching(vec3_make(0, 0.4F, 0), 0.08F);
    trial_glide(t, 0.5);
    assert_ok(palpa_world_grab(t->world, t->side, cube));
    trial_wait(t, 1);
    assert_int_equal(trial_hand(t, main_hand).hold, PALPA_HOLD_FORCED);
    assert_at_least(trial_position(t, cube).y, 0.35);
    t->cues[main_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.3);
    t->cues[main_hand].posture.pinch_gap = 0.09F;
    trial_glide(t, 0.3);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_OPENED);
}

SCENARIO(a_forced_release_is_not_undone_by_the_closed_hand)
{
    for (int way = 0; way < 4; way++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id cube = trial_add_cube(t, cube_on_table);
        trial_pinch_at(t, cube_on_table);
        palpa_hand_options settings = trial_settings(t);
        palpa_body_options options = trial_options(t, cube);
        settings.can_grab = way != 0;
        options.grabbable_by = way == 1 ? 0 : PALPA_BOTH_HANDS;
        trial_set_settings(t, settings);
        trial_set_options(t, cube, options);
        if (way == 2)
            assert_ok(palpa_world_release(t->world, t->side));
        if (way == 3)
            assert_ok(palpa_world_remove_body(t->world, cube));
        trial_wait(t, 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 1);
        assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason,
                         way == 3 ? PALPA_RELEASE_REMOVED : PALPA_RELEASE_FORCED);
    }
}

// The hand comes down open until its tracked tips are `depth` inside the table, and then closes.
SCENARIO(what_is_hovered_is_taken_with_the_fingers_deep_in_the_table)
{
    random_source random = {7};
    int tries = test_is_full() ? 200 : 14;
    int hovered = 0;
    for (int attempt = 0; attempt < tries; attempt++) {
        trial_reset(t);
        t->noise_metres = attempt % 2 ? 0.0007F : 0;
        trial_add_table(t);
        float height = random_between(&random, 0.002F, 0.02F);
        palpa_shape *shape =
            make_round(PALPA_SHAPE_CYLINDER, random_between(&random, 0.008F, 0.02F), height);
        palpa_body_id coin =
            trial_add(t, shape, pose_make(vec3_make(0, height / 2, 0), quat_identity), 0.006F);
        vec3 point =
            vec3_make(random_between(&random, -0.008F, 0.008F), -0.04F * (float)(attempt % 5) / 4,
                      random_between(&random, -0.008F, 0.008F));
        t->cues[main_hand] = cue_pinching(vec3_make(point.x, 0.08F, point.z), 0.07F);
        trial_wait(t, 0.1);
        t->cues[main_hand] = cue_pinching(point, 0.07F);
        trial_glide(t, 0.4);
        trial_wait(t, 0.1);
        palpa_hand_state hand = trial_hand(t, main_hand);
        if (hand.hovered.value != coin.value || hand.proximity < 1)
            continue;
        hovered++;
        t->cues[main_hand].posture.pinch_gap = 0;
        trial_glide(t, random_between(&random, 0.1F, 0.4F));
        trial_wait(t, 0.1);
        t->cues[main_hand].wrist.position.y += 0.2F;
        trial_glide(t, 0.4);
        trial_wait(t, 0.15);
        assert_true(trial_holds(t, main_hand, coin));
        vec3 tips = vec3_lerp(trial_joint(t, main_hand, PALPA_JOINT_THUMB_TIP),
                              trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP), 0.5F);
        assert_at_most(vec3_distance(trial_position(t, coin), tips), 0.035);
        assert_int_equal(trial_count(t, PALPA_EVENT_MISS), 0);
    }
    assert_at_least(hovered, 0.9 * tries);
}

static void assert_missed(trial *t, int count, palpa_miss_reason reason, palpa_body_id body)
{
    trial_wait(t, 0.3);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
    assert_int_equal(trial_count(t, PALPA_EVENT_MISS), count);
    assert_int_equal(trial_last(t, PALPA_EVENT_MISS).miss, reason);
    assert_int_equal(trial_last(t, PALPA_EVENT_MISS).body.value, body.value);
}

SCENARIO(a_gesture_that_takes_nothing_says_why)
{
    trial_add_table(t);
    palpa_body_id cube = trial_add_cube(t, cube_on_table);
    trial_pinch_at(t, vec3_make(0, 0.4F, 0));
    assert_missed(t, 1, PALPA_MISS_TOO_FAR, (palpa_body_id){0});
    trial_pinch_at(t, vec3_make(0, 0.1F, 0));
    assert_missed(t, 2, PALPA_MISS_TOO_FAR, cube);
    t->cues[main_hand] = cue_pinching(vec3_make(0, 0.052F, 0), 0);
    trial_glide(t, 0.4);
    assert_missed(t, 3, PALPA_MISS_TOO_EARLY, cube);

    trial_reset(t);
    trial_add_table(t);
    cube = trial_add_cube(t, cube_on_table);
    trial_add_box(t, vec3_make(1, 0.01F, 1), vec3_make(0, 0.07F, 0), 0);
    trial_pinch_at(t, cube_on_table);
    assert_missed(t, 1, PALPA_MISS_BEHIND_WALL, cube);
}

SCENARIO(debug_lines_show_each_version_of_a_hand_that_a_table_stops)
{
    trial_add_table(t);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.1F, 0), quat_identity, 0);
    trial_wait(t, 0.1);
    t->cues[main_hand].wrist.position.y -= 0.2F;
    trial_glide(t, 0.5);
    // A cube slides by, because an engine need not report a contact that is still.
    const palpa_motion sliding = {.pose = {{0.4F, 0.02F, 0}, quat_identity}, .velocity = {0, 0, 1}};
    assert_ok(
        palpa_world_set_body_motion(t->world, trial_add_cube(t, sliding.pose.position), sliding));
    trial_wait(t, 0.06);
    palpa_debug_line lines[400];
    uint32_t count =
        palpa_world_list_debug_lines(t->world, PALPA_ALL_DEBUG_KINDS, lines, COUNT_OF(lines));
    assert_int_equal(palpa_world_list_debug_lines(t->world, PALPA_ALL_DEBUG_KINDS, NULL, 0), count);
    uint32_t counts[PALPA_DEBUG_CONTACT + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        counts[lines[i].kind]++;
        if (lines[i].kind == PALPA_DEBUG_SOLID)
            assert_true(lines[i].end.y > 0);
        else if (lines[i].kind == PALPA_DEBUG_TRACKED || lines[i].kind == PALPA_DEBUG_TARGET)
            assert_true(lines[i].end.y < -0.05F);
        else if (lines[i].kind == PALPA_DEBUG_CONTACT)
            assert_true(lines[i].start.y * lines[i].end.y < 0);
    }
    for (palpa_debug_kind kind = 0; kind <= PALPA_DEBUG_CONTACT; kind++) {
        assert_int_equal(counts[kind] > 0, kind != PALPA_DEBUG_GRIP);
        assert_int_equal(palpa_world_list_debug_lines(t->world, 1U << kind, lines, 1),
                         counts[kind]);
    }
}

SCENARIO(a_distance_grab_has_the_ray_cone_and_speed_that_it_is_given)
{
    enum {
        plain,
        narrow,
        opted_out,
        mode_count
    };
    for (int mode = plain; mode < mode_count; mode++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_hand_options settings = trial_settings(t);
        settings.distance_grab = 3;
        settings.aim_direction = vec3_make(1, -0.5F, -1);
        settings.aim_cone = mode == narrow ? 0.04F : 0.15F;
        settings.pull_speed = 1.5F;
        trial_set_settings(t, settings);
        palpa_body_id cube = trial_add_cube(t, vec3_make(0.9F, 0.02F, -1.1F));
        palpa_body_options options = trial_options(t, cube);
        options.near_only = mode == opted_out;
        trial_set_options(t, cube, options);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_identity, 0.1F);
        trial_wait(t, 0.3);
        vec3 end = mode == plain ? trial_position(t, cube) : vec3_make(2, -0.5F, -2);
        assert_at_most(vec3_distance(trial_mirror_vector(t, trial_hand(t, main_hand).aim_end), end),
                       0.01);
        trial_watch(t, cube);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.5F, 0), quat_identity, 1);
        trial_glide(t, 0.2);
        trial_wait(t, 1.4);
        assert_int_equal(trial_holds(t, main_hand, cube), mode == plain);
        if (mode == plain)
            assert_within(t->fastest, 1.4, 1.7);
    }
}

SCENARIO(a_heavy_thing_that_is_pulled_from_afar_stops_in_the_hand)
{
    random_source random = {5};
    for (int attempt = 0; attempt < (test_is_full() ? 40 : 3); attempt++) {
        trial_reset(t);
        trial_add_table(t);
        const vec3 palm = {0, 0.4F, 0.4F};
        vec3 place;
        place.x = random_between(&random, -1, 1);
        place.y = random_between(&random, 0.1F, 1.8F);
        place.z = -random_between(&random, 0.3F, 2);
        trial_add_box(t, vec3_make(0.02F, 0.02F, 0.02F), vec3_add(place, vec3_make(0, -0.05F, 0)),
                      0);
        palpa_hand_options settings = trial_settings(t);
        settings.distance_grab = 4;
        settings.aim_direction = vec3_sub(place, palm);
        settings.pull_speed = random_between(&random, 5, 10);
        trial_set_settings(t, settings);
        palpa_body_id weight =
            trial_add_box(t, vec3_make(0.08F, 0.08F, 0.08F), place, random_between(&random, 2, 12));
        t->cues[main_hand] = cue_open(palm, quat_identity, 0.1F);
        trial_wait(t, 0.3);
        t->cues[main_hand] = cue_open(palm, quat_identity, 1);
        trial_glide(t, 0.2);
        vec3 way = vec3_direction(vec3_sub(palm, place), vec3_zero);
        float farthest = -INFINITY;
        for (int step = 0; step < 270; step++) {
            trial_step(t);
            farthest = float_max(farthest, vec3_dot(trial_position(t, weight), way));
        }
        assert_true(trial_holds(t, main_hand, weight));
        assert_at_most(vec3_distance(trial_position(t, weight), palm), 0.12);
        assert_at_most(farthest - vec3_dot(trial_position(t, weight), way), 0.02);
    }
}

// Its thumb and index finger come to the lid first, in what is nearly a pinch.
SCENARIO(a_fist_round_a_short_jar_takes_the_jar_and_not_its_lid)
{
    random_source random = {9};
    const quat thumb_up = quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2);
    for (int attempt = 0; attempt < (test_is_full() ? 40 : 3); attempt++) {
        trial_reset(t);
        trial_add_table(t);
        float radius = random_between(&random, 0.028F, 0.042F);
        float height = random_between(&random, 0.08F, 0.1F);
        palpa_mechanism_desc screw;
        palpa_mechanism_desc_init(&screw, sizeof screw, PALPA_SCREW);
        screw.pivot = vec3_make(0, height + 0.011F, 0);
        screw.base = trial_add(t, make_round(PALPA_SHAPE_CYLINDER, radius, height),
                               pose_make(vec3_make(0, height / 2, 0), quat_identity), 0.7F);
        screw.body = trial_add(t, make_round(PALPA_SHAPE_CYLINDER, radius - 0.005F, 0.022F),
                               pose_make(screw.pivot, quat_identity), 0.03F);
        assert_ok(palpa_world_add_mechanism(t->world, &screw, NULL));
        vec3 palm = {radius + 0.018F, height - random_between(&random, 0.022F, 0.04F), 0.035F};
        t->cues[main_hand] = cue_open(palm, thumb_up, 0);
        trial_wait(t, 0.2);
        t->cues[main_hand] = cue_open(palm, thumb_up, 1);
        t->cues[main_hand].posture.pinch = 0.5F;
        trial_glide(t, random_between(&random, 0.2F, 0.6F));
        trial_wait(t, 0.2);
        assert_true(trial_holds(t, main_hand, screw.base));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_mugs_handle_is_taken_and_not_the_table_under_it),
        EITHER_HAND(a_fist_round_a_short_jar_takes_the_jar_and_not_its_lid),
        EITHER_HAND(nothing_is_taken_through_a_wall),
        EITHER_HAND(hover_names_what_will_be_taken_and_rises_as_the_hand_nears),
        EITHER_HAND(a_closed_hand_that_brushes_past_takes_nothing),
        EITHER_HAND(an_authored_grip_brings_the_body_to_its_place_in_either_hand),
        EITHER_HAND(a_distance_grab_brings_what_the_hand_points_at),
        EITHER_HAND(a_distance_grab_has_the_ray_cone_and_speed_that_it_is_given),
        EITHER_HAND(a_heavy_thing_that_is_pulled_from_afar_stops_in_the_hand),
        EITHER_HAND(what_is_hovered_is_taken_with_the_fingers_deep_in_the_table),
        EITHER_HAND(a_gesture_that_takes_nothing_says_why),
        EITHER_HAND(debug_lines_show_each_version_of_a_hand_that_a_table_stops),
        EITHER_HAND(the_application_forbids_and_forces),
        EITHER_HAND(a_forced_release_is_not_undone_by_the_closed_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
