// Levers, dials and sliders under a hand.
#include "scenarios/harness/mechanisms.h"

static const float stop_degrees = 45;
static const vec3 knob = {0, 0.28F, 0};

// A 0.3 m stick that stands on its pivot, inside the top of its housing.
typedef struct lever {
    palpa_mechanism_id id;
    palpa_body_id stick, base;
    vec3 base_start;
    float base_speed; // along Z; the player goes along
    float drift, lean, fastest_turn;
} lever;

static void measure_lever(trial *t)
{
    lever *lever = t->user;
    palpa_pose base = trial_body(t, lever->base).motion.pose;
    palpa_pose stick = pose_relative(base, trial_body(t, lever->stick).motion.pose);
    vec3 foot = vec3_add(pose_apply(stick, vec3_make(0, -0.15F, 0)), lever->base_start);
    vec3 along = quat_rotate(stick.rotation, vec3_unit_y);
    lever->drift = fmaxf(lever->drift, vec3_length(foot) + 0.3F * fabsf(along.x));
    lever->lean = fmaxf(lever->lean, degrees_from_radians(fabsf(atan2f(along.z, along.y))));
    lever->fastest_turn = fmaxf(lever->fastest_turn, fabsf(trial_mechanism(t, lever->id).speed));
    double next = t->time + trial_step_seconds;
    vec3 origin = vec3_make(0, 0, lever->base_speed * (float)next);
    assert_ok(palpa_world_move_player(t->world, pose_make(origin, quat_identity), next));
}

static palpa_mechanism_desc build_lever(trial *t, lever *lever, palpa_motion_type base_type,
                                        float base_speed)
{
    *lever = (struct lever){.base_start = {0, -0.02F, 0}, .base_speed = base_speed};
    palpa_body_desc base;
    palpa_body_desc_init(&base, sizeof base);
    base.type = base_type;
    base.shape = make_box(0.1F, 0.1F, 0.16F);
    base.motion.pose.position = lever->base_start;
    base.motion.velocity.z = base_speed;
    assert_ok(palpa_world_add_body(t->world, &base, &lever->base));
    palpa_shape_release(base.shape);
    lever->stick = trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.012F, 0.3F),
                             pose_make(vec3_make(0, 0.15F, 0), quat_identity), 0.2F);
    palpa_mechanism_desc desc = mechanism_on(lever->stick, PALPA_LEVER);
    desc.base = lever->base;
    t->user = lever;
    t->after_step = measure_lever;
    return desc;
}

static void move_hand(trial *t, vec3 by, double seconds)
{
    t->cues[main_hand].wrist.position = vec3_add(t->cues[main_hand].wrist.position, by);
    trial_glide(t, seconds);
}

static float degrees_of(trial *t, palpa_mechanism_id mechanism)
{
    return degrees_from_radians(trial_value(t, mechanism));
}

static vec3 knob_at(float degrees)
{
    return quat_rotate(quat_from_axis_angle(vec3_unit_x, radians_from_degrees(degrees)), knob);
}

SCENARIO(a_lever_stays_on_its_hinge_and_never_sticks)
{
    const vec3 pulls[] = {{0.5F, 0, 0}, {0, 0.5F, 0}, {0, -0.2F, 0.7F}, {-0.35F, 0, -0.6F}};
    for (size_t i = 0; i < COUNT_OF(pulls); i++) {
        trial_reset(t);
        lever lever;
        lever.id = trial_add_mechanism(t, build_lever(t, &lever, PALPA_KINEMATIC, 1));
        trial_start_holding(t, lever.stick, knob);
        move_hand(t, pulls[i], 0.6);
        assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_STRAINED);
        lever.fastest_turn = 0;
        trial_wait(t, 0.5);
        assert_at_most(lever.fastest_turn, 0.01);
        assert_near(trial_speed(t, lever.stick), 1, 0.001);
        float left_at = degrees_of(t, lever.id);
        assert_near(left_at, pulls[i].z == 0 ? 0 : copysignf(stop_degrees, pulls[i].z), 1);

        t->cues[main_hand].posture.pinch_gap = 0.07F;
        trial_glide(t, 0.2);
        trial_pinch_at(t, knob_at(left_at));
        assert_true(trial_holds(t, main_hand, lever.stick));
        t->cues[main_hand] = cue_pinching(knob_at(20), 0);
        trial_glide(t, 0.6);
        trial_wait(t, 0.3);
        assert_near(degrees_of(t, lever.id), 20, 3);
        assert_at_most(lever.drift, 0.0001);
        assert_at_most(lever.lean, stop_degrees + 0.01);
    }
}

SCENARIO(a_lever_rides_a_loose_base_that_it_overlaps_without_driving_it)
{
    lever lever;
    trial_add_box(t, vec3_make(3, 0.02F, 3), vec3_make(0, -0.2F, 0), 0);
    lever.id = trial_add_mechanism(t, build_lever(t, &lever, PALPA_DYNAMIC, 0));
    trial_wait(t, 1);
    assert_at_most(vec3_distance(trial_position(t, lever.base), vec3_make(0, -0.14F, 0)), 0.002);
    assert_at_most(lever.drift, 0.0001);
}

