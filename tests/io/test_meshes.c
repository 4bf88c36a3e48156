#include "io/mesh/mesh_file.h"
#include "io/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each is the corner of a 6 cm cube.
#define OBJ_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
#define OBJ "v 0 0 0\nv 0.06 0 0\nv 0 0.06 0\nv 0 0 0.06\n" OBJ_FACES
#define FACET(a, b, c)                                                                             \
    " facet normal 0 0 0\n  outer loop\n   vertex " a "\n   vertex " b "\n   vertex " c            \
    "\n  endloop\n endfacet\n"
// clang-format off
#define STL_FACETS                                                                                 \
    FACET("0 0 0", "0 0.06 0", "0.06 0 0") FACET("0 0 0", "0.06 0 0", "0 0 0.06")                  \
    FACET("0 0 0", "0 0 0.06", "0 0.06 0") FACET("0.06 0 0", "0 0.06 0", "0 0 0.06")
// clang-format on
#define PLY_HEADER(vertices)                                                                       \
    "ply\nformat ascii 1.0\nelement vertex " vertices "\nproperty float x\nproperty float y\n"     \
    "property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_BODY "0 0 0\n0.06 0 0\n0 0.06 0\n0 0 0.06\n3 0 2 1\n3 0 1 3\n3 0 3 2\n"

static const char *const clean[][2] = {{"corner.obj", OBJ},
                                       {"corner.STL", "solid a\n" STL_FACETS "endsolid a\n"},
                                       {"corner.ply", PLY_HEADER("4") PLY_BODY "3 1 2 3\n"}};

static void expect_corner(const char *name)
{
    palpa_shape *shape;
    palpa_error error;
    if (!mesh_file_read(name, &shape, &error))
        fail_msg("%s", error.message);
    assert_near(palpa_shape_volume(shape), 0.06 * 0.06 * 0.06 / 6, 1e-9);
    palpa_shape_release(shape);
}

static void write_replaced(const char *name, const char *text, const char *old, const char *new)
{
    FILE *file = fopen(name, "wb");
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        (void)fprintf(file, "%.*s%s", (int)(at - text), text, new);
    (void)fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

TEST(numbers_and_lines_mean_the_same_however_they_are_spelled)
{
    const char *changes[][2] = {{"0.06", ".06"},        {"0.06", "+.06"}, {"0.06", "0,06"},
                                {"0.06", "6E-02"},      {"\n", "\r\n"},   {"\n", "\r"},
                                {"\n", "\n\n\t "},      {" ", "\t"},      {"solid", "SOLID"},
                                {"\n", " # a remark\n"}};
    for (size_t format = 0; format < COUNT_OF(clean); format++)
        for (size_t index = 0; index < COUNT_OF(changes); index++) {
            write_replaced(clean[format][0], clean[format][1], changes[index][0],
                           changes[index][1]);
            expect_corner(clean[format][0]);
        }
}

TEST(a_byte_order_mark_utf16_and_a_missing_material_library_change_nothing)
{
    scratch_write("marked.obj", "\xEF\xBB\xBFv 0 0 0\nv 0.06 0 0\nv 0 0.06 0\nv 0 0 0.06\n"
                                "mtllib gone.mtl\nusemtl red\n" OBJ_FACES);
    expect_corner("marked.obj");
    uint8_t wide[2 * sizeof OBJ] = {0xFF, 0xFE};
    for (size_t index = 0; OBJ[index]; index++)
        wide[2 + 2 * index] = (uint8_t)OBJ[index];
    scratch_write_bytes("wide.obj", wide, sizeof wide);
    expect_corner("wide.obj");
}

// assimp alone takes the first two in part, and never finishes the next two.
TEST(a_mesh_that_is_cut_short_is_refused)
{
    const char *cases[][3] = {
        {"cut.stl", "solid a\n" STL_FACETS, "cut.stl: cut short"},
        {"cut.ply", PLY_HEADER("4") PLY_BODY, "cut.ply: cut short"},
        {"cut.ply", "ply\nformat ascii 1.0\nelement vertex 4\nprop", "expected a PLY header"},
        {"cut.ply", PLY_HEADER("200000000") PLY_BODY, "promises 200000004 vertices and faces"},
        {"cut.obj", "", "cut.obj: the file is empty"},
        {"cut.glb", "glTF", "cut.glb: cannot read it as a mesh"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        scratch_write(cases[index][0], cases[index][1]);
        palpa_shape *shape;
        palpa_error error;
        assert_false(mesh_file_read(cases[index][0], &shape, &error));
        assert_contains(error.message, cases[index][2]);
    }
}

TEST(the_mug_fills_with_clay_in_one_piece_with_a_solid_handle)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_shape *mug;
    palpa_material *material;
    palpa_error error;
    assert_true(mesh_file_read_for_clay(SOURCE_FOLDER "/scenes/items/mug.obj", 0, &mug, &error));
    desc.shape = mug;
    desc.spacing = 0.0015F;
    assert_ok(palpa_material_create(NULL, &material, &error));
    assert_ok(palpa_material_add_lump(material, &desc, NULL, &error));
    assert_int_equal(palpa_material_piece_count(material), 1);
    // Where it meets the wall, and the middle of its bow.
    const vec3 in_handle[] = {{0, 0.027F, 0.0362F},
                              {0, 0, palpa_shape_bounds(mug).upper.z - 0.004F}};
    for (size_t index = 0; index < COUNT_OF(in_handle); index++) {
        palpa_surface_point nearest;
        assert_true(palpa_material_nearest(material, in_handle[index], 0.01F, &nearest, NULL));
        assert_at_most(nearest.distance, -0.001);
    }
    palpa_material_destroy(material);
    palpa_shape_release(mug);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_lines_mean_the_same_however_they_are_spelled),
        cmocka_unit_test(a_byte_order_mark_utf16_and_a_missing_material_library_change_nothing),
        cmocka_unit_test(a_mesh_that_is_cut_short_is_refused),
        cmocka_unit_test(the_mug_fills_with_clay_in_one_piece_with_a_solid_handle),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
