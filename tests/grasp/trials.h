// Putting things in a hand, and measuring the grip that comes of it.
#ifndef PALPA_TESTS_GRASP_TRIALS_H
#define PALPA_TESTS_GRASP_TRIALS_H

#include "grasp/solids.h"

// An average hand with its wrist at the origin and every finger curled alike.
palpa_hand_pose curled_hand(palpa_side side, float curl, float scale);
// A fist with a character's proportions.
palpa_hand_pose fist_with(palpa_side side, const palpa_hand_pose *proportions);
palpa_hand_pose mirrored_hand(const palpa_hand_pose *hand);

// Lays a thing on the opened hand, whose wrist is at the origin, until it is `gap` from the skin.
// Its centre is over the point `spot`, in lengths of the palm from the middle knuckle.
void seat_solid(solid *solid, const palpa_hand_pose *hand, vec3 spot, float gap);
// A long cylinder on the palm. A slant takes its index end toward the fingertips.
solid seated_cylinder(const palpa_hand_pose *hand, palpa_side side, float radius,
                      float slant_degrees);

palpa_grasp_desc grasp_of(const palpa_hand_pose *hand, palpa_side side, const palpa_shape *shape,
                          palpa_pose pose);
palpa_grasp solved(const palpa_grasp_desc *desc);
palpa_grasp wrapped_around(const palpa_hand_pose *hand, palpa_side side, const solid *solid);

// Skin to surface in metres, negative inside. Bone 0 is the one nearest the palm.
float bone_gap(const palpa_hand_pose *hand, palpa_finger finger, int bone, const solid *solid);
float bend_degrees(const palpa_hand_pose *hand, palpa_joint joint);
// The most that any joint turned on its parent.
float largest_turn_degrees(const palpa_hand_pose *a, const palpa_hand_pose *b);

// The worst over many grips, in metres and degrees.
typedef struct grip_figures {
    float deepest;    // any bone inside
    float widest_gap; // of the last bone of a finger that can reach
    float most_backward, most_past_limit;
    int reaching, fingers;
} grip_figures;

// Whether a finger can reach is found by trying every pose of it, some 5 degrees apart. The
// wrist must be at the origin.
void measure_finger(grip_figures *worst, const palpa_hand_pose *grip, palpa_finger finger,
                    const solid *solid);
void measure_grip(grip_figures *worst, const palpa_hand_pose *grip, const solid *solid);

typedef palpa_hand_pose (*grip_solver)(const palpa_hand_pose *hand, palpa_side side,
                                       const solid *solid);
palpa_hand_pose palpa_grip(const palpa_hand_pose *hand, palpa_side side, const solid *solid);
// Radii of 5 to 45 mm, at slants of 0 to 60 degrees.
void try_cylinders(grip_figures *worst, grip_solver solver, const palpa_hand_pose *fist,
                   palpa_side side, palpa_finger first_finger);
// A fist of any scale from 0.6 to 1.6, with fingers of any length, and a thing on or near its palm.
void random_trial(random_source *random, solid_kind kind, palpa_hand_pose *fist, solid *solid);

#endif
