#include "coupling/material/material_coupling.h"

#include "coupling/material/pickup.h"
#include "material/material.h"

// Covers a body that passes a piece within one step.
static const float gathering_margin_metres = 0.25F;
// A body that a piece holds back this far from where the engine had it strike has not struck.
static const float averted_metres = 0.002F;

palpa_result material_coupling_init(material_coupling *material_coupling, interaction *interaction,
                                    const impacts *impacts, uint32_t thread_count)
{
    material_coupling->interaction = interaction;
    material_coupling->impacts = impacts;
    interaction_add_source(interaction, pickup_source(material_coupling));
    reports_init(&material_coupling->reports);
    palpa_material_desc desc;
    palpa_material_desc_init(&desc, sizeof desc);
    desc.hooks = interaction->context.bodies->hooks;
    desc.thread_count = thread_count;
    return palpa_material_create(&desc, &material_coupling->material,
                                 interaction->context.bodies->error);
}

void material_coupling_free(material_coupling *material_coupling)
{
    if (!material_coupling->interaction)
        return;
    bodies *bodies = material_coupling->interaction->context.bodies;
    loads_free(&material_coupling->loads, bodies);
    palpa_material_destroy(material_coupling->material);
    memory_free(bodies->hooks, material_coupling->near.items);
    memory_free(bodies->hooks, material_coupling->gathered.items);
    memory_free(bodies->hooks, material_coupling->seen);
    memory_free(bodies->hooks, material_coupling->hand_contact);
    memory_free(bodies->hooks, material_coupling->settings);
}

palpa_result material_coupling_begin_step(material_coupling *material_coupling)
{
    return loads_begin_step(&material_coupling->loads,
                            material_coupling->interaction->context.bodies);
}

static bool is_listed(const body_list *list, const body *body)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == body)
            return true;
    return false;
}

static palpa_result gather_in(material_coupling *material_coupling, palpa_bounds box)
{
    bodies *bodies = material_coupling->interaction->context.bodies;
    body_list *near = &material_coupling->near;
    const body_list *gathered = &material_coupling->gathered;
    TRY(bodies_gather(bodies, box, &material_coupling->gathered));
    TRY(memory_reserve(bodies->hooks, &near->items, &near->capacity, near->count + gathered->count,
                       sizeof(body *), bodies->error));
    const body_list earlier = *near;
    for (uint32_t i = 0; i < gathered->count; i++) {
        body *body = gathered->items[i];
        if (body_is_obstacle(body) && !is_listed(&earlier, body))
            near->items[near->count++] = body;
    }
    return PALPA_OK;
}

// Pieces that lie together are gathered for together, so that a terrain is described once for all.
static palpa_result gather(material_coupling *material_coupling, float seconds)
{
    const piece_list *pieces = &material_coupling->material->pieces;
    material_coupling->near.count = 0;
    palpa_bounds box = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        palpa_bounds own =
            bounds_grow(piece_swept_bounds(pieces->items[i], seconds), gathering_margin_metres);
        bool is_apart = i > 0 && !bounds_overlap(box, own);
        if (is_apart)
            TRY(gather_in(material_coupling, box));
        box = i == 0 || is_apart ? own : bounds_union(box, own);
    }
    return pieces->count ? gather_in(material_coupling, box) : PALPA_OK;
}

static hand_contact *work_of(const material_coupling *material_coupling, const hand *hand)
{
    return &material_coupling->hand_contact[hand_id_index(hand_id(hand))];
}

static palpa_result see_all(material_coupling *material_coupling)
{
    const interaction *interaction = material_coupling->interaction;
    bodies *bodies = interaction->context.bodies;
    TRY(gather(material_coupling, interaction->context.seconds));
    TRY(memory_reserve(bodies->hooks, &material_coupling->hand_contact,
                       &material_coupling->hand_contact_capacity,
                       (size_t)interaction->players.slot_count * PALPA_SIDE_COUNT,
                       sizeof *material_coupling->hand_contact, bodies->error));
    TRY(memory_reserve(bodies->hooks, &material_coupling->seen, &material_coupling->seen_capacity,
                       (size_t)interaction->hand_count * hand_contact_body_count +
                           material_coupling->near.count,
                       sizeof *material_coupling->seen, bodies->error));
    material_coupling->seen_count = 0;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        hand_contact_see(work_of(material_coupling, interaction->hands[i]), &interaction->context,
                         interaction->hands[i], material_coupling->material,
                         material_coupling->seen, &material_coupling->seen_count);
    for (uint32_t i = 0; i < material_coupling->near.count; i++) {
        const body *body = material_coupling->near.items[i];
        palpa_material_body *seen = &material_coupling->seen[material_coupling->seen_count++];
        *seen = body_as_seen(bodies, body);
        const hand *holder = interaction_first_holder(interaction, body->id);
        if (holder && body_is_dynamic(body))
            seen->part_of = work_of(material_coupling, holder)->number;
        if (seen->part_of)
            seen->mass = body->state.mass;
        else if (body_is_dynamic(body))
            loads_see(&material_coupling->loads, bodies, &material_coupling->impacts->now, body,
                      seen, interaction->context.seconds);
    }
    return PALPA_OK;
}

// The engine knows of no piece, so in its step a hammer goes through the work and meets the anvil.
static bool was_averted(const void *context, const palpa_event *event)
{
    const material_coupling *material_coupling = context;
    const palpa_material_body *seen =
        material_coupling->seen + material_coupling->seen_count - material_coupling->near.count;
    float parting = 0;
    for (uint32_t i = 0; event->kind == PALPA_EVENT_IMPACT && i < material_coupling->near.count;
         i++) {
        const body *body = material_coupling->near.items[i];
        if (body->id.value != event->body.value && body->id.value != event->other_body.value)
            continue;
        vec3 moved = pose_apply(body_pose(body), pose_unapply(seen[i].to, event->point));
        float along = vec3_dot(vec3_sub(moved, event->point), event->normal);
        parting += body->id.value == event->body.value ? along : -along;
    }
    return parting > averted_metres;
}

palpa_result material_coupling_end_step(material_coupling *material_coupling)
{
    interaction *interaction = material_coupling->interaction;
    bodies *bodies = interaction->context.bodies;
    TRY(see_all(material_coupling));
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    uint64_t rest_before = material_coupling->rest_hash;
    material_coupling->rest_hash =
        material_rest_hash(material_coupling->material, gravity, material_coupling->seen,
                           material_coupling->seen_count);
    if (rest_before && rest_before == material_coupling->rest_hash &&
        !material_coupling->loads.count)
        return PALPA_OK;
    TRY(palpa_material_step(material_coupling->material, interaction->context.seconds, gravity,
                            material_coupling->seen, material_coupling->seen_count, bodies->error));
    const palpa_material_body *seen =
        material_coupling->seen + material_coupling->seen_count - material_coupling->near.count;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        hand_contact_answer(work_of(material_coupling, interaction->hands[i]), interaction,
                            interaction->hands[i], material_coupling->material,
                            material_coupling->seen, material_coupling->seen_count);
    for (uint32_t i = 0; i < material_coupling->near.count; i++)
        if (seen[i].mass > 0 && !seen[i].part_of)
            TRY(loads_answer(&material_coupling->loads, bodies, material_coupling->near.items[i],
                             &seen[i], interaction->context.seconds));
    event_queue_withdraw(interaction->context.events, was_averted, material_coupling);
    reports_make(&material_coupling->reports, &material_coupling->material->pieces,
                 &interaction->context, material_coupling->impacts->quietest_speed);
    return PALPA_OK;
}
