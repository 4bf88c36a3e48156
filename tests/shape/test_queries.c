#include "support/testing.h"

static const vec3 half = {0.03F, 0.02F, 0.05F};

// The same box as a hull, with repeated, inner and coplanar points, or as a mesh of its triangles.
static palpa_shape *box_from_points(palpa_shape_kind kind)
{
    vec3 points[54];
    for (int i = 0; i < 54; i++)
        points[i] = vec3_mul(half, vec3_make((float)(i % 3 - 1), (float)((i / 3) % 3 - 1),
                                             (float)((i / 9) % 3 - 1)));
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_HULL;
    desc.points = points;
    desc.point_count = COUNT_OF(points);
    palpa_shape *hull;
    assert_ok(palpa_shape_create(&desc, &hull, NULL));
    palpa_shape_describe(hull, &desc, sizeof desc);
    desc.kind = kind;
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    palpa_shape_release(hull);
    return shape;
}

static float box_distance(vec3 point)
{
    vec3 beyond = vec3_sub(vec3_abs(point), half);
    return vec3_length(vec3_max(beyond, vec3_zero)) +
           fminf(fmaxf(beyond.x, fmaxf(beyond.y, beyond.z)), 0);
}

static float cylinder_distance(vec3 point)
{
    float out = hypotf(point.x, point.z) - 0.02F;
    float up = fabsf(point.y) - 0.04F;
    return hypotf(fmaxf(out, 0), fmaxf(up, 0)) + fminf(fmaxf(out, up), 0);
}

static float capsule_distance(vec3 point)
{
    return hypotf(hypotf(point.x, point.z), fmaxf(fabsf(point.y) - 0.04F, 0)) - 0.02F;
}

static float pair_distance(vec3 point)
{
    return fminf(vec3_distance(point, vec3_make(0.05F, 0, 0)) - 0.02F,
                 capsule_distance(vec3_make(point.x + 0.03F, point.z, point.y)));
}

// Compares all three queries with a fine walk along random segments.
static void check_against(palpa_shape *shape, float (*distance)(vec3))
{
    enum {
        walk_steps = 2000
    };
    random_source random = {1};
    for (int trial = 0; trial < 300; trial++) {
        vec3 start = random_normal_vec3(&random, 0.05F);
        vec3 end = random_normal_vec3(&random, 0.05F);
        float radius = trial % 2 ? 0.01F : 0;
        palpa_surface_point nearest = palpa_shape_nearest(shape, start);
        assert_near(nearest.distance, distance(start), 1e-6);
        assert_at_most(
            vec3_distance(vec3_add_scaled(nearest.point, nearest.normal, nearest.distance), start),
            1e-5);

        float least = INFINITY;
        float first_touch = -1;
        for (int i = 0; i <= walk_steps; i++) {
            float gap = distance(vec3_lerp(start, end, (float)i / walk_steps));
            least = fminf(least, gap);
            if (first_touch < 0 && gap <= radius)
                first_touch = (float)i / walk_steps;
        }
        assert_near(palpa_shape_nearest_to_segment(shape, start, end).distance, least,
                    least > 0 ? 1e-4 : vec3_distance(start, end) / 16);
        if (distance(start) < radius || fabsf(least - radius) < 2e-4F)
            continue;
        palpa_surface_point hit;
        assert_int_equal(palpa_shape_cast(shape, start, end, radius, &hit), first_touch >= 0);
        if (first_touch >= 0) {
            assert_near(hit.share, first_touch, 2e-3);
            assert_at_most(vec3_dot(hit.normal, vec3_sub(end, start)), 0);
        }
    }
    palpa_shape_release(shape);
}

TEST(primitives_match_their_geometry)
{
    check_against(make_box(2 * half.x, 2 * half.y, 2 * half.z), box_distance);
    check_against(make_round(PALPA_SHAPE_CYLINDER, 0.02F, 0.08F), cylinder_distance);
    check_against(make_round(PALPA_SHAPE_CAPSULE, 0.02F, 0.08F), capsule_distance);
}

TEST(a_hull_and_a_mesh_of_a_box_match_the_box)
{
    palpa_shape *hull = box_from_points(PALPA_SHAPE_HULL);
    assert_near(palpa_shape_volume(hull), 8 * half.x * half.y * half.z, 1e-9);
    check_against(hull, box_distance);
    check_against(box_from_points(PALPA_SHAPE_MESH), box_distance);
}

TEST(a_compound_matches_its_posed_parts)
{
    palpa_shape_part parts[] = {
        {make_round(PALPA_SHAPE_SPHERE, 0.02F, 0), {{0.05F, 0, 0}, quat_identity}},
        {make_round(PALPA_SHAPE_CAPSULE, 0.02F, 0.08F),
         {{-0.03F, 0, 0}, quat_from_axis_angle(vec3_unit_x, half_turn_radians / 2)}},
    };
    check_against(make_compound(parts, 2), pair_distance);
}

TEST(a_bad_shape_is_refused_with_its_cause)
{
    const vec3 flat[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    const palpa_triangle beyond = {{0, 1, 7}};
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.radius = -1;
    desc.points = flat;
    desc.point_count = 4;
    desc.triangles = &beyond;
    desc.triangle_count = 1;
    const struct {
        palpa_shape_kind kind;
        const char *cause;
    } cases[] = {{PALPA_SHAPE_SPHERE, "radius must be positive, got -1"},
                 {PALPA_SHAPE_HULL, "one plane"},
                 {PALPA_SHAPE_MESH, "uses point 7"},
                 {PALPA_SHAPE_COMPOUND, "at least one part"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desc.kind = cases[i].kind;
        palpa_shape *shape;
        palpa_error error;
        assert_int_equal(palpa_shape_create(&desc, &shape, &error), PALPA_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_match_their_geometry),
        cmocka_unit_test(a_hull_and_a_mesh_of_a_box_match_the_box),
        cmocka_unit_test(a_compound_matches_its_posed_parts),
        cmocka_unit_test(a_bad_shape_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
