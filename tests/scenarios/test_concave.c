// Loose meshes keep their hollows and their holes.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/trial.h"
#include "support/crockery.h"

static const float mug_kilograms = 0.3F;

static int round_count(void)
{
    return test_is_full() ? 12 : 1;
}

// Each hand's run has meshes of its own.
static random_source seeded(const trial *t, uint64_t seed)
{
    return (random_source){2 * seed + t->side};
}

static void add_floor(trial *t)
{
    trial_add_box(t, vec3_make(6, 0.2F, 6), vec3_make(0, -0.1F, 0), 0);
}

// With the default density. It is not mirrored, so `pose` and what is read back are the world's.
static palpa_body_id add_loose(trial *t, palpa_shape *shape, palpa_pose pose, float mass)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.motion.pose = pose;
    desc.mass = mass;
    palpa_body_id body;
    assert_ok(palpa_world_add_body(t->world, &desc, &body));
    palpa_shape_release(shape);
    return body;
}

static palpa_body_state state_of(trial *t, palpa_body_id body)
{
    palpa_body_state state;
    assert_ok(palpa_world_get_body(t->world, body, &state, sizeof state));
    return state;
}

static palpa_body_id add_marble(trial *t, float radius, vec3 position)
{
    return add_loose(t, make_round(PALPA_SHAPE_SPHERE, radius, 0),
                     pose_make(position, quat_identity), 0.005F);
}

static float tilt_degrees(palpa_pose pose)
{
    vec3 up = quat_rotate(pose.rotation, vec3_unit_y);
    return degrees_from_radians(atan2f(hypotf(up.x, up.z), up.y));
}

SCENARIO(a_marble_reaches_the_bottom_of_what_stands_level)
{
    random_source random = seeded(t, 1);
    // The two hands' runs share the kinds between them.
    for (crockery_kind kind = (crockery_kind)t->side; kind < crockery_kind_count; kind += 2) {
        float miss = 0;
        float sunk = 0;
        float tilt = 0;
        for (int round = 0; round < round_count(); round++) {
            trial_reset(t);
            add_floor(t);
            crockery made = crockery_make(kind, &random);
            quat turn = quat_from_axis_angle(vec3_unit_y, random_between(&random, 0, 6.28F));
            palpa_body_id body = add_loose(t, mesh_as_shape(made.mesh),
                                           pose_make(vec3_make(0, 0.001F, 0), turn), mug_kilograms);
            float radius = random_between(&random, 0.004F, 0.008F);
            vec3 above = vec3_limit(random_normal_vec3(&random, 0.01F), 0.3F * made.floor_radius);
            above.y = made.height + 0.03F;
            palpa_body_id marble = add_marble(t, radius, above);
            // A chair's seat has no rim, so the marble may roll on off it.
            vec3 rest = above;
            for (int step = 0; step < 108; step++) {
                trial_step(t);
                vec3 now = state_of(t, marble).motion.pose.position;
                if (kind != crockery_chair || hypotf(now.x, now.z) < made.floor_radius)
                    rest = now;
            }
            palpa_pose pose = state_of(t, body).motion.pose;
            miss = fmaxf(miss, fabsf(rest.y - radius - made.floor));
            sunk = fmaxf(sunk, fabsf(pose.position.y));
            tilt = fmaxf(tilt, tilt_degrees(pose));
            assert_true(vec3_length(state_of(t, body).motion.velocity) < 0.002F);
        }
        assert_at_most(1000 * miss, 3);
        assert_at_most(1000 * sunk, 1);
        assert_at_most(tilt, 0.5);
    }
}

SCENARIO(small_marbles_thrown_at_the_walls_do_not_leak_through_a_seam)
{
    enum {
        marble_count = 8
    };
    const float radius = engine_is_soft ? 0.005F : 0.003F;
    random_source random = seeded(t, 2);
    for (int round = 0; round < 2 * round_count(); round++) {
        trial_reset(t);
        add_floor(t);
        crockery made =
            crockery_make((crockery_kind)((2 * round + t->side) % crockery_ring), &random);
        palpa_body_id body = add_loose(t, mesh_as_shape(made.mesh), pose_identity, 2);
        palpa_body_id marbles[marble_count];
        for (int i = 0; i < marble_count; i++) {
            float angle = 6.28F * ((float)i + random_between(&random, 0, 0.3F)) / marble_count;
            vec3 outward = {cosf(angle), 0, sinf(angle)};
            palpa_motion motion = {
                .pose = pose_make(vec3_scale(outward, 3.2F * radius), quat_identity)};
            motion.pose.position.y = made.height / 2;
            // Square on to a bowl's wall, so that they do not run up it and over the rim.
            motion.velocity =
                vec3_scale(vec3_direction(vec3_add_scaled(outward, vec3_unit_y, -0.8F), outward),
                           i % 2 ? 3 : 0.2F);
            marbles[i] = add_marble(t, radius, motion.pose.position);
            assert_ok(palpa_world_set_body_motion(t->world, marbles[i], motion));
        }
        palpa_shape *mesh = mesh_as_shape(made.mesh);
        vec3 before[marble_count];
        for (int step = 0; step < 60; step++) {
            for (int i = 0; i < marble_count; i++) {
                vec3 now = pose_unapply(state_of(t, body).motion.pose,
                                        state_of(t, marbles[i]).motion.pose.position);
                assert_false(step && palpa_shape_cast(mesh, before[i], now, 0, NULL));
                before[i] = now;
            }
            trial_step(t);
        }
        palpa_shape_release(mesh);
    }
}

