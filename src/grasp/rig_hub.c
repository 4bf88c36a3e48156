#include "grasp/rig_hub.h"

#include "tracking/skeleton.h"

// Feet, hair and skirts have lines side by side too. So where no name speaks of a hand, the fit
// must be closer, and of more fingers.
static const float most_named_misfit = 0.3F;
static const float most_nameless_misfit = 0.2F;
static const int fewest_named_fingers = 3;
static const int fewest_nameless_fingers = 4;

static bool names_a_hand(const hand_fitter *fitter, const chain_list *list)
{
    bool does = fitter->bones->read[fitter->wrist].name.is_wrist;
    for (const chain *each = list->items; each < list->items + list->count; each++) {
        bone_name name = fitter->bones->read[each->bones[each->count - 1]].name;
        does |= each->is_mapped || name.is_finger;
    }
    return does;
}

hand_fit hub_complete(const hand_fitter *fitter, chain_list *list)
{
    const hand_fit none = {.misfit = INFINITY};
    // What a hand holds seldom has as many bones as its fingers do.
    int fewest_bones = list->count ? finger_bone_count : 2;
    for (int i = 0; i < list->count; i++)
        fewest_bones = list->items[i].count < finger_bone_count ? 2 : fewest_bones;
    chain_list more = *list;
    if (!chains_add_hanging(fitter->bones, fitter->wrist, fewest_bones, &more) ||
        more.count == list->count || more.count < fewest_named_fingers)
        return none;
    for (int i = list->count; i < more.count; i++)
        chain_drop_helpers(fitter->bones, fitter->wrist, &more.items[i]);
    bool is_named = names_a_hand(fitter, &more);
    hand_fit fit =
        hand_fit_completed(fitter, &more, is_named ? fewest_named_fingers : fewest_nameless_fingers,
                           is_named ? most_named_misfit : most_nameless_misfit);
    // Four lines in a row are any comb, unless one of them is a thumb.
    if (isinf(fit.misfit) || (!is_named && fit.chains[PALPA_THUMB] < 0))
        return none;
    hand_fit_apply(&fit, &more);
    *list = more;
    return fit;
}

// Greater than any difference in fit, so that the side decides first.
static float cost_of_side(const hand_fitter *fitter, const chain_list *list, const hand_fit *fit,
                          palpa_side side)
{
    palpa_side named = PALPA_SIDE_COUNT;
    for (int i = 0; i < list->count && named == PALPA_SIDE_COUNT; i++)
        named = rig_bone_side(fitter->bones, list->items[i].bones[0]);
    if (named != PALPA_SIDE_COUNT)
        return named == side ? 0 : INFINITY;
    // A character with flat hands stands with its palms down.
    vec3 back;
    float rightness = hand_fit_rightness(fitter, list, fit, &back);
    rightness += flat_hand_metres * back.y;
    return (rightness > 0) == (side == PALPA_RIGHT) ? 0 : 1;
}

int32_t hub_find(hand_fitter fitter, palpa_side side)
{
    int32_t best = PALPA_NO_BONE;
    float least = INFINITY;
    for (fitter.wrist = 0; fitter.wrist < fitter.bones->count; fitter.wrist++) {
        chain_list list = {.count = 0};
        hand_fit fit = hub_complete(&fitter, &list);
        if (!list.count)
            continue;
        float cost = hand_fit_cost(&fit) + cost_of_side(&fitter, &list, &fit, side);
        if (cost < least) {
            least = cost;
            best = fitter.wrist;
        }
    }
    return best;
}
