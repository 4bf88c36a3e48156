// Adding onto a piece, the mirror, and zoom.
#include "base/sized.h"
#include "material/edit/seeding.h"
#include "material/material.h"
#include "material/surface/level.h"

#include <palpa/sculpt.h>

static const float least_mass = 0.05F;

// Adds each particle of a seeded shape, or as much of it as is outside the piece. The piece's
// fields are as they were before, until it is refreshed.
static palpa_result pour(piece *into, const piece *seeded, const mirror *mirror, palpa_error *error)
{
    brick *hint = NULL;
    for (uint32_t i = 0; i < seeded->bricks.count; i++) {
        const brick *from = seeded->bricks.items[i];
        for (uint32_t j = 0; j < from->particle_count; j++) {
            particle added = from->particles[j];
            vec3 point =
                pose_apply(seeded->pose, vec3_scale(vec3_add(added.position, brick_corner(from)),
                                                    seeded->spacing));
            point = pose_unapply(into->pose, mirror ? mirror_point(mirror, point) : point);
            added.mass *= float_clamp(
                0.5F + (surface_level - field_at(into, field_level, point)[3]) / edge_slope, 0, 1);
            added.position = vec3_scale(point, 1 / into->spacing);
            if (added.mass >= least_mass)
                TRY(piece_add_particle(into, added, &hint, error));
        }
    }
    return PALPA_OK;
}

static palpa_result add_seeded(palpa_material *material, piece *into, piece *seeded,
                               const palpa_lump_desc *desc, palpa_error *error)
{
    const mirror *mirror = &material->tools.mirror;
    TRY(seeding_fill(seeded, desc, material_room(material) / (mirror->is_on ? 2 : 1), error));
    vec3 spin = piece_angular_velocity(into);
    for (int image = 0; image <= mirror->is_on; image++) {
        TRY(pour(into, seeded, image ? mirror : NULL, error));
        TRY(mesher_refresh(&material->mesher, into, error));
    }
    piece_set_velocity(into, into->velocity, spin);
    return PALPA_OK;
}

palpa_result palpa_material_add_onto(palpa_material *material, palpa_piece_id id,
                                     const palpa_lump_desc *desc, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    palpa_lump_desc full;
    TRY(material_read_lump(&full, desc, error));
    piece *into;
    TRY(material_find_piece(material, id, &into, error));
    piece model = *into;
    model.pose = full.motion.pose;
    piece *seeded;
    TRY(piece_add(&material->pieces, &model, &seeded, error));
    palpa_result result = add_seeded(material, into, seeded, &full, error);
    piece_remove(&material->pieces, seeded);
    into->edited_at = ++material->pieces.edits;
    TRY(result);
    return material_publish(material, error);
}

palpa_result palpa_material_set_mirror(palpa_material *material, const palpa_pose *plane,
                                       palpa_error *error)
{
    TRY(check_present(material, "material", error));
    mirror wanted = {plane != NULL, plane ? *plane : pose_identity};
    TRY(check_pose(&wanted.plane, "the mirror's plane", error));
    material->tools.mirror = wanted;
    return PALPA_OK;
}

static void zoom_piece(piece *piece, vec3 about, float factor)
{
    piece->spacing *= factor;
    piece->zoom *= factor;
    piece->pose.position = vec3_lerp(about, piece->pose.position, factor);
    piece->pose_before = piece->pose;
    piece->velocity = piece->angular_momentum = vec3_zero;
    piece->calm_seconds = 0;
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        piece->bricks.items[i]->has_moved = true;
}

palpa_result palpa_material_zoom(palpa_material *material, palpa_lump_id lump, palpa_vec3 about,
                                 float factor, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    TRY(check_vector(about, "the point to zoom about", error));
    TRY(check_positive(factor, "a zoom's factor", error));
    const piece_list *pieces = &material->pieces;
    piece *first;
    TRY(material_find_lump(material, lump, &first, error));
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->items[i]->lump.value == lump.value)
            TRY(material_check_spacing(pieces->items[i]->spacing * factor, error));
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->items[i]->lump.value == lump.value) {
            zoom_piece(pieces->items[i], about, factor);
            pieces->items[i]->edited_at = ++material->pieces.edits;
        }
    // A hold keeps the piece's old place, and would draw it back there.
    holds_take_afresh(&material->holds);
    for (uint32_t i = 0; i < pieces->count; i++)
        TRY(mesher_refresh(&material->mesher, pieces->items[i], error));
    return material_publish(material, error);
}
