#include "workshop/crafts.h"

#include "io/array.h"
#include "workshop/stations.h"
#include "workshop/studio.h"

const drawing_hint craft_hints[] = {
    {"Click a tool", "take it"},        {"Left button", "strike, pare, or hold with tongs"},
    {"F", "put the tool back"},         {"Arrows, Q, E", "turn it; C undoes that"},
    {"Wheel", "the chisel's depth"},    {"Tab", "switch hands"},
    {"N, V", "fresh stock, vice"},      {"Z, Shift+Z", "undo, redo"},
    {"Ctrl+S, Ctrl+E", "save, export"}, {"Right drag", "orbit; W, A, S, D move"},
    {"1 to 9", "go to a station"},      {"H, Esc", "hide these keys, quit"},
};
const size_t craft_hint_count = LENGTH_OF(craft_hints);

craft_command craft_command_of_key(char key, bool with_shift)
{
    switch (key) {
    case 'z':
        return with_shift ? craft_redo : craft_undo;
    case 'n':
        return craft_restock;
    case 'v':
        return craft_toggle_vice;
    default:
        return craft_nothing;
    }
}

static const scene_material *first_stock(const scene *scene, const scene_station *station)
{
    for (size_t index = 0; station && scene->studio.exists && index < scene->material_count;
         index++) {
        const scene_material *stock = &scene->materials[index];
        if (stock->substance.kind != PALPA_CLAY &&
            station_nearest(scene, stock->desc.motion.pose.position) == station)
            return stock;
    }
    return NULL;
}

bool station_is_craft(const scene *scene, const scene_station *station)
{
    return first_stock(scene, station) != NULL;
}

// The scene's count of clamps, if it has none there.
static size_t vice_at(const scene *scene, const scene_station *station)
{
    size_t index = 0;
    for (; index < scene->clamp_count; index++) {
        const scene_clamp *clamp = &scene->clamps[index];
        vec3 place = scene->bodies[clamp->body].desc.motion.pose.position;
        if (clamp->has_mechanism && station_nearest(scene, place) == station)
            break;
    }
    return index;
}

bool station_has_vice(const scene *scene, const scene_station *station)
{
    return vice_at(scene, station) < scene->clamp_count;
}

static void toggle_vice(visitor *visitor)
{
    const scene *scene = stage_scene(visitor->stage);
    if (!station_has_vice(scene, visitor->station)) {
        visitor_tell(visitor, "There is no vice here");
        return;
    }
    size_t vice = vice_at(scene, visitor->station);
    visitor_tell(visitor, "Vice %s",
                 stage_snapshot(visitor->stage)->clamps[vice].is_shut ? "open" : "shut");
    stage_toggle_clamp(visitor->stage, vice);
}

void craft_do(visitor *visitor, craft_command command)
{
    studio *studio = stage_studio(visitor->stage);
    if (command == craft_toggle_vice)
        toggle_vice(visitor);
    if (command == craft_toggle_vice || command == craft_nothing)
        return;
    if (command == craft_restock)
        studio_restock(studio, visitor->station);
    else
        studio_do(studio, command == craft_undo ? studio_undo : studio_redo, PALPA_SIDE_COUNT);
    visitor_tell(visitor, "%s", studio->notice);
}

piece_choice craft_choose_work(const studio *studio, const scene_station *station)
{
    const scene_material *stock = first_stock(studio->props->scene, station);
    palpa_piece_state piece = {.kind = PALPA_CLAY};
    if (!stock) {
        studio_work(studio, &piece);
        return (piece_choice){.kind = piece.kind};
    }
    piece_choice choice = {.kind = stock->substance.kind};
    float least = INFINITY;
    for (uint32_t index = 0;
         palpa_material_get_piece(studio->material, index, &piece, sizeof piece, NULL) == PALPA_OK;
         index++) {
        if (!piece_is_chosen(&piece, (piece_choice){.kind = choice.kind}))
            continue;
        float distance = piece.lump.value == studio->last_worked[choice.kind].value
                             ? 0
                             : vec3_distance(piece.centre_of_mass, station->camera.target);
        if (distance < least)
            choice.lump = piece.lump;
        least = float_min(least, distance);
    }
    return choice;
}