SCENARIO(a_lever_settles_in_a_detent_and_reports_each_once)
{
    lever lever;
    const float detents[] = {-half_turn_radians / 4, 0, half_turn_radians / 8,
                             half_turn_radians / 4};
    palpa_mechanism_desc desc = build_lever(t, &lever, PALPA_STATIC, 0);
    desc.detents = detents;
    desc.detent_count = COUNT_OF(detents);
    lever.id = trial_add_mechanism(t, desc);
    t->noise_metres = 0.001F;
    trial_start_holding(t, lever.stick, knob);
    t->cues[main_hand] = cue_pinching(knob_at(38), 0);
    trial_glide(t, 2);
    assert_ok(palpa_world_release(t->world, t->side));
    trial_wait(t, 1);
    assert_near(degrees_of(t, lever.id), 45, 0.001);
    assert_int_equal(trial_mechanism(t, lever.id).detent, 3);
    assert_int_equal(trial_count(t, PALPA_EVENT_DETENT), 2);
    assert_int_equal(trial_count(t, PALPA_EVENT_LIMIT), 1);
}

SCENARIO(a_force_works_against_friction_and_the_spring)
{
    lever lever;
    palpa_mechanism_desc desc = build_lever(t, &lever, PALPA_STATIC, 0);
    desc.friction = 0.1F;
    desc.spring = 2;
    desc.balanced = true;
    lever.id = trial_add_mechanism(t, desc);
    const float torques[] = {0.09F, 1.1F, 0};
    const float radians[] = {0, 0.5F, 0.05F};
    for (size_t i = 0; i < COUNT_OF(torques); i++) {
        for (int step = 0; step < 90; step++) {
            assert_ok(palpa_world_push_mechanism(t->world, lever.id,
                                                 vec3_make(7, 0, torques[i] / knob.y), knob));
            trial_step(t);
        }
        assert_near(trial_value(t, lever.id), radians[i], 0.01);
    }
}

typedef struct dial {
    palpa_mechanism_id id;
    float highest, setback;
} dial;

static void measure_dial(trial *t)
{
    dial *dial = t->user;
    dial->highest = fmaxf(dial->highest, degrees_of(t, dial->id));
    dial->setback = fmaxf(dial->setback, dial->highest - degrees_of(t, dial->id));
}

static palpa_body_id build_dial(trial *t, dial *dial, float upper_degrees)
{
    palpa_body_id body =
        trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.02F, 0.03F), pose_identity, 0.03F);
    palpa_mechanism_desc desc = mechanism_on(body, PALPA_DIAL);
    desc.upper = radians_from_degrees(upper_degrees);
    *dial = (struct dial){.id = trial_add_mechanism(t, desc)};
    t->user = dial;
    t->after_step = measure_dial;
    return body;
}

static void twist_hand(trial *t, float degrees, double seconds)
{
    palpa_pose start = t->cues[main_hand].wrist;
    long steps = lround(seconds / trial_step_seconds);
    for (long step = 1; step <= steps; step++) {
        float angle = radians_from_degrees(degrees) * float_ease((float)step / (float)steps);
        t->cues[main_hand].wrist =
            pose_mul(pose_make(vec3_zero, quat_from_axis_angle(vec3_unit_y, angle)), start);
        trial_step(t);
    }
    trial_wait(t, 0.2);
}

SCENARIO(a_dial_counts_its_turns)
{
    dial dial;
    palpa_body_id body = build_dial(t, &dial, 1080);
    trial_pinch_at(t, vec3_zero);
    for (int grip = 0; grip < 10; grip++) {
        assert_true(trial_holds(t, main_hand, body));
        twist_hand(t, 90, 0.6);
        t->cues[main_hand].posture.pinch_gap = 0.07F;
        trial_glide(t, 0.2);
        twist_hand(t, -90, 0.4);
        t->cues[main_hand].posture.pinch_gap = 0;
        trial_glide(t, 0.2);
        trial_wait(t, 0.1);
    }
    assert_at_most(dial.setback, 0.1);
    assert_near(degrees_of(t, dial.id), 900, 2);
    assert_ok(palpa_world_set_mechanism_value(t->world, dial.id, 0));
    trial_wait(t, 0.5);
    assert_true(trial_value(t, dial.id) == 0);
}

SCENARIO(a_dial_wrung_far_past_its_stop_stays_there)
{
    dial dial;
    trial_start_holding(t, build_dial(t, &dial, 60), vec3_zero);
    twist_hand(t, 300, 1.5);
    assert_near(dial.highest, 60, 0.001);
    assert_at_most(dial.setback, 0.001);
}

