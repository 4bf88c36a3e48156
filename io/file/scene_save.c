#include "io/file/scene_save.h"

#include "common/failure.h"
#include "io/file/output_file.h"
#include "io/scene/json_place.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const size_t float_digits = 9;
static const float moving_metres_a_second = 0.05F;

static bool set(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0;
}

static bool set_vec3(json_t *object, const char *key, vec3 value)
{
    return set(object, key, json_pack("[fff]", value.x, value.y, value.z));
}

static bool set_pose(json_t *object, palpa_pose pose)
{
    quat turn = pose.rotation;
    return set_vec3(object, "position", pose.position) &&
           set(object, "rotation", json_pack("[ffff]", turn.x, turn.y, turn.z, turn.w));
}

static bool set_grip(json_t *body, const palpa_grip_desc *grip)
{
    const float *curl = grip->curl;
    json_t *saved = json_pack("{s:s,s:[fff],s:[fffff]}", "side", palpa_side_name(grip->side), "at",
                              grip->start.x, grip->start.y, grip->start.z, "curl", curl[0], curl[1],
                              curl[2], curl[3], curl[4]);
    return set(body, "grip", saved) && set_pose(saved, grip->palm);
}

static bool update_bodies(json_t *bodies, const snapshot *now)
{
    bool done = true;
    for (const snapshot_body *body = now->bodies; done && body < now->bodies + now->body_count;
         body++) {
        if (body->kept_grip && !set_grip(json_array_get(bodies, body->source), body->kept_grip))
            return false;
        if (body->state.broken || scene_body_is_fastened(now->scene, body->source))
            continue;
        json_t *saved = json_array_get(bodies, body->source);
        json_object_del(saved, "velocity");
        json_object_del(saved, "angular_velocity");
        json_object_del(saved, "held_by");
        const palpa_motion *motion = &body->state.motion;
        bool is_snapped = body->block.status == PALPA_BLOCK_SNAPPED;
        done = set_pose(saved, is_snapped ? body->block.pose : motion->pose);
        if (done && !body->is_carried && !is_snapped &&
            vec3_length(motion->velocity) > moving_metres_a_second)
            done = set_vec3(saved, "velocity", motion->velocity) &&
                   set_vec3(saved, "angular_velocity", motion->angular_velocity);
    }
    return done;
}

static bool update_scaffold(json_t *saved, const snapshot *now)
{
    for (size_t index = 0; index < now->scaffold_count; index++) {
        const palpa_scaffold_state *state = &now->scaffolds[index].state;
        if (strcmp(now->scaffolds[index].name, json_string_value(json_object_get(saved, "name"))) !=
            0)
            continue;
        if (state->mode != PALPA_SCAFFOLD_DEPLOYED)
            return set(saved, "state", json_string("anchored"));
        return set(saved, "state", json_string("deployed")) && set_pose(saved, state->pose) &&
               set(saved, "active", json_boolean(state->active)) &&
               set(saved, "cells",
                   json_pack("[iii]", state->cells.x, state->cells.y, state->cells.z));
    }
    return true;
}

// The saved scene may be in another folder than the files that it names.
static bool anchor_file_names(json_t *value, const char *folder)
{
    bool done = true;
    for (size_t index = 0; done && index < json_array_size(value); index++)
        done = anchor_file_names(json_array_get(value, index), folder);
    for (void *at = json_object_iter(value); done && at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        const char *name = json_string_value(json_object_iter_value(at));
        if (name && name[0] != '/' && (strcmp(key, "item") == 0 || strcmp(key, "mesh") == 0))
            done = json_object_iter_set_new(value, at, json_sprintf("%s/%s", folder, name)) == 0;
        else
            done = anchor_file_names(json_object_iter_value(at), folder);
    }
    return done;
}

static bool update(json_t *root, const char *source_path, const char *sculpture_name,
                   const snapshot *now)
{
    json_object_del(root, "actions");
    if (sculpture_name && !set(root, "sculpture", json_string(sculpture_name)))
        return false;
    bool done = update_bodies(json_object_get(root, "bodies"), now);
    json_t *scaffolds = json_object_get(root, "scaffolds");
    for (size_t index = 0; done && index < json_array_size(scaffolds); index++)
        done = update_scaffold(json_array_get(scaffolds, index), now);
    if (!done || !source_path)
        return done;
    const char *slash = strrchr(source_path, '/');
    char folder[PATH_MAX], whole[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - source_path) : 0,
                   source_path);
    return !realpath(folder, whole) || anchor_file_names(root, whole);
}

bool scene_save(const char *text, const char *source_path, const char *sculpture_name,
                const snapshot *now, const char *path, palpa_error *error)
{
    json_place root;
    if (!place_parse(text, path, &root, error))
        return false;
    char *saved = update(root.value, source_path, sculpture_name, now)
                      ? json_dumps(root.value, JSON_INDENT(1) | JSON_REAL_PRECISION(float_digits))
                      : NULL;
    json_decref(root.value);
    output_file *file = NULL;
    bool opened = (saved || OUT_OF_MEMORY(error)) && output_file_open(path, &file, error);
    if (opened)
        output_file_print(file, "%s\n", saved);
    free(saved);
    return opened && output_file_finish(file, error);
}