SCENARIO(a_mug_a_ring_and_a_chair_hang_on_a_rod_through_them)
{
    const crockery_kind kinds[] = {crockery_mug, crockery_ring, crockery_chair};
    random_source random = seeded(t, 3);
    for (int round = 0; round < 3 * round_count(); round++) {
        trial_reset(t);
        crockery made = crockery_make(kinds[round % 3], &random);
        float radius = 0.4F * made.hole_radius;
        trial_add(t, make_round(PALPA_SHAPE_CAPSULE, radius, 4),
                  pose_make(vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_z)), 0);
        // The mug starts below its handle.
        quat turn = quat_from_to(made.hole_way, vec3_unit_z);
        if (kinds[round % 3] == crockery_mug)
            turn = quat_from_to(vec3_unit_x, vec3_unit_y);
        palpa_body_id body =
            add_loose(t, mesh_as_shape(made.mesh),
                      pose_make(vec3_negate(quat_rotate(turn, made.hole)), turn), mug_kilograms);
        palpa_shape *mesh = mesh_as_shape(made.mesh);
        trial_wait(t, 0.4);
        palpa_pose pose = state_of(t, body).motion.pose;
        float gap = palpa_shape_nearest_to_segment(mesh, pose_unapply(pose, vec3_make(0, 0, -2)),
                                                   pose_unapply(pose, vec3_make(0, 0, 2)))
                        .distance;
        assert_within(1000 * (gap - radius), -1.5, 4);
        assert_at_most(vec3_length(pose_apply(pose, made.hole)) / made.size, 1.2);
        palpa_shape_release(mesh);
    }
}

static float moment_about(const palpa_port_state *state, vec3 axis)
{
    vec3 principal = quat_unrotate(state->inertia_axes, axis);
    return vec3_dot(vec3_mul(principal, principal), state->inertia);
}

// A tube's inertia is known exactly, and a hull's or its parts' would be far from it.
SCENARIO(a_hollow_thing_has_the_mass_and_the_inertia_of_its_walls)
{
    static made_mesh mesh;
    random_source random = seeded(t, 4);
    for (int round = 0; round < round_count(); round++) {
        trial_reset(t);
        float outer = random_between(&random, 0.02F, 0.2F);
        float inner = outer * random_between(&random, 0.9F, 0.98F);
        float height = outer * random_between(&random, 0.5F, 1.5F);
        const vec3 profile[] = {
            {inner, 0, 0}, {outer, 0, 0}, {outer, height, 0}, {inner, height, 0}, {inner, 0, 0}};
        mesh.count = 0;
        mesh_add_turned(&mesh, profile, COUNT_OF(profile), 96);
        palpa_pose pose = {random_normal_vec3(&random, 0.1F), random_rotation(&random)};
        if (engine_is_soft)
            pose.rotation = quat_from_to(vec3_unit_y, vec3_unit_z);
        mesh_move(&mesh, pose);
        palpa_body_id body = add_loose(t, mesh_as_shape(&mesh), pose_identity, 0);
        palpa_port_state state = {.size = sizeof state};
        assert_true(t->port->get_state(t->port->user, state_of(t, body).handle, &state));

        float mass = 500 * half_turn_radians * (outer * outer - inner * inner) * height;
        float axial = mass * (outer * outer + inner * inner) / 2;
        vec3 axis = quat_rotate(pose.rotation, vec3_unit_y);
        assert_near(state.mass / mass, 1, 0.005);
        assert_at_most(
            vec3_distance(state.centre_of_mass, vec3_add_scaled(pose.position, axis, height / 2)) /
                outer,
            0.002);
        assert_near(moment_about(&state, axis) / axial, 1, 0.005);
        assert_near(moment_about(&state, vec3_perpendicular(axis)) /
                        (axial / 2 + mass * height * height / 12),
                    1, 0.005);
    }
}