SCENARIO(a_drawer_is_pulled_open_and_pushed_shut)
{
    palpa_body_id drawer = trial_add_box(t, vec3_make(0.2F, 0.02F, 0.03F), vec3_zero, 2);
    palpa_mechanism_desc desc = mechanism_on(drawer, PALPA_SLIDER);
    desc.axis = vec3_unit_y;
    desc.friction = 5;
    desc.balanced = true;
    palpa_mechanism_id id = trial_add_mechanism(t, desc);
    trial_pinch_at(t, vec3_zero);
    move_hand(t, vec3_make(0.05F, 0.1F, 0), 0.6);
    trial_wait(t, 0.3);
    assert_near(trial_value(t, id), 0.1, 0.003);
    assert_near(trial_position(t, drawer).x, 0, 1e-5);
    t->cues[main_hand].posture.pinch_gap = 0.07F;
    trial_glide(t, 0.2);
    move_hand(t, vec3_make(0, 0.15F, 0), 0.4);
    t->cues[main_hand] = cue_poking(vec3_make(0, 0.2F, 0), -1);
    trial_glide(t, 0.5);
    move_hand(t, vec3_make(0, -0.2F, 0), 1);
    assert_near(trial_value(t, id), 0, 1e-6);
    assert_true(trial_last(t, PALPA_EVENT_LIMIT).has_hand);
}

SCENARIO(a_handle_on_a_door_goes_with_it)
{
    palpa_body_id door = trial_add_box(t, vec3_make(0.8F, 2, 0.03F), vec3_make(0.4F, 0, 0), 20);
    palpa_body_id handle = trial_add_cube(t, vec3_make(0.7F, 0, 0.08F));
    palpa_mechanism_desc desc = mechanism_on(handle, PALPA_DIAL);
    desc.base = door;
    desc.pivot = vec3_make(0.7F, 0, 0);
    desc.axis = vec3_unit_z;
    trial_add_mechanism(t, desc);
    desc = mechanism_on(door, PALPA_LEVER);
    desc.axis = vec3_unit_y;
    palpa_mechanism_id hinge = trial_add_mechanism(t, desc);
    trial_start_holding(t, handle, vec3_make(0.7F, 0, 0.08F));
    move_hand(t, vec3_make(-0.1F, 0, 0.25F), 1);
    trial_wait(t, 0.5);
    assert_true(trial_holds(t, main_hand, handle));
    assert_near(degrees_of(t, hinge), -22.3, 1.5);
    vec3 on_door = pose_unapply(trial_body(t, door).motion.pose, trial_position(t, handle));
    assert_at_most(vec3_distance(on_door, vec3_make(0.3F, 0, 0.08F)), 0.0001);
}

static void expect_refusal(trial *t, palpa_mechanism_desc desc, const char *cause)
{
    assert_int_not_equal(palpa_world_add_mechanism(t->world, &desc, NULL), PALPA_OK);
    assert_contains(palpa_world_error(t->world), cause);
}

SCENARIO(bad_mechanisms_are_refused_and_removed_ones_go_stale)
{
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 1, 0));
    const palpa_mechanism_desc good = mechanism_on(cube, PALPA_SLIDER);
    expect_refusal(t, mechanism_on(trial_add_table(t), PALPA_LEVER), "static");
    expect_refusal(t, mechanism_on(cube, (palpa_mechanism_kind)9), "kind");
    palpa_mechanism_desc bad[] = {good, good, good, good};
    bad[0].axis = vec3_zero;
    bad[1].upper = -1;
    bad[2].base = cube;
    bad[3].detent_count = 2;
    const char *causes[] = {"axis", "lower limit", "base", "detents"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        expect_refusal(t, bad[i], causes[i]);

    palpa_mechanism_id id = trial_add_mechanism(t, good);
    expect_refusal(t, good, "already");
    assert_int_equal(palpa_world_set_mechanism_value(t->world, id, NAN), PALPA_ERROR_ARGUMENT);
    assert_ok(palpa_world_remove_mechanism(t->world, id));
    trial_wait(t, 1);
    assert_near(trial_position(t, cube).y, 0.02, 0.002);
    assert_int_equal(palpa_world_set_mechanism_value(t->world, id, 0), PALPA_ERROR_STALE_ID);
    id = trial_add_mechanism(t, good);
    assert_ok(palpa_world_remove_body(t->world, cube));
    assert_int_equal(palpa_world_set_mechanism_value(t->world, id, 0), PALPA_ERROR_STALE_ID);
    trial_step(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_lever_stays_on_its_hinge_and_never_sticks),
        EITHER_HAND(a_lever_rides_a_loose_base_that_it_overlaps_without_driving_it),
        EITHER_HAND(a_lever_settles_in_a_detent_and_reports_each_once),
        EITHER_HAND(a_force_works_against_friction_and_the_spring),
        EITHER_HAND(a_dial_counts_its_turns),
        EITHER_HAND(a_dial_wrung_far_past_its_stop_stays_there),
        EITHER_HAND(a_drawer_is_pulled_open_and_pushed_shut),
        EITHER_HAND(a_handle_on_a_door_goes_with_it),
        EITHER_HAND(bad_mechanisms_are_refused_and_removed_ones_go_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
