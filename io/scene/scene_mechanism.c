#include "io/scene/scene_mechanism.h"

#include <palpa/vector_math.h>

#include <stdlib.h>
#include <string.h>

static const char *const mechanism_keys[] = {"name",
                                             "kind",
                                             "body",
                                             "base",
                                             "pivot",
                                             "axis",
                                             "limits",
                                             "friction",
                                             "spring",
                                             "damping",
                                             "detents",
                                             "detent_reach",
                                             "detent_strength",
                                             "sticky",
                                             "pitch",
                                             "balanced",
                                             "locked",
                                             "latch",
                                             NULL};
static const char *const latch_keys[] = {"mechanism", "opens_at", NULL};
// In the order of palpa_mechanism_kind.
static const char *const kind_names[] = {"lever", "dial", "slider", "button", "screw", NULL};
static const number_range pitch_metres = {-1, 1, "metres for each turn, from -1 to 1"};
static const number_range detent_count = {2, 1024, "a list of values, or a count from 2 to 1024"};

static bool read_limits(json_place place, palpa_mechanism_kind kind, float *lower, float *upper)
{
    float limits[2];
    if (!place.value)
        return true;
    if (!place_floats(place, "[lower, upper]", any_number, 2, limits))
        return false;
    *lower = limits[0] * scene_mechanism_unit(kind);
    *upper = limits[1] * scene_mechanism_unit(kind);
    return limits[0] < limits[1] || place_expected(place, "a lower limit below the upper");
}

static bool read_detents(json_place place, scene_mechanism *mechanism)
{
    palpa_mechanism_desc *desc = &mechanism->desc;
    bool is_list = json_is_array(place.value);
    int32_t count = (int32_t)json_array_size(place.value);
    if (!is_list && !place_integer(place, detent_count, &count))
        return false;
    if (count == 0)
        return true;
    desc->detent_count = (uint32_t)count;
    desc->detents = mechanism->detents = calloc(desc->detent_count, sizeof(float));
    if (!mechanism->detents)
        return place_fail(place, "out of memory");
    for (uint32_t index = 0; index < desc->detent_count; index++) {
        float *detent = &mechanism->detents[index];
        if (!is_list) {
            float share = (float)index / (float)(count - 1);
            *detent = float_min(float_lerp(desc->lower, desc->upper, share), desc->upper);
            continue;
        }
        if (!place_float(place_index(place, index), any_number, detent))
            return false;
        *detent *= scene_mechanism_unit(desc->kind);
        if (*detent < desc->lower || *detent > desc->upper)
            return place_expected(place_index(place, index), "a value within the limits");
    }
    return true;
}

static bool read_feel(json_place place, palpa_mechanism_desc *desc)
{
    json_place reach = place_key(place, "detent_reach");
    if (!place_float(reach, positive_number, &desc->detent_reach))
        return false;
    if (reach.value)
        desc->detent_reach *= scene_mechanism_unit(desc->kind);
    return place_float(place_key(place, "friction"), not_negative_number, &desc->friction) &&
           place_float(place_key(place, "spring"), not_negative_number, &desc->spring) &&
           place_float(place_key(place, "damping"), not_negative_number, &desc->damping) &&
           place_float(place_key(place, "detent_strength"), not_negative_number,
                       &desc->detent_strength) &&
           place_bool(place_key(place, "sticky"), &desc->sticky) &&
           place_bool(place_key(place, "balanced"), &desc->balanced);
}

static bool read_pitch(json_place place, palpa_mechanism_desc *desc)
{
    if (place.value && desc->kind != PALPA_SCREW)
        return place_fail(place, "only a screw has a pitch");
    return place_float(place, pitch_metres, &desc->pitch);
}

static bool read_parts(json_place place, json_t *body_names, scene *into,
                       scene_mechanism *mechanism)
{
    json_place base = place_key(place, "base");
    mechanism->has_base = base.value != NULL;
    if (!place_require(place, "body") ||
        !place_named(place_key(place, "body"), "body", body_names, &mechanism->body) ||
        !place_named(base, "body", body_names, &mechanism->base))
        return false;
    scene_body *body = &into->bodies[mechanism->body];
    if (body->path.count)
        return place_expected(place_key(place, "body"),
                              "a body with no path: give one to its base");
    if (body->desc.type == PALPA_STATIC)
        body->desc.type = PALPA_KINEMATIC;
    mechanism->desc.pivot = body->desc.motion.pose.position;
    return true;
}

