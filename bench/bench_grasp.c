// How well and how fast a whole hand wraps, beside a solver that knows only circles.
// Give it rig files to try their hands too.
#include "grasp/trials.h"
#include "io/mesh/rig_file.h"
#include "measuring.h"

#include <stdio.h>
#include <string.h>

enum {
    random_grips = 100
};

// The usual method: every cylinder is taken to cut the finger's plane in a circle of its own
// radius, and each bone turns to its tangent, or until its end is on the circle.
static float circle_bend(vec3 centre, float radius, float length)
{
    float distance = hypotf(centre.y, centre.z);
    float bearing = atan2f(-centre.y, -centre.z);
    if (distance * distance - radius * radius <= length * length)
        return bearing - asinf(fminf(radius / distance, 1));
    float cosine =
        (distance * distance + length * length - radius * radius) / (2 * distance * length);
    return bearing - acosf(fminf(cosine, 1));
}

static palpa_hand_pose circle_grip(const palpa_hand_pose *hand, palpa_side side, const solid *solid)
{
    (void)side;
    const float limits_degrees[3] = {90, 110, 80};
    palpa_hand_pose grip = *hand;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        int first = (int)palpa_finger_tip(finger) - 3;
        palpa_pose at = hand->joints[first];
        float bend = radians_from_degrees(bend_degrees(hand, (palpa_joint)first));
        at.rotation = quat_mul(at.rotation, quat_from_axis_angle(vec3_unit_x, bend));
        for (int joint = first; joint < first + 3; joint++) {
            palpa_pose seen = pose_relative(at, solid->pose);
            vec3 axis = quat_rotate(seen.rotation, vec3_unit_y);
            vec3 centre = vec3_add_scaled(seen.position, axis, -seen.position.x / axis.x);
            float length =
                vec3_distance(hand->joints[joint].position, hand->joints[joint + 1].position);
            bend = float_clamp(circle_bend(centre, solid->size.x + hand->radii[joint + 1], length),
                               0, radians_from_degrees(limits_degrees[joint - first]));
            at.rotation = quat_mul(at.rotation, quat_from_axis_angle(vec3_unit_x, -bend));
            grip.joints[joint] = at;
            at.position = pose_apply(at, vec3_make(0, 0, -length));
        }
        grip.joints[first + 3] = at;
    }
    return grip;
}

static void compare_on_cylinders(const char *name, const palpa_hand_pose *fists, int count,
                                 palpa_side side)
{
    grip_figures ours = {0};
    grip_figures circles = {0};
    for (int i = 0; i < count; i++) {
        try_cylinders(&ours, palpa_grip, &fists[i], side, PALPA_THUMB);
        try_cylinders(&circles, circle_grip, &fists[i], side, PALPA_INDEX);
    }
    printf("  %-34.34s %6.2f %6.2f   %6.2f %6.2f\n", name, 1e3 * ours.deepest,
           1e3 * ours.widest_gap, 1e3 * circles.deepest, 1e3 * circles.widest_gap);
}

static bool compare_rig(const char *path)
{
    rig_file file;
    palpa_error error;
    if (!rig_file_read(path, NULL, NULL, &file, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return false;
    }
    palpa_side side = file.rigs[PALPA_RIGHT] ? PALPA_RIGHT : PALPA_LEFT;
    palpa_hand_pose fist = fist_with(side, &file.hands[side].rest);
    const char *slash = strrchr(path, '/');
    compare_on_cylinders(slash ? slash + 1 : path, &fist, 1, side);
    rig_file_free(&file);
    return true;
}

static double circle_microseconds(void)
{
    enum {
        repeats = 20000
    };
    palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 1);
    solid cylinder = seated_cylinder(&fist, PALPA_RIGHT, 0.02F, 30);
    volatile float kept = 0;
    double start = processor_seconds();
    for (int i = 0; i < repeats; i++) {
        cylinder.size.x += 1e-8F;
        kept += circle_grip(&fist, PALPA_RIGHT, &cylinder).joints[PALPA_JOINT_RING_TIP].position.y;
    }
    (void)kept;
    return (processor_seconds() - start) * 1e6 / repeats;
}

