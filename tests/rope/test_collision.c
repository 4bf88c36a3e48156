// Nothing passes through a rope, between its points either.
#include "rope/rig.h"

static const float pole_radius = 0.01F;

// The angle that the rope sweeps about an upright line. Passing through the line changes it by a
// whole turn at once.
static float sweep_about(const rig *rig, vec3 pole)
{
    float total = 0;
    for (uint32_t i = 1; i < rig->state.point_count; i++) {
        vec3 a = vec3_sub(rig->state.points[i - 1], pole);
        vec3 b = vec3_sub(rig->state.points[i], pole);
        total += atan2f(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
    }
    return total;
}

static float gap_to_pole(const rig *rig, vec3 pole)
{
    float least = INFINITY;
    for (uint32_t i = 1; i < rig->state.point_count; i++) {
        vec3 a = vec3_reject(vec3_sub(rig->state.points[i - 1], pole), vec3_unit_y);
        vec3 b = vec3_reject(vec3_sub(rig->state.points[i], pole), vec3_unit_y);
        least = fminf(least, vec3_length(vec3_lerp(a, b, segment_nearest_share(a, b, vec3_zero))));
    }
    return least - pole_radius;
}

static palpa_shape *make_prism(palpa_shape_kind kind)
{
    enum {
        sides = 12
    };
    vec3 points[2 * sides];
    palpa_triangle triangles[2 * sides];
    for (uint32_t i = 0; i < sides; i++) {
        float angle = 2 * half_turn_radians * (float)i / sides;
        points[i] = vec3_make(pole_radius * cosf(angle), -9, pole_radius * sinf(angle));
        points[i + sides] = vec3_make(points[i].x, 9, points[i].z);
        uint32_t next = (i + 1) % sides;
        triangles[i] = (palpa_triangle){{i, i + sides, next}};
        triangles[i + sides] = (palpa_triangle){{next, i + sides, next + sides}};
    }
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.points = points;
    desc.triangles = triangles;
    desc.point_count = desc.triangle_count = 2 * sides;
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    return shape;
}

static palpa_shape *make_pole(int kind)
{
    switch (kind % 6) {
    case 0:
        return make_round(PALPA_SHAPE_CYLINDER, pole_radius, 18);
    case 1:
        return make_round(PALPA_SHAPE_CAPSULE, pole_radius, 18);
    case 2:
        return make_box(2 * pole_radius, 18, 2 * pole_radius);
    case 3:
        return make_prism(PALPA_SHAPE_HULL);
    case 4:
        return make_prism(PALPA_SHAPE_MESH);
    default:
        return make_compound(&(palpa_shape_part){make_pole(0), pose_identity}, 1);
    }
}

// Whirls a 3 m rope of 30 links level about the origin, until its tip is at `speed`.
static rig whirled(float speed, float tip_radius)
{
    palpa_rope_desc desc = whip_desc(vec3_zero, vec3_unit_x);
    desc.length = 3;
    desc.tip_radius = tip_radius;
    desc.drag = 0;
    rig rig = rig_make_held(&desc);
    rig.gravity = vec3_zero;
    const uint64_t keys[] = {handle_key, rig_add(&rig, NULL, vec3_zero)->key};
    assert_ok(palpa_rope_tie(rig.rope, 3, keys[1], vec3_make(3, 0, 0), NULL));
    for (int step = 1; step <= 60; step++) {
        float radians = speed / 3 * rig_step_seconds * fminf((float)step / 45, 1);
        rig.bodies[1].to.rotation =
            quat_turned(rig.bodies[1].to.rotation, vec3_make(0, radians, 0));
        rig_step(&rig);
    }
    palpa_rope_untie(rig.rope, keys[1]);
    return rig;
}

TEST(a_rope_at_30_metres_a_second_does_not_cross_a_thin_pole)
{
    random_source random = {18};
    float least_gap = INFINITY;
    float worst_stretch = 0;
    for (int swing = 0; swing < 48; swing++) {
        rig rig = whirled(30, swing / 6 % 2 ? 0.002F : 0.008F);
        assert_true(vec3_length(rig.state.velocities[30]) > 29.5F);
        vec3 ahead = vec3_make(0, random_between(&random, 0.1F, 0.3F), 0);
        vec3 pole = vec3_scale(quat_rotate(quat_from_turn(ahead), rig_tip(&rig)),
                               random_between(&random, 0.6F, 0.98F));
        rig_add(&rig, make_pole(swing), pole);
        // Short steps, so that the tip cannot go half way round the pole unseen.
        float sweep = sweep_about(&rig, pole);
        float impulse = 0;
        for (int step = 0; step < 600; step++) {
            assert_ok(palpa_rope_step(rig.rope, 1.0 / 3000, vec3_zero, rig.bodies, 3, NULL));
            assert_true(fabsf(sweep_about(&rig, pole) - sweep) < half_turn_radians);
            sweep = sweep_about(&rig, pole);
            least_gap = fminf(least_gap, gap_to_pole(&rig, pole));
            impulse += vec3_length(rig.bodies[2].impulse);
        }
        assert_true(impulse > 0.005F);
        rig_step(&rig);
        worst_stretch = fmaxf(worst_stretch, rig.worst_stretch);
        rig_free(&rig);
    }
    assert_at_least(least_gap, 0);
    assert_at_most(worst_stretch, 0.01);
}

TEST(a_pole_at_30_metres_a_second_does_not_cross_a_rope)
{
    random_source random = {3};
    for (int swing = 0; swing < 24; swing++) {
        palpa_rope_desc desc = whip_desc(vec3_zero, vec3_unit_x);
        desc.length = 3;
        rig rig = rig_make(&desc);
        rig.gravity = vec3_zero;
        vec3 start = {random_between(&random, 1, 2), 0, random_between(&random, -0.6F, -0.3F)};
        palpa_rope_body *pole = rig_add(&rig, make_pole(swing), start);
        for (int step = 0; step < 3; step++) {
            pole->to.position.z += 30 * rig_step_seconds;
            rig_step(&rig);
            assert_true(sweep_about(&rig, pole->to.position) < 0);
            assert_true(gap_to_pole(&rig, pole->to.position) > 0);
        }
        assert_true(rig_fastest(&rig) > 20);
        rig_free(&rig);
    }
}

static float lowest_underside(const rig *rig, palpa_pose frame)
{
    float lowest = INFINITY;
    for (uint32_t i = 0; i < rig->state.point_count; i++)
        lowest = fminf(lowest, pose_unapply(frame, rig->state.points[i]).y - rig->state.radii[i]);
    return lowest;
}

TEST(a_platform_that_rises_into_a_rope_lifts_and_carries_it)
{
    palpa_rope_desc desc = whip_desc(vec3_make(-1.5F, 0.02F, 0), vec3_unit_x);
    desc.length = 3;
    rig rig = rig_make(&desc);
    rig_add(&rig, make_box(9, 0.1F, 9), vec3_make(0, -0.05F, 0));
    palpa_rope_body *platform = rig_add(&rig, make_box(4, 0.004F, 4), vec3_make(0, -0.3F, 0));
    rig_wait(&rig, 1);
    assert_at_most(rig_fastest(&rig), 0.001);
    float lowest = INFINITY;
    for (int step = 0; step < 90; step++) {
        platform->to.position.y += 2 * rig_step_seconds;
        rig_step(&rig);
        lowest = fminf(lowest, lowest_underside(&rig, platform->to) - 0.002F);
    }
    assert_at_least(lowest, -0.0005);

    rig_wait(&rig, 1);
    vec3 on_platform = pose_unapply(platform->to, rig_tip(&rig));
    for (int step = 0; step < 270; step++) {
        float pace = fminf((float)step / 90, 1) * rig_step_seconds;
        platform->to.position.z += pace;
        platform->to.rotation = quat_turned(platform->to.rotation, vec3_make(0, 0.5F * pace, 0));
        rig_step(&rig);
    }
    assert_at_most(vec3_distance(pose_unapply(platform->to, rig_tip(&rig)), on_platform), 0.01);
    rig_free(&rig);
}

TEST(a_turning_blade_sweeps_a_hanging_rope_aside)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0.5F, 1.24F, -0.3F), vec3_make(0, -1, 0));
    rig rig = rig_make_held(&desc);
    palpa_rope_body *blade = rig_add(&rig, make_box(2, 0.01F, 0.004F), vec3_zero);
    for (int step = 0; step < 5; step++) {
        blade->to.rotation = quat_turned(blade->to.rotation, vec3_make(0, 0.2F, 0));
        rig_step(&rig);
        for (uint32_t i = 0; i < 30; i++) {
            vec3 a = pose_unapply(blade->to, rig.state.points[i]);
            vec3 b = pose_unapply(blade->to, rig.state.points[i + 1]);
            assert_true(a.y * b.y > 0 || float_lerp(a.z, b.z, a.y / (a.y - b.y)) < 0);
        }
    }
    assert_at_least(rig_fastest(&rig), 5);
    rig_free(&rig);
}

