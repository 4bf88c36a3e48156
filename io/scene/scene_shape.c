#include "io/scene/scene_shape.h"

#include "io/mesh/mesh_file.h"
#include "workshop/model/limits.h"

#include <palpa/vector_math.h>

#include <limits.h>
#include <string.h>

// In the order of palpa_shape_kind.
#define SHAPE_KEYS "sphere", "box", "capsule", "cylinder", "hull", "mesh", "compound"
static const char *const shape_keys[] = {SHAPE_KEYS, NULL};
static const char *const part_keys[] = {"shape", "position", "rotation", SHAPE_KEYS, NULL};

static bool create(json_place place, const palpa_shape_desc *desc, palpa_shape **shape)
{
    return palpa_shape_create(desc, shape, place.error) == PALPA_OK ||
           place_fail(place, "%s", place.error->message);
}

static bool read_round(json_place place, palpa_shape_desc *desc)
{
    float sizes[2] = {0};
    const char *form = desc->kind == PALPA_SHAPE_CAPSULE ? "[radius, length]" : "[radius, height]";
    bool done = place_floats(place, form, not_negative_number, 2, sizes);
    desc->radius = sizes[0];
    desc->height = sizes[1];
    return done;
}

static bool read_hull(json_place place, palpa_shape_desc *desc, palpa_shape **shape)
{
    void *items = NULL;
    size_t count = 0;
    bool done = place_array(place, sizeof(vec3), &items, &count);
    vec3 *points = items;
    for (size_t index = 0; done && index < count; index++)
        done = place_vec3(place_index(place, index), any_number, &points[index]);
    desc->points = points;
    desc->point_count = (uint32_t)count;
    done = done && create(place, desc, shape);
    free(points);
    return done;
}

bool scene_read_file_name(json_place place, char *path, size_t size)
{
    const char *name = "";
    if (!place_text(place, &name))
        return false;
    const char *slash = name[0] == '/' ? NULL : strrchr(place.file, '/');
    int folder_length = slash ? (int)(slash + 1 - place.file) : 0;
    if (snprintf(path, size, "%.*s%s", folder_length, place.file, name) >= (int)size)
        return place_fail(place, "the file's name is too long");
    // As it would be written on Windows.
    for (char *at = path + folder_length; (at = strchr(at, '\\'));)
        *at = '/';
    return true;
}

static bool read_mesh(json_place place, palpa_shape **shape)
{
    char path[PATH_MAX];
    return scene_read_file_name(place, path, sizeof path) &&
           (mesh_file_read(path, shape, place.error) ||
            place_fail(place, "%s", place.error->message));
}

static bool read_kind(json_place place, palpa_shape_kind kind, palpa_shape **shape)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    switch (kind) {
    case PALPA_SHAPE_SPHERE:
        return place_float(place, positive_number, &desc.radius) && create(place, &desc, shape);
    case PALPA_SHAPE_BOX:
        return place_vec3(place, positive_number, &desc.box_size) && create(place, &desc, shape);
    case PALPA_SHAPE_HULL:
        return read_hull(place, &desc, shape);
    case PALPA_SHAPE_MESH:
        return read_mesh(place, shape);
    case PALPA_SHAPE_COMPOUND:
        return scene_read_compound(place, shape);
    default:
        return read_round(place, &desc) && create(place, &desc, shape);
    }
}

// Reads the one key of `object` that describes a shape.
static bool read_only_shape(json_place object, palpa_shape **shape)
{
    json_place nested = place_key(object, "shape");
    int found = nested.value != NULL;
    palpa_shape_kind kind = 0;
    for (palpa_shape_kind each = 0; shape_keys[each]; each++)
        if (json_object_get(object.value, shape_keys[each])) {
            kind = each;
            found++;
        }
    if (found != 1)
        return place_expected(object,
                              "one of box, sphere, cylinder, capsule, hull, mesh, compound");
    return nested.value ? scene_read_shape(nested, shape)
                        : read_kind(place_key(object, shape_keys[kind]), kind, shape);
}

bool scene_read_compound(json_place place, palpa_shape **shape)
{
    if (++place.nesting > most_nested_compounds)
        return place_fail(place, "compounds are nested too deeply: the limit is %d",
                          most_nested_compounds);
    void *items = NULL;
    size_t count = 0;
    bool done = place_array(place, sizeof(palpa_shape_part), &items, &count);
    palpa_shape_part *parts = items;
    for (size_t index = 0; done && index < count; index++) {
        json_place part = place_index(place, index);
        parts[index].pose = pose_identity;
        done = place_object(part, part_keys) && place_pose(part, &parts[index].pose) &&
               read_only_shape(part, &parts[index].shape);
    }
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_COMPOUND;
    desc.parts = parts;
    desc.part_count = (uint32_t)count;
    done = done && create(place, &desc, shape);
    for (size_t index = 0; index < count; index++)
        palpa_shape_release(parts[index].shape);
    free(parts);
    return done;
}

bool scene_read_shape(json_place place, palpa_shape **shape)
{
    return place_object(place, shape_keys) && read_only_shape(place, shape);
}
