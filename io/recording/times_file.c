#include "io/recording/times_file.h"

#include "common/array.h"
#include "common/csv_text.h"
#include "common/failure.h"
#include "io/file/text_file.h"
#include "workshop/model/limits.h"

#include <math.h>
#include <string.h>
#include <strings.h>

bool time_list_add(time_list *times, double seconds, palpa_error *error)
{
    if (times->count == most_asked_times)
        return FAILURE(error, "too many times: the limit is %d", most_asked_times);
    if (!ARRAY_RESERVE(times->seconds, times->capacity, times->count + 1))
        return OUT_OF_MEMORY(error);
    times->seconds[times->count++] = seconds;
    return true;
}

// Only those that say nothing against seconds.
static bool is_heading(const char *field)
{
    static const char *const headings[] = {"time", "times", "t", "seconds", "time (s)"};
    for (size_t index = 0; index < LENGTH_OF(headings); index++)
        if (strcasecmp(field, headings[index]) == 0)
            return true;
    return strncmp(field, "sep=", 4) == 0;
}

// There is one column, so a comma within a line is a decimal one.
static bool read_line(char *line, time_list *times, palpa_error *error)
{
    for (size_t length = strlen(line); length && strchr(",; \t", line[length - 1]);)
        line[--length] = 0;
    csv_row row;
    csv_split_row(line, ';', &row);
    if (!row.count || strncmp(row.fields[0], "# ", 2) == 0 ||
        (!times->count && is_heading(row.fields[0])))
        return true;
    if (row.count > 1)
        return FAILURE(error, "expected one time a line, got %zu fields", row.count);
    double seconds;
    if (!csv_number(row.fields[0], &seconds) || !isfinite(seconds))
        return FAILURE(error, "expected a time in seconds, got \"%.40s\"", row.fields[0]);
    if (times->count && seconds < times->seconds[times->count - 1])
        return FAILURE(error, "expected times in rising order, got %.10g after %.10g", seconds,
                       times->seconds[times->count - 1]);
    return time_list_add(times, seconds, error);
}

bool times_file_read(const char *path, time_list *times, palpa_error *error)
{
    char *text;
    if (!text_file_read_up_to(path, most_times_megabytes, &text, error))
        return false;
    bool done = true;
    char *rest = text;
    for (size_t number = 1; done && rest; number++)
        done = read_line(strsep(&rest, "\n"), times, error) ||
               FAILURE(error, "%s:%zu: %s", path, number, error->message);
    free(text);
    return done && (times->count || FAILURE(error, "%s: expected times, found none", path));
}
