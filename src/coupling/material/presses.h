// What pieces do to the bodies of fixed mechanisms.
//
// The material takes such a body for immovable, since it knows nothing of hinges. The impulse that
// it reports is applied to the joint in the next step.
#ifndef PALPA_SRC_COUPLING_MATERIAL_PRESSES_H
#define PALPA_SRC_COUPLING_MATERIAL_PRESSES_H

#include "body/body.h"
#include "material/material.h"

// After a step of the material. `seen` is null if it was at rest, and so took none.
void press_with_pieces(body *pressed, const palpa_material_body *seen, const piece_list *pieces,
                       float seconds);

#endif
