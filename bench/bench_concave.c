// What a stack of nested cups or bowls costs a step while it falls into place, engine included,
// beside the same meshes apart on the table.
#include "metered_world.h"

#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    stack_count = 4,
    side_count = 24,
    profile_count = 10,
    timed_steps = 180,
};
static const double step_seconds = 1.0 / 90;

// Each point of a profile is a radius and a height, from the foot's middle round to the floor's.
typedef struct vessel {
    const char *name;
    float pitch_metres; // between two that are dropped into each other
    float profile[profile_count][2];
} vessel;

// clang-format off
static const vessel vessels[] = {
    {"four cups drop into each other; p99", 0.03F,
     {{0, 0}, {0.027F, 0}, {0.033F, 0.03F}, {0.039F, 0.06F}, {0.045F, 0.09F},
      {0.042F, 0.09F}, {0.036F, 0.06F}, {0.03F, 0.03F}, {0.025F, 0.005F}, {0, 0.005F}}},
    {"four bowls do; p99", 0.02F,
     {{0, 0}, {0.035F, 0}, {0.06F, 0.015F}, {0.076F, 0.037F}, {0.085F, 0.06F},
      {0.081F, 0.06F}, {0.072F, 0.038F}, {0.057F, 0.018F}, {0.034F, 0.005F}, {0, 0.005F}}},
};
// clang-format on

static palpa_shape *make_vessel(const vessel *vessel)
{
    vec3 points[profile_count * side_count];
    palpa_triangle triangles[2 * profile_count * side_count];
    uint32_t count = 0;
    for (uint32_t i = 0; i < profile_count * side_count; i++) {
        const float *place = vessel->profile[i / side_count];
        float angle = 2 * half_turn_radians * (float)(i % side_count) / side_count;
        points[i] = vec3_make(place[0] * cosf(angle), place[1], place[0] * sinf(angle));
        uint32_t ring = i / side_count;
        uint32_t next = ring * side_count + (i + 1) % side_count;
        if (ring > 0 && ring + 1 < profile_count)
            triangles[count++] = (palpa_triangle){{i, i + side_count, next}};
        if (ring + 2 < profile_count)
            triangles[count++] = (palpa_triangle){{next, i + side_count, next + side_count}};
    }
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_MESH;
    desc.points = points;
    desc.point_count = profile_count * side_count;
    desc.triangles = triangles;
    desc.triangle_count = count;
    palpa_shape *shape;
    require(palpa_shape_create(&desc, &shape, NULL), NULL);
    return shape;
}

static void furnish(palpa_world *world, palpa_shape *mesh, vec3 pitch)
{
    add_box(world, PALPA_STATIC, vec3_make(2, 0.1F, 2), vec3_make(0, -0.06F, 0));
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.shape = mesh;
    for (int i = 0; i < stack_count; i++) {
        desc.motion.pose = pose_make(vec3_scale(pitch, (float)i),
                                     quat_from_axis_angle(vec3_unit_y, (float)(i * i)));
        require(palpa_world_add_body(world, &desc, NULL), world);
    }
}

static double worst_milliseconds(palpa_shape *mesh, vec3 pitch, meter *memory)
{
    metered_world made = metered_world_create(NULL, memory);
    palpa_world *world = made.world;
    furnish(world, mesh, pitch);
    double times[timed_steps];
    for (int step = 0; step < timed_steps; step++) {
        double start = processor_seconds();
        require(palpa_world_step(world, (step + 1) * step_seconds, step_seconds), world);
        times[step] = 1000 * (processor_seconds() - start);
    }
    metered_world_destroy(made);
    return percentile(times, timed_steps, 99);
}

int main(int argument_count, char **arguments)
{
    for (size_t i = 0; i < sizeof vessels / sizeof *vessels; i++) {
        palpa_shape *mesh = make_vessel(&vessels[i]);
        meter memory;
        double apart = worst_milliseconds(mesh, vec3_make(0.2F, 0, 0), &memory);
        double nested = worst_milliseconds(mesh, vec3_make(0, vessels[i].pitch_metres, 0), &memory);
        if (wants_rows(argument_count, arguments))
            print_table_row((table_row){"concave", vessels[i].name, nested, "the same, apart",
                                        apart, memory.most_bytes});
        else
            printf("%s: %.2f ms a step; apart: %.2f ms\n", vessels[i].name, nested, apart);
        palpa_shape_release(mesh);
    }
    return EXIT_SUCCESS;
}
