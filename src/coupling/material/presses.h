// What pieces do to the bodies of fixed mechanisms.
//
// The material takes such a body for immovable, since it knows nothing of hinges. The impulse that
// it reports is applied to the joint in the next step. But a body that is running into a piece is
// given its freedom, so that the piece stops it within the step.
#ifndef PALPA_SRC_COUPLING_MATERIAL_PRESSES_H
#define PALPA_SRC_COUPLING_MATERIAL_PRESSES_H

#include "body/bodies.h"
#include "material/material.h"

// Before a step of the material: gives `seen` a mass if the body is running into a piece.
void press_see_striker(const body *striker, palpa_material_body *seen,
                       const palpa_material *material, float seconds);
// After it, for a body that was given one.
void press_stop_striker(bodies *bodies, body *striker, const palpa_material_body *seen,
                        float seconds);
// After a step of the material. `seen` is null if it was at rest, and so took none.
void press_with_pieces(body *pressed, const palpa_material_body *seen, const piece_list *pieces,
                       float seconds);

#endif
