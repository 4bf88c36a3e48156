#include "material/metal/spine.h"

#include "material/metal/centreline.h"
#include "material/solver/advect.h"

// A rectangle is this many standard deviations wide.
static const float width_deviations = 3.4641F;
// Slices within this many widths of an end are cut short by it, and would lead the line to a
// corner.
static const float unsure_end_widths = 0.5F;
enum {
    tracing_passes = 4,
    guiding_particles = 4000, // enough for the passes that only find the middle
    fewest_segments = 4
};

// Sums over a segment's particles, in its own axes.
typedef struct slice {
    float mass;
    vec3 first, squares;
    float product; // of X and Y
} slice;

// The planes through the segments' centres, which divide the piece between the hinges.
typedef struct planes {
    const spine *spine;
    vec3 normals[most_segments];
    uint32_t first, end; // of those that may be nearest
} planes;

static planes planes_of(const spine *spine)
{
    planes made = {.spine = spine, .end = spine->count};
    for (uint32_t i = 0; i < spine->count; i++)
        made.normals[i] = segment_along(&spine->segments[i]);
    return made;
}

static uint32_t nearest_segment(const spine *spine, vec3 point, uint32_t first, uint32_t end)
{
    uint32_t nearest = first;
    float least = INFINITY;
    for (uint32_t i = first; i < end; i++) {
        float squared = vec3_length_squared(vec3_sub(point, spine->segments[i].centre));
        nearest = squared < least ? i : nearest;
        least = float_min(least, squared);
    }
    return nearest;
}

static void narrow_to_brick(planes *planes, const piece *piece, const brick *brick)
{
    const spine *spine = planes->spine;
    vec3 middle = vec3_scale(vec3_add(brick_corner(brick), vec3_make(4, 4, 4)), piece->spacing);
    uint32_t nearest = nearest_segment(spine, middle, 0, spine->count);
    float reach = vec3_distance(middle, spine->segments[nearest].centre) +
                  sqrtf(3) * brick_side * piece->spacing;
    planes->first = planes->end = nearest;
    for (uint32_t i = 0; i < spine->count; i++)
        if (vec3_distance(middle, spine->segments[i].centre) <= reach) {
            planes->first = i < planes->first ? i : planes->first;
            planes->end = i + 1;
        }
}

// Beyond an end it goes on counting.
static float place_between(const spine *spine, vec3 point, uint32_t index, vec3 normal,
                           const vec3 *normals)
{
    float ahead = vec3_dot(vec3_sub(point, spine->segments[index].centre), normal);
    if (ahead > 0 ? index + 1 == spine->count : index == 0)
        return (float)index + ahead / spine->pitch;
    uint32_t next = ahead > 0 ? index + 1 : index - 1;
    float beyond = vec3_dot(vec3_sub(point, spine->segments[next].centre),
                            normals ? normals[next] : segment_along(&spine->segments[next]));
    float gap = float_max(ahead > 0 ? ahead - beyond : beyond - ahead, fabsf(ahead) + 1e-9F);
    return (float)index + ahead / gap;
}

static float place_of(const planes *planes, vec3 point)
{
    uint32_t index = nearest_segment(planes->spine, point, planes->first, planes->end);
    return place_between(planes->spine, point, index, planes->normals[index], planes->normals);
}

// The hinge whose span a place is in, and its share of the way along that.
static uint32_t span_of(const spine *spine, float place, float *share)
{
    uint32_t span = (uint32_t)float_clamp(place, 0, (float)spine->count - 2);
    *share = float_clamp(place - (float)span, 0, 1);
    return span;
}

float spine_locate(const spine *spine, vec3 point)
{
    uint32_t index = nearest_segment(spine, point, 0, spine->count);
    float place = place_between(spine, point, index, segment_along(&spine->segments[index]), NULL);
    return float_clamp(place, 0, (float)spine->count - 1);
}

static vec3 particle_point(const piece *piece, const brick *brick, const particle *particle)
{
    return vec3_scale(vec3_add(brick_corner(brick), particle->position), piece->spacing);
}

static float length_of(const centreline *line)
{
    float length = 0;
    for (uint32_t i = 1; i < line->count; i++)
        length += vec3_distance(line->points[i - 1], line->points[i]);
    return length;
}

// Beyond its ends the line runs straight on.
static vec3 point_along(const centreline *line, float metres)
{
    for (uint32_t i = 1;; i++) {
        float span = float_max(vec3_distance(line->points[i - 1], line->points[i]), 1e-9F);
        if (metres <= span || i + 1 >= line->count)
            return vec3_lerp(line->points[i - 1], line->points[i], metres / span);
        metres -= span;
    }
}

