// What resting mechanisms cost a step, engine included, beside as many sleeping bodies.
#include "metered_world.h"

#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    row_count = 10,
    settling_steps = 270,
    timed_steps = 4000,
    repeats = 5,
};
static const double step_seconds = 1.0 / 90;
static const float spacing_metres = 0.2F;

// Cubes on a table. As mechanisms, they are of each kind in turn.
static void furnish(palpa_world *world, bool are_mechanisms)
{
    add_box(world, PALPA_STATIC, vec3_make(5, 0.1F, 5), vec3_make(0, -0.05F, 0));
    for (int i = 0; i < row_count * row_count; i++) {
        int row = i / row_count;
        palpa_mechanism_desc desc;
        palpa_mechanism_desc_init(&desc, sizeof desc,
                                  (palpa_mechanism_kind)(i % (PALPA_SCREW + 1)));
        desc.pivot =
            vec3_make(spacing_metres * (float)(i % row_count), 0.02F, spacing_metres * (float)row);
        desc.body = add_box(world, PALPA_DYNAMIC, vec3_make(0.04F, 0.04F, 0.04F), desc.pivot);
        if (are_mechanisms)
            require(palpa_world_add_mechanism(world, &desc, NULL), world);
    }
}

static double least_milliseconds_a_step(bool are_mechanisms, meter *memory)
{
    metered_world made = metered_world_create(NULL, memory);
    palpa_world *world = made.world;
    furnish(world, are_mechanisms);
    double least = INFINITY;
    long step = 0;
    for (int repeat = -1; repeat < repeats; repeat++) {
        int count = repeat < 0 ? settling_steps : timed_steps;
        double start = processor_seconds();
        for (int i = 0; i < count; i++)
            require(palpa_world_step(world, (double)++step * step_seconds, step_seconds), world);
        if (repeat >= 0)
            least = fmin(least, 1000 * (processor_seconds() - start) / count);
    }
    metered_world_destroy(made);
    return least;
}

int main(int argument_count, char **arguments)
{
    meter memory;
    double baseline = least_milliseconds_a_step(false, &memory);
    double resting = least_milliseconds_a_step(true, &memory);
    if (wants_rows(argument_count, arguments))
        print_table_row((table_row){"mechanism", "100 at rest", resting, "100 sleeping bodies",
                                    baseline, memory.most_bytes});
    else
        printf("100 resting mechanisms: %.4f ms a step; 100 sleeping bodies: %.4f ms; ratio %.2f\n",
               resting, baseline, resting / baseline);
    return EXIT_SUCCESS;
}
