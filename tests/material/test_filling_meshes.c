// What is inside a mesh that is not one tidy closed shell.
#include "material/measures.h"
#include "support/made_mesh.h"

static const float spacings_across_radius = 10;

static made_mesh mesh;

static int placement_count(void)
{
    return test_is_full() ? 100 : 4;
}

// Builds a mesh about that large around the origin, and gives the volume that it should hold.
typedef double builder(float radius, random_source *random);

static palpa_result fill(palpa_material *material, float spacing, palpa_error *error)
{
    palpa_shape *shape = mesh_as_shape(&mesh);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.spacing = spacing;
    palpa_result result = palpa_material_add_lump(material, &desc, NULL, error);
    palpa_shape_release(shape);
    return result;
}

// The first is left square to the lattice, where points fall exactly on faces and edges.
static void place(int placement, random_source *random)
{
    if (placement)
        mesh_move(&mesh, pose_make(random_normal_vec3(random, 0.3F), random_rotation(random)));
}

static double worst_percent_off(builder *build)
{
    random_source random = {7};
    double worst = 0;
    for (int placement = 0; placement < placement_count(); placement++) {
        float radius = placement ? random_between(&random, 0.01F, 0.2F) : 0.025F;
        mesh.count = 0;
        double volume = build(radius, &random);
        place(placement, &random);
        palpa_material *material;
        assert_ok(palpa_material_create(NULL, &material, NULL));
        assert_ok(fill(material, radius / spacings_across_radius, NULL));
        assert_int_equal(palpa_material_piece_count(material), 1);
        worst = fmax(worst, fabs(percent_change(measure_volume(material), volume)));
        palpa_material_destroy(material);
    }
    return worst;
}

static double add_cube(float radius, float x)
{
    mesh_add_box(&mesh, vec3_make(x - radius, -radius, -radius),
                 vec3_make(x + radius, radius, radius));
    return 8 * pow(radius, 3);
}

static double add_ball(float radius)
{
    mesh_add_ball(&mesh, vec3_zero, radius, 1);
    return mesh_volume_about(&mesh, vec3_zero);
}

static double box_with_no_lid(float radius, random_source *random)
{
    (void)random;
    double volume = add_cube(radius, 0);
    mesh.count -= 2;
    return volume;
}

static double bust_with_no_base(float radius, random_source *random)
{
    float top = random_between(random, 0, 0.9F);
    mesh_add_ball(&mesh, vec3_zero, radius, top);
    return mesh_volume_about(&mesh, vec3_make(0, top * radius, 0));
}

// Each is open where the other covers it, as an eye and its socket are.
static double open_shells_that_overlap(float radius, random_source *random)
{
    float shift = random_between(random, 0.3F, 1.5F) * radius;
    for (int cube = 0; cube < 2; cube++) {
        uint32_t first = mesh.count;
        box_with_no_lid(radius, random);
        for (uint32_t i = 3 * first; cube && i < 3 * mesh.count; i++)
            mesh.points[i] =
                vec3_make(-mesh.points[i].x, shift - mesh.points[i].y, mesh.points[i].z);
    }
    return 4 * radius * radius * (2 * radius + shift);
}

static double cubes_that_touch(float radius, random_source *random)
{
    (void)random;
    return add_cube(radius, -radius) + add_cube(radius, radius);
}

static double cube_with_a_mirrored_twin(float radius, random_source *random)
{
    float shift = random_between(random, 0.3F, 1.5F) * radius;
    add_cube(radius, 0);
    add_cube(radius, shift);
    mesh_turn_over(&mesh, 12, 24);
    return 4 * radius * radius * (2 * radius + shift);
}

static double ball_with_stray_faces(float radius, random_source *random)
{
    double volume = add_ball(radius);
    float share = random_between(random, 0.1F, 0.9F);
    for (uint32_t i = 0; i < mesh.count; i++)
        if (random_between(random, 0, 1) < share)
            mesh_turn_over(&mesh, i, i + 1);
    return volume;
}

static double ball_of_cracks(float radius, random_source *random)
{
    double volume = add_ball(radius);
    for (uint32_t i = 0; i < 3 * mesh.count; i++)
        mesh.points[i] = vec3_add(mesh.points[i], random_normal_vec3(random, radius / 300));
    return volume;
}

