// Two scripted hands at one station, and what to say about them. itinerary.h strings these
// together.
//
// The hands are only told where to be. Every grab, throw and break is the library's own doing.
#ifndef PALPA_WORKSHOP_TOUR_TOUR_H
#define PALPA_WORKSHOP_TOUR_TOUR_H

#include "workshop/script/hand_script.h"
#include "workshop/stage/stage.h"
#include "workshop/studio/studio.h"

enum {
    most_tour_chapters = 8,
    most_tour_cues = 96
};

typedef struct tour_chapter {
    const char *name; // fit for a file's name
    const char *caption;
    double start, best_moment;
    const scene_camera *camera; // in the station's frame; null for the station's own
} tour_chapter;

// What the right hand would choose from the studio's menu.
typedef struct tour_cue {
    double time;
    studio_command command;
} tour_cue;

// Its poses are in the world, and its times count from `start`.
typedef struct tour {
    palpa_pose spot; // of its station
    double start;    // on the stage's clock
    hand_script hands[PALPA_SIDE_COUNT];
    tour_chapter chapters[most_tour_chapters];
    size_t chapter_count;
    tour_cue cues[most_tour_cues]; // in order of time
    size_t cue_count, cues_given;
    double seconds;
    // A tour that depends on how things have gone writes more of its scripts at this time.
    double replan_time;
    int retries;                                            // of the step that it is at
    void (*replan)(struct tour *tour, const snapshot *now); // cleared just before it is called
} tour;

// Each fills a tour that is zeroed but for its first two fields, for a station as it was laid out.
// Free the tour even if it fails.
typedef bool tour_planner(tour *tour, const snapshot *now, palpa_error *error);
tour_planner tour_plan_bench, tour_plan_building, tour_plan_shelves, tour_plan_whip;
tour_planner tour_plan_bear, tour_plan_pot, tour_plan_hook, tour_plan_forge, tour_plan_carving;
tour_planner tour_plan_turning, tour_plan_kitchen, tour_plan_larder;
// All that a scaffold does, in scenes/scaffold.json.
tour_planner tour_plan_scaffold;

// For planners. The first fails, naming it, if one of the bodies is missing; `names` ends with
// null.
bool tour_check_cast(const snapshot *now, const char *const *names, palpa_error *error);
void tour_add_chapter(tour *tour, const char *name, const char *caption, double start,
                      double best_moment);
void tour_add_cue(tour *tour, double time, studio_command command);
// A smooth move, to a pose in the station's frame.
void tour_move(tour *tour, palpa_side side, double seconds, palpa_vec3 point, palpa_quat rotation,
               puppet_gesture gesture);
// To where a hand waits, above a bench.
void tour_rest(tour *tour, palpa_side side, double seconds);

const tour_chapter *tour_chapter_at(const tour *tour, double time);
void tour_free(tour *tour);

#endif
