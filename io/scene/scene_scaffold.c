#include "io/scene/scene_scaffold.h"

#include "io/scene/scene_body.h"

#include <stdlib.h>
#include <string.h>

static const char *const scaffold_keys[] = {
    "name",       "state",  "position",       "rotation",   "unit", "cells",
    "point_size", "layers", "steepest_slope", "ray_length", "menu", "meets_loose_bodies",
    "active",     NULL};
static const char *const socket_keys[] = {
    "name",  "position", "rotation",           "base", "accepts", "symmetry",
    "flips", "reach",    "meets_loose_bodies", NULL};
static const char *const state_names[] = {"anchored", "deployed", NULL};

static const number_range cell_count = {1, PALPA_MOST_CELLS, "a whole number from 1 to 256"};
static const number_range cell_offset = {-PALPA_MOST_CELLS, PALPA_MOST_CELLS,
                                         "a whole number from -256 to 256"};
static const number_range unit_metres = {0.001, 10, "a number from 0.001 to 10"};
static const number_range slope_degrees = {0, 180, "a number from 0 to 180"};
static const number_range symmetry = {0, 360, "a whole number from 0 to 360"};
static const number_range reach_metres = {1e-4, 5, "a number from 0.0001 to 5"};

static bool read_cell(json_place place, number_range range, palpa_cell *cell)
{
    if (place.value && json_array_size(place.value) != 3)
        return place_expected(place, "[x, y, z], in cells");
    return place_integer(place_index(place, 0), range, &cell->x) &&
           place_integer(place_index(place, 1), range, &cell->y) &&
           place_integer(place_index(place, 2), range, &cell->z);
}

bool scene_read_footprint(json_place place, scene_body *body)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *body->footprint, &items, &body->footprint_count);
    body->footprint = items;
    for (size_t index = 0; done && index < body->footprint_count; index++)
        done = read_cell(place_index(place, index), cell_offset, &body->footprint[index]);
    return done && (!body->footprint_count || body->desc.type == PALPA_DYNAMIC ||
                    place_fail(place, "only a dynamic body can be a block"));
}

// `names` holds those read so far.
static bool read_name(json_place item, json_t *names, char **name)
{
    const char *text = "";
    if (!place_require(item, "name") || !place_text(place_key(item, "name"), &text))
        return false;
    if (json_object_get(names, text))
        return place_expected(place_key(item, "name"),
                              "a name that no other scaffold or socket has");
    *name = strdup(text);
    return (*name && json_object_set_new(names, text, json_null()) == 0) ||
           place_fail(item, "out of memory");
}

static bool read_landing(json_place place, palpa_scaffold_desc *desc)
{
    json_place layers = place_key(place, "layers");
    if (layers.value && !json_is_array(layers.value))
        return place_expected(layers, "a list of layers");
    if (layers.value)
        desc->surface_layers = 0;
    for (size_t index = 0; index < json_array_size(layers.value); index++) {
        int32_t layer = 0;
        if (!place_integer(place_index(layers, index), layer_number, &layer))
            return false;
        desc->surface_layers |= 1U << layer;
    }
    float degrees = degrees_from_radians(desc->steepest_slope);
    bool done = place_float(place_key(place, "steepest_slope"), slope_degrees, &degrees);
    desc->steepest_slope = float_min(radians_from_degrees(degrees), half_turn_radians);
    return done && place_float(place_key(place, "ray_length"), positive_number, &desc->ray_length);
}

