// Meshes as convex parts.
#include "support/crockery.h"

#include <palpa/vhacd.h>

// Releases the shape.
static palpa_shape *decomposed(palpa_shape *shape)
{
    palpa_shape *parts;
    assert_ok(palpa_shape_decompose(shape, palpa_vhacd_decompose, &parts, NULL));
    palpa_shape_release(shape);
    return parts;
}

static palpa_shape_desc describe(const palpa_shape *shape)
{
    palpa_shape_desc desc;
    palpa_shape_describe(shape, &desc, sizeof desc);
    return desc;
}

static vec3 random_point_on(const made_mesh *mesh, random_source *random)
{
    const vec3 *corners =
        &mesh->points[3 * (uint32_t)random_between(random, 0, (float)mesh->count - 0.01F)];
    return vec3_lerp(corners[0], vec3_lerp(corners[1], corners[2], random_between(random, 0, 1)),
                     random_between(random, 0, 1));
}

typedef struct fit {
    float uncovered; // metres: the farthest that a point of the mesh is outside the parts
    float filled;    // the farthest from the mesh that they begin, seen from within its hollow
} fit;

static fit measure_fit(const crockery *made, palpa_pose pose, const palpa_shape *mesh,
                       const palpa_shape *parts, random_source *random)
{
    fit fit = {0};
    // Off the middle, since a ray along a seam may slip between two parts.
    vec3 hollow = pose_apply(pose, vec3_make(0.001F, 0.53F * (made->floor + made->height), 0.002F));
    for (int i = 0; i < 200; i++) {
        vec3 point = random_point_on(made->mesh, random);
        fit.uncovered = fmaxf(fit.uncovered, palpa_shape_nearest(parts, point).distance);
        palpa_surface_point hit;
        if (palpa_shape_cast(parts, hollow, point, 0, &hit))
            fit.filled = fmaxf(fit.filled, fabsf(palpa_shape_nearest(mesh, hit.point).distance));
    }
    return fit;
}

TEST(parts_cover_the_surface_and_leave_the_hollows_empty)
{
    random_source random = {21};
    for (crockery_kind kind = 0; kind < crockery_kind_count; kind++) {
        float uncovered = 0;
        float filled_share = 0;
        uint32_t most_parts = 0;
        for (int round = 0; round < (test_is_full() ? 40 : 2); round++) {
            crockery made = crockery_make(kind, &random);
            palpa_pose pose =
                round % 2 ? pose_make(random_normal_vec3(&random, 1), random_rotation(&random))
                          : pose_identity;
            mesh_move((made_mesh *)made.mesh, pose);
            if ((round + kind) % 4 == 3)
                mesh_turn_over((made_mesh *)made.mesh, 0, made.mesh->count);
            palpa_shape *mesh = mesh_as_shape(made.mesh);
            palpa_shape *parts = decomposed(palpa_shape_retain(mesh));
            fit fit = measure_fit(&made, pose, mesh, parts, &random);
            uncovered = fmaxf(uncovered, fit.uncovered);
            bool is_open = kind == crockery_open_cup || kind == crockery_open_bowl;
            filled_share = fmaxf(filled_share, (fit.filled - (is_open ? 0.001F : 0)) /
                                                   fmaxf(2 * made.size, made.height));
            most_parts = (uint32_t)fmax(most_parts, describe(parts).part_count);
            palpa_shape_release(mesh);
            palpa_shape_release(parts);
        }
        assert_at_most(1000 * uncovered, 0.3);
        assert_at_most(100 * filled_share, 2);
        assert_within(most_parts, 2, 128);
    }
}

TEST(a_convex_mesh_stays_one_hull_even_with_a_crack_or_a_missing_face)
{
    static made_mesh mesh;
    for (int flaw = 0; flaw < 4; flaw++) {
        mesh.count = 0;
        if (flaw == 0)
            mesh_add_box(&mesh, vec3_zero, vec3_make(0.3F, 0.002F, 0.1F));
        else
            mesh_add_ball(&mesh, vec3_unit_x, 0.1F, 1);
        double volume = mesh_volume_about(&mesh, mesh.points[0]);
        mesh.count -= flaw == 2;
        for (uint32_t i = 0; flaw == 3 && i < 3 * mesh.count / 2; i++)
            mesh.points[i].x += 1e-6F;
        palpa_shape *hull = decomposed(mesh_as_shape(&mesh));
        assert_int_equal(describe(hull).kind, PALPA_SHAPE_HULL);
        assert_near(palpa_shape_volume(hull) / volume, 1, 0.001);
        palpa_shape_release(hull);
    }
}

TEST(a_flat_washer_keeps_its_hole_and_a_flat_sheet_gets_a_thickness)
{
    static made_mesh mesh;
    const vec3 profile[] = {
        {0.05F, 0, 0}, {0.1F, 0, 0}, {0.1F, 0.0005F, 0}, {0.05F, 0.0005F, 0}, {0.05F, 0, 0}};
    for (int count = 2; count <= 5; count += 3) {
        mesh.count = 0;
        mesh_add_turned(&mesh, profile, count, 32);
        palpa_shape *parts = decomposed(mesh_as_shape(&mesh));
        assert_near(palpa_shape_nearest(parts, vec3_zero).distance, 0.048, 0.002);
        assert_within(2000 * bounds_half_size(palpa_shape_bounds(parts)).y, 0.49, 1.01);
        palpa_shape_release(parts);
    }
}

