// The trial's world and bodies.
#include "scenarios/harness/trial.h"

#include "scenarios/harness/engine.h"

#include <stdlib.h>

static void stop(trial *t)
{
    palpa_world_destroy(t->world);
    if (t->engine)
        engine_destroy(t->engine);
}

void trial_restart(trial *t, double step_seconds, const palpa_hooks *hooks)
{
    stop(t);
    *t = (trial){.side = t->side, .radius_factor = 1, .random = {1}};
    t->engine = engine_create(&t->port);
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = t->port;
    desc.hooks = hooks;
    desc.step_seconds = step_seconds;
    assert_ok(palpa_world_create(&desc, &t->world, NULL));
}

void trial_reset(trial *t)
{
    trial_restart(t, trial_step_seconds, NULL);
}

static int set_up(void **state, palpa_side side)
{
    trial *t = calloc(1, sizeof *t);
    if (!t)
        return 1;
    t->side = side;
    trial_reset(t);
    *state = t;
    return 0;
}

int trial_set_up_right(void **state)
{
    return set_up(state, PALPA_RIGHT);
}

int trial_set_up_left(void **state)
{
    return set_up(state, PALPA_LEFT);
}

int trial_tear_down(void **state)
{
    stop(*state);
    free(*state);
    return 0;
}

void trial_add_guest(trial *t, palpa_pose origin)
{
    palpa_player_desc desc;
    palpa_player_desc_init(&desc, sizeof desc);
    desc.origin = trial_mirror(t, origin);
    t->guest_origin = origin;
    assert_ok(palpa_world_add_player(t->world, &desc, &t->guest));
}

palpa_hand_id trial_hand_id(trial *t, int hand)
{
    palpa_player_id player = hand >= guest_hand ? t->guest : palpa_world_player_at(t->world, 0);
    palpa_player_state state;
    assert_ok(palpa_player_get_state(t->world, player, &state, sizeof state));
    return state.hands[trial_side(t, hand)];
}

palpa_side trial_side(const trial *t, int hand)
{
    return (hand == main_hand || hand == guest_hand) == (t->side == PALPA_RIGHT) ? PALPA_RIGHT
                                                                                 : PALPA_LEFT;
}

palpa_pose trial_mirror(const trial *t, palpa_pose pose)
{
    return t->side == PALPA_LEFT ? pose_mirror(pose) : pose;
}

vec3 trial_mirror_vector(const trial *t, vec3 v)
{
    return trial_mirror(t, pose_make(v, quat_identity)).position;
}

palpa_body_id trial_add(trial *t, palpa_shape *shape, palpa_pose pose, float mass)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = mass > 0 ? PALPA_DYNAMIC : PALPA_STATIC;
    desc.shape = shape;
    desc.mass = mass;
    desc.motion.pose = trial_mirror(t, pose);
    palpa_body_id body;
    assert_ok(palpa_world_add_body(t->world, &desc, &body));
    palpa_shape_release(shape);
    return body;
}

palpa_body_id trial_add_box(trial *t, vec3 size, vec3 position, float mass)
{
    return trial_add(t, make_box(size.x, size.y, size.z), pose_make(position, quat_identity), mass);
}

palpa_body_id trial_add_cube(trial *t, vec3 position)
{
    return trial_add_box(t, vec3_make(0.04F, 0.04F, 0.04F), position, 0.05F);
}

palpa_body_id trial_add_table(trial *t)
{
    return trial_add_box(t, vec3_make(3, 0.02F, 3), vec3_make(0, -0.01F, 0), 0);
}

palpa_body_options trial_options(trial *t, palpa_body_id body)
{
    palpa_body_options options;
    assert_ok(palpa_world_get_body_options(t->world, body, &options, sizeof options));
    return options;
}

void trial_set_options(trial *t, palpa_body_id body, palpa_body_options options)
{
    options.handle_start = trial_mirror_vector(t, options.handle_start);
    options.handle_end = trial_mirror_vector(t, options.handle_end);
    assert_ok(palpa_world_set_body_options(t->world, body, &options));
}

palpa_hand_options trial_settings(trial *t)
{
    palpa_hand_options settings;
    assert_ok(palpa_world_get_hand_options(t->world, t->side, &settings, sizeof settings));
    return settings;
}

void trial_set_settings(trial *t, palpa_hand_options settings)
{
    assert_ok(palpa_world_set_hand_options(t->world, t->side, &settings));
}

palpa_body_state trial_body(trial *t, palpa_body_id body)
{
    palpa_body_state state;
    assert_ok(palpa_world_get_body(t->world, body, &state, sizeof state));
    state.motion.pose = trial_mirror(t, state.motion.pose);
    state.shown_pose = trial_mirror(t, state.shown_pose);
    state.centre_of_mass = trial_mirror_vector(t, state.centre_of_mass);
    state.motion.velocity = trial_mirror_vector(t, state.motion.velocity);
    if (t->side == PALPA_LEFT)
        state.motion.angular_velocity =
            vec3_negate(trial_mirror_vector(t, state.motion.angular_velocity));
    return state;
}

vec3 trial_position(trial *t, palpa_body_id body)
{
    return trial_body(t, body).motion.pose.position;
}

float trial_speed(trial *t, palpa_body_id body)
{
    return vec3_length(trial_body(t, body).motion.velocity);
}

palpa_hand_state trial_hand(trial *t, int hand)
{
    palpa_hand_state state;
    assert_ok(palpa_hand_get_state(t->world, trial_hand_id(t, hand), &state, sizeof state));
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        state.pose.joints[joint] = trial_mirror(t, state.pose.joints[joint]);
        state.shown_pose.joints[joint] = trial_mirror(t, state.shown_pose.joints[joint]);
        state.shown_target.joints[joint] = trial_mirror(t, state.shown_target.joints[joint]);
    }
    return state;
}

vec3 trial_joint(trial *t, int hand, palpa_joint joint)
{
    return trial_hand(t, hand).pose.joints[joint].position;
}

bool trial_holds(trial *t, int hand, palpa_body_id body)
{
    return trial_hand(t, hand).held.value == body.value;
}

void trial_watch(trial *t, palpa_body_id body)
{
    t->watched = body;
    t->fastest = t->longest_step = 0;
    t->lowest = INFINITY;
}

void trial_collect_events(trial *t)
{
    for (palpa_event event; palpa_world_next_event(t->world, &event, sizeof event);) {
        assert_true(t->event_count < most_trial_events);
        t->events[t->event_count++] = event;
    }
}

int trial_count(const trial *t, palpa_event_kind kind)
{
    int count = 0;
    for (int i = 0; i < t->event_count; i++)
        count += t->events[i].kind == kind;
    return count;
}

palpa_event trial_last(const trial *t, palpa_event_kind kind)
{
    int i = t->event_count - 1;
    while (i > 0 && t->events[i].kind != kind)
        i--;
    assert_true(i >= 0 && t->events[i].kind == kind);
    return t->events[i < 0 ? 0 : i];
}
