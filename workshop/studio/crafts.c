#include "workshop/studio/crafts.h"

#include "workshop/model/stations.h"
#include "workshop/studio/stock.h"
#include "workshop/studio/work.h"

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

bool station_is_craft(const scene *scene, const scene_station *station)
{
    return station && (stock_kinds_at(scene, station) & ~(1U << PALPA_CLAY));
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

static void toggle_vice(local_player *local_player)
{
    const scene *scene = stage_scene(local_player->stage);
    if (!station_has_vice(scene, local_player->station)) {
        local_player_tell(local_player, "There is no vice here");
        return;
    }
    size_t vice = vice_at(scene, local_player->station);
    local_player_tell(local_player, "Vice %s",
                      stage_snapshot(local_player->stage)->clamps[vice].is_shut ? "open" : "shut");
    stage_toggle_clamp(local_player->stage, vice);
}

void craft_do(local_player *local_player, craft_command command)
{
    work *work = stage_work(local_player->stage);
    if (command == craft_toggle_vice)
        toggle_vice(local_player);
    else if (command == craft_restock)
        work_restock(work, local_player->station);
    else if (command != craft_nothing)
        work_undo(work, local_player->station, command == craft_redo);
    local_player_hear_work(local_player);
}
