#include "rigging/line.h"

#include <string.h>

palpa_result line_init(line *line, const palpa_rope_desc *desc, bodies *bodies)
{
    TRY(palpa_rope_create(desc, &line->rope, bodies->error));
    line->options =
        (palpa_rope_options){.size = sizeof line->options, .grabbable_by = PALPA_BOTH_HANDS};
    line_read_state(line);
    size_t count = line->state.point_count;
    line->points_before = memory_allocate(bodies->hooks, 2 * count, sizeof(vec3), bodies->error);
    if (!line->points_before)
        return PALPA_ERROR_MEMORY;
    line->shown_points = line->points_before + count;
    memcpy(line->points_before, line->state.points, count * sizeof(vec3));
    return PALPA_OK;
}

void tether_drop(tether *tether, bodies *bodies)
{
    if (tether->exists)
        bodies->port.remove_tether(bodies->port.user, tether->handle);
    tether->exists = false;
}

static void drop_tethers(knot *knot, bodies *bodies)
{
    tether_drop(&knot->to_next, bodies);
    tether_drop(&knot->to_snags[0], bodies);
    tether_drop(&knot->to_snags[1], bodies);
}

void line_free(line *line, bodies *bodies)
{
    for (uint32_t i = 0; i < line->knot_count; i++)
        drop_tethers(&line->knots[i], bodies);
    palpa_rope_destroy(line->rope);
    memory_free(bodies->hooks, line->points_before);
    memory_free(bodies->hooks, line->nudges.items);
}

void line_read_state(line *line)
{
    palpa_rope_get_state(line->rope, &line->state, sizeof line->state, NULL);
}

// The link that a place is on, and its share of it.
static uint32_t link_at(const line *line, float along, float *share)
{
    float count = (float)(line->state.point_count - 1);
    float links = along / line->state.length * count;
    uint32_t link = (uint32_t)float_clamp(links, 0, count - 1);
    *share = links - (float)link;
    return link;
}

vec3 line_point_at(const line *line, float along)
{
    float share;
    const vec3 *points = &line->state.points[link_at(line, along, &share)];
    return vec3_lerp(points[0], points[1], share);
}

float line_radius_at(const line *line, float along)
{
    float share;
    const float *radii = &line->state.radii[link_at(line, along, &share)];
    return float_lerp(radii[0], radii[1], share);
}

palpa_bounds line_bounds(const line *line)
{
    const palpa_rope_state *state = &line->state;
    palpa_bounds bounds = bounds_around(state->points[0], vec3_zero);
    for (uint32_t i = 1; i < state->point_count; i++)
        bounds = bounds_include(bounds, state->points[i]);
    return bounds_grow(bounds, float_max(state->radii[0], state->radii[state->point_count - 1]));
}

uint32_t line_knot_count(const line *line, knot_kind kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < line->knot_count; i++)
        count += line->knots[i].kind == kind;
    return count;
}

palpa_result line_tie(line *line, bodies *bodies, knot_kind kind, float along, const body *body,
                      vec3 point)
{
    knot made = {.kind = kind,
                 .along = along,
                 .body = body ? body->id : (palpa_body_id){0},
                 .body_seen = body ? body_pose(body) : pose_identity};
    made.point = pose_unapply(made.body_seen, point);
    TRY(palpa_rope_tie(line->rope, along, made.body.value, made.point, bodies->error));
    uint32_t index = line->knot_count++;
    for (; index > 0 && line->knots[index - 1].along > along; index--)
        line->knots[index] = line->knots[index - 1];
    line->knots[index] = made;
    if (index > 0)
        drop_tethers(&line->knots[index - 1], bodies);
    return PALPA_OK;
}

void line_untie(line *line, bodies *bodies, knot_kind kind, palpa_body_id body)
{
    // The rope unties a body all at once, so its other knots on this one are tied again.
    palpa_rope_untie(line->rope, body.value);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < line->knot_count; i++) {
        knot knot = line->knots[i];
        if (knot.body.value == body.value && knot.kind == kind) {
            drop_tethers(&knot, bodies);
            if (kept > 0)
                drop_tethers(&line->knots[kept - 1], bodies);
            continue;
        }
        if (knot.body.value == body.value)
            palpa_rope_tie(line->rope, knot.along, body.value, knot.point, NULL);
        line->knots[kept++] = knot;
    }
    line->knot_count = kept;
    line_read_state(line);
}
