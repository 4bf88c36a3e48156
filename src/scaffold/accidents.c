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
        if (body_nearest(part, hand_pose(hand)->joints[palpa_finger_tip(finger)].position)
                .distance < meant_within_metres * hand_scale(hand) + margin)
            return true;
    return false;
}

static void let_pass(site *site, hand *hand, const body *part)
{
    bool has_block = block_of(site, bodies_find(site->bodies, hand_get_grip(hand).body)) != NULL;
    float margin = 2 * hand_travel(hand);
    if (has_block || (!hand_passes_through(hand, part->id) && !is_meant(hand, part, margin) &&
                      hand_gap_to(hand, part) < about_to_touch_metres * hand_scale(hand) + margin))
        hand_let_pass(hand, site->bodies, part,
                      site->events->time + (has_block ? after_placing_seconds : 0),
                      clearance_metres * hand_scale(hand));
}

void accidents_prevent(site *site, const fittings *fittings)
{
    for (uint32_t i = 0; i < site->interaction->hand_count; i++) {
        hand *hand = site->interaction->hands[i];
        if (!hand_is_present(hand))
            continue;
        palpa_bounds near = bounds_grow(hand_bounds(hand), near_metres * hand_scale(hand));
        for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++) {
            const body *body = bodies_find(site->bodies, fittings->bodies[part]);
            if (fittings->is_touchable[part] &&
                bounds_overlap(near, bounds_around(body_pose(body).position, vec3_zero)))
                let_pass(site, hand, body);
        }
    }
}
