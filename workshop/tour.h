// The tour of the workshop: two scripted hands, and what to say about them.
#ifndef PALPA_WORKSHOP_TOUR_H
#define PALPA_WORKSHOP_TOUR_H

#include "workshop/hand_script.h"
#include "workshop/stage.h"

enum {
    tour_chapter_count = 5
};

typedef struct tour_chapter {
    const char *name; // fit for a file's name
    const char *caption;
    double start, best_moment;
} tour_chapter;

typedef struct tour {
    hand_script hands[PALPA_SIDE_COUNT];
    tour_chapter chapters[tour_chapter_count];
    double seconds;
    // A tour that depends on how things have gone writes its scripts again at this time.
    double replan_time;
    void (*replan)(struct tour *tour, const snapshot *now); // null once it has, or if it need not
} tour;

// Plans it for the workshop as it is before the first step. Free the tour even if this fails.
bool tour_plan(tour *tour, const snapshot *workshop, palpa_error *error);
// The same for the tour of scenes/scaffold.json.
bool tour_plan_scaffold(tour *tour, const snapshot *scene, palpa_error *error);
void tour_free(tour *tour);
// Gives the hands their samples for the stage's next step.
void tour_move_hands(tour *tour, stage *stage);
const tour_chapter *tour_chapter_at(const tour *tour, double time);

#endif