// The best of several batches. Every call starts from nothing, and checks its arguments.
static double solving_microseconds(const palpa_grasp_desc *desc, int repeats)
{
    double best = INFINITY;
    for (int batch = 0; batch < 8; batch++) {
        palpa_grasp grasp;
        double start = processor_seconds();
        for (int repeat = 0; repeat < repeats; repeat++)
            palpa_grasp_solve(desc, &grasp, sizeof grasp, NULL);
        best = fmin(best, processor_seconds() - start);
    }
    return best * 1e6 / repeats;
}

typedef struct outcome {
    grip_figures worst;
    double mean, slowest; // microseconds
} outcome;

static outcome grip_kind(solid_kind kind)
{
    random_source random = {kind};
    outcome got = {0};
    for (int i = 0; i < random_grips; i++) {
        palpa_hand_pose fist;
        solid solid;
        random_trial(&random, kind, &fist, &solid);
        palpa_shape *shape = solid_shape(&solid);
        palpa_grasp_desc desc = grasp_of(&fist, PALPA_RIGHT, shape, solid.pose);
        palpa_grasp grasp = solved(&desc);
        double microseconds = solving_microseconds(&desc, kind == solid_ring ? 4 : 20);
        got.mean += microseconds / random_grips;
        got.slowest = fmax(got.slowest, microseconds);
        measure_grip(&got.worst, &grasp.pose, &solid);
        palpa_shape_release(shape);
    }
    return got;
}

// Solving allocates nothing.
static void print_rows(void)
{
    const char *baseline = "four fingers on circles";
    double milliseconds = circle_microseconds() / 1e3;
    print_table_row((table_row){"grasp", "a hand wraps a cylinder",
                                grip_kind(solid_cylinder).mean / 1e3, baseline, milliseconds, 0});
    print_table_row((table_row){"grasp", "a hand wraps 10,000 triangles",
                                grip_kind(solid_ring).mean / 1e3, baseline, milliseconds, 0});
}

int main(int argument_count, char **arguments)
{
    if (wants_rows(argument_count, arguments)) {
        print_rows();
        return 0;
    }
    printf("grasp: cylinders of 5 to 45 mm at 0 to 60 degrees, worst millimetres\n"
           "  %-34s %13s   %13s\n  %-34s %6s %6s   %6s %6s\n",
           "", "Palpa", "circles only", "hand", "inside", "gap", "inside", "gap");
    palpa_hand_pose fists[6];
    for (int i = 0; i < 6; i++)
        fists[i] = curled_hand(PALPA_RIGHT, 0.8F, 0.6F + 0.2F * (float)i);
    compare_on_cylinders("average, scaled 0.6 to 1.6", fists, 6, PALPA_RIGHT);
    for (int i = 1; i < argument_count; i++)
        if (!compare_rig(arguments[i]))
            return 1;

    double baseline = circle_microseconds();
    printf("grasp: %d random grips of each kind; four fingers on circles take %.2f us\n"
           "  %-26s %6s %6s   %7s %7s %7s\n",
           random_grips, baseline, "shape", "inside", "gap", "mean us", "most us", "ratio");
    const char *names[solid_kind_count] = {
        "sphere", "box", "capsule", "cylinder", "hull", "mesh of 10,000 triangles", "compound"};
    for (solid_kind kind = 0; kind < solid_kind_count; kind++) {
        outcome got = grip_kind(kind);
        printf("  %-26s %6.2f %6.2f   %7.1f %7.1f %7.1f\n", names[kind], 1e3 * got.worst.deepest,
               1e3 * got.worst.widest_gap, got.mean, got.slowest, got.mean / baseline);
    }
    return 0;
}
