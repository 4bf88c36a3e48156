#include "io/mesh/formats/asset_file.h"
#include "io/mesh/mesh_file.h"
#include "io/sample_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"
#define MODEL(attributes, resources, items)                                                        \
    "<model xmlns='" SCHEMAS "core/2015/02' xmlns:p='" SCHEMAS "production/2015/06' " attributes   \
    "><resources>" resources "</resources><build>" items "</build></model>"
// The corner of a box of 6 by 3 by 12.
#define CORNER(attributes)                                                                         \
    "<object " attributes "><mesh><vertices><vertex x='0' y='0' z='0'/>"                           \
    "<vertex x='6' y='0' z='0'/><vertex x='0' y='3' z='0'/><vertex x='0' y='0' z='1.2e1'/>"        \
    "</vertices><triangles><triangle v1='0' v2='2' v3='1'/><triangle v1='0' v2='1' v3='3'/>"       \
    "<triangle v1='0' v2='3' v3='2'/><triangle v1='1' v2='2' v3='3'/></triangles></mesh></object>"
#define ITEM "<item objectid='1'/>"

static const double corner_volume = 6 * 3 * 12 / 6.0;

static void write_model(const char *xml)
{
    sample_write_3mf("a.3mf", (const char *[]){"3D/a.model", xml, NULL});
}

TEST(its_unit_is_read_and_its_z_is_up)
{
    const struct {
        const char *attribute;
        double metres;
    } units[] = {{"", 1e-3},
                 {"unit='micron'", 1e-6},
                 {"unit='millimeter'", 1e-3},
                 {"unit='centimeter'", 0.01},
                 {"unit='inch'", 0.0254},
                 {"unit='foot'", 0.3048},
                 {"unit='meter'", 1}};
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        char xml[1000];
        (void)snprintf(xml, sizeof xml, MODEL("%s", CORNER("id='1'"), ITEM),
                       units[index].attribute);
        write_model(xml);
        double metres = units[index].metres;
        measured_mesh read = sample_measure("a.3mf");
        assert_near(read.bounds.upper.x / metres, 6, 1e-5);
        assert_near(read.bounds.upper.y / metres, 12, 1e-5);
        assert_near(read.bounds.lower.z / metres, -3, 1e-5);
        assert_near(read.volume / pow(metres, 3), corner_volume, 1e-3);
        palpa_shape *body;
        palpa_error error;
        assert_true(mesh_file_read("a.3mf", &body, &error));
        assert_near(palpa_shape_bounds(body).upper.y / metres, 12, 1e-5);
        palpa_shape_release(body);
    }
}

// As Bambu Studio and OrcaSlicer keep each object in a part of its own.
TEST(components_are_placed_from_other_parts_and_supports_are_left_out)
{
    sample_write_3mf(
        "a.3mf",
        (const char *[]){"3D/a.model",
                         MODEL("requiredextensions='p'",
                               "<object id='1'><components>"
                               "<component p:path='/3D/Objects/my%20part.model' objectid='1' "
                               "transform='-2 0 0 0 2 0 0 0 2 0 0 5'/>"
                               "<component p:path='/3D/Objects/my%20part.model' objectid='2'/>"
                               "</components></object>" CORNER("id='3'"),
                               "<item objectid='1' transform='0 1 0 -1 0 0 0 0 1 100 0 0'/>"),
                         "3D/Objects/my part.model",
                         MODEL("", CORNER("id='1'") CORNER("id='2' type='support'"), ""), NULL});
    measured_mesh read = sample_measure("a.3mf");
    assert_near(1e9 * read.volume, 8 * corner_volume, 0.01);
    assert_near(1e3 * vec3_distance(read.bounds.lower, vec3_make(0.094F, 0.005F, 0)), 0, 1e-4);
    assert_near(1e3 * vec3_distance(read.bounds.upper, vec3_make(0.1F, 0.029F, 0.012F)), 0, 1e-4);
}

TEST(faults_and_unsupported_extensions_are_named)
{
    const char *cases[][2] = {
        {MODEL("xmlns:b='" SCHEMAS "beamlattice/2017/02' requiredextensions='p b'",
               CORNER("id='1'"), ITEM),
         "needs the extension " SCHEMAS "beamlattice/2017/02"},
        {MODEL("unit='cubit'", CORNER("id='1'"), ITEM), "got \"cubit\""},
        {MODEL("", CORNER("id='2'"), ITEM), "uses object 1, which it lacks"},
        {MODEL("", CORNER("id='1'"), "<item objectid='1' transform='1 0 0'/>"),
         "expected 12 numbers"},
        {MODEL("", "<object id='1'><components><component objectid='1'/></components></object>",
               ITEM),
         "a part of itself"},
        {MODEL("", "<object id='1'><vertex x='0,5' y='0' z='0'/></object>", ITEM), "got \"0,5\""},
        {MODEL("", "<object id='1'><triangle v1='0' v2='1' v3='2'/></object>", ITEM),
         "uses vertex 0"},
        {"<model>\n<resources>", "3D/a.model, line 2: "},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        write_model(cases[index][0]);
        sample_expect_refused("a.3mf", cases[index][1]);
    }
    size_t size;
    char *bytes = scratch_read("a.3mf", &size);
    scratch_write_bytes("cut.3mf", bytes, size - 30);
    sample_expect_refused("cut.3mf", "cut short");
    free(bytes);
}

static void expect_over_a_megabyte(const char *cause)
{
    asset read = {.most_megabytes = 1};
    palpa_error error;
    assert_false(asset_file_read("a.3mf", &read, &error));
    assert_contains(error.message, cause);
    asset_free(&read);
}

TEST(a_small_file_that_unpacks_or_multiplies_beyond_the_limit_is_refused)
{
    const size_t size = 1100000;
    char *xml = memset(malloc(size + 1), ' ', size);
    xml[size] = 0;
    write_model(xml);
    expect_over_a_megabyte("too large once it is unpacked: the limit is 1 MB");
    char *end = stpcpy(xml, "<model><resources><object id='1'/>");
    for (int id = 2; id <= 30; id++)
        end += sprintf(
            end, "<object id='%d'><component objectid='%d'/><component objectid='%d'/></object>",
            id, id - 1, id - 1);
    (void)sprintf(end, "</resources><build><item objectid='30'/></build></model>");
    write_model(xml);
    expect_over_a_megabyte("the limit is 1 MB");
    free(xml);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_unit_is_read_and_its_z_is_up),
        cmocka_unit_test(components_are_placed_from_other_parts_and_supports_are_left_out),
        cmocka_unit_test(faults_and_unsupported_extensions_are_named),
        cmocka_unit_test(a_small_file_that_unpacks_or_multiplies_beyond_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
