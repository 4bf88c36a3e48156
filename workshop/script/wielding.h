// What a simulated hand does with a tool, as moves for its script.
#ifndef PALPA_WORKSHOP_SCRIPT_WIELDING_H
#define PALPA_WORKSHOP_SCRIPT_WIELDING_H

#include "workshop/model/scene.h"
#include "workshop/script/hand_script.h"

// The pose of a tool with an authored grip, in the frame of a puppet that holds it so.
palpa_pose tool_in_puppet(const scene_body *tool, palpa_side side, const puppet_fingers *fingers);
// How a tool lies at work, pointing along a heading about Y.
palpa_quat tool_at_work(const scene_body *tool, float heading_radians);
// The point `metres` on from another, along a heading.
palpa_vec3 along_heading(palpa_vec3 point, float heading_radians, float metres);
palpa_vec3 raised_by(palpa_vec3 point, float metres);

typedef struct wielder {
    hand_script *script;
    palpa_pose frame; // that the poses below are in
    palpa_side side;
    const scene_body *tool;
    puppet_gesture gesture; // for the moves to come
} wielder;

// Each pose is the tool's.
void wielder_move(const wielder *wielder, double seconds, palpa_pose pose, script_pace pace);
void wielder_pause(const wielder *wielder, double seconds);
void wielder_take(wielder *wielder, palpa_pose lying);
void wielder_put_down(wielder *wielder, palpa_pose lying);
// One blow, from wherever it is to rest on the work. `pace` is a share of its full speed.
void wielder_strike(const wielder *wielder, palpa_pose landing, palpa_substance_kind work,
                    float pace);

#endif
