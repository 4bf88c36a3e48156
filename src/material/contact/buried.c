#include "material/contact/buried.h"

static const vec3 favoured_way = {0.01F, 1, 0.1F};
// A narrower gap holds no clay that has a surface.
static const float narrowest_gap_spacings = 0.5F;

static bool is_fixed(const collider *collider)
{
    return collider->whole->body.mass == 0 && is_same_pose(collider->body.from, collider->body.to);
}

static bool is_in_another(const tools *tools, uint64_t own_key, vec3 point)
{
    for (uint32_t i = 0; i < tools->count; i++) {
        const tool *other = &tools->items[i];
        vec3 normal;
        if (bounds_overlap(other->swept, bounds_around(point, vec3_zero)) &&
            other->key != own_key && is_fixed(other->collider) &&
            tool_distance(other, pose_unapply(tool_pose(other), point), 0, &normal) < 0)
            return true;
    }
    return false;
}

void buried_drop_touches(pairs *pairs, pair *pair, const tools *tools)
{
    if (!pair->touch_count || !is_fixed(pair->collider))
        return;
    const piece *piece = pair->actor->piece;
    vec3 favoured = quat_unrotate(piece->pose.rotation, favoured_way);
    touch *touches = &pairs->touches[pair->first_touch];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pair->touch_count; i++) {
        vec3 outside = vec3_add_scaled(touches[i].point, touches[i].normal,
                                       narrowest_gap_spacings * piece->spacing - touches[i].gap);
        if (vec3_dot(touches[i].normal, favoured) >= 0 ||
            !is_in_another(tools, pair->tool.key, pose_apply(piece->pose, outside)))
            touches[kept++] = touches[i];
    }
    pair->touch_count = kept;
    pairs->touch_count = pair->first_touch + kept;
}
