#include "io/rig_map.h"

#include "io/failure.h"
#include "io/json_place.h"
#include "io/text_file.h"

#include <stdlib.h>
#include <string.h>

// A GLB file's header, and that of its first chunk, which is the JSON.
enum {
    glb_json_offset = 20
};

static json_t *read_gltf_json(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char magic[4] = "";
    bool is_binary = fread(magic, 1, 4, file) == 4 && memcmp(magic, "glTF", 4) == 0;
    json_t *json = fseek(file, is_binary ? glb_json_offset : 0, SEEK_SET) == 0
                       ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)
                       : NULL;
    (void)fclose(file);
    return json;
}

static json_t *human_bones(json_t *gltf, const char *extension)
{
    json_t *vrm = json_object_get(json_object_get(gltf, "extensions"), extension);
    return json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
}

// VRM 1.0 keys the bones by name; 0.x lists them.
static const char *node_name_of(json_t *gltf, json_t *bones, const char *vrm_name)
{
    json_t *entry = json_object_get(bones, vrm_name);
    for (size_t i = 0; !entry && i < json_array_size(bones); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(bones, i), "bone"));
        if (name && strcmp(name, vrm_name) == 0)
            entry = json_array_get(bones, i);
    }
    json_t *node = json_object_get(entry, "node");
    if (!json_is_integer(node))
        return NULL;
    json_t *nodes = json_object_get(gltf, "nodes");
    return json_string_value(
        json_object_get(json_array_get(nodes, (size_t)json_integer_value(node)), "name"));
}

void rig_map_read_vrm(rig_map *map, const char *path)
{
    static const char *const fingers[] = {"Thumb", "Index", "Middle", "Ring", "Little"};
    static const char *const phalanges[] = {"Proximal", "Intermediate", "Distal"};
    static const char *const newer_thumb[] = {"Metacarpal", "Proximal", "Distal"};
    map->vrm = read_gltf_json(path);
    json_t *newer = human_bones(map->vrm, "VRMC_vrm");
    json_t *bones = newer ? newer : human_bones(map->vrm, "VRM");
    for (palpa_side side = 0; bones && side < PALPA_SIDE_COUNT; side++) {
        char name[48];
        (void)snprintf(name, sizeof name, "%sHand", palpa_side_name(side));
        map->names[side][PALPA_JOINT_WRIST] = node_name_of(map->vrm, bones, name);
        for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
            for (int bone = 0; bone < 3; bone++) {
                (void)snprintf(name, sizeof name, "%s%s%s", palpa_side_name(side), fingers[finger],
                               (newer && finger == PALPA_THUMB ? newer_thumb : phalanges)[bone]);
                map->names[side][palpa_finger_tip(finger) - 3 + bone] =
                    node_name_of(map->vrm, bones, name);
            }
        }
    }
}

static bool read_hand(json_t *hand, const char *side, const char **names, palpa_error *error)
{
    if (!json_is_object(hand))
        return FAILURE(error, "%s: expected an object of joints and their bones", side);
    const char *given[PALPA_JOINT_COUNT] = {0};
    const char *key;
    json_t *value;
    json_object_foreach(hand, key, value)
    {
        palpa_joint joint = 0;
        while (joint < PALPA_JOINT_COUNT && strcmp(palpa_joint_name(joint), key) != 0)
            joint++;
        if (joint == PALPA_JOINT_COUNT)
            return FAILURE(error,
                           "%s.%s: expected a joint, such as \"wrist\" or \"index_proximal\"", side,
                           key);
        if (!json_is_string(value) && !json_is_null(value))
            return FAILURE(error, "%s.%s: expected a bone's name", side, key);
        given[joint] = json_string_value(value);
    }
    // Each run of joints that starts at the wrist's child is one finger, or the palm or the wrist.
    for (palpa_joint first = 0, end = 0; first < PALPA_JOINT_COUNT; first = end) {
        bool is_given = given[first];
        for (end = first + 1;
             end < PALPA_JOINT_COUNT && palpa_joint_parent(end) != PALPA_JOINT_WRIST;)
            is_given |= given[end++] != NULL;
        if (is_given)
            memcpy(names + first, given + first, (end - first) * sizeof *names);
    }
    return true;
}

bool rig_map_read_user(rig_map *map, const char *path, palpa_error *error)
{
    char *text;
    if (!text_file_read(path, &text, error))
        return false;
    json_place root;
    bool is_json = place_parse(text, path, &root, error);
    map->user = root.value;
    free(text);
    if (!is_json)
        return false;
    if (!json_is_object(map->user))
        return FAILURE(error, "%s: expected an object with \"left\" or \"right\"", path);
    const char *key;
    json_t *hand;
    json_object_foreach(map->user, key, hand)
    {
        palpa_side side = strcmp(key, "left") == 0 ? PALPA_LEFT : PALPA_RIGHT;
        if (strcmp(key, palpa_side_name(side)) != 0)
            return FAILURE(error, "%s: %s: expected \"left\" or \"right\"", path, key);
        if (!read_hand(hand, key, map->names[side], error))
            return FAILURE(error, "%s: %s", path, error->message);
    }
    return true;
}

void rig_map_free(rig_map *map)
{
    json_decref(map->vrm);
    json_decref(map->user);
}
