#include "cmocka.h"

void check_true(int is_true, const char *expression, const char *file, int line)
{
    if (is_true)
        return;
    print_error("%s is false\n", expression);
    _fail(file, line);
}

void check_equal(int64_t a, int64_t b, const char *expression, const char *file, int line)
{
    if (a == b)
        return;
    print_error("%s is %lld, not %lld\n", expression, (long long)a, (long long)b);
    _fail(file, line);
}

int run_chosen_test(const struct CMUnitTest *tests, size_t count)
{
    int status = 1; // until one is chosen
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        if (!is_test_chosen(test->name))
            continue;
        status = 0;
        void *state = test->initial_state;
        assert_true(!test->setup_func || test->setup_func(&state) == 0);
        test->test_func(&state);
        assert_true(!test->teardown_func || test->teardown_func(&state) == 0);
    }
    return status;
}
