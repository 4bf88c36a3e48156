// A row of slots that floats over an upturned palm.
#ifndef PALPA_WORKSHOP_MENU_PALM_MENU_H
#define PALPA_WORKSHOP_MENU_PALM_MENU_H

#include <palpa/hand.h>

// While the hand is tracked, empty, palm up and not closed.
bool palm_menu_is_open(palpa_world *world, palpa_side side);
// Where one of `count` slots is over a palm joint, in a menu that faces as the player does.
palpa_pose palm_menu_slot(palpa_pose palm, const palpa_player_state *player, size_t slot,
                          size_t count);

#endif
