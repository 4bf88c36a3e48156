#include "io/sample_files.h"

#include "io/file/zip_archive.h"
#include "io/mesh/mesh_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const int box_quads[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                             {0, 4, 6, 2}, {1, 3, 7, 5}, {2, 6, 7, 3}};

void sample_copy(const char *name, const char *old, const char *replacement)
{
    char path[1024];
    (void)snprintf(path, sizeof path, SAMPLE_FOLDER "/%s", name);
    char *text = scratch_read(path, NULL);
    assert_contains(text, old);
    const char *at = strstr(text, old);
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    (void)fprintf(file, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    assert_int_equal(fclose(file), 0);
    free(text);
}

void sample_write_obj(const char *name, const made_mesh *mesh)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    for (uint32_t i = 0; i < 3 * mesh->count; i++)
        (void)fprintf(file, "v %.9g %.9g %.9g\n%s", mesh->points[i].x, mesh->points[i].y,
                      mesh->points[i].z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    assert_int_equal(fclose(file), 0);
}

void sample_write_3mf(const char *name, const char *const *parts)
{
    char relationships[400];
    (void)snprintf(relationships, sizeof relationships,
                   "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/"
                   "relationships'><Relationship Id='a' Target='/%s' Type='http://schemas."
                   "microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>",
                   parts[0]);
    zip_part listed[8] = {{"_rels/.rels", relationships, strlen(relationships)}};
    size_t count = 1;
    for (; *parts; parts += 2)
        listed[count++] = (zip_part){parts[0], parts[1], strlen(parts[1])};
    output_file *file;
    palpa_error error;
    assert_true(output_file_open(name, &file, &error) &&
                zip_archive_write(listed, count, file, &error) && output_file_finish(file, &error));
}

measured_mesh sample_measure(const char *name)
{
    palpa_shape *shape;
    palpa_error error;
    if (!mesh_file_read_for_clay(name, 0, &shape, &error))
        fail_msg("%s", error.message);
    palpa_shape_desc mesh;
    palpa_shape_describe(shape, &mesh, sizeof mesh);
    palpa_bounds bounds = palpa_shape_bounds(shape);
    measured_mesh measured = {bounds, vec3_sub(bounds.upper, bounds.lower), 0, 0,
                              mesh.triangle_count};
    for (uint32_t index = 0; index < mesh.triangle_count; index++) {
        const uint32_t *corners = mesh.triangles[index].corners;
        vec3 first = mesh.points[corners[0]];
        vec3 area = vec3_cross(vec3_sub(mesh.points[corners[1]], first),
                               vec3_sub(mesh.points[corners[2]], first));
        measured.volume += vec3_dot(vec3_sub(first, bounds_centre(bounds)), area) / 6;
        measured.area += vec3_length(area) / 2;
    }
    palpa_shape_release(shape);
    return measured;
}

void sample_expect_refused(const char *name, const char *cause)
{
    palpa_shape *shape;
    palpa_error error;
    assert_false(mesh_file_read(name, &shape, &error));
    assert_contains(error.message, name);
    assert_contains(error.message, cause);
}

static void hear(void *user, const char *message)
{
    char *text = ((heard *)user)->text;
    size_t used = strlen(text);
    (void)snprintf(text + used, sizeof((heard *)user)->text - used, "%s\n", message);
}

void heard_start(heard *heard)
{
    *heard = (struct heard){.hooks = {.size = sizeof heard->hooks, .user = heard, .warn = hear}};
}

model sample_fill(const char *name, filling filling, heard *warnings)
{
    heard_start(warnings);
    palpa_material *material;
    palpa_error error;
    model clay = {0};
    assert_ok(palpa_material_create(NULL, &material, NULL));
    if (!filling_add(name, filling, material, &warnings->hooks, &error))
        fail_msg("%s", error.message);
    assert_true(model_add_clay(&clay, material, (palpa_lump_id){0}, &error));
    palpa_material_destroy(material);
    return clay;
}
