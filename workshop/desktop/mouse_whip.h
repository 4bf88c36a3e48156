// The mouse hand with a whip. A pointer can give neither the depth nor the turn of the wrist that a
// lash needs, so a click makes one, at the nearest sticky lever; and if that catches, it pulls.
#ifndef PALPA_WORKSHOP_DESKTOP_MOUSE_WHIP_H
#define PALPA_WORKSHOP_DESKTOP_MOUSE_WHIP_H

#include "workshop/desktop/mouse_tool.h"

// The puppet's pose between lashes: it follows the pointer, within an arm's reach.
palpa_pose mouse_whip_hover(mouse_tool *tool, const aim *aim);
// These two add to a script that has just been started.
void mouse_whip_lash(mouse_tool *tool, const aim *aim);
void mouse_whip_pull_if_caught(mouse_tool *tool, const aim *aim);

#endif
