#include "mechanism/mechanisms.h"

#include "body/kinematic.h"
#include "mechanism/grips.h"
#include "mechanism/handling.h"

// For a kinematic body, whose mass the engine does not tell.
static const float assumed_kilograms_a_cubic_metre = 500;
static const float least_inertia = 1e-7F;

void mechanisms_init(mechanisms *mechanisms, interaction *interaction)
{
    bodies *bodies = interaction->context.bodies;
    *mechanisms =
        (struct mechanisms){.interaction = interaction,
                            .bodies = bodies,
                            .events = interaction->context.events,
                            .records = {.hooks = bodies->hooks, .item_bytes = sizeof(mechanism)},
                            .id_by_body = {.hooks = bodies->hooks}};
    interaction_add_source(interaction, grips_source(mechanisms));
}

void mechanisms_free(mechanisms *mechanisms)
{
    for (uint32_t slot = 0; slot < mechanisms->records.slot_count; slot++)
        if (pool_at(&mechanisms->records, slot))
            mechanisms_remove(mechanisms, pool_at(&mechanisms->records, slot));
    pool_free(&mechanisms->records);
    map_free(&mechanisms->id_by_body);
}

mechanism *mechanisms_find(const mechanisms *mechanisms, palpa_mechanism_id id)
{
    return pool_find(&mechanisms->records, id.value);
}

// The mechanism that moves this body, if any.
static mechanism *mover_of(const mechanisms *mechanisms, palpa_body_id id)
{
    return pool_find(&mechanisms->records, map_get(&mechanisms->id_by_body, id.value));
}

mechanism *mechanisms_of_body(const mechanisms *mechanisms, const body *body)
{
    return body && body->gives_way ? mover_of(mechanisms, body->id) : NULL;
}

mechanism *mechanisms_of_base(const mechanisms *mechanisms, const mechanism *rider)
{
    return mover_of(mechanisms, rider->desc.base);
}

// Whether `rider` is the body, or is a mechanism's that the body carries, however indirectly.
static bool carries(const mechanisms *mechanisms, const body *body, palpa_body_id rider)
{
    while (rider.value && rider.value != body->id.value) {
        const mechanism *mover = mover_of(mechanisms, rider);
        rider = mover ? mover->desc.base : (palpa_body_id){0};
    }
    return rider.value != 0;
}

static float inertia_of(const mechanism *mechanism, const body *moved)
{
    const palpa_port_state *state = &moved->state;
    vec3 axis = quat_rotate(mechanism->base_pose.rotation, mechanism->desc.axis);
    float mass = state->mass;
    float turning = vec3_dot(body_torque_for(moved, axis), axis);
    if (!body_is_dynamic(moved)) {
        vec3 half = bounds_half_size(palpa_shape_bounds(moved->shape));
        mass = assumed_kilograms_a_cubic_metre * fabsf(palpa_shape_volume(moved->shape));
        turning = mass * vec3_length_squared(half) / 3;
    }
    float inertia =
        mass * vec3_length_squared(mechanism_travel_at(mechanism, state->centre_of_mass));
    return float_max(inertia + (mechanism_turns(mechanism) ? turning : 0), least_inertia);
}

static palpa_result check_bodies(const mechanisms *mechanisms, const body *moved, const body *base)
{
    palpa_error *error = mechanisms->bodies->error;
    if (moved->state.type == PALPA_STATIC)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a mechanism's body must not be static");
    if (body_is_proxy(moved))
        return FAIL(
            error, PALPA_ERROR_ARGUMENT,
            "a mechanism's body must not be the proxy by which a hand holds rope or material");
    if (moved->gives_way)
        return FAIL(error, PALPA_ERROR_STATE, "the body already belongs to a mechanism");
    if (base && carries(mechanisms, moved, base->id))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "a mechanism's base must not be its body, or be carried by it");
    return PALPA_OK;
}

