#include "material/wood/carving.h"

#include "material/surface/level.h"
#include "material/wood/cracks.h"

// In spacings. A narrower slot would not show; and the cut stops short of the edge, so that the
// edge always has wood to press on.
static const float half_slot = 1.1F;
static const float slot_clearance = 0.3F;
static const float uncut_margin = 0.15F;
static const float swept_height = thickest_shaving_spacings + 2;
static const float longest_idle_seconds = 0.3F;

// Sums up the points of an edge at which wood gave way. False with none.
static bool find_bite(const pairs *pairs, const pair *pair, bite *found)
{
    const piece *piece = pair->actor->piece;
    float area = 0;
    *found = (bite){.cutter = &pair->cutter,
                    .key = pair->tool.key,
                    .across = matrix_unapply(pair->to_other.rotation, pair->cutter.across)};
    for (const touch *touch = &pairs->touches[pair->first_touch], *end = touch + pair->touch_count;
         touch < end; touch++) {
        if (!touch->gives_way || touch->brick)
            continue;
        area += touch->area;
        found->point = vec3_add_scaled(
            found->point, vec3_add_scaled(touch->point, touch->normal, touch->gap), touch->area);
        if (touch->is_on_edge) {
            found->forward = vec3_add_scaled(found->forward, touch->normal, touch->area);
            found->width += touch->area * piece_cell_metres(piece);
        }
    }
    if (area == 0)
        return false;
    found->point = vec3_scale(found->point, 1 / area);
    vec3 from_edge =
        vec3_sub(crossing_apply(&pair->to_other, found->point), pair->cutter.edges[0].centre);
    found->middle =
        vec3_add_scaled(found->point, found->across, -vec3_dot(from_edge, pair->cutter.across));
    vec3 travel = vec3_negate(pair_velocity_at(pair, found->point));
    found->forward =
        vec3_direction(found->forward, vec3_direction(vec3_reject(travel, found->across),
                                                      vec3_perpendicular(found->across)));
    found->speed = float_max(vec3_dot(travel, found->forward), 0);
    return true;
}

// The side of the cutter that has only a shaving on it, as 1 or -1; or 0 if both have more.
static float find_shaved_side(const piece *piece, const bite *bite)
{
    vec3 point = vec3_add_scaled(bite->point, bite->forward, piece->spacing);
    quad density = field_at(piece, field_smooth, point);
    if (density[3] <= surface_level)
        return vec3_dot(vec3_make(density[0], density[1], density[2]), bite->across) > 0 ? -1 : 1;
    float range = thickest_shaving_spacings * piece->spacing;
    float above = level_run(piece, point, bite->across, range);
    float below = level_run(piece, point, vec3_negate(bite->across), range);
    if (float_min(above, below) >= range)
        return 0;
    return above < below ? 1 : -1;
}

// In spacings, from a point of the tool's frame to all that the cutter has taken.
static float distance_to_cut(const pair *pair, float side, vec3 point)
{
    const cutter *cutter = &pair->cutter;
    float spacing = pair->actor->piece->spacing;
    float beyond = cutter_distance_beyond(cutter, point) / spacing;
    float offset = vec3_dot(vec3_sub(point, cutter->edges[0].centre), cutter->across);
    float half = cutter_thickness_at(cutter, -beyond * spacing) / (2 * spacing);
    float height = offset / spacing * side;
    float distance = side != 0
                         ? float_max(-half - height, height - half - swept_height)
                         : fabsf(offset) / spacing - float_max(half + slot_clearance, half_slot);
    distance = float_max(distance, beyond + uncut_margin);
    if (distance >= 0.5F || pair->tool.is_that_box)
        return distance;
    vec3 normal;
    float aside = tool_distance(&pair->tool, vec3_add_scaled(point, cutter->across, -offset),
                                spacing, &normal) /
                  spacing;
    return aside > 0 ? float_max(distance, aside) : distance;
}

static void carve_brick(const pair *pair, float side, brick *brick)
{
    piece *piece = pair->actor->piece;
    const crossing crossing = {
        matrix_scale(pair->to_other.rotation, piece->spacing),
        crossing_apply(&pair->to_other, vec3_scale(brick_corner(brick), piece->spacing))};
    float range = (brick_side + swept_height) * piece->spacing;
    vec3 normal;
    if (tool_distance(&pair->tool, crossing_apply(&crossing, vec3_make(4, 4, 4)), range, &normal) >
        range)
        return;
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end;
         each++) {
        float kept = float_max(
            0.5F + distance_to_cut(pair, side, crossing_apply(&crossing, each->position)), 0);
        if (kept >= float_min(each->mass, 1) || particle_is_frozen(each))
            continue;
        float shaved = side != 0 ? each->mass - kept : 0;
        wood_of(piece)->carving.shaved_mass += shaved;
        wood_of(piece)->carving.shaved_color =
            vec3_add_scaled(wood_of(piece)->carving.shaved_color,
                            vec3_make(each->color[0], each->color[1], each->color[2]), shaved);
        each->mass = kept;
        brick->has_moved = true;
    }
    piece_drop_weightless(piece, brick);
}

static void go_on(const pair *pair, const bite *bite, float seconds)
{
    piece *piece = pair->actor->piece;
    carving *carving = &wood_of(piece)->carving;
    if (carving->cutter != bite->key)
        carving->depth = 0;
    carving->cutter = bite->key;
    carving->depth += bite->speed * seconds;
    carving->idle_seconds = 0;
    piece->working_speed = float_max(piece->working_speed, bite->speed);
    piece->contact.is_worked = true;
    // It is heard from its edge, however hard a vice may press.
    piece->contact.point = pose_apply(piece->pose, bite->point);
    piece->contact.hardest_newtons = INFINITY;
    float side = find_shaved_side(piece, bite);
    if ((side == 0 || wood_of(piece)->crack.wedge == bite->key) &&
        cracks_open(piece, bite, seconds))
        return;
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        carve_brick(pair, side, piece->bricks.items[i]);
    if (side == 0)
        return;
    carving->shaved_length += bite->speed * seconds;
    carving->shaved_width = float_max(carving->shaved_width, bite->width);
    carving->forward = bite->forward;
    carving->outward = vec3_scale(bite->across, side);
    carving->point =
        vec3_add_scaled(bite->point, carving->outward,
                        cutter_thickness_at(bite->cutter, brick_side * piece->spacing));
}

static bool is_still_in(const pairs *pairs, const pair *pair)
{
    for (const touch *touch = &pairs->touches[pair->first_touch], *end = touch + pair->touch_count;
         touch < end; touch++)
        if (!touch->brick && touch->gap == 0)
            return true;
    return false;
}

void carving_end_stride(const pairs *pairs, const actor *actor, float seconds)
{
    piece *piece = actor->piece;
    bool is_in = false;
    wood_of(piece)->carving.idle_seconds += seconds;
    for (uint32_t i = actor->first_pair; i < actor->first_pair + actor->pair_count; i++) {
        const pair *pair = &pairs->items[i];
        bite bite;
        if (pair->cutter.edge_count && find_bite(pairs, pair, &bite))
            go_on(pair, &bite, seconds);
        is_in |= pair->is_cutting && is_still_in(pairs, pair);
    }
    if (!is_in && wood_of(piece)->carving.idle_seconds > longest_idle_seconds)
        wood_of(piece)->carving.cutter = wood_of(piece)->crack.wedge = 0;
}