static bool read_mechanism(json_place place, json_t *body_names, scene *into,
                           scene_mechanism *mechanism)
{
    const char *name = "";
    int kind = 0;
    if (!place_object(place, mechanism_keys) || !place_require(place, "name") ||
        !place_require(place, "kind") || !place_text(place_key(place, "name"), &name) ||
        !place_choice(place_key(place, "kind"), kind_names, &kind))
        return false;
    for (const scene_mechanism *other = into->mechanisms; other < mechanism; other++)
        if (strcmp(other->name, name) == 0)
            return place_expected(place_key(place, "name"), "a name that no other mechanism has");
    palpa_mechanism_desc *desc = &mechanism->desc;
    palpa_mechanism_desc_init(desc, sizeof *desc, (palpa_mechanism_kind)kind);
    json_place axis = place_key(place, "axis");
    mechanism->name = strdup(name);
    return (mechanism->name || place_fail(place, "out of memory")) &&
           read_parts(place, body_names, into, mechanism) &&
           place_vec3(place_key(place, "pivot"), any_number, &desc->pivot) &&
           place_vec3(axis, any_number, &desc->axis) &&
           (vec3_length(desc->axis) > 1e-4F || place_expected(axis, "a direction, not zero")) &&
           read_limits(place_key(place, "limits"), desc->kind, &desc->lower, &desc->upper) &&
           read_detents(place_key(place, "detents"), mechanism) && read_feel(place, desc) &&
           read_pitch(place_key(place, "pitch"), desc) &&
           place_bool(place_key(place, "locked"), &mechanism->is_locked);
}

bool scene_read_mechanisms(json_place place, json_t *body_names, scene *into)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *into->mechanisms, &items, &into->mechanism_count);
    into->mechanisms = items;
    for (size_t index = 0; done && index < into->mechanism_count; index++)
        done =
            read_mechanism(place_index(place, index), body_names, into, &into->mechanisms[index]);
    return done;
}

static bool read_latch(json_place place, json_t *names, const scene *scene,
                       scene_mechanism *latched)
{
    json_place opener = place_key(place, "mechanism");
    latched->has_latch = true;
    if (!place_object(place, latch_keys) || !place_require(place, "mechanism") ||
        !place_require(place, "opens_at") ||
        !place_named(opener, "mechanism", names, &latched->latch) ||
        !place_float(place_key(place, "opens_at"), positive_number, &latched->latch_opens_at))
        return false;
    const scene_mechanism *latch = &scene->mechanisms[latched->latch];
    latched->latch_opens_at *= scene_mechanism_unit(latch->desc.kind);
    return latch != latched || place_expected(opener, "another mechanism");
}

bool scene_read_latches(json_place place, json_t *names, scene *into)
{
    bool done = true;
    for (size_t index = 0; done && index < into->mechanism_count; index++) {
        json_place latch = place_key(place_index(place, index), "latch");
        done = !latch.value || read_latch(latch, names, into, &into->mechanisms[index]);
    }
    return done;
}

void scene_free_mechanisms(scene *scene)
{
    for (size_t index = 0; index < scene->mechanism_count; index++) {
        free(scene->mechanisms[index].name);
        free(scene->mechanisms[index].detents);
    }
    free(scene->mechanisms);
}

bool scene_read_setting(json_place place, json_t *names, const scene *scene, scene_action *action)
{
    if (!place_require(place, "target") ||
        !place_named(place_key(place, "target"), "mechanism", names, &action->mechanism))
        return false;
    palpa_mechanism_kind kind = scene->mechanisms[action->mechanism].desc.kind;
    bool done =
        (action->kind != action_set || place_require(place, "value")) &&
        (action->kind != action_limit || place_require(place, "limits")) &&
        place_float(place_key(place, "value"), any_number, &action->value) &&
        read_limits(place_key(place, "limits"), kind, &action->limits[0], &action->limits[1]);
    action->value *= scene_mechanism_unit(kind);
    return done;
}
