// Scenes and recordings that name players, through the program.
#include "app/process.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

#define HEADER "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid"
#define WRIST(side) "0," side ",wrist,0,1,0,0,0,0,1,0.02,1"

static const char example[] = SCENE_FOLDER "/two-players.json";
static const char handover[] = SCENE_FOLDER "/hands/handover.csv.gz";

static json_t *member(json_t *object, const char *first, const char *second)
{
    return json_object_get(json_object_get(object, first), second);
}

static const char *text_of(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// Lists the grabs and releases in `deeds`, and returns the last step.
static json_t *read_trace(char *deeds, size_t size)
{
    char *text = scratch_read("trace.jsonl", NULL);
    json_t *step = NULL;
    deeds[0] = '\0';
    for (char *rest = text; rest && *rest;) {
        json_decref(step);
        step = json_loads(strsep(&rest, "\n"), 0, NULL);
        assert_non_null(step);
        json_t *events = json_object_get(step, "events");
        for (size_t index = 0; index < json_array_size(events); index++) {
            json_t *event = json_array_get(events, index);
            if (json_object_get(event, "hold") || json_object_get(event, "reason"))
                (void)snprintf(deeds + strlen(deeds), size - strlen(deeds), "%s %s; ",
                               text_of(event, "player"), text_of(event, "kind"));
        }
    }
    free(text);
    return step;
}

TEST(the_example_passes_a_baton_and_its_trace_says_who_did_what)
{
    expect_run(PALPA("run", example, "--hands", handover, "--trace=trace.jsonl"), 0, "");
    char deeds[200];
    json_t *last = read_trace(deeds, sizeof deeds);
    assert_string_equal(deeds, "host grab; guest grab; host release; guest release; ");
    json_t *position = json_object_get(member(last, "bodies", "baton"), "position");
    assert_near(json_number_value(json_array_get(position, 2)), -0.15, 0.02);
    assert_non_null(member(last, "hands", "right"));
    assert_non_null(member(member(last, "players", "guest"), "hands", "right"));
    json_decref(last);
}

TEST(each_hand_may_have_a_file_but_not_two)
{
    scratch_write("a.csv", HEADER "\n" WRIST("left") "\n");
    scratch_write("b.csv", HEADER ",player\n" WRIST("right") ",host\n");
    scratch_write("c.csv", "Player," HEADER "\nguest," WRIST("left") "\n");
    scratch_write("d.csv", HEADER ",player\n" WRIST("right") ",guest\n");
    expect_run(PALPA("run", example, "--hands=a.csv", "--hands=b.csv", "--hands=c.csv",
                     "--hands=d.csv", "--seconds=0.02", "--trace=trace.jsonl"),
               0, "");
    char deeds[200];
    json_t *last = read_trace(deeds, sizeof deeds);
    assert_int_equal(json_object_size(json_object_get(last, "hands")), 2);
    assert_int_equal(json_object_size(json_object_get(member(last, "players", "guest"), "hands")),
                     2);
    json_decref(last);
    expect_run(PALPA("run", example, "--hands=a.csv", "--hands=c.csv", "--hands=c.csv"), 1,
               "c.csv has a left hand too");
}

TEST(a_name_that_the_scene_lacks_is_refused_unless_it_can_only_be_a_label)
{
    scratch_write("alone.json", "{\"version\": 1}");
    scratch_write("ann.csv", HEADER ",player\n" WRIST("left") ",Ann\n");
    expect_run(PALPA("run", example, "--hands=ann.csv"), 1,
               "ann.csv:2: the scene has no player named \"Ann\"; add {\"name\": \"Ann\"}");
    expect_run(PALPA("run", "alone.json", "--hands", handover), 1, "no player named \"host\"");
    expect_run(
        PALPA("run", "alone.json", "--hands=ann.csv", "--seconds=0.02", "--trace=trace.jsonl"), 0,
        "\"Ann\" plays its only one");
    char *trace = scratch_read("trace.jsonl", NULL);
    assert_true(strstr(trace, "\"left\"") && !strstr(trace, "player"));
    free(trace);
}

TEST(a_scene_is_refused_for_a_missing_repeated_or_unknown_name)
{
    const char *const faults[][2] = {
        {"\"players\": [{}]", "name"},
        {"\"player\": {\"name\": \"a\"}, \"players\": [{\"name\": \"a\"}]", "no other player has"},
        {"\"players\": [{\"name\": \"guest\"}], \"actions\": [{\"time\": 0, \"do\": \"teleport\", "
         "\"player\": \"gest\"}]",
         "did you mean \"guest\""}};
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        char text[200];
        (void)snprintf(text, sizeof text, "{\"version\": 1, %s}", faults[index][0]);
        scratch_write("bad.json", text);
        expect_run(PALPA("run", "bad.json"), 1, faults[index][1]);
    }
}

TEST(predict_keeps_the_column_and_quotes_a_name_that_needs_it)
{
    scratch_write("named.csv",
                  HEADER ",player\n" WRIST("left") ",\"Lee, \"\"Jo\"\"\"\n" WRIST("left") ",\n");
    expect_run(PALPA("predict", "named.csv"), 0, "valid,player\n");
    expect_run(PALPA("predict", "named.csv"), 0, ",1,\"Lee, \"\"Jo\"\"\"\n");
    expect_run(PALPA("predict", "named.csv"), 0, ",1,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_passes_a_baton_and_its_trace_says_who_did_what),
        cmocka_unit_test(each_hand_may_have_a_file_but_not_two),
        cmocka_unit_test(a_name_that_the_scene_lacks_is_refused_unless_it_can_only_be_a_label),
        cmocka_unit_test(a_scene_is_refused_for_a_missing_repeated_or_unknown_name),
        cmocka_unit_test(predict_keeps_the_column_and_quotes_a_name_that_needs_it),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
