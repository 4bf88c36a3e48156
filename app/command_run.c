// palpa run: a scene with no window, as fast as it goes.
#include "app/session.h"
#include "app/step_times.h"
#include "io/failure.h"

#include <math.h>

static const double longest_run_seconds = 1e6;
// Longer than this by default, and the recording's times are probably not seconds from 0.
static const double longest_default_seconds = 4 * 3600;

typedef struct run {
    session session;
    uint64_t step_count;
    step_times times;
    output_file *stats;
} run;

static exit_status count_steps(run *run, const arguments *arguments, double seconds)
{
    if (seconds < 0) {
        seconds = stage_duration(run->session.stage);
        if (seconds > longest_default_seconds)
            return report_misuse(arguments,
                                 "the recordings, paths and actions end at %.0f s; times should be "
                                 "seconds from 0, or give --seconds",
                                 seconds);
        if (round(seconds * run->session.rate) < 1)
            report_warning("no recording, path or action takes any time, so no steps are run; "
                           "give --seconds");
    }
    run->step_count = (uint64_t)round(seconds * run->session.rate);
    return status_done;
}

static bool open_output(const arguments *arguments, const char *option_name, output_file **file,
                        palpa_error *error)
{
    const char *path = argument_text(arguments, option_name);
    return !path || output_file_open(path, file, error);
}

static bool take_steps(run *run, palpa_error *error)
{
    for (uint64_t step = 1; step <= run->step_count; step++) {
        if (interrupted())
            return FAILURE(error, "interrupted; no files were written");
        double start = clock_seconds();
        if (!session_step(&run->session, error) ||
            (run->stats && !step_times_add(&run->times, clock_seconds() - start, error)) ||
            !session_trace(&run->session, error))
            return false;
    }
    return true;
}

static bool finish_stats(run *run, palpa_error *error)
{
    output_file *file = run->stats;
    run->stats = NULL;
    if (file)
        step_times_write(&run->times, file);
    return output_file_finish(file, error);
}

static exit_status run_scene(const arguments *arguments)
{
    double seconds = -1;
    if (!argument_number(arguments, "--seconds", 0, longest_run_seconds, &seconds))
        return status_misused;
    run run = {0};
    exit_status status = session_open(&run.session, arguments);
    if (status == status_done)
        status = count_steps(&run, arguments, seconds);
    palpa_error error;
    if (status == status_done && !(open_output(arguments, "--stats", &run.stats, &error) &&
                                   take_steps(&run, &error) && finish_stats(&run, &error)))
        status = report_failure(&error);
    output_file_abandon(run.stats);
    step_times_free(&run.times);
    return session_close(&run.session, status);
}

static const option options[] = {
    SESSION_OPTIONS,
    {"--seconds", "S", "how long (default: to the end of the recordings, paths and actions)",
     option_setting, 0},
    {"--stats", "FILE.json", "write how long the steps took", option_output, 0},
    {0},
};

const command command_run = {
    .name = "run",
    .operands = "SCENE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Run a scene with no window, as fast as it goes.",
    .details = "An output named - goes to standard output, and one that ends in .gz is compressed.",
    .options = options,
    .run = run_scene,
};
