// What becomes of the pieces of broken things.
#include "workshop/stage_fixture.h"

#include <stdio.h>

// Jars in rows, each thrown at a floor the size of a room.
static void open_jars(theatre *theatre, int side)
{
    static char text[16384];
    random_source random = {1};
    int length = snprintf(text, sizeof text, "%s",
                          "{\"version\": 1,"
                          "\"bodies\": [{\"name\": \"floor\", \"type\": \"static\","
                          "\"position\": [0, -0.05, 0], \"shape\": {\"box\": [12, 0.1, 12]}}");
    for (int jar = 0; jar < side * side; jar++) {
        vec3 aside = random_normal_vec3(&random, 0.5F);
        length +=
            snprintf(text + length, sizeof text - (size_t)length,
                     ", {\"name\": \"%d\", \"shape\": {\"cylinder\": [0.04, 0.15]},"
                     "\"position\": [%d, 0.1, %d], \"velocity\": [%f, -4, %f], \"breaks_at\": 2}",
                     jar, jar % side - side / 2, jar / side - side / 2, aside.x, aside.z);
    }
    (void)snprintf(text + length, sizeof text - (size_t)length, "]}");
    theatre_open(theatre, text);
}

TEST(shards_that_tumble_on_a_wide_floor_are_never_pulled_into_it)
{
    theatre theatre;
    open_jars(&theatre, 7);
    float lowest = INFINITY;
    while (theatre.now->time < 1) {
        theatre_step(&theatre);
        for (size_t index = 1; index < theatre.now->body_count; index++)
            lowest = float_min(lowest, theatre.now->bodies[index].state.centre_of_mass.y);
    }
    assert_int_equal(theatre.event_counts[PALPA_EVENT_BREAK], 49);
    assert_at_least(lowest, 0);
    theatre_close(&theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_that_tumble_on_a_wide_floor_are_never_pulled_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
