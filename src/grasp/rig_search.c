// A map, and then the words in bones' names, say which finger each chain is. The hand's shape
// checks them, and decides where names are numbers or in another language.
#include "grasp/rig_search.h"

#include "grasp/rig_hub.h"
#include "tracking/skeleton.h"

#include <stdio.h>
#include <string.h>

enum {
    names_to_show = 6
};

// Of squared misfits. Two orders of the fingers that differ by less than the first are as good as
// each other. One that is better by the second overrules the names.
static const float doubtful_difference = 0.002F;
static const float clear_difference = 0.006F;
// A hand that leans this far toward the other side is that one, or if its names say that it is not,
// is worth a warning.
static const float other_side_metres = 0.008F;
static const float misnamed_side_metres = 0.02F;

typedef struct search {
    const rig_bones *bones;
    palpa_side side;
    chain_scope scope;
    hand_fitter fitter; // with the wrist, once that is known
    chain_list chains;
    palpa_error *doubt;
} search;

static int32_t common_ancestor(const rig_bones *bones, int32_t a, int32_t b)
{
    while (a != b && a != PALPA_NO_BONE && b != PALPA_NO_BONE) {
        int32_t *deeper = bones->read[a].depth > bones->read[b].depth ? &a : &b;
        *deeper = bones->given[*deeper].parent;
    }
    return a == b ? a : PALPA_NO_BONE;
}

// The branch's child that is named as this side's wrist. Failing that, of the wrists that name no
// side, it is the nearest to the fingers.
static int32_t find_wrist_under(const search *search, int32_t branch)
{
    const rig_bones *bones = search->bones;
    vec3 finger = rig_bone_position(bones, search->chains.items[0].bones[0]);
    int32_t wrist = PALPA_NO_BONE;
    float least = INFINITY;
    for (int32_t bone = 0; bone < bones->count; bone++) {
        if (bones->given[bone].parent != branch || !bones->read[bone].name.is_wrist)
            continue;
        palpa_side side = rig_bone_side(bones, bone);
        if (side == search->scope.side)
            return bone;
        float distance = vec3_distance(rig_bone_position(bones, bone), finger);
        if (side == PALPA_SIDE_COUNT && distance < least) {
            wrist = bone;
            least = distance;
        }
    }
    return wrist;
}

// A bone named for the wrist just above where the fingers branch, or beside them; else the branch.
static int32_t find_wrist(const search *search)
{
    const rig_bones *bones = search->bones;
    const chain *chains = search->chains.items;
    int32_t branch = bones->given[chains[0].bones[0]].parent;
    for (int i = 1; i < search->chains.count; i++)
        branch = common_ancestor(bones, branch, bones->given[chains[i].bones[0]].parent);
    int32_t beside = find_wrist_under(search, branch);
    if (beside != PALPA_NO_BONE && (branch == PALPA_NO_BONE || !bones->read[branch].name.is_wrist ||
                                    bones->given[chains[0].bones[0]].parent == branch))
        return beside;
    int32_t above = branch == PALPA_NO_BONE ? branch : bones->given[branch].parent;
    bool is_palm = above != PALPA_NO_BONE && !bones->read[branch].name.is_wrist &&
                   bones->read[above].name.is_wrist;
    return is_palm ? above : branch;
}

static palpa_result read_map(const rig_bones *bones, const char *const *map, int32_t *found,
                             palpa_error *error)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        found[joint] = PALPA_NO_BONE;
        if (!map || !map[joint])
            continue;
        for (int32_t bone = bones->count - 1; bone >= 0; bone--)
            if (strcmp(bones->given[bone].name, map[joint]) == 0)
                found[joint] = bone;
        if (found[joint] == PALPA_NO_BONE)
            return FAIL(error, PALPA_ERROR_ARGUMENT,
                        "the map gives \"%s\" for %s, but no bone has that name", map[joint],
                        palpa_joint_name(joint));
        for (palpa_joint other = 0; other < joint; other++)
            if (found[other] == found[joint])
                return FAIL(error, PALPA_ERROR_ARGUMENT, "the map gives \"%s\" for both %s and %s",
                            map[joint], palpa_joint_name(other), palpa_joint_name(joint));
    }
    return PALPA_OK;
}

static int32_t first_bone_of(const int32_t *found, palpa_finger finger)
{
    int joint = (int)finger_joint(finger, finger == PALPA_THUMB ? 0 : -1);
    while (joint < (int)palpa_finger_tip(finger) && found[joint] == PALPA_NO_BONE)
        joint++;
    return found[joint];
}

static palpa_result report_no_hand(const search *search, int finger_count, palpa_error *error)
{
    const rig_bones *bones = search->bones;
    char names[256] = "";
    size_t used = 0;
    for (int32_t bone = 0; bone < bones->count && bone < names_to_show; bone++)
        used += (size_t)snprintf(names + used, sizeof names - used, "%s\"%.32s\"", bone ? ", " : "",
                                 bones->given[bone].name);
    return FAIL(error, PALPA_ERROR_ARGUMENT,
                "no %s hand: it takes a wrist and two fingers, and there are names for %d of its "
                "fingers among %d bone%s (%s%s), of which none branch as a hand's do",
                palpa_side_name(search->side), finger_count, (int)bones->count,
                bones->count == 1 ? "" : "s", names, bones->count > names_to_show ? ", ..." : "");
}

