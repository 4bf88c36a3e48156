// Makes one call over and over, with each of its marked arguments spoiled in turn, and last with
// none. scripts/check-api fails if a public function, or an argument that can be spoiled, is left
// out of tests/faults/.
//
//     PROBE(palpa_rope_create(INPUT(desc), NEEDED(&rope), CAUSE), FIELD(desc.length));
#ifndef PALPA_TESTS_FAULTS_PROBE_H
#define PALPA_TESTS_FAULTS_PROBE_H

#include "support/testing.h"

typedef enum spoiling {
    spoil_pointer,  // null
    spoil_optional, // null, which must be accepted
    spoil_floats,   // NaN and either infinity, in each of them
    spoil_double,
    spoil_id,     // removed, and never given out
    spoil_choice, // an enum's value below and above its range
    spoil_size,   // 0, a pointer's, and the largest
} spoiling;

// clang-format off
#define SPOILING_OF(value) _Generic((value), \
    float: spoil_floats, vec3: spoil_floats, quat: spoil_floats, palpa_pose: spoil_floats, \
    palpa_motion: spoil_floats, double: spoil_double, \
    palpa_body_id: spoil_id, palpa_rope_id: spoil_id, palpa_mechanism_id: spoil_id, \
    palpa_scaffold_id: spoil_id, palpa_socket_id: spoil_id, palpa_lump_id: spoil_id, \
    palpa_piece_id: spoil_id, palpa_player_id: spoil_id, palpa_hand_id: spoil_id, \
    int: spoil_choice, unsigned: spoil_choice, size_t: spoil_size)
// clang-format on
#define OFFER(place, how, name) probe_offer(&(place), sizeof(__typeof__(place)), how, name)
#define PLAIN_TYPE(value) __typeof__((void)0, value) // not const, and an array as a pointer
#define OFFER_COPY(value, how, name)                                                               \
    (*(PLAIN_TYPE(value) *)OFFER((PLAIN_TYPE(value)[]){value}[0], how, name))

// These mark the call's arguments.
#define NEEDED(pointer) OFFER_COPY(pointer, spoil_pointer, #pointer)
#define NULLABLE(pointer) OFFER_COPY(pointer, spoil_optional, #pointer)
#define VALUE(value) OFFER_COPY(value, SPOILING_OF(value), #value)
#define SIZE(output) OFFER_COPY(sizeof(output), spoil_size, "the size of " #output)
#define INPUT(sized) ((void)SIZED(sized), NEEDED(&(sized)))
#define NULLABLE_INPUT(sized) ((void)SIZED(sized), NULLABLE(&(sized)))
#define SIZED(sized) (OFFER((sized).size, spoil_size, #sized ".size"), &(sized))
#define CAUSE probe_error()
// These follow the call, and mark what its arguments point to.
#define FIELD(field) OFFER(field, SPOILING_OF(field), #field)
#define FLOATS(array) OFFER(array, spoil_floats, #array)
#define POINTER(field) OFFER(field, spoil_pointer, #field)

#define PROBE_LOOP(judgement, ...)                                                                 \
    do {                                                                                           \
        probe_prepare(__FILE__, __LINE__);                                                         \
        probe_discard(__VA_ARGS__);                                                                \
        judgement;                                                                                 \
    } while (probe_has_more())
#define FIRST(first, ...) first
#define REST(first, ...) NULL, __VA_ARGS__

// The call must refuse each with the right result, and say why.
#define PROBE(...) PROBE_LOOP(probe_judge(FIRST(__VA_ARGS__, 0)), REST(__VA_ARGS__, 0))
// The same, for a call that must be undone each time that it succeeds.
#define PROBE_AND_UNDO(undo, ...)                                                                  \
    PROBE_LOOP(if (probe_judge(FIRST(__VA_ARGS__, 0))) undo, REST(__VA_ARGS__, 0))
// For a call that has no result: the condition must hold just when an argument is spoiled.
#define PROBE_ANSWER(...)                                                                          \
    PROBE_LOOP(probe_judge_answer(FIRST(__VA_ARGS__, 0)), REST(__VA_ARGS__, 0))
// For a call that is documented to pass over what is spoiled: the condition must always hold.
#define PROBE_TOLERANCE(...)                                                                       \
    PROBE_LOOP(probe_judge_tolerance(FIRST(__VA_ARGS__, 0)), REST(__VA_ARGS__, 0))
// For a call that returns nothing, and must only survive.
#define PROBE_VOID(call) PROBE_TOLERANCE(((call), true))
// For an _init function, which must leave its struct alone unless all is well.
#define PROBE_INIT(sized, call) PROBE_ANSWER(((sized).size = 0, (call), (sized).size == 0))

typedef struct probe_setting {
    palpa_world *world; // where calls that take no palpa_error leave their cause; may be null
    bool is_gentle;     // only the calls that must succeed are made
} probe_setting;

void probe_set_up(probe_setting setting);
// The id of something that has been removed, to spoil ids with.
void probe_set_removed(uint64_t id);
// Fails the test if any probe since probe_set_up went wrong; each has been printed.
void probe_conclude(void);

void probe_prepare(const char *file, int line);
bool probe_has_more(void);
void *probe_offer(void *place, size_t bytes, spoiling how, const char *name);
void probe_discard(const void *first, ...);
palpa_error *probe_error(void);
// Returns whether the call succeeded.
bool probe_judge(palpa_result result);
void probe_judge_answer(bool is_refusal);
void probe_judge_tolerance(bool holds);

#endif
