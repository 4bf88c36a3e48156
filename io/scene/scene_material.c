#include "io/scene/scene_material.h"

#include "io/mesh/mesh_file.h"
#include "io/scene/scene_body.h"
#include "io/scene/scene_shape.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *const material_keys[] = {"name",
                                            "kind",
                                            "shape",
                                            "position",
                                            "rotation",
                                            "velocity",
                                            "angular_velocity",
                                            "spacing",
                                            "color",
                                            "preset",
                                            "density",
                                            "squeeze_stiffness",
                                            "shear_stiffness",
                                            "yield",
                                            "friction",
                                            "bounce",
                                            "stickiness",
                                            "sag",
                                            "sleep",
                                            "temperature",
                                            "conductivity",
                                            "heat_capacity",
                                            "air_loss",
                                            "grain",
                                            "toughness",
                                            "grain_strength",
                                            "grabbable",
                                            NULL};
static const char *const kind_names[] = {
    [PALPA_CLAY] = "clay", [PALPA_METAL] = "metal", [PALPA_WOOD] = "wood", NULL};

// A kind's presets follow its first, in the order of their enum.
static const struct kind_facts {
    const char *preset_names[3];
    palpa_substance_preset first_preset;
    const char *own_keys[5];
} kinds[] = {[PALPA_CLAY] = {{"soft", "firm"},
                             PALPA_SOFT_CLAY,

                             {"stickiness", "sag"}},
             [PALPA_METAL] = {{"steel"},
                              PALPA_STEEL,

                              {"temperature", "conductivity", "heat_capacity", "air_loss"}},
             [PALPA_WOOD] = {{"soft", "hard"},
                             PALPA_SOFTWOOD,

                             {"grain", "toughness", "grain_strength"}}};
static const number_range stress_range = {1e-9, 1e12, "a positive number of pascals, up to 1e12"};
static const number_range spacing_range = {0.0001, 0.1,
                                           "metres between particles, from 0.0001 to 0.1"};

static bool check_keys_of_kind(json_place place, int kind)
{
    for (int other = 0; kind_names[other]; other++)
        for (const char *const *key = kinds[other].own_keys; *key && other != kind; key++)
            if (place_key(place, *key).value)
                return place_fail(
                    place_key(place, *key),
                    "only %s has this key, and this is %s; set \"kind\", or leave it out",
                    kind_names[other], kind_names[kind]);
    return true;
}

static bool read_substance(json_place place, palpa_substance *substance)
{
    int kind = PALPA_CLAY;
    int preset = 0;
    if (!place_choice(place_key(place, "kind"), kind_names, &kind) ||
        !place_choice(place_key(place, "preset"), kinds[kind].preset_names, &preset) ||
        !check_keys_of_kind(place, kind))
        return false;
    palpa_substance_init(substance, sizeof *substance,
                         (palpa_substance_preset)(kinds[kind].first_preset + preset));
    return place_float(place_key(place, "density"), positive_number, &substance->density) &&
           place_float(place_key(place, "squeeze_stiffness"), stress_range,
                       &substance->squeeze_stiffness) &&
           place_float(place_key(place, "shear_stiffness"), stress_range,
                       &substance->shear_stiffness) &&
           place_float(place_key(place, "yield"), stress_range, &substance->yield) &&
           place_float(place_key(place, "friction"), not_negative_number, &substance->friction) &&
           place_float(place_key(place, "bounce"), share_number, &substance->bounce) &&
           place_float(place_key(place, "stickiness"), not_negative_number,
                       &substance->stickiness) &&
           place_float(place_key(place, "sag"), share_number, &substance->sag) &&
           place_float(place_key(place, "conductivity"), not_negative_number,
                       &substance->conductivity) &&
           place_float(place_key(place, "heat_capacity"), positive_number,
                       &substance->heat_capacity) &&
           place_float(place_key(place, "air_loss"), share_number, &substance->air_loss) &&
           place_float(place_key(place, "toughness"), positive_number, &substance->toughness) &&
           place_float(place_key(place, "grain_strength"), positive_number,
                       &substance->grain_strength) &&
           place_bool(place_key(place, "sleep"), &substance->sleeps);
}

static bool read_clay_shape(json_place place, palpa_shape **shape)
{
    json_place mesh = place_key(place, "mesh");
    if (!mesh.value || json_object_size(place.value) != 1)
        return scene_read_shape(place, shape);
    char path[PATH_MAX];
    return scene_read_file_name(mesh, path, sizeof path) &&
           (mesh_file_read_for_clay(path, 0, shape, place.error) ||
            place_fail(mesh, "%s", place.error->message));
}

static bool read_lump(json_place place, scene_material *material)
{
    palpa_lump_desc *desc = &material->desc;
    palpa_lump_desc_init(desc, sizeof *desc);
    vec3 color = vec3_zero;
    vec3 degrees = vec3_zero;
    bool done = place_require(place, "shape") &&
                read_clay_shape(place_key(place, "shape"), &material->shape) &&
                place_pose(place, &desc->motion.pose) &&
                place_vec3(place_key(place, "velocity"), any_number, &desc->motion.velocity) &&
                place_vec3(place_key(place, "angular_velocity"), any_number, &degrees) &&
                place_float(place_key(place, "spacing"), spacing_range, &desc->spacing) &&
                place_float(place_key(place, "temperature"), celsius_number, &desc->temperature) &&
                place_vec3(place_key(place, "grain"), any_number, &desc->grain) &&
                (!place_key(place, "grain").value || vec3_max_abs(desc->grain) > 0 ||
                 place_expected(place_key(place, "grain"), "a direction that is not zero")) &&
                scene_read_color(place_key(place, "color"), &color);
    desc->shape = material->shape;
    desc->substance = &material->substance;
    desc->motion.angular_velocity = vec3_scale(degrees, radians_from_degrees(1));
    if (place_key(place, "color").value)
        desc->color = color_in_bytes(color);
    return done;
}

static bool read_material(json_place place, const scene *into, scene_material *material)
{
    const char *name = "";
    if (!place_object(place, material_keys) || !place_require(place, "name") ||
        !place_text(place_key(place, "name"), &name))
        return false;
    for (const scene_material *other = into->materials; other < material; other++)
        if (strcmp(other->name, name) == 0)
            return place_expected(place_key(place, "name"), "a name that no other material has");
    material->name = strdup(name);
    return (material->name || place_fail(place, "out of memory")) &&
           read_substance(place, &material->substance) && read_lump(place, material) &&
           scene_read_grabbable(place_key(place, "grabbable"), true, &material->grabbable_by);
}

bool scene_read_materials(json_place place, scene *into)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *into->materials, &items, &into->material_count);
    into->materials = items;
    for (size_t index = 0; done && index < into->material_count; index++)
        done = read_material(place_index(place, index), into, &into->materials[index]);
    return done;
}

void scene_free_materials(scene *scene)
{
    for (size_t index = 0; index < scene->material_count; index++) {
        free(scene->materials[index].name);
        palpa_shape_release(scene->materials[index].shape);
    }
    free(scene->materials);
}

bool scene_targets_material(json_place place, json_t *body_names, const scene *scene, size_t *index)
{
    const char *name = json_string_value(place_key(place, "target").value);
    if (!name || json_object_get(body_names, name))
        return false;
    for (*index = 0; *index < scene->material_count; ++*index)
        if (strcmp(scene->materials[*index].name, name) == 0)
            return true;
    return false;
}