TEST(friction_holds_a_rope_on_a_gentle_slope_and_not_on_a_steep_one)
{
    for (int degrees = 25; degrees <= 40; degrees += 15) {
        palpa_rope_desc desc = whip_desc(vec3_make(0, 0.062F, 0), vec3_unit_x);
        desc.tip_radius = desc.radius;
        desc.drag = 0;
        rig rig = rig_make(&desc);
        float slope = radians_from_degrees((float)degrees);
        rig.gravity = vec3_make(0, -9.81F * cosf(slope), 9.81F * sinf(slope));
        rig_add(&rig, make_box(9, 0.1F, 9), vec3_zero);
        rig_wait(&rig, 1);
        float expected = fmaxf(0.5F * (rig.gravity.z + desc.friction * rig.gravity.y), 0);
        assert_near(rig_tip(&rig).z, expected, 0.002 + 0.1 * expected);
        rig_free(&rig);
    }
}

TEST(a_rope_sliding_along_a_floor_stops_at_a_thin_wall_of_the_same_shape)
{
    palpa_rope_desc desc = whip_desc(vec3_make(-1.2F, 0.02F, 0), vec3_unit_x);
    desc.friction = 0;
    rig rig = rig_make(&desc);
    const palpa_shape_part parts[] = {{make_box(9, 0.002F, 20), pose_identity},
                                      {make_box(9, 9, 0.002F), {{0, 0, -1}, quat_identity}}};
    palpa_rope_body *room = rig_add(&rig, make_compound(parts, 2), vec3_zero);
    rig_wait(&rig, 0.3F);
    for (int step = 0; step < 10; step++) {
        room->to.position.z += 25 * rig_step_seconds;
        rig_step(&rig);
        for (uint32_t i = 0; i <= 30; i++)
            assert_true(rig.state.points[i].z > room->to.position.z - 1);
    }
    rig_free(&rig);
}

