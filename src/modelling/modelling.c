#include "modelling/modelling.h"

#include "material/material.h"
#include "modelling/pickup.h"

// Covers a body that passes a piece within one step.
static const float gathering_margin_metres = 0.25F;
// A body that a piece holds back this far from where the engine had it strike has not struck.
static const float averted_metres = 0.002F;

palpa_result modelling_init(modelling *modelling, interaction *interaction, const impacts *impacts,
                            uint32_t thread_count)
{
    modelling->interaction = interaction;
    modelling->impacts = impacts;
    interaction_add_source(interaction, pickup_source(modelling));
    reports_init(&modelling->reports);
    palpa_material_desc desc;
    palpa_material_desc_init(&desc, sizeof desc);
    desc.hooks = interaction->context.bodies->hooks;
    desc.thread_count = thread_count;
    return palpa_material_create(&desc, &modelling->material, interaction->context.bodies->error);
}

void modelling_free(modelling *modelling)
{
    if (!modelling->interaction)
        return;
    bodies *bodies = modelling->interaction->context.bodies;
    loads_free(&modelling->loads, bodies);
    palpa_material_destroy(modelling->material);
    memory_free(bodies->hooks, modelling->near.items);
    memory_free(bodies->hooks, modelling->gathered.items);
    memory_free(bodies->hooks, modelling->seen);
    memory_free(bodies->hooks, modelling->handwork);
    memory_free(bodies->hooks, modelling->settings);
}

palpa_result modelling_begin_step(modelling *modelling)
{
    return loads_begin_step(&modelling->loads, modelling->interaction->context.bodies);
}

static bool is_listed(const body_list *list, const body *body)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == body)
            return true;
    return false;
}

static palpa_result gather_in(modelling *modelling, palpa_bounds box)
{
    bodies *bodies = modelling->interaction->context.bodies;
    body_list *near = &modelling->near;
    const body_list *gathered = &modelling->gathered;
    TRY(bodies_gather(bodies, box, &modelling->gathered));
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
static palpa_result gather(modelling *modelling, float seconds)
{
    const piece_list *pieces = &modelling->material->pieces;
    modelling->near.count = 0;
    palpa_bounds box = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        palpa_bounds own =
            bounds_grow(piece_swept_bounds(pieces->items[i], seconds), gathering_margin_metres);
        bool is_apart = i > 0 && !bounds_overlap(box, own);
        if (is_apart)
            TRY(gather_in(modelling, box));
        box = i == 0 || is_apart ? own : bounds_union(box, own);
    }
    return pieces->count ? gather_in(modelling, box) : PALPA_OK;
}

static handwork *work_of(const modelling *modelling, const hand *hand)
{
    return &modelling->handwork[hand_id_index(hand_id(hand))];
}

static palpa_result see_all(modelling *modelling)
{
    const interaction *interaction = modelling->interaction;
    bodies *bodies = interaction->context.bodies;
    TRY(gather(modelling, interaction->context.seconds));
    TRY(memory_reserve(bodies->hooks, &modelling->handwork, &modelling->handwork_capacity,
                       (size_t)interaction->players.slot_count * PALPA_SIDE_COUNT,
                       sizeof *modelling->handwork, bodies->error));
    TRY(memory_reserve(bodies->hooks, &modelling->seen, &modelling->seen_capacity,
                       (size_t)interaction->hand_count * handwork_body_count +
                           modelling->near.count,
                       sizeof *modelling->seen, bodies->error));
    modelling->seen_count = 0;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        handwork_see(work_of(modelling, interaction->hands[i]), &interaction->context,
                     interaction->hands[i], modelling->material, modelling->seen,
                     &modelling->seen_count);
    for (uint32_t i = 0; i < modelling->near.count; i++) {
        const body *body = modelling->near.items[i];
        palpa_material_body *seen = &modelling->seen[modelling->seen_count++];
        *seen = body_as_seen(bodies, body);
        const hand *holder = interaction_first_holder(interaction, body->id);
        if (holder && body_is_dynamic(body))
            seen->part_of = work_of(modelling, holder)->number;
        if (seen->part_of)
            seen->mass = body->state.mass;
        else if (body_is_dynamic(body))
            loads_see(&modelling->loads, bodies, &modelling->impacts->now, body, seen,
                      interaction->context.seconds);
    }
    return PALPA_OK;
}

// The engine knows of no piece, so in its step a hammer goes through the work and meets the anvil.
static bool was_averted(const void *context, const palpa_event *event)
{
    const modelling *modelling = context;
    const palpa_material_body *seen =
        modelling->seen + modelling->seen_count - modelling->near.count;
    float parting = 0;
    for (uint32_t i = 0; event->kind == PALPA_EVENT_IMPACT && i < modelling->near.count; i++) {
        const body *body = modelling->near.items[i];
        if (body->id.value != event->body.value && body->id.value != event->other_body.value)
            continue;
        vec3 moved = pose_apply(body_pose(body), pose_unapply(seen[i].to, event->point));
        float along = vec3_dot(vec3_sub(moved, event->point), event->normal);
        parting += body->id.value == event->body.value ? along : -along;
    }
    return parting > averted_metres;
}

palpa_result modelling_end_step(modelling *modelling)
{
    interaction *interaction = modelling->interaction;
    bodies *bodies = interaction->context.bodies;
    TRY(see_all(modelling));
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    uint64_t rest_before = modelling->rest_hash;
    modelling->rest_hash =
        material_rest_hash(modelling->material, gravity, modelling->seen, modelling->seen_count);
    if (rest_before && rest_before == modelling->rest_hash && !modelling->loads.count)
        return PALPA_OK;
    TRY(palpa_material_step(modelling->material, interaction->context.seconds, gravity,
                            modelling->seen, modelling->seen_count, bodies->error));
    const palpa_material_body *seen =
        modelling->seen + modelling->seen_count - modelling->near.count;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        handwork_answer(work_of(modelling, interaction->hands[i]), interaction,
                        interaction->hands[i], modelling->material, modelling->seen,
                        modelling->seen_count);
    for (uint32_t i = 0; i < modelling->near.count; i++)
        if (seen[i].mass > 0 && !seen[i].part_of)
            TRY(loads_answer(&modelling->loads, bodies, modelling->near.items[i], &seen[i],
                             interaction->context.seconds));
    event_queue_withdraw(interaction->context.events, was_averted, modelling);
    reports_make(&modelling->reports, &modelling->material->pieces, &interaction->context,
                 modelling->impacts->quietest_speed);
    return PALPA_OK;
}
