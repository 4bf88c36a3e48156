// What a simulated hand does with a whip, as moves for its script.
#ifndef PALPA_WORKSHOP_SCRIPT_LASHING_H
#define PALPA_WORKSHOP_SCRIPT_LASHING_H

#include "workshop/model/snapshot.h"
#include "workshop/script/hand_script.h"

typedef struct lasher {
    hand_script *script;
    palpa_pose spot; // where the person stands, facing along -Z. Offsets are in this frame
    palpa_side side;
} lasher;

// The puppet's pose in the world, with the whip held ready.
palpa_pose lasher_ready_pose(const lasher *lasher, palpa_vec3 offset);
// The sticky lever that is nearest to its reach; null if none is within a few steps.
const scene_mechanism *lasher_choose_lever(const lasher *lasher, const snapshot *now);
// How far the person must step, for a lash that starts now to meet one of the scene's levers, even
// one that rides on a path.
palpa_vec3 lasher_aim(const lasher *lasher, const snapshot *now, const scene_mechanism *lever);
// A slow cast behind lays the whip out, and a level swing sends it. The script ends with the swing.
void lasher_lash(const lasher *lasher, palpa_vec3 offset);
// Draws the hand back, or with a negative length lets it forward.
void lasher_pull(const lasher *lasher, float metres, double seconds, script_pace pace);

// After the swing, by when the whip has caught or missed.
static const double lash_landing_seconds = 0.8;

#endif
