#include "lesson.h"

bool lesson_next(trial *t, int *tried, int usual, int full)
{
    if (*tried == (test_is_full() ? full : usual))
        return false;
    t->side = *tried % 2 ? PALPA_LEFT : PALPA_RIGHT;
    trial_reset(t);
    t->random.state = (uint64_t)++ * tried;
    t->noise_metres = 0.001F;
    t->sample_phase = *tried % 3;
    return true;
}

float lesson_pick(trial *t, float lowest, float highest)
{
    return random_between(&t->random, lowest, highest);
}

const palpa_material *lesson_clay(trial *t)
{
    return palpa_world_material(t->world);
}

vec3 lesson_vertex(trial *t, const palpa_piece_state *piece, uint32_t index)
{
    return trial_mirror_vector(t, pose_apply(piece->motion.pose, piece->vertices[index].position));
}

vec3 lesson_furthest_from(trial *t, vec3 point)
{
    palpa_piece_state piece = trial_piece(t, 0);
    vec3 furthest = point;
    for (uint32_t i = 0; i < piece.vertex_count; i++)
        if (vec3_distance(lesson_vertex(t, &piece, i), point) > vec3_distance(furthest, point))
            furthest = lesson_vertex(t, &piece, i);
    return furthest;
}

int lesson_hole_count(trial *t)
{
    int holes = 0;
    for (uint32_t i = 0; i < palpa_material_piece_count(lesson_clay(t)); i++) {
        palpa_piece_state piece = trial_piece(t, i);
        holes += 1 - ((int)piece.vertex_count - (int)piece.triangle_count / 2) / 2;
    }
    return holes;
}

bool lesson_cross(trial *t, vec3 start, vec3 direction, float *entry, float *exit)
{
    *entry = *exit = INFINITY;
    palpa_piece_state piece = trial_piece(t, 0);
    for (uint32_t i = 0; i < piece.triangle_count; i++) {
        vec3 corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = vec3_sub(lesson_vertex(t, &piece, piece.triangles[i].corners[j]), start);
        vec3 met = vec3_zero;
        float sum = 0;
        float sizes = 0;
        for (int j = 0; j < 3; j++) {
            float weight =
                vec3_dot(vec3_cross(corners[(j + 1) % 3], corners[(j + 2) % 3]), direction);
            met = vec3_add_scaled(met, corners[j], weight);
            sum += weight;
            sizes += fabsf(weight);
        }
        float distance = fabsf(sum) < sizes || sum == 0 ? -1 : vec3_dot(met, direction) / sum;
        float *nearest = (sum < 0) == (t->side == PALPA_RIGHT) ? entry : exit;
        *nearest = distance > 0 ? fminf(*nearest, distance) : *nearest;
    }
    return *exit < INFINITY;
}

// The widest ball that fits in the clay, with its centre on a chord. A chord that crosses a leaning
// wall is longer than the wall is thick.
static float thickness_along(trial *t, vec3 entry, vec3 exit)
{
    palpa_piece_state piece = trial_piece(t, 0);
    float widest = 0;
    for (int place = 1; place < 20; place++) {
        vec3 centre = vec3_lerp(entry, exit, (float)place / 20);
        float radius = INFINITY;
        for (uint32_t i = 0; i < piece.vertex_count; i++)
            radius = fminf(radius, vec3_distance(centre, lesson_vertex(t, &piece, i)));
        widest = fmaxf(widest, 2 * radius);
    }
    return fminf(widest, vec3_distance(entry, exit));
}

lesson_walls lesson_measure_walls(trial *t, vec3 lowest, int level_count)
{
    const int direction_count = 12;
    lesson_walls walls = {.thinnest = INFINITY};
    for (int level = 0; level < level_count; level++) {
        float nearest = INFINITY;
        float furthest = 0;
        for (int i = 0; i < direction_count; i++) {
            float angle = 2 * half_turn_radians * (float)i / (float)direction_count;
            float entry;
            float exit;
            const vec3 start = vec3_add_scaled(lowest, vec3_unit_y, 0.006F * (float)level);
            const vec3 way = {cosf(angle), 0, sinf(angle)};
            assert_true(lesson_cross(t, start, way, &entry, &exit));
            float thickness = thickness_along(t, vec3_add_scaled(start, way, entry),
                                              vec3_add_scaled(start, way, exit));
            walls.thinnest = fminf(walls.thinnest, thickness);
            walls.thickest = fmaxf(walls.thickest, thickness);
            walls.mean += thickness / (float)(level_count * direction_count);
            nearest = fminf(nearest, exit);
            furthest = fmaxf(furthest, exit);
        }
        walls.wobble = fmaxf(walls.wobble, furthest - nearest);
    }
    return walls;
}

cue cue_pointing_down(vec3 tip)
{
    cue made = cue_open(vec3_zero, quat_from_axis_angle(vec3_unit_x, -half_turn_radians / 2), 1);
    made.posture.curl[PALPA_INDEX] = 0;
    made.wrist.position =
        vec3_add(made.wrist.position, vec3_sub(tip, cue_joint(&made, PALPA_JOINT_INDEX_TIP)));
    return made;
}

void lesson_glide(trial *t, cue main, double seconds)
{
    t->cues[main_hand] = main;
    trial_glide(t, seconds);
}

void lesson_add_coil(trial *t, vec3 middle, float thickness, float length)
{
    const palpa_shape_part lying = {
        make_round(PALPA_SHAPE_CAPSULE, thickness / 2, length - thickness),
        pose_make(vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_x))};
    trial_add_lump(t, make_compound(&lying, 1), middle, PALPA_SOFT_CLAY, 20);
}
