// The renderer's cache and warm-up on a real driver, and surfaces that change and have colours.
#include "app/platform/offscreen.h"
#include "app/process.h"
#include "app/render/renderer.h"
#include "app/render/shader.h"
#include "workshop/desktop/desktop.h"

#include <glob.h>
#include <stdlib.h>

enum {
    picture_pixels = 48
};

static offscreen graphics;
static palpa_error error;

static renderer *start(void)
{
    renderer *renderer = renderer_create(&error);
    assert_non_null(renderer);
    warm_up warming = renderer_warm_up(renderer, 0.01);
    while (!warm_up_is_over(&warming))
        assert_true(warm_up_slice(&warming, &error));
    return renderer;
}

static void stop(renderer *renderer, const char *expected)
{
    output_file *file;
    assert_true(output_file_open("report.json", &file, &error));
    renderer_report_shaders(renderer, file);
    assert_true(output_file_finish(file, &error));
    renderer_destroy(renderer);
    char *report = scratch_read("report.json", NULL);
    assert_contains(report, expected);
    free(report);
}

// The middle pixel, when a triangle with these colours stands `aside` from the middle.
static pixel draw_triangle(renderer *renderer, drawing_style style, surface_color color,
                           float aside)
{
    surface_vertex corners[] = {{{aside - 0.1F, -0.1F, 0}, {0, 0, 1}},
                                {{aside + 0.1F, -0.1F, 0}, {0, 0, 1}},
                                {{aside, 0.1F, 0}, {0, 0, 1}}};
    const surface triangle = {.vertices = corners,
                              .triangles = &(palpa_triangle){{0, 1, 2}},
                              .colors = (surface_color[]){color, color, color},
                              .vertex_count = 3,
                              .triangle_count = 1};
    drawing_item item = {
        .surface = &triangle, .pose = pose_identity, .style = style, .look.color = {1, 1, 1}};
    const drawing drawing = {.camera.position = {0, 0, 1}, .items = &item, .item_count = 1};
    picture drawn;
    assert_true(
        renderer_draw_picture(renderer, &drawing, picture_pixels, picture_pixels, &drawn, &error));
    return drawn.pixels[(picture_pixels + 1) * picture_pixels / 2];
}

static void damage(const char *pattern, bool cuts_short)
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    size_t size;
    char *bytes = scratch_read(found.gl_pathv[0], &size);
    bytes[size - 9] ^= 1;
    scratch_write_bytes(found.gl_pathv[0], bytes, cuts_short ? size / 2 : size);
    free(bytes);
    globfree(&found);
}

TEST(a_second_start_compiles_nothing_and_a_damaged_cache_is_rebuilt)
{
    stop(start(), "\"compiled\": 12, \"from_cache\": 0,");
    stop(start(), "\"compiled\": 0, \"from_cache\": 12,");
    damage("cache/palpa/WOOD-*", false);
    damage("cache/palpa/SKIN-*", true);
    stop(start(), "\"compiled\": 2, \"from_cache\": 10,");
    stop(start(), "\"compiled\": 0, \"from_cache\": 12,");
}

TEST(a_binary_of_other_source_is_not_used)
{
    shader_source source = {"void main() { gl_Position = vec4(0); }", "void main() {}", "TRIAL"};
    assert_int_not_equal(shader_build(source, &error), 0);
    assert_int_not_equal(shader_load(source), 0);
    source.vertex = "void main() { gl_Position = vec4(1); }";
    assert_int_equal(shader_load(source), 0);
}

TEST(a_surface_that_changes_and_has_colours_needs_nothing_new)
{
    renderer *renderer = start();
    const surface_color red = {220, 30, 30, 255};
    const surface_color green = {30, 220, 30, 255};
    pixel seen = draw_triangle(renderer, style_solid, red, 0);
    assert_true(seen.channels[0] > 150 && seen.channels[1] < 70);
    seen = draw_triangle(renderer, style_solid, green, 0);
    assert_true(seen.channels[1] > 150 && seen.channels[0] < 70);
    assert_at_most(draw_triangle(renderer, style_solid, green, 0.2F).channels[1], 70);
    stop(renderer, "\"built_after_warm_up\": 0, \"new_pairings\": []");
}

// The rows of an empty picture, from the first to the last, that have anything drawn on them.
static int rows_marked(picture drawn)
{
    const pixel *corner = drawn.pixels;
    int first = -1, last = -1;
    for (int row = 0; row < drawn.height; row++, corner += drawn.width) {
        const uint8_t *middle = corner[drawn.width / 2].channels;
        if (abs(middle[2] - corner->channels[2]) < 8)
            continue;
        first = first < 0 ? row : first;
        last = row;
    }
    assert_true(first > drawn.height / 2);
    return last - first + 1;
}

TEST(the_keys_keep_to_the_foot_of_the_window)
{
    renderer *renderer = start();
    const struct {
        int width, height;
        double most_share;
    } sizes[] = {{800, 500, 0.28}, {1280, 720, 0.18}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (desktop_mode mode = desktop_handling; mode <= desktop_sculpting; mode++) {
            drawing drawing = {.camera.position = {0, 0, 1}};
            drawing.hints =
                desktop_hints(&(desktop){.mode = mode, .may_restart = true}, &drawing.hint_count);
            picture drawn;
            assert_true(renderer_draw_picture(renderer, &drawing, sizes[size].width,
                                              sizes[size].height, &drawn, &error));
            assert_within(rows_marked(drawn), 40, sizes[size].most_share * sizes[size].height);
        }
    renderer_destroy(renderer);
}

TEST(the_share_of_a_colour_that_is_not_lit_shows_as_it_is)
{
    renderer *renderer = start();
    pixel lit = draw_triangle(renderer, style_solid, (surface_color){250, 130, 20, 255}, 0);
    pixel hot = draw_triangle(renderer, style_solid, (surface_color){250, 130, 20, 0}, 0);
    assert_at_most(lit.channels[0], 235);
    assert_near(hot.channels[0], 250, 1);
    assert_near(hot.channels[1], 130, 1);
    stop(renderer, "\"new_pairings\": []");
}

TEST(a_new_pipeline_is_reported_and_is_warmed_up_the_next_time)
{
    const char *reports[] = {"\"new_pairings\": [\"SKIN colored opaque\"]", "\"new_pairings\": []"};
    for (size_t index = 0; index < COUNT_OF(reports); index++) {
        renderer *renderer = start();
        draw_triangle(renderer, style_skin, (surface_color){0}, 0);
        stop(renderer, reports[index]);
    }
}

TEST(a_cache_that_cannot_be_written_is_no_error)
{
    scratch_write("file", "");
    use_cache_folder("file");
    stop(start(), "\"compiled\": 12,");
}

static int set_up(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    use_cache_folder("cache");
    // Mesa offers program binaries only while its own cache is on.
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    return offscreen_open(&graphics, &error) ? 0 : -1;
}

static int tear_down(void **state)
{
    offscreen_close(&graphics);
    return scratch_leave(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_start_compiles_nothing_and_a_damaged_cache_is_rebuilt),
        cmocka_unit_test(a_binary_of_other_source_is_not_used),
        cmocka_unit_test(a_surface_that_changes_and_has_colours_needs_nothing_new),
        cmocka_unit_test(the_keys_keep_to_the_foot_of_the_window),
        cmocka_unit_test(the_share_of_a_colour_that_is_not_lit_shows_as_it_is),
        cmocka_unit_test(a_new_pipeline_is_reported_and_is_warmed_up_the_next_time),
        cmocka_unit_test(a_cache_that_cannot_be_written_is_no_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
