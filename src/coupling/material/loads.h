// Loose bodies that clay pushes or carries.
//
// Clay is too stiff to push a body once a step. So the material moves the body within its own
// substeps, and that correction is written to the engine; and the force that it took is handed to
// the engine as a steady support, so that in the next step there is little left to correct.
#ifndef PALPA_SRC_COUPLING_MATERIAL_LOADS_H
#define PALPA_SRC_COUPLING_MATERIAL_LOADS_H

#include "body/drive.h"
#include "body/impacts.h"

#include <palpa/material.h>

typedef struct load {
    palpa_body_id body;
    drive drive;
    vec3 force, torque;                     // of the support, about the centre of mass
    float last_newtons, last_newton_metres; // that the clay gave
    vec3 velocity, angular_velocity;        // as the step began
    bool is_touched;
} load;

// Zero it to start.
typedef struct loads {
    load *items;
    uint32_t count, capacity;
} loads;

// An immovable one.
palpa_material_body body_as_seen(const bodies *bodies, const body *body);

void find_path_motion(const palpa_material_body *seen, float seconds, vec3 *velocity, vec3 *spin);

// Sets the supports, and removes those of bodies that the clay has left.
palpa_result loads_begin_step(loads *loads, bodies *bodies);
// Lets the clay move a dynamic body.
void loads_see(const loads *loads, bodies *bodies, const contact_list *contacts, const body *body,
               palpa_material_body *seen, float seconds);
palpa_result loads_answer(loads *loads, bodies *bodies, body *body, const palpa_material_body *seen,
                          float seconds);
void loads_free(loads *loads, bodies *bodies);

#endif
