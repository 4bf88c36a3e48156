#include "io/scene_file.h"

#include "io/scene_body.h"
#include "io/scene_material.h"
#include "io/scene_mechanism.h"
#include "io/scene_rope.h"
#include "io/scene_scaffold.h"
#include "io/scene_station.h"
#include "io/scene_studio.h"
#include "io/text_file.h"

#include <palpa/vector_math.h>

#include <string.h>

#define HAND_KEYS                                                                                  \
    "strength", "wrist_strength", "strain_distance", "hover_distance", "distance_grab",            \
        "lost_seconds", "can_grab", "wrap"

static const char *const scene_keys[] = {
    "version", "gravity",    "camera",    "bodies",    "player", "hands",
    "actions", "mechanisms", "scaffolds", "sockets",   "ropes",  "gates",
    "room",    "stations",   "signs",     "materials", "studio", NULL};
static const char *const player_keys[] = {"position", "rotation", "scale", "path", NULL};
static const char *const hand_keys[] = {HAND_KEYS, NULL};
static const char *const hands_keys[] = {HAND_KEYS, "left", "right", NULL};

// In the order of scene_action_kind.
static const char *const action_names[] = {"teleport", "remove", "grab",     "release",
                                           "set",      "resize", "activate", "deactivate",
                                           "roll_up",  "unroll", "unstick",  NULL};
static const char *const action_keys[][6] = {{"time", "do", "position", "rotation", "scale"},
                                             {"time", "do", "target"},
                                             {"time", "do", "hand", "target"},
                                             {"time", "do", "hand"},
                                             {"time", "do", "target", "value"},
                                             {"time", "do", "target", "cells"},
                                             {"time", "do", "target"},
                                             {"time", "do", "target"},
                                             {"time", "do", "target"},
                                             {"time", "do", "target"},
                                             {"time", "do", "target"}};
static const char *const any_action_keys[] = {"time",     "do",    "target", "hand",  "position",
                                              "rotation", "scale", "value",  "cells", NULL};

static const number_range known_version = {1, 1, "1, the only version that this program reads"};
static const number_range player_scale = {0.01, 100, "a number from 0.01 to 100"};
static const vec3 earth_gravity = {0, -9.81F, 0};

// `names` is a JSON object, used as a map from each body's name to its index.
static bool read_bodies(json_place place, json_t *names, scene *into)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *into->bodies, &items, &into->body_count);
    into->bodies = items;
    uint32_t full_hands = 0;
    for (size_t index = 0; done && index < into->body_count; index++) {
        json_place at = place_index(place, index);
        scene_body *body = &into->bodies[index];
        if (!scene_read_body(at, index, body))
            return false;
        if (json_object_get(names, body->name))
            return place_expected(place_key(at, "name"), "a name that no other body has");
        if (body->held_by & full_hands)
            return place_expected(place_key(at, "held_by"), "a hand that holds no other body");
        full_hands |= body->held_by;
        done = json_object_set_new(names, body->name, json_integer((json_int_t)index)) == 0 ||
               place_fail(at, "out of memory");
    }
    return done;
}

static bool read_player(json_place place, scene_player *player)
{
    *player = (scene_player){.origin = pose_identity, .scale = 1};
    return place_object(place, player_keys) && place_pose(place, &player->origin) &&
           place_float(place_key(place, "scale"), player_scale, &player->scale) &&
           scene_read_path(place_key(place, "path"), player->origin, &player->path);
}

static bool read_hand(json_place at, scene_hand *hand)
{
    return place_float(place_key(at, "strength"), positive_number, &hand->strength) &&
           place_float(place_key(at, "wrist_strength"), positive_number, &hand->wrist_strength) &&
           place_float(place_key(at, "strain_distance"), positive_number, &hand->strain_distance) &&
           place_float(place_key(at, "hover_distance"), not_negative_number,
                       &hand->hover_distance) &&
           place_float(place_key(at, "distance_grab"), not_negative_number, &hand->distance_grab) &&
           place_float(place_key(at, "lost_seconds"), not_negative_number, &hand->lost_seconds) &&
           place_bool(place_key(at, "can_grab"), &hand->can_grab) &&
           place_bool(place_key(at, "wrap"), &hand->wraps);
}

static bool read_hands(json_place place, scene_hand *hands)
{
    bool done = place_object(place, hands_keys);
    for (palpa_side side = 0; done && side < PALPA_SIDE_COUNT; side++) {
        json_place own = place_key(place, palpa_side_name(side));
        hands[side] = (scene_hand){-1, -1, -1, -1, -1, -1, true, true};
        done = read_hand(place, &hands[side]) && place_object(own, hand_keys) &&
               read_hand(own, &hands[side]);
    }
    return done;
}

