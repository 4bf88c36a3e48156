#include "io/export/model_file.h"

#include "io/export/model_3mf.h"
#include "io/export/model_glb.h"
#include "kit/support/failure.h"
#include "kit/support/number_text.h"

#include <palpa/vector_math.h>

#include <string.h>
#include <strings.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "these formats are written as they lie in memory");

static const float millimetres_a_metre = 1000;
// What most printers can make, and how much may be thinner before that is worth a warning.
static const float thinnest_wall_metres = 0.001F;
static const float tolerated_thin_share = 0.002F;

bool model_format_of(const char *path, model_format *format, palpa_error *error)
{
    static const char *const endings[] = {".obj", ".ply", ".glb", ".stl", ".3mf"};
    const char *ending = strrchr(path, '.');
    for (*format = model_obj; ending && *format <= model_3mf; ++*format)
        if (strcasecmp(ending, endings[*format]) == 0)
            return true;
    return FAILURE(error, "%s: expected a name that ends in .obj, .ply, .glb, .stl or .3mf", path);
}

static void write_obj(const model *model, output_file *file)
{
    output_file_print(file,
                      "# Clay from Palpa: metres, +Y up, and an sRGB colour after each vertex\n");
    const palpa_vertex *end = model->vertices + model->vertex_count;
    for (const palpa_vertex *each = model->vertices; each < end; each++)
        output_file_print(
            file, "v %s %s %s %.3f %.3f %.3f\n", text_of_float(each->position.x).digits,
            text_of_float(each->position.y).digits, text_of_float(each->position.z).digits,
            each->color.red / 255.0, each->color.green / 255.0, each->color.blue / 255.0);
    for (const palpa_vertex *each = model->vertices; each < end; each++)
        output_file_print(file, "vn %.4f %.4f %.4f\n", each->normal.x, each->normal.y,
                          each->normal.z);
    for (size_t index = 0; index < model->triangle_count; index++) {
        const uint32_t *corners = model->triangles[index].corners;
        output_file_print(file, "f %u//%u %u//%u %u//%u\n", corners[0] + 1, corners[0] + 1,
                          corners[1] + 1, corners[1] + 1, corners[2] + 1, corners[2] + 1);
    }
}

static void write_ply(const model *model, output_file *file)
{
    output_file_print(
        file,
        "ply\nformat binary_little_endian 1.0\ncomment Clay from Palpa: metres, +Y up\n"
        "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
        "property float nx\nproperty float ny\nproperty float nz\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
        "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
        model->vertex_count, model->triangle_count);
    for (size_t index = 0; index < model->vertex_count; index++)
        output_file_write(file, &model->vertices[index], sizeof(palpa_vertex));
    for (size_t index = 0; index < model->triangle_count; index++) {
        output_file_write(file, "\3", 1);
        output_file_write(file, &model->triangles[index], sizeof(palpa_triangle));
    }
}

static void write_stl(const model *model, output_file *file)
{
    const char header[80] = "Clay from Palpa: millimetres, Z up";
    output_file_write(file, header, sizeof header);
    output_file_write(file, &(uint32_t){(uint32_t)model->triangle_count}, sizeof(uint32_t));
    palpa_bounds bounds = model_bounds(model);
    vec3 base = vec3_make(bounds_centre(bounds).x, bounds.lower.y, bounds_centre(bounds).z);
    for (size_t index = 0; index < model->triangle_count; index++) {
        vec3 facet[4];
        for (int corner = 0; corner < 3; corner++) {
            vec3 at =
                vec3_sub(model->vertices[model->triangles[index].corners[corner]].position, base);
            facet[1 + corner] = vec3_scale(vec3_make(at.x, -at.z, at.y), millimetres_a_metre);
        }
        vec3 area = vec3_cross(vec3_sub(facet[2], facet[1]), vec3_sub(facet[3], facet[1]));
        facet[0] = vec3_scale(area, 1 / float_max(vec3_length(area), 1e-30F));
        output_file_write(file, facet, sizeof facet);
        output_file_write(file, &(uint16_t){0}, sizeof(uint16_t));
    }
}

bool model_write(const model *model, model_format format, output_file *file, palpa_error *error)
{
    switch (format) {
    case model_glb:
        return model_write_glb(model, file, error);
    case model_3mf:
        return model_write_3mf(model, file, error);
    case model_obj:
        write_obj(model, file);
        break;
    case model_ply:
        write_ply(model, file);
        break;
    case model_stl:
        write_stl(model, file);
        break;
    }
    return true;
}

bool model_check_for_printing(const model *model, const char *path, const palpa_hooks *hooks,
                              palpa_error *error)
{
    float thin_share = 0;
    if (model->triangle_count &&
        !model_measure_thinness(model, thinnest_wall_metres, &thin_share, error))
        return false;
    palpa_error warning;
    if (model->shell_count > 1) {
        (void)FAILURE(&warning, "%s: it is in %zu loose pieces, which will print apart", path,
                      model->shell_count);
        hooks->warn(hooks->user, warning.message);
    }
    if (thin_share > tolerated_thin_share) {
        (void)FAILURE(&warning,
                      "%s: %.1f%% of the surface is wall thinner than %g mm, which may not print; "
                      "a greater height would thicken it",
                      path, 100.0 * thin_share,
                      (double)(thinnest_wall_metres * millimetres_a_metre));
        hooks->warn(hooks->user, warning.message);
    }
    return true;
}
