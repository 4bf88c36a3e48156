// What a scaffold costs a step, engine included, beside the same world without one.
#include "metered_world.h"

#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    settling_steps = 270,
    timed_steps = 2000,
    repeats = 5,
};
static const double step_seconds = 1.0 / 90;
static const float unit_metres = 0.04F;

typedef struct setting {
    const char *name;
    int grid_side;   // cells; 0 for no scaffold
    int blocks_side; // a cube of blocks, snapped if there is a scaffold and else weightless
    bool has_hand;   // which stirs the top layer with a finger
} setting;

static palpa_scaffold_id add_scaffold(palpa_world *world, int side)
{
    palpa_scaffold_desc desc;
    palpa_scaffold_desc_init(&desc, sizeof desc);
    desc.unit = unit_metres;
    desc.cells = (palpa_cell){side, side, side};
    palpa_scaffold_id scaffold;
    require(palpa_world_add_scaffold(world, &desc, &scaffold), world);
    return scaffold;
}

static void add_blocks(palpa_world *world, const setting *setting)
{
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.kind = PALPA_SHAPE_BOX;
    shape.box_size = vec3_make(unit_metres, unit_metres, unit_metres);
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    require(palpa_shape_create(&shape, &desc.shape, NULL), world);
    int side = setting->blocks_side;
    // Loose blocks that touched would be one island, which takes minutes to fall asleep.
    float spacing = setting->grid_side ? unit_metres : 2 * unit_metres;
    for (int i = 0; i < side * side * side; i++) {
        const palpa_cell cell = {i % side, i / side % side, i / side / side};
        desc.motion.pose.position = vec3_scale(
            vec3_make((float)cell.x + 0.5F, (float)cell.y + 0.5F, (float)cell.z + 0.5F), spacing);
        palpa_body_id body;
        require(palpa_world_add_body(world, &desc, &body), world);
        if (!setting->grid_side)
            continue;
        require(palpa_world_set_footprint(world, body, &(palpa_cell){0}, 1), world);
        require(palpa_world_snap_block(world, body), world);
    }
    palpa_shape_release(desc.shape);
}

static void stir(palpa_world *world, const setting *setting, double time)
{
    float side = unit_metres * (float)setting->blocks_side;
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    palpa_pose wrist =
        pose_make(vec3_make(side / 2 + 0.1F * (float)sin(time), side + 0.165F, side / 2),
                  quat_from_axis_angle(vec3_unit_x, -half_turn_radians / 2));
    wrist.position.y += 0.1F * float_ramp((float)time, 1, 0);
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    require(palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &sample.pose, NULL), world);
    require(palpa_world_set_hand(world, PALPA_RIGHT, &sample), world);
}

static double least_milliseconds_a_step(palpa_world *world, const setting *setting)
{
    double least = INFINITY;
    long step = 0;
    for (int repeat = -1; repeat < repeats; repeat++) {
        int count = repeat < 0 ? settling_steps : timed_steps / (setting->has_hand ? 10 : 1);
        double start = processor_seconds();
        for (int i = 0; i < count; i++) {
            double time = (double)++step * step_seconds;
            if (setting->has_hand)
                stir(world, setting, time);
            require(palpa_world_step(world, time, step_seconds), world);
        }
        if (repeat >= 0)
            least = fmin(least, 1000 * (processor_seconds() - start) / count);
    }
    return least;
}

typedef struct live_frames {
    double longest_frame, longest_step; // milliseconds
} live_frames;

// The frames of the second after it is switched off, on a real clock. The baseline takes every step
// that a frame is due, as a host's own loop might.
static live_frames switch_off(palpa_world *world, palpa_scaffold_id scaffold, bool takes_all)
{
    const double longest_catch_up_seconds = 0.25;
    double time = 0;
    for (int step = 0; step < settling_steps; step++)
        require(palpa_world_step(world, time += step_seconds, step_seconds), world);
    require(palpa_world_switch_scaffold(world, scaffold, false), world);
    require(palpa_world_set_clock(world, wall_seconds, NULL), world);
    live_frames worst = {0};
    double offset = time + step_seconds - wall_seconds(NULL);
    for (double end = time + 1.5; time < end;) {
        double now = wall_seconds(NULL) + offset;
        if (takes_all)
            for (time = fmax(time, now - longest_catch_up_seconds); time < now;)
                require(palpa_world_step(world, time += step_seconds, step_seconds), world);
        else
            require(palpa_world_advance(world, time = now), world);
        palpa_step_times times;
        require(palpa_world_get_step_times(world, &times, sizeof times), world);
        worst.longest_frame = fmax(worst.longest_frame, 1000 * (wall_seconds(NULL) + offset - now));
        worst.longest_step = fmax(worst.longest_step, 1000 * (times.engine + times.mechanisms));
    }
    return worst;
}

static live_frames measure_switching_off(bool takes_all)
{
    meter memory;
    metered_world made = metered_world_create(NULL, &memory);
    palpa_scaffold_id scaffold = add_scaffold(made.world, 5);
    add_box(made.world, PALPA_STATIC, vec3_make(2, 0.1F, 2), vec3_make(0, -0.05F, 0));
    add_blocks(made.world, &(setting){.grid_side = 5, .blocks_side = 5});
    live_frames worst = switch_off(made.world, scaffold, takes_all);
    metered_world_destroy(made);
    return worst;
}

static double measure(const setting *setting, meter *memory)
{
    palpa_engine_desc engine_desc;
    palpa_engine_desc_init(&engine_desc, sizeof engine_desc);
    if (!setting->grid_side)
        engine_desc.gravity = vec3_zero;
    metered_world made = metered_world_create(&engine_desc, memory);
    if (setting->grid_side)
        add_scaffold(made.world, setting->grid_side);
    add_blocks(made.world, setting);
    double milliseconds = least_milliseconds_a_step(made.world, setting);
    metered_world_destroy(made);
    return milliseconds;
}

int main(int argument_count, char **arguments)
{
    const setting pairs[][2] = {
        {{"1,000 resting snapped blocks", 10, 10, false},
         {"asleep with no scaffold", 0, 10, false}},
        {{"an empty grid of 64^3", 64, 0, false}, {"one of 4^3", 4, 0, false}},
        {{"1,000 snapped blocks, stirred", 10, 10, true}, {"the hand alone", 10, 0, true}},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        meter memory;
        double baseline = measure(&pairs[i][1], &memory);
        double own = measure(&pairs[i][0], &memory);
        if (wants_rows(argument_count, arguments)) {
            print_table_row((table_row){"scaffold", pairs[i][0].name, own, pairs[i][1].name,
                                        baseline, memory.most_bytes});
            break;
        }

        printf("%-30s %.4f ms a step, %.2f times %s (%.4f ms)\n", pairs[i][0].name, own,
               own / baseline, pairs[i][1].name, baseline);
    }
    if (wants_rows(argument_count, arguments))
        return 0;
    live_frames paced = measure_switching_off(false);
    live_frames unpaced = measure_switching_off(true);
    printf("switching off a full 5^3: the longest frame is %.0f ms, %.1f of the longest step; "
           "catching up in full, %.0f ms\n",
           paced.longest_frame, paced.longest_frame / paced.longest_step, unpaced.longest_frame);
    return 0;
}
