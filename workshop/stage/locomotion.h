// Teleport and snap turn, for a player with a head.
//
// A stick pushed forward aims an arc, and jumps when it is let go; pushed aside, it turns. A bare
// hand aims by pointing with its palm up, and jumps by curling that finger or pinching.
#ifndef PALPA_WORKSHOP_STAGE_LOCOMOTION_H
#define PALPA_WORKSHOP_STAGE_LOCOMOTION_H

#include "workshop/draw/drawing.h"
#include "workshop/stage/local_player.h"

enum {
    most_arc_points = 40
};

typedef struct thumbstick {
    bool is_present;
    palpa_pose aim; // in tracking space; it points along -Z
    float x, y;     // rightward and forward
} thumbstick;

typedef struct travelling_hand {
    bool is_deflected; // its stick has acted, and must come back before it acts again
    bool is_aiming, aims_by_stick;
    float pointing_seconds;
    palpa_vec3 direction; // in the world; smoothed
    palpa_vec3 arc[most_arc_points];
    size_t arc_count;
    bool can_land; // at the arc's end
} travelling_hand;

// Starts zeroed.
typedef struct locomotion {
    travelling_hand hands[PALPA_SIDE_COUNT];
    surface arcs[PALPA_SIDE_COUNT];
} locomotion;

// Once a frame, after the hands have had their samples.
void locomotion_update(locomotion *locomotion, local_player *local_player,
                       const thumbstick sticks[PALPA_SIDE_COUNT], float seconds);
// Drops whatever was being aimed.
void locomotion_cancel(locomotion *locomotion);
// Fails only for lack of memory.
bool locomotion_draw(locomotion *locomotion, const local_player *local_player, drawing *drawing);
void locomotion_free(locomotion *locomotion);

#endif
