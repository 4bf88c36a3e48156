// Lines of bones that may be fingers, and which joint each of their bones is.
#ifndef PALPA_SRC_GRASP_RIG_CHAIN_H
#define PALPA_SRC_GRASP_RIG_CHAIN_H

#include "grasp/rig_bones.h"

// A hand's five, and two more for things that hang from it.
enum {
    most_chains = 7
};

// From the wrist out.
typedef struct chain {
    int32_t bones[longest_chain];
    int count;
    palpa_finger finger; // PALPA_FINGER_COUNT until that is known
    bool is_mapped;      // the caller gave its finger and its joints
} chain;

typedef struct chain_list {
    chain items[most_chains];
    int count;
} chain_list;

// Where to look for bones by name.
typedef struct chain_scope {
    const rig_bones *bones;
    palpa_side side; // PALPA_SIDE_COUNT for those that name none
    int32_t within;  // an ancestor, or PALPA_NO_BONE
} chain_scope;

// These are empty if no bone has such a name.
chain chain_named(const chain_scope *scope, palpa_finger finger);
chain chain_numbered(const chain_scope *scope, int finger_number);
// Adds the lines that hang from `wrist`, whatever their names, but for those that share a bone with
// one that is listed. False if there are too many for a hand.
bool chains_add_hanging(const rig_bones *bones, int32_t wrist, int fewest_bones, chain_list *list);

// Drops helpers that lie in the line of a finger, but are none of its joints.
void chain_drop_helpers(const rig_bones *bones, int32_t wrist, chain *chain);
// The place in the chain of a finger's knuckle: 1 if it starts with a metacarpal, or else 0.
int chain_knuckle(const rig_bones *bones, int32_t wrist, const chain *chain);
// Writes the joints of each chain that has a finger and is not mapped.
void chains_assign_joints(const rig_bones *bones, const chain_list *list,
                          int32_t found[PALPA_JOINT_COUNT]);

#endif
