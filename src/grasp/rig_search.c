// Names say which finger a bone belongs to. They cannot be trusted to say which joint it is (the
// same "Index1" or "ThumbProximal" means different ones in different rigs), so order and lengths
// do.
#include "grasp/rig_search.h"

#include "tracking/skeleton.h"

#include <stdio.h>
#include <string.h>

enum {
    longest_chain = 8,
    names_to_show = 6
};

// A finger's bones, from the wrist out.
typedef struct chain {
    int32_t bones[longest_chain];
    int count;
} chain;

typedef struct search {
    const rig_bones *bones;
    palpa_side side;
    palpa_side named_side; // of the bones to take: `side`, or none in a rig that names no sides
} search;

// A bone that names no side is on that of its nearest ancestor that does.
static palpa_side side_of(const rig_bones *bones, int32_t bone)
{
    while (bone != PALPA_NO_BONE && bones->read[bone].name.side == PALPA_SIDE_COUNT)
        bone = bones->given[bone].parent;
    return bone == PALPA_NO_BONE ? PALPA_SIDE_COUNT : bones->read[bone].name.side;
}

static bool is_in_finger(const search *search, int32_t bone, palpa_finger finger)
{
    bone_name name = search->bones->read[bone].name;
    return name.finger == finger && !name.is_helper &&
           side_of(search->bones, bone) == search->named_side;
}

static chain chain_ending_at(const search *search, int32_t last, palpa_finger finger)
{
    chain found = {.count = 0};
    for (int32_t bone = last; bone != PALPA_NO_BONE && found.count < longest_chain;
         bone = search->bones->given[bone].parent) {
        if (!is_in_finger(search, bone, finger))
            continue;
        memmove(found.bones + 1, found.bones, (size_t)found.count++ * sizeof *found.bones);
        found.bones[0] = bone;
    }
    return found;
}

static float chain_span(const search *search, const chain *chain)
{
    return vec3_distance(rig_bone_position(search->bones, chain->bones[0]),
                         rig_bone_position(search->bones, chain->bones[chain->count - 1]));
}

static int rank_by_name(const search *search, int32_t bone)
{
    bone_name name = search->bones->read[bone].name;
    return 100000 * (int)name.role + name.number;
}

// In a rig with no hierarchy, such as WebXR's, only the names give the order.
static chain chain_of_siblings(const search *search, palpa_finger finger)
{
    chain found = {.count = 0};
    for (int32_t bone = 0; bone < search->bones->count && found.count < longest_chain; bone++) {
        if (!is_in_finger(search, bone, finger))
            continue;
        int at = found.count++;
        for (; at > 0 && rank_by_name(search, found.bones[at - 1]) > rank_by_name(search, bone);
             at--)
            found.bones[at] = found.bones[at - 1];
        found.bones[at] = bone;
    }
    return found;
}

// The line that reaches furthest, which passes over the side branches that some rigs have.
static chain chain_of(const search *search, palpa_finger finger)
{
    chain best = {.count = 0};
    for (int32_t bone = 0; bone < search->bones->count; bone++) {
        if (!is_in_finger(search, bone, finger))
            continue;
        chain tried = chain_ending_at(search, bone, finger);
        if (!best.count || chain_span(search, &tried) > chain_span(search, &best))
            best = tried;
    }
    return best.count == 1 ? chain_of_siblings(search, finger) : best;
}

static int32_t common_ancestor(const rig_bones *bones, int32_t a, int32_t b)
{
    while (a != b && a != PALPA_NO_BONE && b != PALPA_NO_BONE) {
        int32_t *deeper = bones->read[a].depth > bones->read[b].depth ? &a : &b;
        *deeper = bones->given[*deeper].parent;
    }
    return a == b ? a : PALPA_NO_BONE;
}

// A bone named for the wrist just above where the fingers branch, or beside them; else the branch.
static int32_t find_wrist(const search *search, const int32_t *bases, int count)
{
    const rig_bones *bones = search->bones;
    int32_t branch = bones->given[bases[0]].parent;
    for (int i = 1; i < count; i++)
        branch = common_ancestor(bones, branch, bones->given[bases[i]].parent);
    for (int32_t bone = 0; bone < bones->count; bone++)
        if (bones->given[bone].parent == branch && bones->read[bone].name.is_wrist &&
            side_of(bones, bone) == search->named_side &&
            (branch == PALPA_NO_BONE || !bones->read[branch].name.is_wrist ||
             bones->given[bases[0]].parent == branch))
            return bone;
    int32_t above = branch == PALPA_NO_BONE ? branch : bones->given[branch].parent;
    bool is_palm = above != PALPA_NO_BONE && !bones->read[branch].name.is_wrist &&
                   bones->read[above].name.is_wrist;
    return is_palm ? above : branch;
}

// A metacarpal starts nearer to the wrist than it is long; a knuckle does not.
static bool starts_in_palm(const search *search, const chain *chain, int32_t wrist)
{
    const rig_bones *bones = search->bones;
    if (bones->read[chain->bones[0]].name.role == role_metacarpal)
        return true;
    vec3 first = rig_bone_position(bones, chain->bones[0]);
    return chain->count > 1 && vec3_distance(rig_bone_position(bones, wrist), first) <
                                   vec3_distance(first, rig_bone_position(bones, chain->bones[1]));
}

static void assign_joints(const search *search, chain chain, palpa_finger finger, int32_t *found)
{
    // Some exporters add an end bone after a tip that is already there.
    while (chain.count > 1 &&
           search->bones->read[chain.bones[chain.count - 1]].name.role == role_tip) {
        found[palpa_finger_tip(finger)] = chain.bones[--chain.count];
    }
    int joint = (int)finger_joint(finger, 0);
    if (finger != PALPA_THUMB && starts_in_palm(search, &chain, found[PALPA_JOINT_WRIST]))
        joint--;
    for (int i = 0; i < chain.count && joint <= (int)palpa_finger_tip(finger); i++)
        found[joint++] = chain.bones[i];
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
                "fingers among %d bone%s (%s%s)",
                palpa_side_name(search->side), finger_count, (int)bones->count,
                bones->count == 1 ? "" : "s", names, bones->count > names_to_show ? ", ..." : "");
}

static palpa_side side_named_by(const rig_bones *bones, palpa_side side)
{
    for (int32_t bone = 0; bone < bones->count; bone++)
        if (bones->read[bone].name.finger != PALPA_FINGER_COUNT && side_of(bones, bone) == side)
            return side;
    return PALPA_SIDE_COUNT;
}

palpa_result rig_search(const rig_bones *bones, palpa_side side, const char *const *map,
                        int32_t found[PALPA_JOINT_COUNT], palpa_error *error)
{
    TRY(read_map(bones, map, found, error));
    search search = {bones, side, side_named_by(bones, side)};
    chain chains[PALPA_FINGER_COUNT] = {0};
    int32_t bases[PALPA_FINGER_COUNT];
    int count = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        int32_t base = first_bone_of(found, finger);
        if (base == PALPA_NO_BONE)
            chains[finger] = chain_of(&search, finger);
        if (base != PALPA_NO_BONE || chains[finger].count)
            bases[count++] = chains[finger].count ? chains[finger].bones[0] : base;
    }
    if (count >= 2 && found[PALPA_JOINT_WRIST] == PALPA_NO_BONE)
        found[PALPA_JOINT_WRIST] = find_wrist(&search, bases, count);
    if (count < 2 || found[PALPA_JOINT_WRIST] == PALPA_NO_BONE)
        return report_no_hand(&search, count, error);

    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        if (chains[finger].count)
            assign_joints(&search, chains[finger], finger, found);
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