// Lays even segments along the line, from `before` metres ahead of it to `after` behind it.
static void lay_segments(spine *spine, const centreline *line, float before, float after,
                         float least_pitch)
{
    float length = float_max(before + length_of(line) + after, least_pitch);
    spine->count = (uint32_t)float_clamp(roundf(length / least_pitch), 2, most_segments);
    spine->pitch = length / (float)spine->count;
    quat axes = quat_identity;
    for (uint32_t i = 0; i < spine->count; i++) {
        float metres = ((float)i + 0.5F) * spine->pitch - before;
        vec3 along = vec3_direction(vec3_sub(point_along(line, metres + spine->pitch),
                                             point_along(line, metres - spine->pitch)),
                                    vec3_unit_z);
        axes = quat_normalize(quat_mul(quat_from_to(quat_rotate(axes, vec3_unit_z), along), axes));
        spine->segments[i] = (segment){.centre = point_along(line, metres), .axes = axes};
    }
}

static void add_to_slice(slice *slice, const segment *segment, vec3 point, float mass)
{
    vec3 own = quat_unrotate(segment->axes, vec3_sub(point, segment->centre));
    slice->mass += mass;
    slice->first = vec3_add_scaled(slice->first, own, mass);
    slice->squares = vec3_add_scaled(slice->squares, vec3_mul(own, own), mass);
    slice->product += mass * own.x * own.y;
}

// Each particle is shared between two segments, so that their sections do not beat with its
// lattice. Gives the least and the greatest place. It looks at one particle in `every`.
static void sum_slices(const spine *spine, const piece *piece, uint32_t every, slice *slices,
                       float ends[2])
{
    planes planes = planes_of(spine);
    ends[0] = ends[1] = (float)spine->count / 2;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const brick *brick = piece->bricks.items[i];
        if (brick->particle_count)
            narrow_to_brick(&planes, piece, brick);
        for (uint32_t j = i % every; j < brick->particle_count; j += every) {
            vec3 point = particle_point(piece, brick, &brick->particles[j]);
            float place = place_of(&planes, point);
            float share;
            uint32_t span = span_of(spine, place, &share);
            float mass = brick->particles[j].mass * (float)every;
            add_to_slice(&slices[span], &spine->segments[span], point, mass * (1 - share));
            add_to_slice(&slices[span + 1], &spine->segments[span + 1], point, mass * share);
            ends[0] = float_min(ends[0], place);
            ends[1] = float_max(ends[1], place);
        }
    }
}

static void take_section(segment *segment, const slice *slice, const piece *piece, float pitch)
{
    float spacing = piece->spacing;
    float mass = float_max(slice->mass, 1);
    vec3 mean = vec3_scale(slice->first, 1 / mass);
    vec3 spreads = vec3_sub(vec3_scale(slice->squares, 1 / mass), vec3_mul(mean, mean));
    float product = slice->product / mass - mean.x * mean.y;
    float middle = (spreads.x + spreads.y) / 2 + spacing * spacing / 12;
    float unlike = hypotf((spreads.x - spreads.y) / 2, product);
    segment->centre =
        vec3_add(segment->centre, quat_rotate(segment->axes, vec3_make(mean.x, mean.y, 0)));
    segment->axes =
        quat_mul(segment->axes,
                 quat_from_axis_angle(vec3_unit_z, atan2f(2 * product, spreads.x - spreads.y) / 2));
    segment->mass = mass * spacing * spacing * spacing * piece->substance.density;
    segment->area = mass * spacing * spacing * spacing / pitch;
    segment->spreads = vec3_max(vec3_make(middle + unlike, middle - unlike, pitch * pitch / 12),
                                vec3_scale(vec3_make(1, 1, 1), spacing * spacing / 12));
}

static uint32_t count_unsure(const spine *spine, uint32_t inner)
{
    float width = width_deviations * sqrtf(spine->segments[inner].spreads.x);
    uint32_t count = (uint32_t)(unsure_end_widths * width / spine->pitch + 0.5F);
    return count < spine->count / 2 ? count : spine->count / 2 - 1;
}

// Lays it again, smoothly through the middles that it has found, and out to the piece's ends.
static void lay_again(spine *spine, const float ends[2], float least_pitch)
{
    uint32_t first = count_unsure(spine, spine->count / 4);
    uint32_t last = spine->count - 1 - count_unsure(spine, spine->count - 1 - spine->count / 4);
    centreline line = {0};
    for (uint32_t i = first; i <= last; i++) {
        vec3 point = spine->segments[i].centre;
        if (i > first && i < last)
            point = vec3_lerp(
                point,
                vec3_lerp(spine->segments[i - 1].centre, spine->segments[i + 1].centre, 0.5F),
                0.5F);
        line.points[line.count++] = point;
    }
    float beyond_particles = least_pitch / (2 * cell_side);
    lay_segments(spine, &line, ((float)first - ends[0]) * spine->pitch + beyond_particles,
                 (ends[1] - (float)last) * spine->pitch + beyond_particles, least_pitch);
}

void spine_trace(spine *spine, const piece *piece)
{
    float cell = piece_cell_metres(piece);
    const centreline guess = centreline_guess(piece);
    lay_segments(spine, &guess, 0, 0, cell);
    for (int pass = 0; pass < tracing_passes; pass++) {
        slice slices[most_segments] = {{0}};
        float ends[2];
        // An odd step, so that it does not beat with the rows of the lattice.
        uint32_t every =
            pass + 1 < tracing_passes ? piece->particle_count / guiding_particles | 1U : 1;
        sum_slices(spine, piece, every, slices, ends);
        for (uint32_t i = 0; i < spine->count; i++)
            take_section(&spine->segments[i], &slices[i], piece, spine->pitch);
        if (pass + 1 < tracing_passes)
            lay_again(spine, ends, cell);
    }
    if (spine->count < fewest_segments)
        spine->count = 0;
}

