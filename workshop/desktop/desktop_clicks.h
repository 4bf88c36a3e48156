// What the desktop does for a person that a hand would be slow or clumsy at.
#ifndef PALPA_WORKSHOP_DESKTOP_DESKTOP_CLICKS_H
#define PALPA_WORKSHOP_DESKTOP_DESKTOP_CLICKS_H

#include "workshop/stage/local_player.h"
#include "workshop/studio/studio.h"

// The command that takes the studio's tool on this line of sight, if it or its label is there.
studio_command click_on_tool(stage *stage, palpa_vec3 eye, palpa_vec3 ray);
// Flips the scaffold's switch on this line of sight. False if there is none.
bool click_on_switch(local_player *local_player, palpa_vec3 eye, palpa_vec3 ray);
// The line of sight that meets a tool with a `use`, if this one only just misses it.
palpa_vec3 ray_to_tool(stage *stage, palpa_vec3 eye, palpa_vec3 ray);
// Before a lash.
void unroll_whip_in_hand(stage *stage, palpa_side side);
// Puts back what the hand holds, if that is a tool of another station than theirs.
void leave_tool_at_its_station(local_player *local_player, palpa_side side);

#endif
