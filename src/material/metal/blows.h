// Blows and presses on metal and wood, which are rigid until one lands.
//
// A hammer spends itself in a millisecond or two, far too fast to step. So a blow on metal that has
// something behind it is played in slow motion: the hammer is k times as slow and k squared times
// as heavy, where k squared is how much the solver has raised the metal's own inertia. Its energy,
// the forces and the flow are then just those of the real blow, spread over a few steps.
#ifndef PALPA_SRC_MATERIAL_METAL_BLOWS_H
#define PALPA_SRC_MATERIAL_METAL_BLOWS_H

#include "material/contact/pairs.h"

// Takes up the blow that was landing as the last step ended.
void blows_begin_step(piece *piece, tools *tools);
// Looks for one that lands within `seconds`. If true, the pairs are out of date.
bool blows_begin_stride(const pairs *pairs, const actor *actor, tools *tools, float seconds);
void blows_end_stride(const pairs *pairs, const actor *actor, tools *tools, float seconds);

#endif
