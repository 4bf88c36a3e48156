// Palpa's own work in a step, beside the engine's, for two busy hands among loose blocks.
#include "measuring.h"

#include <palpa/engine.h>
#include <palpa/palpa.h>
#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    step_count = 1800,
    warm_up_steps = 90,
    loose_count = 100
};
static const double step_seconds = 1.0 / 90;

typedef struct figures {
    double palpa_ms, slowest_ms, engine_ms;
    int grabs;
    size_t bytes;
} figures;

static void require(palpa_result result)
{
    if (result != PALPA_OK) {
        fprintf(stderr, "bench_hands: a call failed with result %d\n", result);
        exit(1);
    }
}

static void add_box(palpa_world *world, palpa_motion_type type, vec3 size, vec3 position)
{
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.box_size = size;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.motion.pose.position = position;
    require(palpa_shape_create(&shape, &desc.shape, NULL));
    require(palpa_world_add_body(world, &desc, NULL));
    palpa_shape_release(desc.shape);
}

static void add_blocks(palpa_world *world, int count, int columns, vec3 corner)
{
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        add_box(
            world, PALPA_DYNAMIC, vec3_make(0.04F, 0.04F, 0.04F),
            vec3_add(corner, vec3_make(0.06F * (float)(i % columns), 0.02F, 0.06F * (float)row)));
    }
}

// Rummages: circles over the blocks, dips into them, and closes at the bottom of each dip.
static void rummage(palpa_side side, float time, palpa_hand_sample *sample)
{
    float sign = side == PALPA_LEFT ? -1 : 1;
    float dip = 4 * time + sign;
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        posture.curl[finger] = 0.5F - 0.45F * cosf(dip - 1);
    vec3 position = {sign * (0.14F + 0.08F * cosf(time)), 0.12F + 0.08F * cosf(dip),
                     0.08F + 0.15F * sinf(0.7F * time)};
    palpa_hand_sample_init(sample, sizeof *sample);
    sample->time = time;
    sample->tracked_joints = PALPA_ALL_JOINTS;
    require(palpa_posture_pose(&posture, side, pose_make(position, quat_identity), &sample->pose,
                               NULL));
}

static figures measure(int sleeping_count)
{
    palpa_engine *engine;
    require(palpa_engine_create(NULL, &engine, NULL));
    const palpa_port *port = palpa_engine_port(engine);
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = port;
    meter memory;
    meter_start(&memory);
    desc.hooks = &memory.hooks;
    palpa_world *world;
    require(palpa_world_create(&desc, &world, NULL));
    add_box(world, PALPA_STATIC, vec3_make(10, 0.1F, 10), vec3_make(0, -0.05F, 0));
    add_blocks(world, loose_count, 10, vec3_make(-0.27F, 0, -0.27F));
    add_blocks(world, sleeping_count, 40, vec3_make(-1.2F, 0, 1));

    figures total = {0};
    double own_ms[step_count];
    for (int step = -warm_up_steps; step < step_count; step++) {
        double time = (step + warm_up_steps) * step_seconds;
        palpa_hand_sample samples[PALPA_SIDE_COUNT];
        for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
            rummage(side, (float)time, &samples[side]);
        double start = processor_seconds();
        for (palpa_side side = 0; side < PALPA_SIDE_COUNT && step % 3 == 0; side++)
            require(palpa_world_set_hand(world, side, &samples[side]));
        require(palpa_world_begin_step(world, time, step_seconds));
        double engine_start = processor_seconds();
        require(port->step(port->user, step_seconds, NULL));
        double engine_ms = 1000 * (processor_seconds() - engine_start);
        require(palpa_world_end_step(world));
        for (palpa_event event; palpa_world_next_event(world, &event, sizeof event);)
            total.grabs += event.kind == PALPA_EVENT_GRAB;
        if (step < 0)
            continue;
        own_ms[step] = 1000 * (processor_seconds() - start) - engine_ms;
        total.palpa_ms += own_ms[step] / step_count;
        total.engine_ms += engine_ms / step_count;
    }
    total.slowest_ms = percentile(own_ms, step_count, 99);
    total.bytes = memory.most_bytes;
    palpa_world_destroy(world);
    palpa_engine_destroy(engine);
    return total;
}

int main(int argument_count, char **arguments)
{
    if (wants_rows(argument_count, arguments)) {
        figures run = measure(0);
        print_table_row((table_row){"hands", "two among 100 loose blocks", run.palpa_ms,
                                    "the physics engine's own step", run.engine_ms, run.bytes});
        return 0;
    }

    printf("Two hands rummaging among %d blocks for %d steps, in ms a step\n", loose_count,
           step_count);
    printf("%-22s %8s %8s %8s %13s %6s\n", "", "Palpa", "its p99", palpa_engine_name(), "ratio",
           "grabs");
    figures runs[] = {measure(0), measure(1000)};
    for (int i = 0; i < 2; i++)
        printf("%-22s %8.3f %8.3f %8.3f %13.2f %6d\n", i ? "with 1000 more asleep" : "alone",
               runs[i].palpa_ms, runs[i].slowest_ms, runs[i].engine_ms,
               runs[i].palpa_ms / runs[i].engine_ms, runs[i].grabs);
    printf("The sleeping bodies multiply Palpa's work by %.2f.\n\n",
           runs[1].palpa_ms / runs[0].palpa_ms);
    return 0;
}
