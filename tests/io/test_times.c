#include "io/recording/times_file.h"
#include "io/scratch.h"

#include <stdlib.h>

TEST(times_from_a_spreadsheet_mean_the_same)
{
    const char *spellings[] = {
        "0.5\n1.25\n",
        "\xEF\xBB\xBF.5\r\n\r\n 1.25 ",
        "0,5\n1,25\n",
        "Time\n\"0,5\",\n\"1.25\",\n,\n",
        "sep=;\n# asked for\ntime (s);\n0,5;\n125e-2;\n",
    };
    for (size_t index = 0; index < COUNT_OF(spellings); index++) {
        scratch_write("times.csv", spellings[index]);
        time_list times = {0};
        palpa_error error;
        if (!times_file_read("times.csv", &times, &error))
            fail_msg("%s", error.message);
        assert_int_equal(times.count, 2);
        assert_true(times.seconds[0] == 0.5 && times.seconds[1] == 1.25);
        free(times.seconds);
    }
}

TEST(what_is_not_one_time_a_line_is_named)
{
    const char *cases[][2] = {
        {"time (ms)\n500\n", "bad:1: expected a time in seconds, got \"time (ms)\""},
        {"0.5,1.25\n", "bad:1: expected a time in seconds"},
        {"0\n0.5;1.25\n", "bad:2: expected one time a line"},
        {"#DIV/0!\n1\n", "bad:1: expected a time in seconds"},
        {"nan\n", "bad:1: expected a time in seconds"},
        {"time\n", "bad: expected times, found none"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        scratch_write("bad", cases[index][0]);
        time_list times = {0};
        palpa_error error;
        assert_false(times_file_read("bad", &times, &error));
        assert_contains(error.message, cases[index][1]);
        free(times.seconds);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_from_a_spreadsheet_mean_the_same),
        cmocka_unit_test(what_is_not_one_time_a_line_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
