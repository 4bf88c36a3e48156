#include "workshop/stock.h"

#include "workshop/stations.h"

static bool get_piece(const palpa_material *material, uint32_t index, palpa_piece_state *piece)
{
    return palpa_material_get_piece(material, index, piece, sizeof *piece, NULL) == PALPA_OK;
}

// A shaving is simply pushed aside.
static bool has_room(const palpa_material *material, const palpa_lump_desc *stock)
{
    palpa_bounds room = bounds_grow(palpa_shape_bounds(stock->shape), stock->spacing);
    palpa_piece_state piece;
    for (uint32_t index = 0; get_piece(material, index, &piece); index++) {
        palpa_pose in_room = pose_relative(stock->motion.pose, piece.motion.pose);
        for (uint32_t vertex = 0; vertex < piece.vertex_count && !piece.is_shaving; vertex++)
            if (bounds_overlap(
                    room,
                    bounds_around(pose_apply(in_room, piece.vertices[vertex].position), vec3_zero)))
                return false;
    }
    return true;
}

bool stock_renew(const scene *scene, const scene_station *station, palpa_material *material,
                 unsigned *count, palpa_error *error)
{
    *count = 0;
    for (size_t index = 0; index < scene->material_count; index++) {
        const palpa_lump_desc *stock = &scene->materials[index].desc;
        if (station_nearest(scene, stock->motion.pose.position) != station ||
            !has_room(material, stock))
            continue;
        if (palpa_material_add_lump(material, stock, NULL, error) != PALPA_OK)
            return false;
        ++*count;
    }
    return true;
}

bool stock_supply_missing(const scene *scene, palpa_material *material, palpa_error *error)
{
    unsigned kinds = 1U << PALPA_CLAY;
    palpa_piece_state piece;
    for (uint32_t index = 0; get_piece(material, index, &piece); index++)
        kinds |= 1U << piece.kind;
    for (size_t index = 0; index < scene->material_count; index++) {
        const scene_material *stock = &scene->materials[index];
        if (!(kinds >> stock->substance.kind & 1U) && has_room(material, &stock->desc) &&
            palpa_material_add_lump(material, &stock->desc, NULL, error) != PALPA_OK)
            return false;
    }
    return true;
}
