#include "faults/probe.h"

#include <string.h>

typedef struct attempt {
    const char *name; // of what is spoiled; null if nothing is
    spoiling how;
    size_t way;
    void *place;
    size_t bytes;
    unsigned char saved[sizeof(uint64_t)];
    bool takes_error;
    palpa_error error;
} attempt;

static struct {
    probe_setting setting;
    uint64_t removed_id;
    const char *file;
    int line;
    size_t turn, ways_offered;
    bool withholds_error; // each way is tried with a palpa_error, and then without
    attempt attempt;
    int refusals, faults;
} probe;

static const float bad_floats[] = {NAN, INFINITY, -INFINITY};
static const int bad_choices[] = {-1, 1000};
static const size_t bad_sizes[] = {0, sizeof(void *), SIZE_MAX};
static const uint64_t unknown_ids[] = {UINT64_MAX, 1ULL << 32 | 100000, 1ULL << 50};
static const char *const unrelated_cause = "not a body in the engine";

void probe_set_up(probe_setting setting)
{
    probe.setting = setting;
    probe.refusals = probe.faults = 0;
}

void probe_set_removed(uint64_t id)
{
    probe.removed_id = id;
}

void probe_conclude(void)
{
    assert_int_equal(probe.faults, 0);
    if (!probe.setting.is_gentle)
        assert_at_least(probe.refusals, 1);
}

void probe_prepare(const char *file, int line)
{
    probe.file = file;
    probe.line = line;
    probe.attempt = (attempt){0};
    probe.ways_offered = 0;
    // So that an earlier call's cause cannot pass for this one's.
    palpa_world_find_body(probe.setting.world, UINT64_MAX, &(palpa_body_id){0});
}

bool probe_has_more(void)
{
    return probe.attempt.name != NULL;
}

static size_t count_ways(spoiling how, size_t bytes)
{
    if (probe.setting.is_gentle && how != spoil_optional)
        return 0;
    const size_t ways[] = {[spoil_pointer] = 1,
                           [spoil_optional] = 1,
                           [spoil_floats] = bytes / sizeof(float) * COUNT_OF(bad_floats),
                           [spoil_double] = COUNT_OF(bad_floats),
                           [spoil_id] = COUNT_OF(unknown_ids) + 1,
                           [spoil_choice] = COUNT_OF(bad_choices),
                           [spoil_size] = COUNT_OF(bad_sizes)};
    return ways[how];
}

static void overwrite(void *place, const void *value, size_t bytes)
{
    probe.attempt.place = place;
    probe.attempt.bytes = bytes;
    memcpy(probe.attempt.saved, place, bytes);
    memcpy(place, value, bytes);
}

static void spoil(void *place, size_t bytes, spoiling how, size_t way)
{
    const size_t kinds = COUNT_OF(bad_floats);
    if (how == spoil_floats)
        overwrite((float *)place + way / kinds, &bad_floats[way % kinds], sizeof(float));
    else if (how == spoil_double)
        overwrite(place, &(double){bad_floats[way]}, bytes);
    else if (how == spoil_id)
        overwrite(place, way ? &unknown_ids[way - 1] : &probe.removed_id, bytes);
    else if (how == spoil_choice)
        overwrite(place, &bad_choices[way], bytes);
    else if (how == spoil_size && bytes == sizeof(uint32_t))
        overwrite(place, &(uint32_t){(uint32_t)bad_sizes[way]}, bytes);
    else if (how == spoil_size)
        overwrite(place, &bad_sizes[way], bytes);
    else
        overwrite(place, &(void *){NULL}, bytes);
}

void *probe_offer(void *place, size_t bytes, spoiling how, const char *name)
{
    size_t way = probe.turn - probe.ways_offered;
    size_t ways = count_ways(how, bytes);
    probe.ways_offered += ways;
    if (way < ways) {
        spoil(place, bytes, how, way);
        probe.attempt.name = name;
        probe.attempt.how = how;
        probe.attempt.way = way;
    }
    return place;
}

void probe_discard(const void *first, ...)
{
    (void)first;
}

palpa_error *probe_error(void)
{
    probe.attempt.takes_error = true;
    return probe.withholds_error ? NULL : &probe.attempt.error;
}

static bool must_refuse(void)
{
    return probe.attempt.name && probe.attempt.how != spoil_optional;
}

static void finish_attempt(const char *fault, const char *cause)
{
    const attempt *attempt = &probe.attempt;
    if (fault)
        print_error("%s:%d: with %s spoiled (way %zu), %s %s\n", probe.file, probe.line,
                    attempt->name ? attempt->name : "nothing", attempt->way, fault, cause);
    probe.faults += fault != NULL;
    probe.refusals += must_refuse();
    if (attempt->name)
        memcpy(attempt->place, attempt->saved, attempt->bytes);
    probe.withholds_error = !probe.withholds_error && attempt->takes_error && must_refuse();
    probe.turn = attempt->name ? probe.turn + !probe.withholds_error : 0;
}

static bool is_explained(const char *cause)
{
    if (probe.attempt.takes_error)
        return *cause || probe.withholds_error;
    // A call with no world has nowhere to leave its cause.
    bool has_no_world = probe.attempt.how == spoil_pointer && strstr(probe.attempt.name, "world");
    return has_no_world || !strstr(cause, unrelated_cause);
}

bool probe_judge(palpa_result result)
{
    const attempt *attempt = &probe.attempt;
    const char *cause =
        attempt->takes_error ? attempt->error.message : palpa_world_error(probe.setting.world);
    palpa_result refusal = attempt->how == spoil_id ? PALPA_ERROR_STALE_ID : PALPA_ERROR_ARGUMENT;
    if (!must_refuse())
        finish_attempt(result == PALPA_OK ? NULL : "the call failed:", cause);
    else if (result == PALPA_OK)
        finish_attempt("the call succeeded", "");
    else if (result != refusal)
        finish_attempt("the result was of the wrong kind:", cause);
    else
        finish_attempt(is_explained(cause) ? NULL : "no cause was given", "");
    return result == PALPA_OK;
}

void probe_judge_answer(bool is_refusal)
{
    probe_judge_tolerance(is_refusal == must_refuse());
}

void probe_judge_tolerance(bool holds)
{
    finish_attempt(holds ? NULL : "the answer was wrong", "");
}
