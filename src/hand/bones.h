// Making a tracker's fingers fit for a rigid body: bones that keep their length, and joints whose
// rotations say where the bones point.
#ifndef PALPA_SRC_HAND_BONES_H
#define PALPA_SRC_HAND_BONES_H

#include "tracking/skeleton.h"

// Zero it to start.
typedef struct bone_lengths {
    float from_parent[PALPA_JOINT_COUNT]; // metres
    uint32_t count;
} bone_lengths;

// Averages the hand's lengths with those seen before.
void bones_learn(bone_lengths *lengths, const palpa_hand_pose *pose);
// The same hand with the learnt lengths, and each finger joint turned toward the next.
void bones_steady(const bone_lengths *lengths, const palpa_hand_pose *pose,
                  palpa_hand_pose *steady);

#endif
