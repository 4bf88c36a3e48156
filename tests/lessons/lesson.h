// What the first lessons in clay share: a seeded pupil with noisy hands, and measures of the
// result.
#ifndef PALPA_TESTS_LESSONS_LESSON_H
#define PALPA_TESTS_LESSONS_LESSON_H

#include "material/measures.h"
#include "scenarios/harness/lumps.h"

#define LESSON(name) cmocka_unit_test_setup_teardown(name, trial_set_up_right, trial_tear_down)

// Begins the next try, with 1 mm of noise on the hands. False once there have been `usual` tries,
// or `full` in a full run. The odd ones are left-handed.
bool lesson_next(trial *t, int *tried, int usual, int full);
float lesson_pick(trial *t, float lowest, float highest);
const palpa_material *lesson_clay(trial *t);
// Of the first piece's surface, mirrored as all else in a trial is.
vec3 lesson_vertex(trial *t, const palpa_piece_state *piece, uint32_t index);
vec3 lesson_furthest_from(trial *t, vec3 point);
// Of all the pieces' surfaces together: 0 for a ball and 1 for a ring.
int lesson_hole_count(trial *t);
// Along a ray: the distances at which it first enters the clay, and next leaves it. False if it
// misses.
bool lesson_cross(trial *t, vec3 start, vec3 direction, float *entry, float *exit);
typedef struct lesson_walls {
    float thinnest, mean, thickest;
    float wobble; // the most that the outside's radius varies round any one level
} lesson_walls;

// Of a pot that stands round the vertical through `lowest`, in 12 directions at levels 6 mm apart.
lesson_walls lesson_measure_walls(trial *t, vec3 lowest, int level_count);
// With the index finger pointing down, and its tip at `tip`.
cue cue_pointing_down(vec3 tip);
void lesson_glide(trial *t, cue main, double seconds);
// A soft coil that lies along X.
void lesson_add_coil(trial *t, vec3 middle, float thickness, float length);

#endif
