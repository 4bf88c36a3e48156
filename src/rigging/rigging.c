#include "rigging/rigging.h"

#include "rigging/beads.h"
#include "rigging/catch.h"
#include "rigging/tethers.h"

#include <string.h>

// A knot that is found this far from where the last step left it has been put there.
static const float jump_metres = 0.02F;

void rigging_init(rigging *rigging, mechanisms *mechanisms)
{
    *rigging =
        (struct rigging){.mechanisms = mechanisms,
                         .lines = {.hooks = mechanisms->bodies->hooks, .item_bytes = sizeof(line)},
                         .exchange = {.mechanisms = mechanisms}};
    interaction_add_source(mechanisms->interaction, beads_source(rigging));
}

void rigging_free(rigging *rigging)
{
    for (uint32_t slot = 0; slot < rigging->lines.slot_count; slot++)
        if (pool_at(&rigging->lines, slot))
            rigging_remove(rigging, pool_at(&rigging->lines, slot));
    pool_free(&rigging->lines);
    exchange_free(&rigging->exchange);
}

palpa_result rigging_add(rigging *rigging, const palpa_rope_desc *desc, line **added)
{
    bodies *bodies = rigging->mechanisms->bodies;
    uint64_t id;
    line *made = *added = pool_add(&rigging->lines, &id, bodies->error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    made->id.value = id;
    palpa_result result = line_init(made, desc, bodies);
    if (result != PALPA_OK)
        rigging_remove(rigging, made);
    return result;
}

void rigging_remove(rigging *rigging, line *line)
{
    catch_let_go(line, rigging->mechanisms);
    beads_release(line, rigging->mechanisms->interaction, PALPA_BOTH_HANDS, PALPA_RELEASE_REMOVED);
    line_free(line, rigging->mechanisms->bodies);
    pool_remove(&rigging->lines, line->id.value);
}

static void forget_lost_bodies(rigging *rigging, line *line)
{
    bodies *bodies = rigging->mechanisms->bodies;
    if (line->is_caught && !bodies_find(bodies, line->wound_on))
        catch_let_go(line, rigging->mechanisms);
    for (uint32_t i = 0; i < line->knot_count;) {
        const knot *knot = &line->knots[i];
        if (knot->body.value && !bodies_find(bodies, knot->body)) {
            line_untie(line, bodies, knot->kind, knot->body);
            i = 0;
        } else {
            i++;
        }
    }
}

static bool has_jumped(const knot *knot, bodies *bodies)
{
    const body *body = bodies_find(bodies, knot->body);
    return body && vec3_distance(pose_apply(body_pose(body), knot->point),
                                 pose_apply(knot->body_seen, knot->point)) > jump_metres;
}

// Makes hands let go of the beads that have jumped, or else of those that have not.
static void drop_beads(rigging *rigging, line *line, bool jumped)
{
    for (uint32_t i = line->knot_count; i-- > 0;)
        if (line->knots[i].kind == knot_held &&
            has_jumped(&line->knots[i], rigging->mechanisms->bodies) == jumped)
            interaction_release_body(rigging->mechanisms->interaction, line->knots[i].body,
                                     PALPA_BOTH_HANDS, PALPA_RELEASE_REMOVED);
}

// A whip goes with a player who teleports, out of any other hand. One that is tied to something
// that stays behind cannot, so the player loses it.
static void follow_jump(rigging *rigging, line *line)
{
    bodies *bodies = rigging->mechanisms->bodies;
    bool has_any_jumped = false;
    bool is_anchored = false;
    for (uint32_t i = 0; i < line->knot_count; i++) {
        bool jumped = has_jumped(&line->knots[i], bodies);
        has_any_jumped |= jumped;
        is_anchored |= !jumped && line->knots[i].kind == knot_tied;
    }
    if (!has_any_jumped)
        return;
    catch_let_go(line, rigging->mechanisms);
    line->nudges.count = 0;
    drop_beads(rigging, line, is_anchored);
    if (is_anchored)
        return;
    const knot *first = &line->knots[0];
    if (line->knot_count)
        palpa_rope_teleport(line->rope, first->body_seen,
                            body_pose(bodies_find(bodies, first->body)), NULL);
}

void rigging_prepare_step(rigging *rigging)
{
    for (uint32_t slot = 0; slot < rigging->lines.slot_count; slot++) {
        line *line = pool_at(&rigging->lines, slot);
        if (!line)
            continue;
        forget_lost_bodies(rigging, line);
        follow_jump(rigging, line);
        exchange_hand_over(&rigging->exchange, line, rigging->last_seconds);
    }
}

palpa_result rigging_begin_step(rigging *rigging)
{
    const hand_context *context = &rigging->mechanisms->interaction->context;
    for (uint32_t slot = 0; slot < rigging->lines.slot_count; slot++)
        if (pool_at(&rigging->lines, slot))
            TRY(tethers_update(pool_at(&rigging->lines, slot), context->bodies, context->seconds));
    return PALPA_OK;
}

static void remember_points(line *line)
{
    memcpy(line->points_before, line->state.points, line->state.point_count * sizeof(vec3));
}

static palpa_result step_line(rigging *rigging, line *line)
{
    mechanisms *mechanisms = rigging->mechanisms;
    forget_lost_bodies(rigging, line);
    remember_points(line);
    TRY(exchange_step(&rigging->exchange, line, rigging->last_seconds));
    // A rope that starts as a coil must not be shown flying into it.
    if (!line->has_stepped)
        remember_points(line);
    line->has_stepped = true;
    for (uint32_t i = 0; i < line->knot_count; i++) {
        const body *body = bodies_find(mechanisms->bodies, line->knots[i].body);
        if (body)
            line->knots[i].body_seen = body_pose(body);
    }
    if (line->state.crack_speed > 0) {
        palpa_event *event = event_queue_push(mechanisms->events, PALPA_EVENT_CRACK);
        event->rope = line->id;
        event->point = line->state.points[line->state.point_count - 1];
        event->speed = line->state.crack_speed;
    }
    return catch_update(line, mechanisms, &rigging->exchange.near);
}

palpa_result rigging_end_step(rigging *rigging)
{
    rigging->last_seconds = rigging->mechanisms->interaction->context.seconds;
    for (uint32_t slot = 0; slot < rigging->lines.slot_count; slot++)
        if (pool_at(&rigging->lines, slot))
            TRY(step_line(rigging, pool_at(&rigging->lines, slot)));
    return PALPA_OK;
}
