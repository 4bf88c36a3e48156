// Random hands go round the workshop's stations: `test.soak.minute [SECONDS [SEED]]`.
#include "soak/random_hands.h"
#include "soak/watchdog.h"
#include "workshop/model/stations.h"
#include "workshop/stage_fixture.h"

#include <stdio.h>
#include <stdlib.h>

static const double longest_round_seconds = 150;
static const int fewest_rounds = 2;
// A visit goes on past its time until the station has been used, but not for longer than this.
static const double patience_seconds = 40;
// Arrays keep the size of the busiest moment so far, so even a flat heap creeps toward a ceiling.
static const double tolerated_growth = 1.05;
// In a short run, a large lump may well be worked for the first time in the second half.
static const double settled_seconds = 600;
static const double working_megabytes = 8;
static const double megabyte = 1e6;

static double seconds_asked = 60;
static uint64_t seed = 1;

typedef struct tally {
    int grabs, impacts, breaks, material_events;
} tally;

typedef struct soak {
    theatre theatre;
    fidget fidget;
    tally *tallies; // for each station
    int faults;
} soak;

// A station's Reset leaves whatever work has been carried away from it, so that goes first.
static void tidy(soak *soak)
{
    palpa_material *material = palpa_world_material(stage_world(soak->theatre.stage));
    for (palpa_piece_state piece;
         palpa_material_get_piece(material, 0, &piece, sizeof piece, NULL) == PALPA_OK;)
        assert_ok(palpa_material_remove_lump(material, piece.lump, NULL));
    const scene *scene = &soak->theatre.scene;
    palpa_error error;
    for (size_t index = 0; index < scene->station_count; index++)
        if (!stage_reset(soak->theatre.stage, &scene->stations[index], &error))
            fail_msg("%s", error.message);
    theatre_step(&soak->theatre);
}

static void step(soak *soak)
{
    fidget_step(&soak->fidget, soak->theatre.now);
    theatre_step(&soak->theatre);
    const snapshot *now = soak->theatre.now;
    for (size_t index = 0; index < now->event_count; index++) {
        const palpa_event *event = &now->events[index].event;
        if (station_nearest(now->scene, event->point) != soak->fidget.station)
            continue;
        tally *tally = &soak->tallies[soak->fidget.station - now->scene->stations];
        tally->grabs += event->kind == PALPA_EVENT_GRAB && event->hold != PALPA_HOLD_FORCED;
        tally->impacts += event->kind == PALPA_EVENT_IMPACT;
        tally->breaks += event->kind == PALPA_EVENT_BREAK;
        tally->material_events += event->lump.value != 0;
    }
    int faults = watchdog_count_faults(now);
    soak->faults += faults;
    // So that one long run shows each fault once, and goes on to the next.
    if (faults)
        tidy(soak);
}

static bool has_been_used(const soak *soak, size_t station)
{
    const scene *scene = &soak->theatre.scene;
    bool has_material = false;
    for (size_t index = 0; index < scene->material_count; index++)
        has_material |= station_nearest(scene, scene->materials[index].desc.motion.pose.position) ==
                        &scene->stations[station];
    const tally *tally = &soak->tallies[station];
    return tally->grabs && (tally->material_events || !has_material);
}

static void visit(soak *soak, size_t station, double seconds)
{
    double start = soak->theatre.now->time;
    fidget_go_to(&soak->fidget, &soak->theatre.scene.stations[station]);
    while (soak->theatre.now->time < start + seconds || !has_been_used(soak, station)) {
        if (soak->theatre.now->time > start + seconds + patience_seconds)
            fail_msg("the hands found no use for \"%s\"", soak->fidget.station->name);
        step(soak);
    }
}

static void print_tallies(const soak *soak)
{
    printf("%-12s %7s %8s %7s %16s\n", "station", "grabs", "impacts", "breaks", "material events");
    for (size_t index = 0; index < soak->theatre.scene.station_count; index++) {
        const tally *tally = &soak->tallies[index];
        printf("%-12s %7d %8d %7d %16d\n", soak->theatre.scene.stations[index].name, tally->grabs,
               tally->impacts, tally->breaks, tally->material_events);
    }
}

TEST(random_hands_use_every_station_and_lose_nothing_and_memory_stays_flat)
{
    soak soak = {0};
    theatre_open(&soak.theatre, NULL);
    size_t station_count = soak.theatre.scene.station_count;
    soak.fidget = (fidget){.random = {seed}, .local_player.stage = soak.theatre.stage};
    soak.tallies = calloc(station_count, sizeof *soak.tallies);
    assert_non_null(soak.tallies);
    int rounds = (int)fmax(fewest_rounds, ceil(seconds_asked / longest_round_seconds));
    double peaks[2] = {0}; // of the heap, in each half of the run
    for (int round = 0; round < rounds; round++) {
        for (size_t station = 0; station < station_count; station++)
            visit(&soak, station, seconds_asked / rounds / (double)station_count);
        tidy(&soak);
        double heap = (double)watchdog_heap_bytes(soak.theatre.now);
        peaks[2 * round / rounds] = fmax(peaks[2 * round / rounds], heap);
        printf("%6.0f s: %.2f MB\n", soak.theatre.now->time, heap / megabyte);
        (void)fflush(stdout);
    }
    print_tallies(&soak);
    free(soak.tallies);
    fidget_free(&soak.fidget);
    theatre_close(&soak.theatre);
    assert_int_equal(soak.faults, 0);
    assert_at_most(peaks[1],
                   tolerated_growth * peaks[0] +
                       (seconds_asked < settled_seconds ? working_megabytes * megabyte : 0));
}

int main(int count, char **words)
{
    if (count > 1)
        seconds_asked = strtod(words[1], NULL);
    if (count > 2)
        seed = strtoull(words[2], NULL, 10);
    if (!(seconds_asked >= 1 && seconds_asked <= 1e6)) {
        (void)fprintf(stderr, "Usage: %s [SECONDS [SEED]]\n", words[0]);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_hands_use_every_station_and_lose_nothing_and_memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
