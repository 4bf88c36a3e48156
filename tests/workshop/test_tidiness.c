// The mouse's hand leaves alone whatever it was not asked to take.
#include "workshop/desktop_fixture.h"

#include "workshop/model/stations.h"
#include "workshop/script/survey.h"
#include "workshop/stage/stage_reset.h"

#include <string.h>

enum {
    most_watched = 64
};
// Fingers push a book's neighbours aside by less than this, and anything that falls moves more.
static const float knocked_metres = 0.03F;
static const char *const stations[] = {"Shelves", "Larder", "Kitchen", "Bench", "Building"};

// The loose things of one station, and where they were.
typedef struct watch {
    const char *names[most_watched];
    vec3 places[most_watched];
    size_t count;
} watch;

static watch watch_station(sitting *s)
{
    watch made = {0};
    const scene *scene = &s->theatre.scene;
    for (size_t index = 0; index < scene->body_count && made.count < most_watched; index++) {
        const scene_body *body = &scene->bodies[index];
        if (body->desc.type != PALPA_DYNAMIC ||
            station_nearest(scene, body->desc.motion.pose.position) != s->local_player.station)
            continue;
        made.names[made.count] = body->name;
        made.places[made.count++] = body_middle(theatre_body(&s->theatre, body->name));
    }
    return made;
}

static void assert_unmoved(sitting *s, const watch *before, const char *by)
{
    for (size_t index = 0; index < before->count; index++) {
        float metres = vec3_distance(body_middle(theatre_body(&s->theatre, before->names[index])),
                                     before->places[index]);
        if (metres > knocked_metres)
            fail_msg("going for the %s moved the %s by %.3f m", by, before->names[index], metres);
    }
}

static void go_to(sitting *s, const char *station)
{
    local_player_go_to(&s->local_player, station_named(&s->theatre.scene, station));
    sitting_wait(s, 0.5);
}

static void sweep(sitting *s, vec3 from, vec3 to, int strides, uint32_t buttons)
{
    for (int stride = 1; stride <= strides; stride++) {
        sitting_point(s, vec3_lerp(from, to, (float)stride / (float)strides), buttons);
        sitting_wait(s, 0.022);
    }
}

TEST(pointing_about_knocks_nothing_over)
{
    for (size_t round = 0; round < (test_is_full() ? 2 * COUNT_OF(stations) : 1); round++) {
        sitting s;
        sitting_open(&s, "workshop.json");
        go_to(&s, stations[round % COUNT_OF(stations)]);
        random_source random = {round + 1};
        const watch all = watch_station(&s);
        vec3 from = all.places[0];
        for (int move = 0; move < (test_is_full() ? 20 : 5); move++) {
            size_t pick = (size_t)random_between(&random, 0, (float)all.count - 0.01F);
            vec3 to =
                vec3_add(all.places[pick], random_normal_vec3(&random, move % 2 ? 0.1F : 0.005F));
            sweep(&s, from, to, (int)random_between(&random, 1, 25), 0);
            sitting_wait(&s, random_between(&random, 0.1F, 0.7F));
            from = to;
            assert_unmoved(&s, &all, all.names[pick]);
        }
        sitting_close(&s);
    }
}

// Whether the pointer can see it, and nothing lies on it or in it.
static bool is_free(sitting *s, const watch *all, const char *name)
{
    const snapshot *now = s->theatre.now;
    const snapshot_body *body = theatre_body(&s->theatre, name);
    vec3 middle = body_middle(body);
    if (!body->grabbable || body->use != use_none ||
        scene_body_is_fastened(now->scene, body->source) ||
        survey_cast(now, (palpa_body_id){0}, s->desktop.camera.position, middle, 0).body != body)
        return false;
    for (size_t index = 0; index < all->count; index++) {
        const snapshot_body *other = theatre_body(&s->theatre, all->names[index]);
        vec3 below = vec3_add_scaled(all->places[index], vec3_unit_y, -0.3F);
        if (other != body &&
            survey_cast(now, other->id, all->places[index], below, 0.005F).body == body)
            return false;
    }
    return true;
}

