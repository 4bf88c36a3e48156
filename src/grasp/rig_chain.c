// Names cannot be trusted to say which joint a bone is: the same "Index1" or "ThumbProximal" means
// different ones in different rigs. Order and lengths say it.
#include "grasp/rig_chain.h"

#include "tracking/skeleton.h"

#include <string.h>

// Fingers may branch from a bone of the palm, and that from another.
static const int deepest_palm = 2;
// Bones that are nearer than this share of their finger's reach are at one place.
static const float same_place_share = 0.01F;
// A thumb's second joint is further from the wrist than this share of the way to the knuckles.
static const float thumb_base_share = 0.62F;

typedef struct wanted_name {
    const chain_scope *scope;
    palpa_finger finger;
    int finger_number; // where the finger is PALPA_FINGER_COUNT
} wanted_name;

static float distance_between(const rig_bones *bones, int32_t a, int32_t b)
{
    return vec3_distance(rig_bone_position(bones, a), rig_bone_position(bones, b));
}

static bool is_wanted(const wanted_name *wanted, int32_t bone)
{
    const chain_scope *scope = wanted->scope;
    bone_name name = scope->bones->read[bone].name;
    if (name.is_helper || name.finger != wanted->finger ||
        (name.finger == PALPA_FINGER_COUNT && name.finger_number != wanted->finger_number) ||
        rig_bone_side(scope->bones, bone) != scope->side)
        return false;
    while (bone != scope->within && bone != PALPA_NO_BONE)
        bone = scope->bones->given[bone].parent;
    return bone == scope->within;
}

static chain chain_ending_at(const wanted_name *wanted, int32_t last)
{
    chain found = {.finger = wanted->finger};
    for (int32_t bone = last; bone != PALPA_NO_BONE && found.count < longest_chain;
         bone = wanted->scope->bones->given[bone].parent) {
        if (!is_wanted(wanted, bone))
            continue;
        memmove(found.bones + 1, found.bones, (size_t)found.count++ * sizeof *found.bones);
        found.bones[0] = bone;
    }
    return found;
}

static int rank_by_name(const rig_bones *bones, int32_t bone)
{
    bone_name name = bones->read[bone].name;
    return 100000 * (int)name.role + name.number;
}

// In a rig with no hierarchy, such as WebXR's, only the names give the order.
static chain chain_of_siblings(const wanted_name *wanted)
{
    const rig_bones *bones = wanted->scope->bones;
    chain found = {.finger = wanted->finger};
    for (int32_t bone = 0; bone < bones->count && found.count < longest_chain; bone++) {
        if (!is_wanted(wanted, bone))
            continue;
        int at = found.count++;
        for (; at > 0 && rank_by_name(bones, found.bones[at - 1]) > rank_by_name(bones, bone); at--)
            found.bones[at] = found.bones[at - 1];
        found.bones[at] = bone;
    }
    return found;
}

static float length_of(const rig_bones *bones, const chain *chain)
{
    float length = 0;
    for (int i = 1; i < chain->count; i++)
        length += distance_between(bones, chain->bones[i - 1], chain->bones[i]);
    return length;
}

// A line with all of a finger's joints beats a helper and its end bone, however far those reach.
// Among such lines, the longest passes over the side branches.
static bool is_more_like_a_finger(const rig_bones *bones, const chain *a, const chain *b)
{
    if (a->count != b->count && (a->count < finger_bone_count || b->count < finger_bone_count))
        return a->count > b->count;
    return length_of(bones, a) > length_of(bones, b);
}

static chain chain_with(const wanted_name *wanted)
{
    const rig_bones *bones = wanted->scope->bones;
    chain best = {.finger = wanted->finger};
    for (int32_t bone = 0; bone < bones->count; bone++) {
        if (!is_wanted(wanted, bone))
            continue;
        chain tried = chain_ending_at(wanted, bone);
        if (is_more_like_a_finger(bones, &tried, &best))
            best = tried;
    }
    return best.count == 1 ? chain_of_siblings(wanted) : best;
}

chain chain_named(const chain_scope *scope, palpa_finger finger)
{
    return chain_with(&(wanted_name){scope, finger, 0});
}

chain chain_numbered(const chain_scope *scope, int finger_number)
{
    return chain_with(&(wanted_name){scope, PALPA_FINGER_COUNT, finger_number});
}

// The child with the longest line below it, or PALPA_NO_BONE. It counts those with a line of two.
static int32_t tallest_child(const rig_bones *bones, int32_t bone, int *long_count)
{
    int32_t tallest = PALPA_NO_BONE;
    *long_count = 0;
    for (int32_t child = bones->read[bone].first_child; child != PALPA_NO_BONE;
         child = bones->read[child].next_sibling) {
        int height = bones->read[child].height;
        *long_count += height >= 2;
        if (height > (tallest == PALPA_NO_BONE ? 0 : bones->read[tallest].height))
            tallest = child;
    }
    return tallest;
}

static bool shares_a_bone(const chain_list *list, const chain *tried)
{
    for (const chain *each = list->items; each < list->items + list->count; each++)
        for (int i = 0; i < each->count; i++)
            for (int j = 0; j < tried->count; j++)
                if (each->bones[i] == tried->bones[j])
                    return true;
    return false;
}

