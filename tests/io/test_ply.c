#include "io/sample_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct ply_style {
    const char *format, *ending;
    bool is_double, has_strips;
} ply_style;

static void put(FILE *file, const ply_style *style, const void *value, size_t size, double shown)
{
    if (strcmp(style->format, "ascii") == 0)
        (void)fprintf(file, "%.9g ", shown);
    for (size_t i = 0; style->format[0] == 'b' && i < size; i++)
        (void)fputc(((const uint8_t *)value)[strstr(style->format, "big") ? size - 1 - i : i],
                    file);
}

static void put_int(FILE *file, const ply_style *style, int32_t value)
{
    put(file, style, &value, sizeof value, value);
}

// Each vertex starts with a byte that nothing reads, so that the data can start with any.
static void write_box(const ply_style *style, uint8_t first_byte, vec3 size)
{
    FILE *file = fopen("box.ply", "wb");
    const char *real = style->is_double ? "double" : "float32";
    const char *end = style->ending;
    const char *item_end = style->format[0] == 'a' ? end : "";
    (void)fprintf(file, "ply%sformat %s 1.0%scomment end_header is not here%s", end, style->format,
                  end, end);
    (void)fprintf(file, "element vertex 8%sproperty uchar quality%s", end, end);
    for (int axis = 0; axis < 3; axis++)
        (void)fprintf(file, "property %s %c%s", real, 'x' + axis, end);
    (void)fprintf(file, "element %s%sproperty list int int vertex_indices%send_header%s",
                  style->has_strips ? "tristrips 1" : "face 6", end, end, end);
    for (int corner = 0; corner < 8; corner++) {
        put(file, style, &first_byte, 1, first_byte);
        for (int axis = 0; axis < 3; axis++) {
            float value = (float)(corner >> axis & 1) * vec3_component(size, axis);
            put(file, style, style->is_double ? (void *)&(double){value} : (void *)&value,
                style->is_double ? sizeof(double) : sizeof value, value);
        }
        (void)fputs(item_end, file);
    }
    for (int face = 0; face < 6; face++) {
        if (!style->has_strips || face == 0)
            put_int(file, style, style->has_strips ? 6 * 5 : 4);
        for (int i = 0; i < 4; i++)
            put_int(file, style, box_quads[face][style->has_strips && i > 1 ? 5 - i : i]);
        if (style->has_strips)
            put_int(file, style, -1);
        (void)fputs(item_end, file);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(every_form_gives_the_same_box_whatever_its_first_byte)
{
    const char *formats[] = {"binary_little_endian", "binary_big_endian", "ascii"};
    random_source random = {1};
    for (int trial = 0; trial < 256 * 6; trial++) {
        int form = trial / 256;
        const ply_style style = {formats[form / 2], form % 2 ? "\r\n" : "\n",
                                 random_between(&random, 0, 1) < 0.5F,
                                 random_between(&random, 0, 1) < 0.5F};
        vec3 size = {random_between(&random, 0.01F, 1), random_between(&random, 0.01F, 1), 0.03F};
        write_box(&style, (uint8_t)trial, size);
        measured_mesh box = sample_measure("box.ply");
        assert_true(vec3_distance(box.size, size) == 0 && box.triangle_count == 12);
        assert_true(fabs(box.volume / (size.x * size.y * size.z) - 1) < 1e-5);
    }
}

TEST(a_binary_file_is_refused_wherever_it_is_cut)
{
    write_box(&(ply_style){"binary_little_endian", "\n", false, false}, 0, vec3_make(1, 2, 3));
    size_t size;
    char *bytes = scratch_read("box.ply", &size);
    size_t header_size = (size_t)(strstr(bytes, "end_header\n") - bytes) + strlen("end_header\n");
    while (size-- > header_size) {
        assert_int_equal(truncate("box.ply", (off_t)size), 0);
        sample_expect_refused("box.ply", "cut short");
    }
    free(bytes);
}

#define FLAT_HEADER(faces)                                                                         \
    "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\n"                \
    "property float z\n" faces "end_header\n"
#define FACE "element face 1\nproperty list uchar int vertex_index\n"
#define L_SHAPE "2 0 0\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n"

TEST(a_concave_face_keeps_its_outline_from_any_first_corner)
{
    for (int first = 0; first < 6; first++) {
        char text[400];
        (void)snprintf(text, sizeof text, FLAT_HEADER(FACE) L_SHAPE "6 %d %d %d %d %d %d\n", first,
                       (first + 1) % 6, (first + 2) % 6, (first + 3) % 6, (first + 4) % 6,
                       (first + 5) % 6);
        scratch_write("l.ply", text);
        assert_near(sample_measure("l.ply").area, 3, 1e-6);
    }
}

TEST(faults_are_named)
{
    const char *cases[][2] = {
        {FLAT_HEADER("") L_SHAPE, "points alone must be meshed"},
        {FLAT_HEADER(FACE) L_SHAPE "3 0 1 6\n", "uses vertex 6"},
        {FLAT_HEADER(FACE) L_SHAPE "3 0 1 two\n", "expected a number, got \"two\""},
        {FLAT_HEADER("property quad w\n") L_SHAPE, "got \"quad\""},
        {FLAT_HEADER("proprety float w\n" FACE) L_SHAPE, "in its header, got \"proprety\""},
        {"ply\nformat zipped 1.0\nend_header\n", "format: expected ascii"},
        {FLAT_HEADER(FACE) "nan 0 0\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n3 0 1 2\n", "not finite"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        scratch_write("bad.ply", cases[index][0]);
        sample_expect_refused("bad.ply", cases[index][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_box_whatever_its_first_byte),
        cmocka_unit_test(a_binary_file_is_refused_wherever_it_is_cut),
        cmocka_unit_test(a_concave_face_keeps_its_outline_from_any_first_corner),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