static double double_sided_ball(float radius, random_source *random)
{
    (void)random;
    double volume = add_ball(radius);
    add_ball(radius);
    mesh_turn_over(&mesh, mesh.count / 2, mesh.count);
    return volume;
}

static double hollow_ball(float radius, random_source *random)
{
    add_ball(0.6F * radius);
    mesh_turn_over(&mesh, 0, mesh.count);
    double volume = add_ball(radius);
    if (random_between(random, 0, 1) < 0.5F)
        mesh_turn_over(&mesh, 0, mesh.count);
    return volume;
}

static double cube_with_a_fin(float radius, random_source *random)
{
    (void)random;
    mesh_add_triangle(&mesh, vec3_make(0, 0, -radius), vec3_make(0, 0, radius),
                      vec3_make(0, 3 * radius, 0));
    return add_cube(radius, 0);
}

TEST(a_hole_is_closed_across_its_rim)
{
    assert_at_most(worst_percent_off(box_with_no_lid), 2);
    assert_at_most(worst_percent_off(bust_with_no_base), 2);
    assert_at_most(worst_percent_off(ball_of_cracks), 2);
}

TEST(shells_that_overlap_or_touch_are_one_solid)
{
    assert_at_most(worst_percent_off(open_shells_that_overlap), 2);
    assert_at_most(worst_percent_off(cubes_that_touch), 2);
    assert_at_most(worst_percent_off(cube_with_a_fin), 2);
}

TEST(faces_may_be_turned_either_way_and_a_hollow_stays_hollow)
{
    assert_at_most(worst_percent_off(cube_with_a_mirrored_twin), 2);
    assert_at_most(worst_percent_off(ball_with_stray_faces), 2);
    assert_at_most(worst_percent_off(double_sided_ball), 2);
    assert_at_most(worst_percent_off(hollow_ball), 2);
}

TEST(a_sheet_encloses_nothing)
{
    random_source random = {8};
    palpa_material *material;
    assert_ok(palpa_material_create(NULL, &material, NULL));
    for (int placement = 0; placement < placement_count(); placement++) {
        mesh.count = 0;
        add_cube(0.03F, 0);
        mesh.count = 2;
        place(placement, &random);
        palpa_error error;
        assert_int_equal(fill(material, 0.002F, &error), PALPA_ERROR_ARGUMENT);
        assert_contains(error.message, "encloses nothing");
    }
    assert_int_equal(palpa_material_piece_count(material), 0);
    palpa_material_destroy(material);
}

static palpa_color blue_above(void *height, vec3 point)
{
    return point.y > *(const float *)height ? (palpa_color){0, 0, 255, 255} : (palpa_color){0};
}

TEST(a_lump_takes_its_colours_from_the_caller_in_the_shapes_frame)
{
    float height = 0.005F;
    palpa_shape *box = make_box(0.04F, 0.06F, 0.04F);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = box;
    desc.motion.pose = pose_make(vec3_make(1, 2, 3), quat_from_axis_angle(vec3_unit_z, 2));
    desc.color = (palpa_color){255, 0, 0, 255};
    desc.color_at = blue_above;
    desc.color_user = &height;
    palpa_material *material;
    palpa_piece_state piece;
    assert_ok(palpa_material_create(NULL, &material, NULL));
    assert_ok(palpa_material_add_lump(material, &desc, NULL, NULL));
    assert_ok(palpa_material_get_piece(material, 0, &piece, sizeof piece, NULL));
    for (const palpa_vertex *each = piece.vertices; each < piece.vertices + piece.vertex_count;
         each++) {
        float y = pose_unapply(desc.motion.pose, pose_apply(piece.motion.pose, each->position)).y;
        if (fabsf(y - height) > 2 * desc.spacing)
            assert_int_equal(y > height ? each->color.blue : each->color.red, 255);
    }
    palpa_material_destroy(material);
    palpa_shape_release(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_is_closed_across_its_rim),
        cmocka_unit_test(shells_that_overlap_or_touch_are_one_solid),
        cmocka_unit_test(faces_may_be_turned_either_way_and_a_hollow_stays_hollow),
        cmocka_unit_test(a_sheet_encloses_nothing),
        cmocka_unit_test(a_lump_takes_its_colours_from_the_caller_in_the_shapes_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