TEST(a_rope_dropped_on_its_end_falls_into_a_heap_and_lies_still)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0, 2.6F, 0), vec3_make(0, -1, 0));
    rig rig = rig_make(&desc);
    rig_add(&rig, make_box(9, 0.1F, 9), vec3_make(0, -0.05F, 0));
    rig_wait(&rig, 5);
    assert_at_most(rig.state.points[0].y, 0.1); // it may lie on the heap
    assert_at_least(lowest_underside(&rig, pose_identity), -0.0005);
    assert_at_most(rig_fastest(&rig), 0.005);
    assert_at_most(rig.worst_stretch, 0.01);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_at_30_metres_a_second_does_not_cross_a_thin_pole),
        cmocka_unit_test(a_pole_at_30_metres_a_second_does_not_cross_a_rope),
        cmocka_unit_test(a_platform_that_rises_into_a_rope_lifts_and_carries_it),
        cmocka_unit_test(a_turning_blade_sweeps_a_hanging_rope_aside),
        cmocka_unit_test(friction_holds_a_rope_on_a_gentle_slope_and_not_on_a_steep_one),
        cmocka_unit_test(a_rope_sliding_along_a_floor_stops_at_a_thin_wall_of_the_same_shape),
        cmocka_unit_test(a_rope_dropped_on_its_end_falls_into_a_heap_and_lies_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