// Takes it, and carries it 0.3 m toward the eye.
static void fetch(sitting *s, size_t pick)
{
    watch others = watch_station(s);
    const char *name = others.names[pick];
    vec3 at = others.places[pick];
    others.names[pick] = others.names[--others.count];
    others.places[pick] = others.places[others.count];
    sitting_point(s, at, 0);
    sitting_wait(s, 0.6);
    sitting_point(s, at, desktop_left_button);
    sitting_wait(s, 2);
    vec3 nearer = vec3_add(
        at, vec3_limit(vec3_reject(vec3_sub(s->desktop.camera.position, at), vec3_unit_y), 0.3F));
    sweep(s, at, nearer, 22, desktop_left_button);
    sitting_wait(s, 0.4);
    if (!theatre_body(&s->theatre, name)->state.held_by)
        fail_msg("the hand does not hold the %s", name);
    assert_unmoved(s, &others, name);
    sitting_point(s, nearer, 0);
    sitting_wait(s, 0.8);
}

TEST(anything_in_view_is_fetched_and_nothing_else_is_knocked_over)
{
    int fetched = 0;
    for (size_t round = 0; round < (test_is_full() ? COUNT_OF(stations) : 2); round++) {
        sitting s;
        sitting_open(&s, "workshop.json");
        go_to(&s, stations[round]);
        const scene_station *station = s.local_player.station;
        const watch all = watch_station(&s);
        for (size_t pick = 0, count = 0;
             pick < all.count && (test_is_full() || count < 3 - 2 * round); pick++) {
            if (!is_free(&s, &all, all.names[pick]))
                continue;
            fetch(&s, pick);
            count++;
            fetched++;
            palpa_error error;
            go_to(&s, "Whip");
            assert_true(stage_reset(s.theatre.stage, station, &error));
            go_to(&s, stations[round]);
        }
        sitting_close(&s);
    }
    assert_at_least(fetched, test_is_full() ? 40 : 4);
}

TEST(what_is_taken_from_the_fridge_or_a_shelf_goes_back_there)
{
    const char *const things[][2] = {{"Larder", "milk"},    {"Shelves", "book 2"},
                                     {"Larder", "butter"},  {"Larder", "cheese"},
                                     {"Shelves", "book 1"}, {"Shelves", "book 3"}};
    for (size_t index = 0; index < (test_is_full() ? COUNT_OF(things) : 1); index++) {
        sitting s;
        sitting_open(&s, "workshop.json");
        stage_parts parts = stage_parts_of(s.theatre.stage);
        for (size_t door = 0; door < s.theatre.scene.mechanism_count; door++)
            if (strcmp(s.theatre.scene.mechanisms[door].name, "fridge door") == 0)
                assert_ok(palpa_world_set_mechanism_value(parts.props->world,
                                                          parts.mechanisms->ids[door], 1.75F));
        go_to(&s, things[index][0]);
        const watch all = watch_station(&s);
        const char *name = things[index][1];
        vec3 home = body_middle(theatre_body(&s.theatre, name));
        vec3 floor = vec3_lerp(home, s.desktop.camera.position, 0.55F);
        floor.y = 0;
        sitting_point(&s, home, 0);
        sitting_wait(&s, 0.6);
        sitting_point(&s, home, desktop_left_button);
        sitting_wait(&s, 2);
        sweep(&s, home, floor, 30, desktop_left_button);
        sitting_wait(&s, 0.4);
        assert_at_least(vec3_distance(body_middle(theatre_body(&s.theatre, name)), home), 0.3);
        sweep(&s, floor, home, 30, desktop_left_button);
        sitting_wait(&s, 0.2);
        sitting_point(&s, home, 0);
        sitting_wait(&s, 3);
        assert_false(theatre_body(&s.theatre, name)->state.held_by);
        assert_unmoved(&s, &all, name);
        sitting_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pointing_about_knocks_nothing_over),
        cmocka_unit_test(anything_in_view_is_fetched_and_nothing_else_is_knocked_over),
        cmocka_unit_test(what_is_taken_from_the_fridge_or_a_shelf_goes_back_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
