// Metal under a hammer, and wood under a chisel and a wedge, beside clay under a ball: each a bar
// of 27,000 particles, with its surface. Times are by the wall clock, so run it on an idle machine.
#include "material/potter.h"
#include "measuring.h"

#include <stdio.h>

enum {
    timed_steps = 900,
    steps_a_blow = 9,
};
static const vec3 bar_size = {0.2F, 0.045F, 0.0475F};

typedef struct workpiece {
    potter potter; // first, for after_step
    meter memory;
    double step_start, milliseconds[timed_steps];
    size_t step_count, worked_steps;
    uint32_t particle_count;
} workpiece;

typedef struct craft {
    const char *part, *work;
    palpa_substance_preset preset;
    void (*work_once)(workpiece *piece, int round);
} craft;

static void note_step(potter *potter)
{
    workpiece *piece = (workpiece *)potter;
    if (piece->step_count < timed_steps) {
        piece->milliseconds[piece->step_count++] = 1000 * (wall_seconds(NULL) - piece->step_start);
        palpa_piece_state state = potter_piece(potter, 0);
        piece->worked_steps += state.working_speed > 0 || state.awake_particle_count > 0;
    }
    piece->step_start = wall_seconds(NULL);
}

// Making it is not part of a step.
static void lay_new_bar(workpiece *piece)
{
    potter *potter = &piece->potter;
    while (palpa_material_piece_count(potter->material))
        assert_ok(palpa_material_remove_lump(potter->material, potter_piece(potter, 0).lump, NULL));
    potter_add_lump(potter, make_box(bar_size.x, bar_size.y, bar_size.z),
                    (palpa_motion){.pose = placed_at(0, bar_size.y / 2, 0)});
    piece->particle_count = potter_piece(potter, 0).particle_count;
    piece->step_start = wall_seconds(NULL);
}

static void plough(workpiece *piece, int round)
{
    potter *potter = &piece->potter;
    float way = round & 1 ? -1 : 1;
    uint32_t ball = potter_add_tool(
        potter, make_round(PALPA_SHAPE_SPHERE, 0.012F, 0),
        placed_at(-0.08F * way, bar_size.y + 0.008F - 0.0005F * (float)round, 0.008F * way));
    potter_move(potter, ball, vec3_make(0.16F * way, 0, 0), 0.3F);
}

// 1.5 kg at 5 m/s, ten times a second.
static void hammer(workpiece *piece, int round)
{
    potter *potter = &piece->potter;
    palpa_material_body *head =
        &potter->tools[potter_add_tool(potter, make_box(0.03F, 0.1F, 0.03F),
                                       placed_at(0.02F * (float)(round % 9 - 4), bar_size.y + 0.07F,
                                                 round & 1 ? 0.008F : -0.008F))];
    head->mass = 1.5F;
    head->inertia = vec3_make(0.002F, 0.002F, 0.002F);
    head->added_velocity.y = -5;
    potter_run(potter, steps_a_blow * potter_step_seconds);
}

// Each stroke is 1.5 mm under the last on its side. The shavings lie where they fall.
static void pare(workpiece *piece, int round)
{
    potter *potter = &piece->potter;
    vec3 start = {-bar_size.x / 2 - 0.003F, bar_size.y - 0.00075F * (float)(round + 2),
                  round & 1 ? 0.012F : -0.012F};
    uint32_t chisel = potter_add_tool(
        potter, make_wedge(0.006F, 0.02F, 0.025F),
        pose_make(start, quat_from_axis_angle(vec3_unit_z, radians_from_degrees(75))));
    potter_move(potter, chisel, vec3_make(bar_size.x + 0.01F, 0, 0), 0.3F);
}

static void split(workpiece *piece, int round)
{
    potter *potter = &piece->potter;
    if (round > 0)
        lay_new_bar(piece);
    uint32_t wedge = potter_add_tool(
        potter, make_wedge(0.04F, 0.1F, 0.06F),
        pose_make(vec3_make(-bar_size.x / 2 - 0.002F, bar_size.y / 2, 0),
                  quat_mul(quat_from_axis_angle(vec3_unit_x, radians_from_degrees(90)),
                           quat_from_axis_angle(vec3_unit_z, radians_from_degrees(90)))));
    while (palpa_material_piece_count(potter->material) == 1)
        potter_move(potter, wedge, vec3_make(0.003F, 0, 0), 0.3F);
}

static void measure(const craft *craft, uint32_t thread_count, workpiece *piece)
{
    *piece = (workpiece){0};
    meter_start(&piece->memory);
    const palpa_material_desc desc = {sizeof desc, &piece->memory.hooks, thread_count};
    potter *potter = &piece->potter;
    potter_start(potter, &desc);
    palpa_substance_init(&potter->substance, sizeof potter->substance, craft->preset);
    potter->substance.sleeps = false;
    potter->temperature = 1100;
    potter->after_step = note_step;
    potter_add_plate(potter, vec3_zero, vec3_unit_y);
    if (craft->work_once != hammer) {
        palpa_material_body *vice =
            &potter->tools[potter_add_tool(potter, NULL, placed_at(0.08F, 0.005F, 0))];
        vice->hold_radius = 0.02F;
        vice->is_stand = true;
    }
    lay_new_bar(piece);
    for (int round = 0; piece->step_count < timed_steps; round++) {
        craft->work_once(piece, round);
        potter_remove_last_tool(potter);
    }
    potter_finish(potter);
}

static const craft clay = {"clay", "27,000 ploughed", PALPA_SOFT_CLAY, plough};
static const craft crafts[] = {
    {"metal", "27,000 hammered hot", PALPA_STEEL, hammer},
    {"metal", "27,000 ploughed hot", PALPA_STEEL, plough},
    {"wood", "27,000 pared", PALPA_SOFTWOOD, pare},
    {"wood", "27,000 split", PALPA_SOFTWOOD, split},
};

static void print_rows(workpiece *piece)
{
    measure(&clay, 2, piece);
    double baseline = percentile(piece->milliseconds, timed_steps, 99);
    for (const craft *craft = crafts; craft < crafts + COUNT_OF(crafts); craft++) {
        char work[64];
        (void)snprintf(work, sizeof work, "%s; p99, two threads", craft->work);
        measure(craft, 2, piece);
        print_table_row((table_row){craft->part, work,
                                    percentile(piece->milliseconds, timed_steps, 99),
                                    "as much clay, ploughed", baseline, piece->memory.most_bytes});
    }
}

static void report(const craft *craft, workpiece *piece)
{
    for (uint32_t threads = 1; threads <= 2; threads++) {
        measure(craft, threads, piece);
        double median = percentile(piece->milliseconds, timed_steps, 50);
        printf("%-6s %-20s %9u %7u %7zu%% %7.2f %7.2f %7.2f\n", craft->part, craft->work,
               piece->particle_count, threads, 100 * piece->worked_steps / timed_steps, median,
               percentile(piece->milliseconds, timed_steps, 99),
               piece->milliseconds[timed_steps - 1]);
    }
}

int main(int argument_count, char **arguments)
{
    static workpiece piece;
    if (wants_rows(argument_count, arguments)) {
        print_rows(&piece);
        return 0;
    }
    printf("%-27s %9s %7s %8s %7s %7s %7s\n", "ms a step, of 900", "particles", "threads", "worked",
           "median", "p99", "most");
    report(&clay, &piece);
    for (size_t index = 0; index < COUNT_OF(crafts); index++)
        report(&crafts[index], &piece);
    return 0;
}
