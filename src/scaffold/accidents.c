#include "scaffold/accidents.h"

#include "scaffold/block.h"

// For a hand of scale 1.
static const float meant_within_metres = 0.05F;
static const float about_to_touch_metres = 0.02F;
static const float near_metres = 0.12F;
static const float clearance_metres = 0.005F;
// Long enough to draw the hand out of the grid.
static const double after_placing_seconds = 0.6;

static bool is_meant(const hand *hand, const body *part, float margin)
{
    for (palpa_finger finger = PALPA_THUMB; finger <= PALPA_MIDDLE; finger++)
        if (body_nearest(part, hand->solid.pose.joints[palpa_finger_tip(finger)].position)
                .distance < meant_within_metres * hand_scale(hand) + margin)
            return true;
    return false;
}

static void let_pass(site *site, hand *hand, const body *part)
{
    solid_hand *solid = &hand->solid;
    bool is_passing = solid_ignores(solid, part->id);
    // A full list would forget what the hand holds.
    if (hand_holds(hand, part->id) || (!is_passing && solid->ignored_count == most_ignored_bodies))
        return;
    bool has_block = block_of(site, bodies_find(site->bodies, hand->hold.body)) != NULL;
    float margin = 2 * vec3_length(hand->last_travel);
    if (has_block ||
        (!is_passing && !is_meant(hand, part, margin) &&
         solid_gap_to(solid, part) < about_to_touch_metres * hand_scale(hand) + margin))
        solid_ignore(solid, site->bodies, part,
                     site->events->time + (has_block ? after_placing_seconds : 0),
                     clearance_metres * hand_scale(hand));
}

void accidents_prevent(site *site, const fittings *fittings)
{
    for (hand *hand = site->hands->sides; hand < site->hands->sides + PALPA_SIDE_COUNT; hand++) {
        if (!hand_is_present(hand))
            continue;
        palpa_bounds near = bounds_grow(solid_bounds(&hand->solid), near_metres * hand_scale(hand));
        for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++) {
            const body *body = bodies_find(site->bodies, fittings->bodies[part]);
            if (fittings->is_touchable[part] &&
                bounds_overlap(near, bounds_around(body_pose(body).position, vec3_zero)))
                let_pass(site, hand, body);
        }
    }
}
