#include "hand/input.h"

#include "grasp/grasp.h"
#include "hand/hand.h"
#include "tracking/sample.h"
#include "tracking/tracker.h"

#include <inttypes.h>

static double place_on_timeline(hand *hand, double time, const timeline *timeline)
{
    sample_clock *clock = &hand->clock;
    bool went_back;
    double placed = sample_clock_read(clock, time, timeline, &went_back);
    if (clock->is_foreign && !clock->has_warned)
        warnings_add(timeline->warnings, PALPA_WARNING_SAMPLE_CLOCK,
                     "the samples of the %s hand of the player with id %" PRIu64
                     " are on another clock than the steps: one is at %.6g s, and the last step at "
                     "%.6g s. They are timed by their arrival, which lags",
                     palpa_side_name(hand->side), hand_id_player(hand->id).value, time,
                     timeline->now - timeline->steps.offset);
    clock->has_warned |= clock->is_foreign;
    if (went_back)
        palpa_tracker_reset(hand->tracker, NULL);
    return placed;
}

palpa_result hand_add_sample(hand *hand, palpa_hand_sample sample, const timeline *timeline,
                             palpa_error *error)
{
    sample.time = place_on_timeline(hand, sample.time, timeline);
    TRY(palpa_tracker_add_sample(hand->tracker, &sample, error));
    TRY(palpa_tracker_get_tracked(hand->tracker, &hand->tracked, sizeof hand->tracked, error));
    if (!hand->tracked.seen || tracker_is_restarting(hand->tracker))
        return PALPA_OK;
    palpa_pose wrist = hand->tracked.pose.joints[PALPA_JOINT_WRIST];
    throw_history_add(&hand->history,
                      (wrist_sample){hand->tracked.time, wrist,
                                     hand->tracked.pinch.strength + hand->tracked.grab.strength});
    steadier_note_sample(&hand->steadier, hand->tracked.time, wrist,
                         sample.kind == PALPA_SAMPLE_EXACT);
    return PALPA_OK;
}

palpa_result hand_set_proportions(hand *hand, const palpa_hand_pose *proportions,
                                  palpa_error *error)
{
    if (proportions) {
        palpa_hand_pose checked = *proportions;
        TRY(check_hand_pose(&checked, "proportions", error));
        TRY(check_range(palpa_hand_pose_scale(&checked), smallest_hand_scale, largest_hand_scale,
                        "the proportions' size, in average hands,", error));
        hand->finger_goal.character = checked;
    }
    hand->finger_goal.has_character = proportions != NULL;
    return PALPA_OK;
}