// Those of the rectangle that has the same area and spreads. A circle's differ by 2% in bending.
vec3 spine_plastic_moduli(const spine *spine, uint32_t hinge)
{
    // The metal of an end segment may stop short of its length.
    const segment *section = &spine->segments[hinge ? hinge : 1];
    float wide = width_deviations * sqrtf(section->spreads.x);
    float thin = width_deviations * sqrtf(section->spreads.y);
    float twisting = thin * (3 * wide - thin) / (6 * wide * sqrtf(3));
    return vec3_scale(vec3_make(thin / 4, wide / 4, twisting), section->area);
}

static palpa_pose turn_about(vec3 point, vec3 turn)
{
    quat rotation = quat_from_turn(turn);
    return pose_make(vec3_sub(point, quat_rotate(rotation, point)), rotation);
}

// What the particles of one segment do.
typedef struct segment_move {
    matrix rotation;
    vec3 shift;
    vec3 stretching; // the strain along the spine, for each metre across it
    float spread;    // of the section, in that direction
    bool is_still;
} segment_move;

static segment_move plan_move(const spine *spine, const vec3 *turns, uint32_t index,
                              palpa_pose motion)
{
    const segment *segment = &spine->segments[index];
    vec3 turn = vec3_add(index > 0 ? turns[index - 1] : vec3_zero,
                         index + 1 < spine->count ? turns[index] : vec3_zero);
    vec3 stretching = vec3_scale(vec3_cross(segment_along(segment), turn), 0.5F / spine->pitch);
    vec3 way = quat_unrotate(segment->axes, vec3_direction(stretching, vec3_zero));
    return (segment_move){matrix_from_quat(motion.rotation), motion.position, stretching,
                          vec3_dot(vec3_mul(way, way), segment->spreads),
                          vec3_max_abs(turn) + vec3_max_abs(motion.position) == 0};
}

// The outside of a bend is stretched, and the inside squeezed. To keep its volume, the first thins
// and the second swells.
static vec3 move_point(const segment_move *move, const segment *segment, vec3 point)
{
    float strain = vec3_dot(move->stretching, vec3_sub(point, segment->centre));
    float squared = vec3_length_squared(move->stretching);
    if (squared > 0)
        point = vec3_add_scaled(point, move->stretching,
                                (move->spread - strain * strain / squared) / 2);
    return vec3_add(matrix_apply(move->rotation, point), move->shift);
}

static void move_particles(planes *planes, const segment_move *moves, const piece *piece,
                           brick *brick)
{
    const spine *spine = planes->spine;
    bool has_moved = false;
    narrow_to_brick(planes, piece, brick);
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end;
         each++) {
        vec3 point = particle_point(piece, brick, each);
        float share;
        uint32_t span = span_of(spine, place_of(planes, point), &share);
        if (moves[span].is_still && moves[span + 1].is_still)
            continue;
        vec3 moved =
            vec3_lerp(move_point(&moves[span], &spine->segments[span], point),
                      move_point(&moves[span + 1], &spine->segments[span + 1], point), share);
        each->position =
            vec3_add_scaled(each->position, vec3_sub(moved, point), 1 / piece->spacing);
        has_moved = true;
    }
    if (has_moved)
        advect_sort_leavers(brick);
}

palpa_result spine_bend(spine *spine, piece *piece, const vec3 *turns, uint32_t still,
                        palpa_pose *motions, palpa_error *error)
{
    motions[still] = pose_identity;
    for (uint32_t i = still; i + 1 < spine->count; i++)
        motions[i + 1] = pose_mul(motions[i], turn_about(spine_hinge_point(spine, i), turns[i]));
    for (uint32_t i = still; i-- > 0;)
        motions[i] = pose_mul(motions[i + 1],
                              turn_about(spine_hinge_point(spine, i), vec3_negate(turns[i])));
    segment_move moves[most_segments] = {0};
    for (uint32_t i = 0; i < spine->count; i++)
        moves[i] = plan_move(spine, turns, i, motions[i]);
    planes planes = planes_of(spine);
    uint32_t brick_count = piece->bricks.count;
    for (uint32_t i = 0; i < brick_count; i++)
        if (piece->bricks.items[i]->particle_count)
            move_particles(&planes, moves, piece, piece->bricks.items[i]);
    for (uint32_t i = 0; i < spine->count; i++) {
        segment *segment = &spine->segments[i];
        segment->centre = pose_apply(motions[i], segment->centre);
        segment->axes = quat_normalize(quat_mul(motions[i].rotation, segment->axes));
    }
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < brick_count; i++)
        if (piece_pass_on(piece, piece->bricks.items[i], error) != PALPA_OK)
            result = PALPA_ERROR_MEMORY;
    return result;
}
