// The world's calls on its material.
#include "base/sized.h"
#include "coupling/material/pickup.h"
#include "material/material.h"
#include "world/world.h"

palpa_material *palpa_world_material(palpa_world *world)
{
    return world ? world->material_coupling.material : NULL;
}

static palpa_result read_options(palpa_world *world, palpa_lump_id lump,
                                 palpa_lump_options *options)
{
    TRY(check_present(world, "world", NULL));
    piece *found;
    TRY(material_find_lump(world->material_coupling.material, lump, &found, &world->error));
    *options = pickup_options(&world->material_coupling, lump);
    return PALPA_OK;
}

palpa_result palpa_world_get_lump_options(palpa_world *world, palpa_lump_id lump,
                                          palpa_lump_options *options, size_t size)
{
    palpa_lump_options full;
    TRY(read_options(world, lump, &full));
    return sized_output(options, size, &full, sizeof full, &world->error);
}

palpa_result palpa_world_set_lump_options(palpa_world *world, palpa_lump_id lump,
                                          const palpa_lump_options *options)
{
    TRY(world_check_between_steps(world));
    palpa_lump_options full;
    TRY(read_options(world, lump, &full));
    TRY(sized_read(&full, sizeof full, options, "palpa_lump_options", &world->error));
    return pickup_set_options(&world->material_coupling, lump, &full);
}

palpa_result world_update_pieces(palpa_world *world)
{
    return world->is_in_step ? PALPA_OK : colliders_update(&world->material_coupling.colliders);
}

palpa_result palpa_world_find_piece_body(palpa_world *world, palpa_piece_id piece,
                                         palpa_body_id *body)
{
    TRY(check_present(world, "world", NULL));
    TRY(check_present(body, "body", &world->error));
    struct piece *found;
    TRY(material_find_piece(world->material_coupling.material, piece, &found, &world->error));
    TRY(world_update_pieces(world));
    const piece_body *own = colliders_find(&world->material_coupling.colliders, piece);
    *body = own ? own->body : (palpa_body_id){0};
    return PALPA_OK;
}

palpa_result palpa_world_find_body_piece(palpa_world *world, palpa_body_id body,
                                         palpa_piece_id *piece)
{
    struct body *found;
    TRY(world_find_any_body(world, body, &found));
    TRY(check_present(piece, "piece", &world->error));
    const piece_body *own = piece_body_of(&world->bodies, found);
    piece->value = own ? own->piece : 0;
    return PALPA_OK;
}
