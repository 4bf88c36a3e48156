// The part of cmocka that the core's tests and the scenarios use, for targets that lack cmocka: the
// browser, and cross builds. A failure ends the program.
#ifndef PALPA_TESTS_SUPPORT_PORTABLE_CMOCKA_H
#define PALPA_TESTS_SUPPORT_PORTABLE_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    int (*setup_func)(void **state);
    int (*teardown_func)(void **state);
    void *initial_state;
};

// Each runner defines these three.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): cmocka's own name
_Noreturn void _fail(const char *file, int line);
__attribute__((format(printf, 1, 2))) void print_message(const char *format, ...);
bool is_test_chosen(const char *name);

void check_true(int is_true, const char *expression, const char *file, int line);
void check_equal(int64_t a, int64_t b, const char *expression, const char *file, int line);
int run_chosen_test(const struct CMUnitTest *tests, size_t count);

#define print_error print_message
#define test_malloc malloc
#define test_calloc calloc
#define test_free free
#define assert_true(value) check_true(!!(value), #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(value) assert_true(!(value))
#define assert_non_null(value) assert_true(value)
#define assert_int_equal(a, b) check_equal((int64_t)(a), (int64_t)(b), #a, __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((int64_t)(a) != (int64_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_in_range(value, low, high) assert_true((value) >= (low) && (value) <= (high))
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())

// clang-format off
#define cmocka_unit_test(test) {#test, test, NULL, NULL, NULL}
#define cmocka_unit_test_setup_teardown(test, setup, teardown) {#test, test, setup, teardown, NULL}
// clang-format on
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    run_chosen_test(tests, sizeof(tests) / sizeof *(tests))

#endif
