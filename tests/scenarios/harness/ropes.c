#include "scenarios/harness/ropes.h"

palpa_rope_desc rope_between(vec3 from, vec3 to)
{
    palpa_rope_desc desc;
    palpa_rope_desc_init(&desc, sizeof desc);
    desc.start = from;
    desc.direction = vec3_sub(to, from);
    desc.length = vec3_length(desc.direction);
    return desc;
}

palpa_rope_id trial_add_rope(trial *t, palpa_rope_desc desc)
{
    desc.start = trial_mirror_vector(t, desc.start);
    desc.direction = trial_mirror_vector(t, desc.direction);
    palpa_rope_id rope;
    assert_ok(palpa_world_add_rope(t->world, &desc, &rope));
    return rope;
}

palpa_rope_state trial_rope(trial *t, palpa_rope_id rope)
{
    palpa_rope_state state;
    assert_ok(palpa_world_get_rope(t->world, rope, &state, sizeof state));
    return state;
}

vec3 trial_rope_point(trial *t, palpa_rope_id rope, int index)
{
    palpa_rope_state state = trial_rope(t, rope);
    return trial_mirror_vector(t, state.points[index < 0 ? (int)state.point_count + index : index]);
}

float trial_rope_stretch(trial *t, palpa_rope_id rope)
{
    palpa_rope_state state = trial_rope(t, rope);
    float length = 0;
    for (uint32_t i = 1; i < state.point_count; i++)
        length += vec3_distance(state.points[i - 1], state.points[i]);
    assert_true(isfinite(length));
    return fabsf(length / state.length - 1);
}

float trial_rope_gap(trial *t, palpa_rope_id rope, vec3 point)
{
    palpa_rope_state state = trial_rope(t, rope);
    point = trial_mirror_vector(t, point);
    float least = INFINITY;
    for (const vec3 *end = state.points + 1; end < state.points + state.point_count; end++) {
        vec3 nearest = vec3_lerp(end[-1], *end, segment_nearest_share(end[-1], *end, point));
        least = fminf(least, vec3_distance(nearest, point));
    }
    return least;
}

cue cue_wielding(vec3 grip, quat rotation)
{
    // Thumb up, then tipped forward as a hand is when it points a stick.
    quat fist = quat_mul(quat_from_axis_angle(vec3_unit_x, -half_turn_radians / 2),
                         quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2));
    rotation = quat_mul(rotation, fist);
    return cue_open(vec3_sub(grip, quat_rotate(rotation, vec3_make(0, -0.03F, -0.02F))), rotation,
                    0.9F);
}

trial_whip trial_wield_whip(trial *t, vec3 grip, quat rotation, vec3 whip_direction)
{
    vec3 ahead = quat_rotate(rotation, vec3_negate(vec3_unit_z));
    trial_whip whip;
    whip.handle = trial_add(
        t, make_round(PALPA_SHAPE_CAPSULE, 0.015F, 0.24F),
        pose_make(vec3_add_scaled(grip, ahead, 0.06F), quat_from_to(vec3_unit_y, ahead)), 0.25F);
    vec3 start = vec3_add_scaled(grip, ahead, 0.19F);
    whip.rope = trial_add_rope(
        t,
        rope_between(start, vec3_add_scaled(start, vec3_direction(whip_direction, ahead), 2.4F)));
    assert_ok(palpa_world_tie_rope(t->world, whip.rope, 0, whip.handle));
    t->cues[main_hand] = cue_wielding(grip, rotation);
    assert_ok(palpa_world_grab(t->world, t->side, whip.handle));
    return whip;
}

palpa_body_id trial_add_kinematic(trial *t, palpa_shape *shape, vec3 position)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = PALPA_KINEMATIC;
    desc.shape = shape;
    desc.motion.pose.position = trial_mirror_vector(t, position);
    palpa_body_id body;
    assert_ok(palpa_world_add_body(t->world, &desc, &body));
    palpa_shape_release(shape);
    return body;
}

void trial_set_velocity(trial *t, palpa_body_id body, vec3 velocity)
{
    palpa_motion motion = {.pose = trial_mirror(t, trial_body(t, body).motion.pose),
                           .velocity = trial_mirror_vector(t, velocity)};
    assert_ok(palpa_world_set_body_motion(t->world, body, motion));
}