static bool add_hanging(const rig_bones *bones, int32_t parent, int fewest_bones, int depth,
                        chain_list *list)
{
    for (int32_t child = bones->read[parent].first_child; child != PALPA_NO_BONE;
         child = bones->read[child].next_sibling) {
        int branches;
        tallest_child(bones, child, &branches);
        int height = bones->read[child].height;
        if (branches > 1 && height && depth < deepest_palm) {
            if (!add_hanging(bones, child, fewest_bones, depth + 1, list))
                return false;
            continue;
        }
        if (height < fewest_bones || height > longest_chain)
            continue;
        chain line = {.finger = PALPA_FINGER_COUNT};
        for (int32_t bone = child; line.count < height;
             bone = tallest_child(bones, bone, &branches))
            line.bones[line.count++] = bone;
        if (shares_a_bone(list, &line))
            continue;
        if (list->count == most_chains)
            return false;
        list->items[list->count++] = line;
    }
    return true;
}

bool chains_add_hanging(const rig_bones *bones, int32_t wrist, int fewest_bones, chain_list *list)
{
    return add_hanging(bones, wrist, fewest_bones, 0, list);
}

static void drop_bone(chain *chain, int place)
{
    chain->count--;
    memmove(chain->bones + place, chain->bones + place + 1,
            (size_t)(chain->count - place) * sizeof *chain->bones);
}

// A metacarpal starts nearer to the wrist than it is long; a knuckle does not.
static bool starts_in_palm(const rig_bones *bones, int32_t wrist, const int32_t *line)
{
    return distance_between(bones, wrist, line[0]) < distance_between(bones, line[0], line[1]);
}

void chain_drop_helpers(const rig_bones *bones, int32_t wrist, chain *chain)
{
    const int32_t *line = chain->bones;
    float reach = distance_between(bones, wrist, line[chain->count - 1]);
    // Two that are numbered as different joints are a fault of the rig, which is reported later.
    for (int i = chain->count - 1; i > 0 && chain->count > finger_bone_count; i--) {
        int before = rank_by_name(bones, line[i - 1]);
        int after = rank_by_name(bones, line[i]);
        if (distance_between(bones, line[i - 1], line[i]) <= same_place_share * reach &&
            (before == after || !before || !after))
            drop_bone(chain, after || !before ? i - 1 : i);
    }
    while (chain->count > finger_bone_count &&
           distance_between(bones, wrist, line[0]) > distance_between(bones, wrist, line[1]))
        drop_bone(chain, 0);
}

int chain_knuckle(const rig_bones *bones, int32_t wrist, const chain *chain)
{
    return bones->read[chain->bones[0]].name.role == role_metacarpal ||
           (chain->count > 1 && starts_in_palm(bones, wrist, chain->bones));
}

// Some exporters add an end bone after a tip that is already there.
static void take_named_tip(const rig_bones *bones, chain *chain, int32_t *found)
{
    while (chain->count > 1 && bones->read[chain->bones[chain->count - 1]].name.role == role_tip)
        found[palpa_finger_tip(chain->finger)] = chain->bones[--chain->count];
}

static void assign_from(const chain *chain, int joint, int32_t *found)
{
    for (int i = 0; i < chain->count && joint <= (int)palpa_finger_tip(chain->finger); i++)
        found[joint++] = chain->bones[i];
}

static void assign_finger(const rig_bones *bones, chain chain, int32_t *found)
{
    int32_t wrist = found[PALPA_JOINT_WRIST];
    take_named_tip(bones, &chain, found);
    while (chain.count > finger_bone_count + 1 && starts_in_palm(bones, wrist, chain.bones + 1))
        drop_bone(&chain, 0);
    assign_from(&chain, (int)finger_joint(chain.finger, 0) - chain_knuckle(bones, wrist, &chain),
                found);
}

// A thumb of four bones ends in a tip, or starts with a bone of the wrist, as Meta's does.
static void assign_thumb(const rig_bones *bones, chain chain, int32_t *found)
{
    int32_t wrist = found[PALPA_JOINT_WRIST];
    int32_t knuckle = found[PALPA_JOINT_INDEX_PROXIMAL];
    take_named_tip(bones, &chain, found);
    bool may_end_in_tip = found[PALPA_JOINT_THUMB_TIP] == PALPA_NO_BONE &&
                          found[PALPA_JOINT_INDEX_TIP] != PALPA_NO_BONE;
    while (chain.count > finger_bone_count + may_end_in_tip && knuckle != PALPA_NO_BONE &&
           distance_between(bones, wrist, chain.bones[1]) <
               thumb_base_share * distance_between(bones, wrist, knuckle))
        drop_bone(&chain, 0);
    assign_from(&chain, PALPA_JOINT_THUMB_METACARPAL, found);
}

void chains_assign_joints(const rig_bones *bones, const chain_list *list,
                          int32_t found[PALPA_JOINT_COUNT])
{
    for (int finger = PALPA_LITTLE; finger >= (int)PALPA_THUMB; finger--)
        for (const chain *each = list->items; each < list->items + list->count; each++)
            if ((int)each->finger == finger && !each->is_mapped)
                (finger == PALPA_THUMB ? assign_thumb : assign_finger)(bones, *each, found);
}
