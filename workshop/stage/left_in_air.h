// What was in a hand when the work was saved. It stays where it was until a hand takes it again,
// since the person's hands are elsewhere by then, and it would fall and break.
#ifndef PALPA_WORKSHOP_STAGE_LEFT_IN_AIR_H
#define PALPA_WORKSHOP_STAGE_LEFT_IN_AIR_H

#include "workshop/stage/stage_mechanisms.h"

#include <palpa/port.h>

// Sets each prop's `is_borne` and `is_carried`.
void left_in_air_note_hands(props *props, const stage_mechanisms *mechanisms);
// Has a prop stay as it is now, if it is there.
void left_in_air_add(props *props, size_t index);
// Does that for all that hands bear, and makes them let go.
void left_in_air_take_from_hands(props *props, const stage_mechanisms *mechanisms);

// Call these two around each of the world's steps. The engine's drives last only that long, so
// that a snapshot, which knows only Palpa's own, never meets one.
void left_in_air_hold(props *props, const stage_mechanisms *mechanisms, const palpa_port *port,
                      float seconds);
void left_in_air_release(props *props, const palpa_port *port);

#endif