static bool read_target(json_place action, json_t *names, size_t *body)
{
    return place_require(action, "target") &&
           place_named(place_key(action, "target"), "body", names, body);
}

static bool read_action(json_place place, json_t *names, const scene *scene, scene_action *action)
{
    int kind = 0;
    if (!place_choice(place_key(place, "do"), action_names, &kind) ||
        !place_object(place,
                      json_object_get(place.value, "do") ? action_keys[kind] : any_action_keys) ||
        !place_require(place, "do") || !place_require(place, "time"))
        return false;
    if (kind == action_remove && scene_targets_rope(place, names, scene))
        kind = action_remove_rope;
    size_t material = 0;
    if (kind == action_remove && scene_targets_material(place, names, scene, &material))
        kind = action_remove_material;
    *action = (scene_action){.kind = (scene_action_kind)kind,
                             .material = material,
                             .has_position = json_object_get(place.value, "position") != NULL,
                             .has_rotation = json_object_get(place.value, "rotation") != NULL,
                             .pose = pose_identity};
    bool needs_hand = kind == action_grab || kind == action_release;
    bool needs_scaffold = kind == action_resize || kind == action_activate ||
                          kind == action_deactivate ||
                          (kind == action_remove && scene_targets_scaffold(place, scene));
    bool needs_body = kind == action_grab || (kind == action_remove && !needs_scaffold);
    return place_double(place_key(place, "time"), not_negative_number, &action->time) &&
           place_pose(place, &action->pose) &&
           place_float(place_key(place, "scale"), player_scale, &action->scale) &&
           (!action_is_on_rope(action) || scene_read_rope_target(place, scene, action)) &&
           (!needs_hand || place_require(place, "hand")) &&
           scene_read_side(place_key(place, "hand"), &action->side) &&
           (kind != action_set || scene_read_setting(place, scene, action)) &&
           (!needs_scaffold || scene_read_scaffold_action(place, scene, action)) &&
           (!needs_body || read_target(place, names, &action->body));
}

static bool read_actions(json_place place, json_t *names, scene *into)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *into->actions, &items, &into->action_count);
    into->actions = items;
    for (size_t index = 0; done && index < into->action_count; index++) {
        scene_action action;
        if (!read_action(place_index(place, index), names, into, &action))
            return false;
        // Inserted rather than sorted, so that actions of one time keep the file's order.
        size_t slot = index;
        for (; slot > 0 && into->actions[slot - 1].time > action.time; slot--)
            into->actions[slot] = into->actions[slot - 1];
        into->actions[slot] = action;
    }
    return done;
}

bool scene_parse(const char *text, const char *path, scene *read, palpa_error *error)
{
    *read = (scene){.gravity = earth_gravity};
    json_place root;
    if (!place_parse(text, path, &root, error))
        return false;
    json_t *names = json_object();
    read->has_camera = json_object_get(root.value, "camera") != NULL;
    double version;
    bool done = place_double(place_key(root, "version"), known_version, &version) &&
                place_object(root, scene_keys) && place_require(root, "version") &&
                place_vec3(place_key(root, "gravity"), any_number, &read->gravity) &&
                scene_read_camera(place_key(root, "camera"), &read->camera) &&
                read_bodies(place_key(root, "bodies"), names, read) &&
                scene_read_stations(root, names, read) &&
                scene_read_mechanisms(place_key(root, "mechanisms"), names, read) &&
                scene_read_scaffolds(root, names, read) &&
                read_player(place_key(root, "player"), &read->player) &&
                read_hands(place_key(root, "hands"), read->hands) &&
                scene_read_ropes(place_key(root, "ropes"), names, read) &&
                scene_read_gates(place_key(root, "gates"), names, read) &&
                scene_read_materials(place_key(root, "materials"), read) &&
                scene_read_studio(place_key(root, "studio"), names, read) &&
                read_actions(place_key(root, "actions"), names, read);
    json_decref(names);
    json_decref(root.value);
    if (!done)
        scene_free(read);
    return done;
}

bool scene_read(const char *path, scene *read, palpa_error *error)
{
    *read = (scene){0};
    char *text;
    bool done = text_file_read(path, &text, error) && scene_parse(text, path, read, error);
    free(text);
    return done;
}

void scene_free(scene *scene)
{
    for (size_t index = 0; index < scene->body_count; index++)
        scene_free_body(&scene->bodies[index]);
    free(scene->bodies);
    scene_free_stations(scene);
    scene_free_mechanisms(scene);
    scene_free_scaffolds(scene);
    free(scene->player.path.points);
    free(scene->actions);
    scene_free_ropes(scene);
    scene_free_materials(scene);
    *scene = (struct scene){0};
}
