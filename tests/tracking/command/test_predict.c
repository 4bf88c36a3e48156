// `palpa predict`, run as a user runs it, in a folder of its own.
#include "io/file/text_file.h"
#include "io/recording/recording.h"
#include "tracking/feed.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/palpa-predict-XXXXXX";

static int enter_folder(void **state __attribute__((unused)))
{
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_folder(void **state __attribute__((unused)))
{
    const char *const names[] = {"in.csv", "out.csv", "times", "errors"};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        (void)remove(names[index]);
    return rmdir(folder);
}

static int predict(const char *options)
{
    char line[4096];
    (void)snprintf(line, sizeof line, "'%s' predict in.csv %s >out.csv 2>errors", PALPA_PROGRAM,
                   options);
    int status = system(line);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// A left wrist at 2 m/s, delivered at 90 Hz with each pose three times, and times to five places.
// From the sample `turn_at` on, it moves upward too.
static void write_wrists(int turn_at)
{
    FILE *file = fopen("in.csv", "w");
    assert_non_null(file);
    (void)fputs("time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n", file);
    for (int index = 0; index <= 90; index++) {
        int captured = index - index % 3;
        (void)fprintf(file, "%.5f,left,wrist,%.5f,%.5f,0,0,0,0,1,0.02,1\n", index / 90.0,
                      captured / 45.0, fmax(captured - turn_at, 0) / 90);
    }
    assert_int_equal(fclose(file), 0);
}

static void write_times(const char *text)
{
    FILE *file = fopen("times", "w");
    assert_non_null(file);
    (void)fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static recording answers_to(const char *options)
{
    assert_int_equal(predict(options), 0);
    recording answers;
    palpa_error error;
    assert_true(recording_read("out.csv", &answers, &error));
    assert_int_equal(answers.hands[PALPA_RIGHT].count, 0);
    return answers;
}

TEST(repeated_poses_come_out_in_even_steps)
{
    write_wrists(1000);
    recording answers = answers_to("--rate 90");
    const recording_track *left = &answers.hands[PALPA_LEFT];
    assert_int_equal(left->count, 91);
    extent steps = no_extent;
    for (size_t index = 12; index < left->count; index++)
        extend(&steps,
               45 * (wrist_x(left->samples[index].pose) - wrist_x(left->samples[index - 1].pose)));
    assert_all_within(steps, 0.99, 1.01);
    recording_free(&answers);
}

TEST(an_answer_never_depends_on_later_samples)
{
    write_wrists(1000);
    recording straight = answers_to("--rate 100 --latency 0.025");
    write_wrists(42);
    recording turning = answers_to("--rate 100 --latency 0.025");
    // The first sample that differs is stamped 0.5, and so usable from 0.525.
    for (size_t index = 0; index <= 53; index++)
        assert_int_equal(furthest_apart(&straight.hands[PALPA_LEFT].samples[index].pose,
                                        &turning.hands[PALPA_LEFT].samples[index].pose) == 0,
                         index < 53);
    recording_free(&straight);
    recording_free(&turning);
}

TEST(the_hand_is_valid_only_between_its_first_sample_and_its_loss)
{
    write_wrists(1000);
    write_times("-1\n\n0.5\r\n0.9\n 3 \n");
    recording answers = answers_to("--times times");
    const recording_track *left = &answers.hands[PALPA_LEFT];
    assert_int_equal(left->count, 4);
    for (size_t index = 0; index < 4; index++)
        assert_int_equal(left->samples[index].tracked_joints, index % 3 ? PALPA_ALL_JOINTS : 0);
    recording_free(&answers);
}

static void assert_refused(const char *options, int status, const char *cause)
{
    assert_int_equal(predict(options), status);
    char *text;
    palpa_error error;
    assert_true(text_file_read("errors", &text, &error));
    assert_contains(text, cause);
    free(text);
}

TEST(bad_times_and_options_are_named)
{
    write_wrists(1000);
    write_times("0\nsoon\n");
    assert_refused("--times times", 1, "times:2: expected a time in seconds");
    write_times("1\n\n0.5\n");
    assert_refused("--times times", 1, "times:3: expected times in rising order");
    assert_refused("--times times --rate 90", 2, "not both");
    assert_refused("--latency -1", 2, "--latency");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_poses_come_out_in_even_steps),
        cmocka_unit_test(an_answer_never_depends_on_later_samples),
        cmocka_unit_test(the_hand_is_valid_only_between_its_first_sample_and_its_loss),
        cmocka_unit_test(bad_times_and_options_are_named),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
