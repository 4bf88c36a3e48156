// A mesh's colours, as the clay that fills it has them. Each sample is a 6 cm cube with a picture
// of four tiles on its front.
#include "io/sample_files.h"

#include <stb_image_write.h>
#include <webp/encode.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// From the top left, row by row. None has a zero, so that they can be in a string.
static const uint8_t tiles[4][3] = {{220, 30, 30}, {30, 200, 60}, {20, 40, 230}, {128, 128, 128}};
static const uint8_t rust[3] = {200, 100, 50};
static const uint8_t terracotta[3] = {190, 110, 75};
static const filling coarse = {.spacing = 0.004F};

static heard warnings;

static void expect_color_at(const model *clay, vec3 point, const uint8_t *color)
{
    const palpa_vertex *nearest = clay->vertices;
    for (const palpa_vertex *each = nearest; each < clay->vertices + clay->vertex_count; each++)
        if (vec3_distance(each->position, point) < vec3_distance(nearest->position, point))
            nearest = each;
    vec3 got = vec3_make(nearest->color.red, nearest->color.green, nearest->color.blue);
    assert_at_most(vec3_max_abs(vec3_sub(got, vec3_make(color[0], color[1], color[2]))), 2);
}

static void expect_tiles(const char *name)
{
    model clay = sample_fill(name, coarse, &warnings);
    assert_string_equal(warnings.text, "");
    for (int tile = 0; tile < 4; tile++)
        expect_color_at(&clay,
                        vec3_make(tile % 2 ? 0.045F : 0.015F, tile < 2 ? 0.045F : 0.015F, 0.06F),
                        tiles[tile]);
    model_free(&clay);
}

static void expect_back(const char *name, filling filling, const uint8_t *color)
{
    model clay = sample_fill(name, filling, &warnings);
    expect_color_at(&clay, vec3_make(0.015F, 0.015F, 0), color);
    model_free(&clay);
}

static void write_tiles(void)
{
    assert_true(stbi_write_png("My Tiles.png", 2, 2, 3, tiles, 0));
}

TEST(a_texture_comes_the_right_way_up_from_every_format)
{
    write_tiles();
    // As a Windows program leaves it: with a mark, a folder of its own machine, and any grey.
    scratch_write(
        "My Box.mtl",
        "\xEF\xBB\xBFnewmtl Tiles\r\nKd 0.5 0.5 0.5\r\nmap_Kd C:\\Scans\\My Tiles.png\r\n");
    const char *names[] = {"box.obj", "box.ply", "box.gltf"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        sample_copy(names[index], "", "");
        expect_tiles(names[index]);
    }
    char picture[32] = "P6 2 2 255\n";
    memcpy(picture + strlen(picture), tiles, sizeof tiles);
    char *xml = scratch_read(SAMPLE_FOLDER "/box.model", NULL);
    sample_write_3mf("box.3mf",
                     (const char *[]){"3D/box.model", xml, "3D/tiles.ppm", picture, NULL});
    free(xml);
    expect_tiles("box.3mf");
    expect_back("box.3mf", coarse, rust);
}

TEST(a_gltf_texture_may_be_webp_or_turned)
{
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGB(tiles[0], 2, 2, 6, &webp);
    scratch_write_bytes("My Tiles.png", webp, size);
    WebPFree(webp);
    sample_copy("box.gltf", "{\"source\": 0}",
                JSON({"extensions" : {"EXT_texture_webp" : {"source" : 0}}}));
    expect_tiles("box.gltf");

    // A quarter turn takes the bottom left of the mesh to the bottom right of the picture.
    sample_copy("box.gltf", "\"index\": 0",
                JSON("index" : 0, "extensions"
                     : {"KHR_texture_transform" : {"rotation" : 1.5708}}));
    expect_back("box.gltf", coarse, tiles[3]);
}

TEST(colours_of_vertices_and_materials_come_unless_one_is_asked_for)
{
    expect_back(SAMPLE_FOLDER "/draco.gltf", coarse, rust);
    expect_back(SAMPLE_FOLDER "/draco.gltf",
                (filling){.spacing = 0.004F, .color = {20, 40, 230, 255}}, tiles[2]);
    sample_copy("box.gltf", "\"baseColorTexture\": {\"index\": 0}",
                JSON("baseColorFactor"
                     : [ 0.578, 0.127, 0.032, 1 ]));
    expect_back("box.gltf", coarse, rust);
    sample_copy("box.obj", "", "");
    scratch_write("My Box.mtl", "newmtl Tiles\nKd 0.784 0.392 0.196\n");
    expect_back("box.obj", coarse, rust);
    assert_int_equal(remove("My Box.mtl"), 0);
    expect_back("box.obj", coarse, terracotta);
}

TEST(a_texture_that_cannot_be_read_is_named_and_leaves_plain_clay)
{
    sample_copy("box.gltf", "My%20Tiles", "gone");
    expect_back("box.gltf", coarse, terracotta);
    assert_contains(warnings.text, "(gone.png) is missing");
    sample_copy("box.gltf", "{\"source\": 0}",
                JSON({"extensions" : {"KHR_texture_basisu" : {"source" : 0}}}));
    expect_back("box.gltf", coarse, terracotta);
    assert_contains(warnings.text, "KHR_texture_basisu");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_comes_the_right_way_up_from_every_format),
        cmocka_unit_test(a_gltf_texture_may_be_webp_or_turned),
        cmocka_unit_test(colours_of_vertices_and_materials_come_unless_one_is_asked_for),
        cmocka_unit_test(a_texture_that_cannot_be_read_is_named_and_leaves_plain_clay),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
