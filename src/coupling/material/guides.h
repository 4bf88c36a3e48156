// The bodies of fixed mechanisms that material pushes or carries.
//
// This is loads.h for one coordinate. The material takes the body through the step again on its
// guide, and the effort that it gave is handed to the joint as a support for the next step.
#ifndef PALPA_SRC_COUPLING_MATERIAL_GUIDES_H
#define PALPA_SRC_COUPLING_MATERIAL_GUIDES_H

#include "mechanism/mechanisms.h"

#include <palpa/material.h>

// Lets the material move the mechanism's body.
void guides_see(const mechanism *mechanism, const body *moved, palpa_material_body *seen,
                float seconds);
void guides_answer(mechanism *mechanism, bodies *bodies, body *moved,
                   const palpa_material_body *seen, float seconds);

#endif
