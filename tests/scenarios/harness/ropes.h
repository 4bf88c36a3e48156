// Ropes in a trial, mirrored like everything else in it.
#ifndef PALPA_TESTS_SCENARIOS_ROPES_H
#define PALPA_TESTS_SCENARIOS_ROPES_H

#include "scenarios/harness/trial.h"

// The default whip, straight from one point to another.
palpa_rope_desc rope_between(vec3 from, vec3 to);
palpa_rope_id trial_add_rope(trial *t, palpa_rope_desc desc);
palpa_rope_state trial_rope(trial *t, palpa_rope_id rope);
// Counted back from the tip if negative, with -1 the tip.
vec3 trial_rope_point(trial *t, palpa_rope_id rope, int index);
// The error in its length, as a share.
float trial_rope_stretch(trial *t, palpa_rope_id rope);
float trial_rope_gap(trial *t, palpa_rope_id rope, vec3 point);

typedef struct trial_whip {
    palpa_body_id handle;
    palpa_rope_id rope;
} trial_whip;

// A fist whose thumb's side points along the -Z of `rotation`, around `grip`.
cue cue_wielding(vec3 grip, quat rotation);
// A 2.4 m whip on a 0.24 m handle, which the main hand appears holding as cue_wielding says.
trial_whip trial_wield_whip(trial *t, vec3 grip, quat rotation, vec3 whip_direction);
palpa_body_id trial_add_kinematic(trial *t, palpa_shape *shape, vec3 position);
void trial_set_velocity(trial *t, palpa_body_id body, vec3 velocity);

#endif