static palpa_side side_named_by(const rig_bones *bones, palpa_side side)
{
    for (int32_t bone = 0; bone < bones->count; bone++)
        if (bones->read[bone].name.is_finger && !bones->read[bone].name.is_helper &&
            rig_bone_side(bones, bone) == side)
            return side;
    return PALPA_SIDE_COUNT;
}

static void add_chain(chain_list *list, chain added)
{
    if (added.count && list->count < most_chains)
        list->items[list->count++] = added;
}

static void add_mapped(chain_list *list, const int32_t *found)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        chain mapped = {.finger = finger, .is_mapped = true};
        for (int joint = (int)finger_joint(finger, finger == PALPA_THUMB ? 0 : -1);
             joint <= (int)palpa_finger_tip(finger); joint++)
            if (found[joint] != PALPA_NO_BONE)
                mapped.bones[mapped.count++] = found[joint];
        add_chain(list, mapped);
    }
}

// Returns how many of the list's chains are mapped, or too long to be a trinket with a finger's
// name.
static int add_named(search *search, const int32_t *found)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if (first_bone_of(found, finger) == PALPA_NO_BONE)
            add_chain(&search->chains, chain_named(&search->scope, finger));
    int count = 0;
    for (int i = 0; i < search->chains.count; i++)
        count += search->chains.items[i].is_mapped || search->chains.items[i].count > 1;
    return count;
}

static void settle_wrist(search *search)
{
    if (search->fitter.wrist == PALPA_NO_BONE && search->chains.count >= 2)
        search->fitter.wrist = find_wrist(search);
    for (int i = 0; i < search->chains.count && search->fitter.wrist != PALPA_NO_BONE; i++)
        if (!search->chains.items[i].is_mapped)
            chain_drop_helpers(search->bones, search->fitter.wrist, &search->chains.items[i]);
}

static float squared_difference(float worse, float better)
{
    return worse * worse - better * better;
}

static const char *name_of(const search *search, int32_t bone)
{
    return search->bones->given[bone].name;
}

static void doubt_a_close_call(const search *search, const hand_fit *fit)
{
    if (isfinite(fit->misfit) &&
        (fit->chains[PALPA_THUMB] < 0 ||
         squared_difference(fit->next_misfit, fit->misfit) < doubtful_difference))
        error_format(search->doubt,
                     "neither the names nor the shape of the %s hand at \"%.60s\" show clearly "
                     "which finger is which; check them, and name any that are wrong in a map",
                     palpa_side_name(search->side), name_of(search, search->fitter.wrist));
}

// For a rig with no hierarchy, or with too few fingers to be known by its shape.
static void add_numbered(search *search)
{
    int labelled_count = search->chains.count;
    for (int number = 0; number <= most_finger_number; number++)
        if (search->chains.count < PALPA_FINGER_COUNT)
            add_chain(&search->chains, chain_numbered(&search->scope, number));
    settle_wrist(search);
    if (search->chains.count == labelled_count || search->fitter.wrist == PALPA_NO_BONE)
        return;
    hand_fit fit =
        hand_fit_completed(&search->fitter, &search->chains, search->chains.count, INFINITY);
    hand_fit_apply(&fit, &search->chains);
    doubt_a_close_call(search, &fit);
}

static void find_chains(search *search, const int32_t *found)
{
    int32_t hub = search->fitter.wrist;
    if (hub == PALPA_NO_BONE)
        hub = hub_find(search->fitter, search->side);
    // Both hands of a rig that names no sides may have the same names.
    if (search->scope.side == PALPA_SIDE_COUNT && hub != PALPA_NO_BONE &&
        search->bones->read[hub].height > 2)
        search->scope.within = hub;
    add_mapped(&search->chains, found);
    chain_list mapped = search->chains;
    if (add_named(search, found) < 2 && hub != PALPA_NO_BONE) {
        hand_fitter at_hub = search->fitter;
        at_hub.wrist = hub;
        hand_fit fit = hub_complete(&at_hub, &mapped);
        if (isfinite(fit.misfit)) {
            search->chains = mapped;
            search->fitter = at_hub;
            doubt_a_close_call(search, &fit);
            return;
        }
    }
    settle_wrist(search);
    if (search->chains.count == PALPA_FINGER_COUNT)
        return;
    hand_fit fit = {.misfit = INFINITY};
    if (search->fitter.wrist != PALPA_NO_BONE)
        fit = hub_complete(&search->fitter, &search->chains);
    doubt_a_close_call(search, &fit);
    if (!isfinite(fit.misfit) && (search->chains.count < 2 || !mapped.count))
        add_numbered(search);
}