static bool read_scaffold(json_place place, json_t *names, scene_scaffold *scaffold)
{
    palpa_scaffold_desc *desc = &scaffold->desc;
    palpa_scaffold_desc_init(desc, sizeof *desc);
    json_place menu = place_key(place, "menu");
    scaffold->is_in_menu = menu.value != NULL;
    int is_deployed = !scaffold->is_in_menu;
    if (!place_object(place, scaffold_keys) || !read_name(place, names, &scaffold->name) ||
        !place_choice(place_key(place, "state"), state_names, &is_deployed))
        return false;
    bool is_active = true;
    if (!place_bool(place_key(place, "active"), &is_active))
        return false;
    scaffold->is_off = !is_active;
    desc->mode = is_deployed ? PALPA_SCAFFOLD_DEPLOYED : PALPA_SCAFFOLD_ANCHORED;
    return place_pose(place, &desc->pose) && scene_read_side(menu, &scaffold->menu_side) &&
           place_float(place_key(place, "unit"), unit_metres, &desc->unit) &&
           read_cell(place_key(place, "cells"), cell_count, &desc->cells) &&
           place_float(place_key(place, "point_size"), not_negative_number, &desc->point_size) &&
           place_bool(place_key(place, "meets_loose_bodies"), &desc->meets_loose_bodies) &&
           read_landing(place, desc);
}

static bool read_accepted(json_place place, json_t *body_names, scene_socket *socket)
{
    void *items = NULL;
    bool done = place_array(place, sizeof *socket->accepts, &items, &socket->accept_count);
    socket->accepts = items;
    for (size_t index = 0; done && index < socket->accept_count; index++)
        done = place_named(place_index(place, index), "body", body_names, &socket->accepts[index]);
    return done && (socket->accept_count || place_expected(place, "at least one body's name"));
}

static bool read_socket(json_place place, json_t *names, json_t *body_names, scene_socket *socket)
{
    palpa_socket_desc *desc = &socket->desc;
    palpa_socket_desc_init(desc, sizeof *desc);
    json_place base = place_key(place, "base");
    socket->has_base = base.value != NULL;
    int32_t ways = (int32_t)desc->symmetry;
    bool done = place_object(place, socket_keys) && read_name(place, names, &socket->name) &&
                place_pose(place, &desc->pose) &&
                place_named(base, "body", body_names, &socket->base) &&
                place_require(place, "accepts") &&
                read_accepted(place_key(place, "accepts"), body_names, socket) &&
                place_integer(place_key(place, "symmetry"), symmetry, &ways) &&
                place_bool(place_key(place, "flips"), &desc->flips) &&
                place_float(place_key(place, "reach"), reach_metres, &desc->reach) &&
                place_bool(place_key(place, "meets_loose_bodies"), &desc->meets_loose_bodies);
    desc->symmetry = (uint32_t)ways;
    return done;
}

bool scene_read_scaffolds(json_place root, json_t *body_names, scene *into)
{
    json_place scaffolds = place_key(root, "scaffolds");
    json_place sockets = place_key(root, "sockets");
    void *items[2] = {NULL, NULL};
    bool done = place_array(scaffolds, sizeof *into->scaffolds, &items[0], &into->scaffold_count) &&
                place_array(sockets, sizeof *into->sockets, &items[1], &into->socket_count);
    into->scaffolds = items[0];
    into->sockets = items[1];
    json_t *names = json_object();
    for (size_t index = 0; done && index < into->scaffold_count; index++)
        done = read_scaffold(place_index(scaffolds, index), names, &into->scaffolds[index]);
    for (size_t index = 0; done && index < into->socket_count; index++)
        done = read_socket(place_index(sockets, index), names, body_names, &into->sockets[index]);
    json_decref(names);
    return done;
}

void scene_free_scaffolds(scene *scene)
{
    for (size_t index = 0; index < scene->scaffold_count; index++)
        free(scene->scaffolds[index].name);
    for (size_t index = 0; index < scene->socket_count; index++) {
        free(scene->sockets[index].name);
        free(scene->sockets[index].accepts);
    }
    free(scene->scaffolds);
    free(scene->sockets);
}

bool scene_read_scaffold_action(json_place place, json_t *names, scene_action *action)
{
    action->is_on_scaffold = true;
    return place_require(place, "target") &&
           place_named(place_key(place, "target"), "scaffold", names, &action->scaffold) &&
           (action->kind != action_resize || place_require(place, "cells")) &&
           read_cell(place_key(place, "cells"), cell_count, &action->cells);
}
