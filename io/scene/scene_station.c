#include "io/scene/scene_station.h"

#include <stdlib.h>
#include <string.h>

static const char *const camera_keys[] = {"position", "target", NULL};
static const char *const station_keys[] = {"name", "position", "rotation",     "camera",
                                           "room", "tools",    "instructions", NULL};
static const char *const sign_keys[] = {"text", "position", "rotation", "height", "panel", NULL};
// In the order of scene_room.
static const char *const room_names[] = {"none", "workshop", "temple", "outdoors", NULL};

static const vec3 usual_camera_offset = {0, 0.6F, 0.5F};
// From where a person stands, to a bench in front.
static const vec3 usual_eye = {0, 1.3F, 0.1F};
static const vec3 usual_work = {0, 0.8F, -0.6F};
static const float usual_text_height = 0.05F;

bool scene_read_camera(json_place place, scene_camera *camera)
{
    if (!place.value)
        return true;
    camera->target = vec3_zero;
    if (!place_object(place, camera_keys) ||
        !place_vec3(place_key(place, "target"), any_number, &camera->target))
        return false;
    camera->position = vec3_add(camera->target, usual_camera_offset);
    return place_vec3(place_key(place, "position"), any_number, &camera->position) &&
           (vec3_distance(camera->position, camera->target) > 1e-4F ||
            place_fail(place, "expected a position apart from the target"));
}

static bool read_room(json_place object, scene_room *room)
{
    int index = (int)*room;
    bool done = place_choice(place_key(object, "room"), room_names, &index);
    *room = (scene_room)index;
    return done;
}

static bool read_text(json_place place, char *words, size_t size)
{
    const char *text = "";
    return place_text(place, &text) &&
           (snprintf(words, size, "%s", text) < (int)size ||
            place_fail(place, "expected at most %zu letters", size - 1));
}

static bool read_words(json_place object, const char *key, char words[scene_words_size])
{
    return place_require(object, key) && read_text(place_key(object, key), words, scene_words_size);
}

static bool read_tools(json_place place, json_t *names, const scene *scene, scene_station *station)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *station->tools, &items, &station->tool_count);
    station->tools = items;
    for (size_t index = 0; done && index < station->tool_count; index++) {
        json_place at = place_index(place, index);
        done = place_named(at, "body", names, &station->tools[index]) &&
               (scene->bodies[station->tools[index]].desc.type == PALPA_DYNAMIC ||
                place_expected(at, "a dynamic body"));
    }
    return done;
}

static bool read_station(json_place place, json_t *names, const scene *scene,
                         scene_station *station)
{
    *station = (scene_station){.spot = pose_identity, .room = scene->room};
    if (!place_object(place, station_keys) || !read_words(place, "name", station->name) ||
        !place_require(place, "position") || !place_pose(place, &station->spot))
        return false;
    if (quat_rotate(station->spot.rotation, vec3_unit_y).y < 0.9999F)
        return place_expected(place_key(place, "rotation"), "a turn about Y alone");
    station->camera =
        (scene_camera){pose_apply(station->spot, usual_eye), pose_apply(station->spot, usual_work)};
    return scene_read_camera(place_key(place, "camera"), &station->camera) &&
           read_room(place, &station->room) &&
           read_text(place_key(place, "instructions"), station->instructions,
                     sizeof station->instructions) &&
           read_tools(place_key(place, "tools"), names, scene, station);
}

static bool read_sign(json_place place, scene_sign *sign)
{
    *sign =
        (scene_sign){.pose = pose_identity, .text_height = usual_text_height, .has_panel = true};
    return place_object(place, sign_keys) && read_words(place, "text", sign->text) &&
           place_pose(place, &sign->pose) &&
           place_float(place_key(place, "height"), positive_number, &sign->text_height) &&
           place_bool(place_key(place, "panel"), &sign->has_panel);
}

bool scene_read_stations(json_place root, json_t *names, scene *into)
{
    json_place stations = place_key(root, "stations");
    json_place signs = place_key(root, "signs");
    void *items[2] = {NULL, NULL};
    bool done = read_room(root, &into->room) &&
                place_array(stations, sizeof *into->stations, &items[0], &into->station_count) &&
                place_array(signs, sizeof *into->signs, &items[1], &into->sign_count);
    into->stations = items[0];
    into->signs = items[1];
    for (size_t index = 0; done && index < into->station_count; index++)
        done = read_station(place_index(stations, index), names, into, &into->stations[index]);
    for (size_t index = 0; done && index < into->sign_count; index++)
        done = read_sign(place_index(signs, index), &into->signs[index]);
    return done;
}

void scene_free_stations(scene *scene)
{
    for (size_t index = 0; index < scene->station_count; index++)
        free(scene->stations[index].tools);
    free(scene->stations);
    free(scene->signs);
}
