#include "app/watching.h"

#include <stdlib.h>

static FILE *watched, *kept;
static json_t *step;

void watch(FILE *trace, FILE *copy)
{
    stop_watching();
    watched = trace;
    kept = copy;
}

void stop_watching(void)
{
    json_decref(step);
    step = NULL;
}

bool read_step(void)
{
    char *line = NULL;
    size_t capacity = 0;
    bool got = getline(&line, &capacity, watched) > 0;
    if (got) {
        if (kept)
            (void)fputs(line, kept);
        json_decref(step);
        step = json_loads(line, 0, NULL);
    }
    free(line);
    return got;
}

double trace_time(void)
{
    return json_number_value(json_object_get(step, "time"));
}

json_t *traced(const char *group, const char *name, const char *key)
{
    return json_object_get(json_object_get(json_object_get(step, group), name), key);
}

vec3 vector_of(const json_t *array)
{
    float parts[3];
    for (size_t axis = 0; axis < 3; axis++)
        parts[axis] = (float)json_number_value(json_array_get(array, axis));
    return vec3_make(parts[0], parts[1], parts[2]);
}