TEST(a_thick_solid_is_not_left_hollow)
{
    static made_mesh mesh;
    for (int i = 0; i < 7; i++) {
        float way = i == 6 ? 0 : i % 2 ? 0.08F : -0.08F;
        mesh_add_ball(&mesh,
                      vec3_make(i / 2 == 0 ? way : 0, i / 2 == 1 ? way : 0, i / 2 == 2 ? way : 0),
                      i == 6 ? 0.08F : 0.04F, 1);
    }
    palpa_shape *parts = decomposed(mesh_as_shape(&mesh));
    random_source random = {3};
    float outside = 0;
    for (int i = 0; i < 500; i++)
        outside =
            fmaxf(outside,
                  palpa_shape_nearest(parts, vec3_limit(random_normal_vec3(&random, 0.03F), 0.07F))
                      .distance);
    assert_at_most(1000 * outside, 0.3);
    palpa_shape_release(parts);
}

// As a scan is: many small triangles, here of a lumpy ring.
TEST(a_dense_mesh_is_covered_and_keeps_its_hole)
{
    const uint32_t around = test_is_full() ? 500 : 120;
    const uint32_t across = around / 5;
    vec3 *points = test_calloc((size_t)around * across, sizeof *points);
    palpa_triangle *triangles = test_calloc(2 * (size_t)around * across, sizeof *triangles);
    for (uint32_t i = 0; i < around * across; i++) {
        uint32_t row = i / across;
        float u = 2 * half_turn_radians * (float)row / (float)around;
        float v = 2 * half_turn_radians * (float)(i % across) / (float)across;
        float tube = 0.02F + 0.002F * sinf(7 * u);
        float radius = 0.08F + tube * cosf(v);
        points[i] = vec3_make(radius * cosf(u), tube * sinf(v), radius * sinf(u));
        uint32_t up = row * across + (i + 1) % across;
        uint32_t next = (i + across) % (around * across);
        triangles[2 * (size_t)i] = (palpa_triangle){{i, up, next}};
        triangles[2 * (size_t)i + 1] =
            (palpa_triangle){{up, (up + across) % (around * across), next}};
    }
    const palpa_shape_desc desc = {.size = sizeof desc,
                                   .kind = PALPA_SHAPE_MESH,
                                   .point_count = around * across,
                                   .triangle_count = 2 * around * across,
                                   .points = points,
                                   .triangles = triangles};
    palpa_shape *mesh;
    assert_ok(palpa_shape_create(&desc, &mesh, NULL));
    palpa_shape *parts = decomposed(mesh);
    float uncovered = 0;
    for (uint32_t i = 0; i < desc.point_count; i += 7)
        uncovered = fmaxf(uncovered, palpa_shape_nearest(parts, points[i]).distance);
    assert_at_most(1000 * uncovered, 2); // a part has no more than 128 corners
    assert_near(palpa_shape_nearest(parts, vec3_zero).distance, 0.057, 0.002);
    palpa_shape_release(parts);
    test_free(points);
    test_free(triangles);
}

TEST(the_same_mesh_gives_the_same_parts_and_a_shape_remembers_them)
{
    crockery mug = crockery_make(crockery_mug, &(random_source){5});
    uint64_t hashes[2] = {0};
    for (int i = 0; i < 2; i++) {
        palpa_shape *mesh = mesh_as_shape(mug.mesh);
        palpa_shape *parts = decomposed(palpa_shape_retain(mesh));
        for (uint32_t part = 0; part < describe(parts).part_count; part++) {
            palpa_shape_desc hull = describe(describe(parts).parts[part].shape);
            hashes[i] = hash_bytes(hashes[i], hull.points, hull.point_count * sizeof(vec3));
        }
        const palpa_shape_part members[] = {{mesh, pose_identity},
                                            {make_box(1, 1, 1), pose_identity}};
        palpa_shape *compound = decomposed(make_compound(members, 2));
        assert_true(describe(compound).parts[0].shape == parts);
        assert_true(describe(compound).parts[1].shape == members[1].shape);
        palpa_shape_release(compound);
        palpa_shape_release(parts);
    }
    assert_true(hashes[0] && hashes[0] == hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_cover_the_surface_and_leave_the_hollows_empty),
        cmocka_unit_test(a_convex_mesh_stays_one_hull_even_with_a_crack_or_a_missing_face),
        cmocka_unit_test(a_flat_washer_keeps_its_hole_and_a_flat_sheet_gets_a_thickness),
        cmocka_unit_test(a_thick_solid_is_not_left_hollow),
        cmocka_unit_test(a_dense_mesh_is_covered_and_keeps_its_hole),
        cmocka_unit_test(the_same_mesh_gives_the_same_parts_and_a_shape_remembers_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
