#include "coupling/material/pickup.h"

#include "material/material.h"
#include "material/surface/level.h"

static const float proxy_metres = 0.003F; // for a hand of scale 1
static const float proxy_kilograms = 0.1F;

static lump_setting *find_setting(const material_coupling *material_coupling, palpa_lump_id lump)
{
    for (uint32_t i = 0; i < material_coupling->setting_count; i++)
        if (material_coupling->settings[i].lump.value == lump.value)
            return &material_coupling->settings[i];
    return NULL;
}

palpa_lump_options pickup_options(const material_coupling *material_coupling, palpa_lump_id lump)
{
    const lump_setting *setting = find_setting(material_coupling, lump);
    return setting ? setting->options
                   : (palpa_lump_options){.size = sizeof setting->options,
                                          .grabbable_by = PALPA_BOTH_HANDS};
}

palpa_result pickup_set_options(material_coupling *material_coupling, palpa_lump_id lump,
                                const palpa_lump_options *options)
{
    interaction *interaction = material_coupling->interaction;
    const bodies *bodies = interaction->context.bodies;
    lump_setting *setting = find_setting(material_coupling, lump);
    if (!setting) {
        TRY(memory_reserve(bodies->hooks, &material_coupling->settings,
                           &material_coupling->setting_capacity,
                           material_coupling->setting_count + 1, sizeof *setting, bodies->error));
        setting = &material_coupling->settings[material_coupling->setting_count++];
    }
    *setting = (lump_setting){lump, *options};
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *hand = interaction->hands[i];
        if (hand_get_grip(hand).target.lump.value == lump.value &&
            !hand_is_among(hand, options->grabbable_by))
            interaction_release(interaction, hand, PALPA_RELEASE_FORCED);
    }
    return PALPA_OK;
}

// By a hand, a stand, tongs or a vice.
static bool has_holder(const material_coupling *material_coupling, grab_target target)
{
    const holds *holds = &material_coupling->material->holds;
    for (uint32_t i = 0; i < holds->count; i++)
        if (holds->items[i].piece_id.value == target.piece.value)
            return true;
    return interaction_is_target_held(material_coupling->interaction, target, NULL);
}

static void offer(void *self, const search_area *area, search *search)
{
    const material_coupling *material_coupling = self;
    const piece_list *pieces = &material_coupling->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        piece *piece = pieces->items[i];
        palpa_bounds bounds = piece_world_bounds(piece);
        if (!piece_has_surface(piece) || !bounds_overlap(bounds, area->bounds))
            continue;
        candidate offered = {.target = {.piece = piece->id, .lump = piece->lump},
                             .record = piece,
                             .grabbable_by =
                                 pickup_options(material_coupling, piece->lump).grabbable_by,
                             .bounds = bounds,
                             .size = 2 * vec3_max_abs(bounds_half_size(piece->bounds)),
                             .is_soft = true,
                             .aim_point = piece_centre(piece)};
        offered.can_be_pulled =
            !piece->is_shaving && !has_holder(material_coupling, offered.target);
        search_offer(search, &offered);
    }
}

static bool nearest(const candidate *offered, vec3 point, float range, palpa_surface_point *found)
{
    return level_nearest(offered->record, point, range, found);
}

static palpa_result attach(void *self, const candidate *chosen, hand *hand, vec3 grip, body **proxy)
{
    bodies *bodies = ((material_coupling *)self)->interaction->context.bodies;
    palpa_surface_point surface;
    if (nearest(chosen, grip, largest_magnitude, &surface) && surface.distance > 0)
        grip = surface.point;
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_SPHERE;
    desc.hooks = bodies->hooks;
    desc.radius = proxy_metres * hand_scale(hand);
    palpa_shape *shape;
    TRY(palpa_shape_create(&desc, &shape, bodies->error));
    const palpa_port_body port_body = {
        .type = PALPA_DYNAMIC, .mass = proxy_kilograms, .motion = {.pose = {grip, quat_identity}}};
    palpa_result result = bodies_add(bodies, &port_body, shape, proxy);
    palpa_shape_release(shape);
    TRY(result);
    (*proxy)->owner.kind = body_of_material;
    bodies_set_filter(bodies, *proxy, 0, 0);
    return PALPA_OK;
}

// The last hand to leave a piece gives it the proxy's motion, which is the throw.
static void detach(void *self, const hand *hand, const hand_grip *ended,
                   palpa_release_reason reason)
{
    (void)hand, (void)reason;
    const material_coupling *material_coupling = self;
    const interaction *interaction = material_coupling->interaction;
    body *proxy = bodies_find(interaction->context.bodies, ended->body);
    if (!proxy || interaction_is_held(interaction, proxy->id))
        return;
    piece *piece = piece_find(&material_coupling->material->pieces, ended->target.piece);
    if (piece && !interaction_is_target_held(interaction, ended->target, NULL))
        piece_set_velocity(piece, body_velocity_at(proxy, piece_centre(piece)),
                           proxy->state.motion.angular_velocity);
    bodies_remove(interaction->context.bodies, proxy);
}

grab_source pickup_source(material_coupling *material_coupling)
{
    return (grab_source){material_coupling, offer, nearest, attach, detach};
}
