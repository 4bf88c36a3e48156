// palpa fill: a mesh filled with clay, as a saved sculpture.
#include "app/command.h"
#include "io/failure.h"
#include "io/mesh_file.h"
#include "io/sculpture_file.h"

#include <palpa/vector_math.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Unless told, the spacing gives about this many particles, and is finer for a thin shape.
static const float usual_particles = 27000;
static const float most_usual_particles = 400000;
static const float spacings_through = 8;
// Beyond these a sculpture is probably in other units than it was taken to be.
static const float largest_usual_metres = 1;
static const float smallest_usual_metres = 0.005F;

typedef struct filling {
    double height, spacing; // millimetres; 0 if not given
    palpa_lump_desc desc;
} filling;

static float surface_area(const palpa_shape *mesh)
{
    palpa_shape_desc desc;
    palpa_shape_describe(mesh, &desc, sizeof desc);
    double area = 0;
    for (uint32_t index = 0; index < desc.triangle_count; index++) {
        const uint32_t *corners = desc.triangles[index].corners;
        vec3 first = desc.points[corners[0]];
        area += vec3_length(vec3_cross(vec3_sub(desc.points[corners[1]], first),
                                       vec3_sub(desc.points[corners[2]], first))) /
                2;
    }
    return (float)area;
}

static float usual_spacing(const palpa_shape *mesh)
{
    float volume = fabsf(palpa_shape_volume(mesh));
    float thickness = 4 * volume / surface_area(mesh); // as a rod's would be
    float spacing = float_clamp(thickness / spacings_through, cbrtf(volume / most_usual_particles),
                                cbrtf(volume / usual_particles));
    return float_clamp(spacing, 0.0001F, 0.1F);
}

static bool fill(const char *path, filling *filling, palpa_material *material, palpa_error *error)
{
    palpa_shape *mesh;
    if (!mesh_file_read_for_clay(path, (float)(filling->height / 1000), &mesh, error))
        return false;
    float size = 2 * vec3_max_abs(bounds_half_size(palpa_shape_bounds(mesh)));
    if (filling->height == 0 && (size > largest_usual_metres || size < smallest_usual_metres))
        report_warning("%s is %.4g m across; to work it by hand, give a --height", path,
                       (double)size);
    filling->desc.shape = mesh;
    filling->desc.spacing =
        filling->spacing > 0 ? (float)(filling->spacing / 1000) : usual_spacing(mesh);
    bool done = palpa_material_add_lump(material, &filling->desc, NULL, error) == PALPA_OK ||
                FAILURE(error, "%s: %s", path, error->message);
    palpa_shape_release(mesh);
    return done;
}

static bool read_color(const arguments *arguments, palpa_color *color)
{
    const char *text = argument_text(arguments, "--color");
    if (!text)
        return true;
    const char *digits = text + (text[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        report_misuse(arguments, "--color: expected six hex digits, such as be6c4a, got \"%s\"",
                      text);
        return false;
    }
    unsigned long hex = strtoul(digits, NULL, 16);
    *color = (palpa_color){(uint8_t)(hex >> 16U), (uint8_t)(hex >> 8U), (uint8_t)hex, UINT8_MAX};
    return true;
}

static exit_status fill_mesh(const arguments *arguments)
{
    const char *path = argument_operand(arguments, 1);
    filling filling = {0};
    palpa_lump_desc_init(&filling.desc, sizeof filling.desc);
    if (!argument_number(arguments, "--height", 1, 1e5, &filling.height) ||
        !argument_number(arguments, "--spacing", 0.1, 100, &filling.spacing) ||
        !read_color(arguments, &filling.desc.color))
        return status_misused;
    const palpa_hooks hooks = warning_hooks();
    palpa_material_desc desc;
    palpa_material_desc_init(&desc, sizeof desc);
    desc.hooks = &hooks;
    palpa_material *material = NULL;
    sculpture made = {0};
    palpa_error error;
    bool done = (access(path, F_OK) != 0 ||
                 FAILURE(&error, "%s exists, and may be someone's work; give a new name", path)) &&
                palpa_material_create(&desc, &material, &error) == PALPA_OK &&
                fill(argument_operand(arguments, 0), &filling, material, &error) &&
                sculpture_of(material, &made, &error) && sculpture_write(&made, path, &error);
    free(made.bytes);
    palpa_material_destroy(material);
    return done ? status_done : report_failure(&error);
}

static const option options[] = {
    {"--height", "MM", "scale it to this height (default: its own size)", option_setting, 0},
    {"--spacing", "MM", "between particles (default: by its size and thickness)", option_setting,
     0},
    {"--color", "RRGGBB", "of the clay", option_setting, 0},
    {0},
};

const command command_fill = {
    .name = "fill",
    .operands = "MESH SAVED",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "Fill a mesh with clay, and save it as a new sculpture.",
    .details = "MESH is OBJ, PLY or GLB, in metres with +Y up; or STL, in millimetres with Z up.\n"
               "Work on it with 'palpa play --sculpture SAVED'.",
    .options = options,
    .run = fill_mesh,
};