static void take_over(mechanisms *mechanisms, mechanism *mechanism, body *moved, body *base)
{
    const palpa_port *port = &mechanisms->bodies->port;
    interaction *interaction = mechanisms->interaction;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        if (carries(mechanisms, moved, hand_get_grip(interaction->hands[i]).body))
            interaction_release(interaction, interaction->hands[i], PALPA_RELEASE_FORCED);
    moved->gives_way = true;
    if (mechanism->desc.kind == PALPA_BUTTON)
        moved->options.grabbable_by = 0;
    port->set_motion_type(port->user, moved->handle, PALPA_KINEMATIC);
    bodies_set_velocity(mechanisms->bodies, moved, vec3_zero, vec3_zero);
    // A lever overlaps its housing, and would drive a loose one away.
    if (base && body_is_dynamic(base)) {
        bodies_set_filter(mechanisms->bodies, base, PALPA_GROUP_HOUSING, PALPA_ALL_GROUPS);
        bodies_set_filter(mechanisms->bodies, moved, PALPA_GROUP_ORDINARY,
                          PALPA_ALL_GROUPS & ~PALPA_GROUP_HOUSING);
    }
}

palpa_result mechanisms_add(mechanisms *mechanisms, const palpa_mechanism_desc *desc, body *moved,
                            body *base, mechanism **added)
{
    bodies *bodies = mechanisms->bodies;
    TRY(check_bodies(mechanisms, moved, base));
    TRY(bodies_describe(bodies, moved, bounds_around(moved->state.centre_of_mass, vec3_zero)));
    float *detents = NULL;
    if (desc->detent_count &&
        !(detents = memory_copy(bodies->hooks, desc->detents, desc->detent_count, sizeof *detents,
                                bodies->error)))
        return PALPA_ERROR_MEMORY;
    uint64_t id = 0;
    mechanism *made = *added = pool_add(&mechanisms->records, &id, bodies->error);
    if (!made || map_put(&mechanisms->id_by_body, moved->id.value, id, bodies->error) != PALPA_OK) {
        pool_remove(&mechanisms->records, id);
        memory_free(bodies->hooks, detents);
        return PALPA_ERROR_MEMORY;
    }
    palpa_pose base_pose = base ? body_pose(base) : pose_identity;
    *made = (mechanism){.id = {id},
                        .desc = *desc,
                        .at_zero = pose_relative(base_pose, body_pose(moved)),
                        .base_pose = base_pose,
                        .type_before = moved->state.type,
                        .grabbable_before = moved->options.grabbable_by,
                        .detent = -1};
    made->desc.detents = detents;
    made->desc.pivot = pose_unapply(base_pose, desc->pivot);
    made->desc.axis = quat_unrotate(base_pose.rotation, vec3_direction(desc->axis, vec3_unit_x));
    made->inertia = inertia_of(made, moved);
    made->value = mechanism_within_limits(made, 0);
    take_over(mechanisms, made, moved, base);
    mechanism_report(made, vec3_zero, NULL);
    return PALPA_OK;
}

void mechanisms_remove(mechanisms *mechanisms, mechanism *mechanism)
{
    const palpa_port *port = &mechanisms->bodies->port;
    body *moved = bodies_find(mechanisms->bodies, mechanism->desc.body);
    if (moved) {
        moved->gives_way = false;
        if (mechanism->desc.kind == PALPA_BUTTON)
            moved->options.grabbable_by = mechanism->grabbable_before;
        port->set_motion_type(port->user, moved->handle, mechanism->type_before);
        bodies_set_filter(mechanisms->bodies, moved, PALPA_GROUP_ORDINARY, PALPA_ALL_GROUPS);
        if (mechanism->type_before == PALPA_KINEMATIC)
            bodies_set_velocity(mechanisms->bodies, moved, vec3_zero, vec3_zero);
    }
    for (uint32_t i = 0; i < mechanism->grip_count; i++)
        if (hand_holds(mechanism->grips[i].hand, mechanism->desc.body))
            interaction_retarget(mechanism->grips[i].hand,
                                 (grab_target){.body = mechanism->desc.body});
    memory_free(mechanisms->bodies->hooks, mechanism->grips);
    memory_free(mechanisms->bodies->hooks, (void *)mechanism->desc.detents);
    map_remove(&mechanisms->id_by_body, mechanism->desc.body.value);
    pool_remove(&mechanisms->records, mechanism->id.value);
}

// Reads where the base is now. Returns it, or null for the world.
static const body *find_base(mechanisms *mechanisms, mechanism *mechanism)
{
    const body *base = bodies_find(mechanisms->bodies, mechanism->desc.base);
    if (base)
        mechanism->base_pose = body_pose(base);
    return base;
}

