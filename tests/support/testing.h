// cmocka, assertions that print their figures, and seeded randomness.
#ifndef PALPA_TESTS_SUPPORT_TESTING_H
#define PALPA_TESTS_SUPPORT_TESTING_H

#include "support/ledger.h"

#include <palpa/palpa.h>
#include <palpa/vector_math.h>

#ifndef __wasm__
#include <setjmp.h>
#endif
#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// With PALPA_TEST_FIGURES set in the environment, these print what they measured as they pass.
#define assert_within(value, lowest, highest)                                                      \
    check_within((value), (lowest), (highest), #value, __func__, __FILE__, __LINE__)
#define assert_at_most(value, highest) assert_within(value, -INFINITY, highest)
#define assert_at_least(value, lowest) assert_within(value, lowest, INFINITY)
#define assert_near(value, expected, tolerance)                                                    \
    assert_within(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_ok(call) assert_int_equal((call), PALPA_OK)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_within(double value, double lowest, double highest, const char *expression,
                  const char *function, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// The exit status of a test program that cannot run here.
enum {
    exit_skipped = 77
};
// The folder of real recordings, rigs and scenes that PALPA_TEST_DATA names, or null.
const char *test_data_folder(void);

// Whether PALPA_TEST_FULL is set: the slowest tests then run at their whole length.
bool test_is_full(void);

// `hash` with these bytes mixed in.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);

typedef struct random_source {
    uint64_t state; // any seed
} random_source;

float random_between(random_source *source, float lowest, float highest);
// Normally distributed, with a mean of 0.
float random_normal(random_source *source, float deviation);
vec3 random_normal_vec3(random_source *source, float deviation);
quat random_rotation(random_source *source);

// Shapes for tests; the caller releases them.
palpa_shape *make_box(float x, float y, float z);
palpa_shape *make_round(palpa_shape_kind kind, float radius, float height);
// Its edge lies along Z through the origin, and its back is above that.
palpa_shape *make_wedge(float thickness, float height, float width);
// Releases the parts' shapes.
palpa_shape *make_compound(const palpa_shape_part *parts, uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
