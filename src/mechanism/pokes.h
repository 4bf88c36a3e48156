// Keeping a fingertip on the key that it pressed.
//
// Nothing stops a real finger, so it goes centimetres through a key. A solid finger that followed
// it would buckle, and skate on to the next key. So the hand is held back while it pokes.
#ifndef PALPA_SRC_MECHANISM_POKES_H
#define PALPA_SRC_MECHANISM_POKES_H

#include "mechanism/mechanisms.h"

// Between the hands' deciding and their driving.
void pokes_update(const mechanisms *mechanisms, hand *hand);
// Whether a fingertip is on the key.
bool pokes_reach(const interaction *interaction, const body *key);
// Whether it touches a finger whose tip is on any key.
bool pokes_brush(const interaction *interaction, const body *key);

#endif