static palpa_pose present_pose(const mechanism *mechanism)
{
    return mechanism_pose(mechanism, mechanism->base_pose, mechanism->value);
}

void mechanisms_set(mechanisms *mechanisms, mechanism *mechanism, float value)
{
    body *moved = bodies_find(mechanisms->bodies, mechanism->desc.body);
    if (!moved)
        return;
    interaction_release_body(mechanisms->interaction, moved->id, PALPA_BOTH_HANDS,
                             PALPA_RELEASE_FORCED);
    find_base(mechanisms, mechanism);
    mechanism->value = mechanism->unpushed_value = mechanism_within_limits(mechanism, value);
    mechanism->speed = 0;
    mechanism->has_hand = mechanism->is_leant_on = false;
    bodies_set_pose(mechanisms->bodies, moved, present_pose(mechanism));
    mechanism_report(mechanism, moved->state.centre_of_mass, mechanisms->events);
}

static void begin(mechanisms *mechanisms, mechanism *mechanism, body *moved)
{
    bodies *bodies = mechanisms->bodies;
    float seconds = mechanisms->interaction->context.seconds;
    const body *base = find_base(mechanisms, mechanism);
    // The application may have put the base, or the body, somewhere else.
    if (!kinematic_is_at(moved, present_pose(mechanism)))
        bodies_set_pose(bodies, moved, present_pose(mechanism));
    bool base_moves = base && kinematic_has_velocity(base);
    palpa_pose base_after = base_moves ? kinematic_foresee(base, seconds) : mechanism->base_pose;
    for (uint32_t i = 0; i < mechanism->grip_count; i++) {
        palpa_body_id id = hand_get_grip(mechanism->grips[i].hand).body;
        mechanism->grips[i].held = carries(mechanisms, moved, id) ? bodies_find(bodies, id) : NULL;
    }
    handling_advance(mechanism, moved, base_after, mechanisms->interaction);
    if (base_moves || mechanism->value != mechanism->value_before)
        kinematic_move(bodies, moved, mechanism_pose(mechanism, base_after, mechanism->value),
                       seconds);
    else if (kinematic_has_velocity(moved))
        bodies_set_velocity(bodies, moved, vec3_zero, vec3_zero);
}

static void end(mechanisms *mechanisms, mechanism *mechanism, body *moved)
{
    find_base(mechanisms, mechanism);
    handling_take_back(mechanism, moved, mechanisms->interaction);
    kinematic_correct(mechanisms->bodies, moved, present_pose(mechanism));
    // A predicted finger bounces after a sudden stop, so the real one must have left too.
    mechanism->is_leant_on =
        mechanism->is_pressed && handling_is_leant_on(mechanism, moved, mechanisms->interaction,
                                                      mechanism_unpressed_value(mechanism));
    mechanism_report(mechanism, moved->state.centre_of_mass, mechanisms->events);
}

static int depth_of(const mechanisms *mechanisms, const mechanism *mechanism)
{
    int depth = 0;
    while ((mechanism = mechanisms_of_base(mechanisms, mechanism)))
        depth++;
    return depth;
}

// A door goes before the handle that it carries.
static void visit_bases_first(mechanisms *mechanisms,
                              void (*visit)(struct mechanisms *, mechanism *, body *))
{
    for (int depth = 0, deepest = 0; depth <= deepest; depth++)
        for (uint32_t slot = 0; slot < mechanisms->records.slot_count; slot++) {
            mechanism *mechanism = pool_at(&mechanisms->records, slot);
            int own_depth = mechanism ? depth_of(mechanisms, mechanism) : -1;
            deepest = own_depth > deepest ? own_depth : deepest;
            if (own_depth != depth)
                continue;
            body *moved = bodies_find(mechanisms->bodies, mechanism->desc.body);
            if (moved)
                visit(mechanisms, mechanism, moved);
            else
                mechanisms_remove(mechanisms, mechanism);
        }
}

void mechanisms_begin_step(mechanisms *mechanisms)
{
    visit_bases_first(mechanisms, begin);
}

void mechanisms_end_step(mechanisms *mechanisms)
{
    visit_bases_first(mechanisms, end);
}