SCENARIO(a_hand_lifts_a_cup_with_a_marble_in_it)
{
    static made_mesh mesh;
    random_source random = seeded(t, 5);
    float radius = random_between(&random, 0.02F, 0.028F);
    const float wall = 0.003F;
    const float height = 0.05F;
    const vec3 profile[] = {{0, 0, 0},
                            {radius, 0, 0},
                            {radius, height, 0},
                            {radius - wall, height, 0},
                            {radius - wall, wall, 0},
                            {0, wall, 0}};
    mesh.count = 0;
    mesh_add_turned(&mesh, profile, COUNT_OF(profile), 24);
    add_floor(t);
    palpa_body_id cup = add_loose(t, mesh_as_shape(&mesh), pose_identity, 0.1F);
    palpa_body_id marble = add_marble(t, 0.006F, vec3_make(0, 0.01F, 0));
    trial_pinch_at(t, vec3_make(0, 0.8F * height, 0));
    assert_true(trial_holds(t, main_hand, cup));
    t->cues[main_hand].wrist.position.y += 0.3F;
    trial_glide(t, 0.7);
    trial_wait(t, 0.3);
    assert_near(trial_position(t, cup).y, 0.3, 0.02);
    vec3 within =
        pose_unapply(state_of(t, cup).motion.pose, state_of(t, marble).motion.pose.position);
    assert_near(1000 * (within.y - wall), 6, 1.5);
}

// A cone with a flat foot. Another like it comes to rest in it `*pitch` higher, or by
// `*leeway` more if the parts stand off it by 2% of its size and it sits askew by as much again.
static palpa_shape *make_beaker(random_source *random, float *pitch, float *leeway)
{
    static made_mesh mesh;
    float foot = random_between(random, 0.025F, 0.04F);
    float height = random_between(random, 0.05F, 0.09F);
    float slope = random_between(random, 0.3F, 0.8F);
    float wall = random_between(random, 0.003F, 0.005F);
    float rim = foot + slope * height;
    const vec3 profile[] = {{0, 0, 0},
                            {foot, 0, 0},
                            {rim, height, 0},
                            {rim - wall, height, 0},
                            {foot + slope * 0.003F - wall, 0.003F, 0},
                            {0, 0.003F, 0}};
    mesh.count = 0;
    mesh_add_turned(&mesh, profile, COUNT_OF(profile), 24);
    *pitch = wall / slope;
    *leeway = 0.02F * 2 * rim * (1 + hypotf(1, slope) / slope);
    return mesh_as_shape(&mesh);
}

SCENARIO(cups_that_are_dropped_into_each_other_nest_and_rest)
{
    enum {
        cup_count = 4
    };
    random_source random = seeded(t, 6);
    for (int round = 0; round < round_count(); round++) {
        trial_reset(t);
        add_floor(t);
        float pitch;
        float leeway;
        palpa_shape *shape = make_beaker(&random, &pitch, &leeway);
        palpa_body_id cups[cup_count];
        for (int i = 0; i < cup_count; i++) {
            vec3 place = vec3_limit(random_normal_vec3(&random, 0.002F), 0.004F);
            place.y = i ? state_of(t, cups[i - 1]).motion.pose.position.y + pitch + 0.03F : 0;
            const palpa_motion motion = {
                .pose = {place, quat_from_axis_angle(vec3_unit_y, random_between(&random, 0, 6))},
                .velocity.y = i ? -random_between(&random, 0.2F, 3) : 0};
            cups[i] = add_loose(t, palpa_shape_retain(shape), motion.pose, 0.1F);
            assert_ok(palpa_world_set_body_motion(t->world, cups[i], motion));
            trial_wait(t, 0.25);
        }
        palpa_shape_release(shape);
        trial_wait(t, 0.5);
        for (int i = 1; i < cup_count; i++) {
            palpa_motion motion = state_of(t, cups[i]).motion;
            float rise = motion.pose.position.y - state_of(t, cups[i - 1]).motion.pose.position.y;
            assert_within(1000 * (rise - pitch), -1.5, 1000 * leeway);
            assert_at_most(vec3_length(motion.velocity), 0.005);
        }
    }
}

SCENARIO(like_meshes_in_a_world_share_their_parts)
{
    static made_mesh mesh;
    palpa_shape *parts[3];
    for (int i = 0; i < 3; i++) {
        mesh.count = 0;
        mesh_add_box(&mesh, vec3_zero, vec3_make(0.1F, 0.1F, i < 2 ? 0.1F : 0.2F));
        palpa_shape *shape = mesh_as_shape(&mesh);
        add_loose(t, palpa_shape_retain(shape), pose_identity, 1);
        assert_ok(palpa_shape_decompose(shape, t->port->decompose, &parts[i], NULL));
        palpa_shape_release(shape);
    }
    assert_true(parts[0] == parts[1] && parts[1] != parts[2]);
    for (int i = 0; i < 3; i++)
        palpa_shape_release(parts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_marble_reaches_the_bottom_of_what_stands_level),
        EITHER_HAND(small_marbles_thrown_at_the_walls_do_not_leak_through_a_seam),
        EITHER_HAND(a_mug_a_ring_and_a_chair_hang_on_a_rod_through_them),
        EITHER_HAND(a_hollow_thing_has_the_mass_and_the_inertia_of_its_walls),
        EITHER_HAND(a_hand_lifts_a_cup_with_a_marble_in_it),
        RIGHT_HAND(cups_that_are_dropped_into_each_other_nest_and_rest),
        EITHER_HAND(like_meshes_in_a_world_share_their_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
