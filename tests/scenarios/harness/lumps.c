#include "lumps.h"

void trial_add_lump(trial *t, palpa_shape *shape, vec3 position, palpa_substance_preset preset,
                    float celsius)
{
    palpa_substance substance;
    palpa_substance_init(&substance, sizeof substance, preset);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.motion.pose = trial_mirror(t, pose_make(position, quat_identity));
    desc.substance = &substance;
    desc.temperature = celsius;
    assert_ok(palpa_material_add_lump(palpa_world_material(t->world), &desc, NULL, NULL));
    palpa_shape_release(shape);
}

palpa_piece_state trial_piece(trial *t, uint32_t index)
{
    palpa_piece_state piece;
    assert_ok(palpa_material_get_piece(palpa_world_material(t->world), index, &piece, sizeof piece,
                                       NULL));
    piece.centre_of_mass = trial_mirror_vector(t, piece.centre_of_mass);
    return piece;
}

float trial_gap_to_lump(trial *t, vec3 point)
{
    palpa_surface_point nearest;
    assert_true(palpa_material_nearest(palpa_world_material(t->world),
                                       trial_mirror_vector(t, point), 10, &nearest, NULL));
    return nearest.distance;
}

palpa_body_id trial_piece_body(trial *t, palpa_piece_id piece)
{
    palpa_body_id body;
    assert_ok(palpa_world_find_piece_body(t->world, piece, &body));
    return body;
}
