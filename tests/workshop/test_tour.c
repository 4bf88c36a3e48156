#include "workshop/theatre.h"
#include "workshop/tour.h"

TEST(left_alone_the_workshop_stays_as_it_was_laid_out)
{
    theatre theatre;
    theatre_open(&theatre, NULL);
    theatre_run_until(&theatre, 10);
    for (size_t index = 0; index < theatre.scene.body_count; index++) {
        const scene_body *body = &theatre.scene.bodies[index];
        if (theatre_rides(&theatre, index))
            continue;
        assert_at_most(
            vec3_distance(theatre_position(&theatre, body->name), body->desc.motion.pose.position),
            0.003);
    }
    theatre_close(&theatre);
}

TEST(the_tour_stacks_the_blocks_presses_the_bench_and_breaks_the_plate)
{
    theatre theatre;
    theatre_open(&theatre, NULL);
    tour tour;
    palpa_error error;
    assert_true(tour_plan(&tour, theatre.now, &error));
    float widest_separation = 0;
    while (theatre.now->time < tour.seconds) {
        tour_move_hands(&tour, theatre.stage);
        theatre_step(&theatre);
        widest_separation = float_max(widest_separation, theatre.now->hands[PALPA_LEFT].separation);
    }
    assert_stacked(&theatre, "yellow block", "red block");
    assert_stacked(&theatre, "blue block", "yellow block");
    assert_stacked(&theatre, "white block", "blue block");
    assert_at_least(widest_separation, 0.05);
    assert_int_equal(theatre.event_counts[PALPA_EVENT_GRAB], 4);
    assert_true(theatre_body(&theatre, "plate")->state.broken);
    assert_string_equal(
        tour_chapter_at(&tour, theatre.last_events[PALPA_EVENT_BREAK].time + 0.1)->name, "break");
    tour_free(&tour);
    theatre_close(&theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_workshop_stays_as_it_was_laid_out),
        cmocka_unit_test(the_tour_stacks_the_blocks_presses_the_bench_and_breaks_the_plate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
