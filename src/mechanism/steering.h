// How hands move the mechanisms that they hold.
//
// A tracked hand feels no hinge, so it strays centimetres from any arc. It is led along the nearest
// path that the mechanism can take, and pulls that way with its own strength. Only a lone hand on
// something loose, such as a jar's lid, goes where it likes and takes the base along.
#ifndef PALPA_SRC_MECHANISM_STEERING_H
#define PALPA_SRC_MECHANISM_STEERING_H

#include "mechanism/mechanisms.h"

// Between the hands' deciding and their driving.
void mechanisms_steer_hands(mechanisms *mechanisms);

#endif
