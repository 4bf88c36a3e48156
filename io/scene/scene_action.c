#include "io/scene/scene_action.h"

#include "io/scene/scene_body.h"
#include "io/scene/scene_material.h"
#include "io/scene/scene_mechanism.h"
#include "io/scene/scene_player.h"
#include "io/scene/scene_rope.h"
#include "io/scene/scene_scaffold.h"

#include <stdlib.h>

// In the order of scene_action_kind.
static const char *const action_names[] = {"teleport",   "remove",  "grab",   "release", "set",
                                           "lock",       "unlock",  "limit",  "resize",  "activate",
                                           "deactivate", "roll_up", "unroll", "unstick", NULL};
static const char *const action_keys[][7] = {
    {"time", "do", "position", "rotation", "scale", "player"},
    {"time", "do", "target"},
    {"time", "do", "hand", "target", "player"},
    {"time", "do", "hand", "player"},
    {"time", "do", "target", "value"},
    {"time", "do", "target"},
    {"time", "do", "target"},
    {"time", "do", "target", "limits"},
    {"time", "do", "target", "cells"},
    {"time", "do", "target"},
    {"time", "do", "target"},
    {"time", "do", "target"},
    {"time", "do", "target"},
    {"time", "do", "target"}};
static const char *const any_action_keys[] = {"time",     "do",       "target", "hand",
                                              "position", "rotation", "scale",  "value",
                                              "cells",    "player",   "limits", NULL};

static bool targets_one_of(json_place action, json_t *names)
{
    const char *name = json_string_value(json_object_get(action.value, "target"));
    return name && json_object_get(names, name);
}

static bool read_target(json_place action, json_t *names, size_t *body)
{
    return place_require(action, "target") &&
           place_named(place_key(action, "target"), "body", names, body);
}

static bool read_action(json_place place, const scene_names *names, const scene *scene,
                        scene_action *action)
{
    int kind = 0;
    if (!place_choice(place_key(place, "do"), action_names, &kind) ||
        !place_object(place,
                      json_object_get(place.value, "do") ? action_keys[kind] : any_action_keys) ||
        !place_require(place, "do") || !place_require(place, "time"))
        return false;
    if (kind == action_remove && targets_one_of(place, names->ropes) &&
        !targets_one_of(place, names->bodies))
        kind = action_remove_rope;
    size_t material = 0;
    if (kind == action_remove && scene_targets_material(place, names->bodies, scene, &material))
        kind = action_remove_material;
    *action = (scene_action){.kind = (scene_action_kind)kind,
                             .material = material,
                             .has_position = json_object_get(place.value, "position") != NULL,
                             .has_rotation = json_object_get(place.value, "rotation") != NULL,
                             .pose = pose_identity};
    bool needs_hand = kind == action_grab || kind == action_release;
    bool needs_scaffold = kind == action_resize || kind == action_activate ||
                          kind == action_deactivate ||
                          (kind == action_remove && targets_one_of(place, names->scaffolds));
    bool needs_body = kind == action_grab || (kind == action_remove && !needs_scaffold);
    return place_double(place_key(place, "time"), not_negative_number, &action->time) &&
           place_pose(place, &action->pose) &&
           place_float(place_key(place, "scale"), player_scale, &action->scale) &&
           (!action_is_on_rope(action) ||
            scene_read_rope_target(place, names->ropes, scene, action)) &&
           (!needs_hand || place_require(place, "hand")) &&
           place_named(place_key(place, "player"), "player", names->players, &action->player) &&
           scene_read_side(place_key(place, "hand"), &action->side) &&
           (!action_is_on_mechanism(action) ||
            scene_read_setting(place, names->mechanisms, scene, action)) &&
           (!needs_scaffold || scene_read_scaffold_action(place, names->scaffolds, action)) &&
           (!needs_body || read_target(place, names->bodies, &action->body));
}

static int compare_actions(const void *first, const void *second)
{
    const scene_action *a = first;
    const scene_action *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->place_in_file > b->place_in_file) - (a->place_in_file < b->place_in_file);
}

bool scene_read_actions(json_place place, const scene_names *names, scene *into)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *into->actions, &items, &into->action_count);
    into->actions = items;
    for (size_t index = 0; done && index < into->action_count; index++) {
        done = read_action(place_index(place, index), names, into, &into->actions[index]);
        into->actions[index].place_in_file = index;
    }
    if (done && into->action_count)
        qsort(into->actions, into->action_count, sizeof *into->actions, compare_actions);
    return done;
}