// Names give way to a shape that clearly says otherwise. A map does not.
static void check_order(search *search)
{
    static const char *const finger_names[] = {"thumb", "index finger", "middle finger",
                                               "ring finger", "little finger"};
    hand_fit labelled = hand_fit_as_labelled(&search->fitter, &search->chains);
    hand_fit best = hand_fit_reordered(&search->fitter, &search->chains);
    float gain = squared_difference(labelled.misfit, best.misfit);
    // Without a thumb, a hand read from its other edge is only the other hand.
    if (best.chains[PALPA_THUMB] < 0 || !(gain > doubtful_difference))
        return;
    bool is_overruled = gain > clear_difference && best.finger_count > 3;
    const chain *moved = NULL;
    int place = 0;
    for (int finger = PALPA_LITTLE; finger >= (int)PALPA_THUMB; finger--)
        if (best.chains[finger] != labelled.chains[finger]) {
            moved = &search->chains.items[best.chains[finger]];
            place = finger;
            is_overruled &= !moved->is_mapped;
        }
    if (moved)
        error_format(
            search->doubt, "\"%.60s\" is %s as the %s hand's %s, but lies where its %s does; %s",
            name_of(search, moved->bones[0]), moved->is_mapped ? "mapped" : "named",
            palpa_side_name(search->side), finger_names[moved->finger], finger_names[place],
            is_overruled       ? "the fingers are taken by their places"
            : moved->is_mapped ? "the map is followed"
                               : "the names are followed, and a map can change that");
    if (is_overruled)
        hand_fit_apply(&best, &search->chains);
}

static palpa_result check_side_by_shape(const search *search, bool is_mapped, palpa_error *error)
{
    hand_fit fit = hand_fit_as_labelled(&search->fitter, &search->chains);
    vec3 back;
    float lean = hand_fit_rightness(&search->fitter, &search->chains, &fit, &back) *
                 (search->side == PALPA_RIGHT ? 1.0F : -1.0F);
    bool is_stated = is_mapped ||
                     rig_bone_side(search->bones, search->fitter.wrist) == search->side ||
                     rig_bone_side(search->bones, search->chains.items[0].bones[0]) == search->side;
    const char *side = palpa_side_name(search->side);
    const char *wrist = name_of(search, search->fitter.wrist);
    if (!is_stated && lean < -other_side_metres)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "no %s hand: the one at \"%s\" is a %s hand", side,
                    wrist, palpa_side_name(search->side == PALPA_LEFT ? PALPA_RIGHT : PALPA_LEFT));
    if (search->doubt->message[0])
        return PALPA_OK;
    if (is_stated && lean < -misnamed_side_metres && fit.finger_count > 2)
        error_format(search->doubt,
                     "the %s hand at \"%.60s\" has the shape of the other hand, so its fingers "
                     "will bend backward; is the rig mirrored?",
                     side, wrist);
    else if (!is_stated && lean < flat_hand_metres)
        error_format(search->doubt,
                     "the hand at \"%.60s\" names no side and is too flat to show one; it is taken "
                     "as the %s, and a map can name the wrists",
                     wrist, side);
    return PALPA_OK;
}

palpa_result rig_search(const rig_bones *bones, palpa_side side, const char *const *map,
                        int32_t found[PALPA_JOINT_COUNT], palpa_error *doubt, palpa_error *error)
{
    TRY(read_map(bones, map, found, error));
    search search = {bones,
                     side,
                     {bones, side_named_by(bones, side), PALPA_NO_BONE},
                     hand_fitter_make(bones),
                     {.count = 0},
                     doubt};
    search.fitter.wrist = found[PALPA_JOINT_WRIST];
    find_chains(&search, found);
    if (search.chains.count < 2 || search.fitter.wrist == PALPA_NO_BONE)
        return report_no_hand(&search, search.chains.count, error);
    check_order(&search);
    TRY(check_side_by_shape(&search, found[PALPA_JOINT_WRIST] != PALPA_NO_BONE, error));
    found[PALPA_JOINT_WRIST] = search.fitter.wrist;
    chains_assign_joints(bones, &search.chains, found);

    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        int32_t base = first_bone_of(found, finger);
        palpa_joint knuckle = finger_joint(finger, finger == PALPA_THUMB ? 1 : 0);
        if (base != PALPA_NO_BONE && found[knuckle] == PALPA_NO_BONE &&
            found[finger_joint(finger, 0)] == PALPA_NO_BONE)
            return FAIL(error, PALPA_ERROR_ARGUMENT, "the %s hand has \"%s\" but no bone for %s",
                        palpa_side_name(side), bones->given[base].name, palpa_joint_name(knuckle));
    }
    for (int32_t bone = 0; bone < bones->count && found[PALPA_JOINT_PALM] == PALPA_NO_BONE; bone++)
        if (bones->read[bone].name.is_palm && !bones->read[bone].name.number &&
            bones->given[bone].parent == found[PALPA_JOINT_WRIST])
            found[PALPA_JOINT_PALM] = bone;
    return PALPA_OK;
}
