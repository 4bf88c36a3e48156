// The bodies of kernels.h, for the one file of each instruction set to include.
#ifndef PALPA_SRC_MATERIAL_SOLVER_KERNEL_LOOPS_H
#define PALPA_SRC_MATERIAL_SOLVER_KERNEL_LOOPS_H

#include "material/solver/kernels.h"

// Clay opens rather than bear a mean tension of more yield stresses than this.
static const float tearing_yields = 1;
static const float metal_tearing_yields = 3;
// Keeps velocities that are dying away out of the subnormal numbers, which some processors crawl
// on.
static const float least_speed_change = 1e-15F;
static const float lane_numbers[run_cells] = {0, 1, 2, 3, 4, 5, 6, 7};

typedef struct wide3 {
    wide x, y, z;
} wide3;

// The divergence of the stress, at the lower face of each cell along one axis.
static inline wide pull_on_face(const float *normal, ptrdiff_t along, const float *first_shear,
                                ptrdiff_t first, const float *second_shear, ptrdiff_t second)
{
    return (wide_load(normal) - wide_load(normal - along)) +
           (wide_load(first_shear + first) - wide_load(first_shear)) +
           (wide_load(second_shear + second) - wide_load(second_shear));
}

static void advance_velocities(const zone *zone, uint32_t slab, float seconds, bool is_upper)
{
    const ptrdiff_t row = zone->strides[1];
    const ptrdiff_t layer = zone->strides[2];
    const ptrdiff_t array = zone->array_stride;
    const float cell = piece_cell_metres(zone->piece);
    const float response = seconds / (zone->inert_density * cell);
    const float kept = 1 - zone->damping * seconds;
    // Pushes are damped with the rest, so what balances them must be too.
    const vec3 relief =
        vec3_add_scaled(vec3_make(least_speed_change, least_speed_change, least_speed_change),
                        zone->relief, seconds * kept);
    const vec3 turning = vec3_scale(zone->angular_relief, seconds * kept);
    float *values = zone->values;
    for (const run *each = zone->runs + zone->first_runs[slab],
                   *end = zone->runs + zone->first_runs[slab + 1];
         each < end; each++) {
        const vec3 change = vec3_add(relief, vec3_cross(turning, each->place));
        for (int lane = 0; lane < run_cells; lane += WIDE_LANES) {
            float *at = values + each->first_cell + lane;
            const float *yz = at + state_stress_yz * array;
            const float *zx = at + state_stress_zx * array;
            const float *xy = at + state_stress_xy * array;
            const wide pulls[3] = {
                pull_on_face(at + state_stress_xx * array, 1, xy, row, zx, layer),
                pull_on_face(at + state_stress_yy * array, row, xy, 1, yz, layer),
                pull_on_face(at + state_stress_zz * array, layer, zx, 1, yz, row)};
            const wide x = wide_load(lane_numbers + lane) * cell;
            const wide changes[3] = {wide_all(change.x), change.y + turning.z * x,
                                     change.z - turning.y * x};
            for (int axis = 0; axis < 3; axis++) {
                wide mobility = wide_load(at + (zone_mobility_x + axis) * array);
                float *velocity = at + (state_velocity_x + axis) * array;
                float *travel = at + (zone_travel_x + axis) * array;
                wide next = wide_load(velocity) * kept + pulls[axis] * mobility * response +
                            wide_where(mobility > 0, changes[axis]);
                wide_store(velocity, next);
                if (is_upper)
                    wide_store(travel, wide_load(travel) + next * (2 * seconds));
            }
        }
    }
}

// The shear on an edge, after the faces round it have slid for a substep.
static inline wide sheared(const float *stress, const float *fill, float stiffness,
                           const float *first_velocity, ptrdiff_t first,
                           const float *second_velocity, ptrdiff_t second)
{
    wide slide = (wide_load(first_velocity) - wide_load(first_velocity - second)) +
                 (wide_load(second_velocity) - wide_load(second_velocity - first));
    return wide_load(stress) + wide_load(fill) * stiffness * slide;
}

static void advance_stresses(const zone *zone, uint32_t slab, float seconds, bool is_upper)
{
    const ptrdiff_t strides[3] = {1, zone->strides[1], zone->strides[2]};
    const ptrdiff_t array = zone->array_stride;
    const piece *piece = zone->piece;
    const float shear = piece_shear_stiffness(piece) * seconds / piece_cell_metres(piece);
    const float squeeze = piece_squeeze_stiffness(piece) * seconds / piece_cell_metres(piece);
    const float tearing =
        (piece_is_forgeable(piece) ? metal_tearing_yields : tearing_yields) * zone->yield;
    const float yield_radius = zone->yield / sqrtf(3);
    ptrdiff_t edges[3];
    for (int axis = 0; axis < 3; axis++)
        edges[axis] = is_upper ? strides[(axis + 1) % 3] + strides[(axis + 2) % 3] : 0;
    float *values = zone->values;
    for (const run *each = zone->runs + zone->first_runs[slab],
                   *end = zone->runs + zone->first_runs[slab + 1];
         each < end; each++)
        for (int lane = 0; lane < run_cells; lane += WIDE_LANES) {
            float *at = values + each->first_cell + lane;
            const wide fill = wide_load(at + zone_fill * array);
            wide normals[3];
            wide shears[3];
            wide spread = {0};
            wide most_fill = fill;
            for (int axis = 0; axis < 3; axis++) {
                const float *velocity = at + (state_velocity_x + axis) * array;
                wide stretch = (wide_load(velocity + strides[axis]) - wide_load(velocity)) * fill;
                spread += stretch;
                normals[axis] =
                    wide_load(at + (state_stress_xx + axis) * array) + 2 * shear * stretch;
                const int first = (axis + 1) % 3;
                const int second = (axis + 2) % 3;
                const float *edge = at + edges[axis];
                shears[axis] = sheared(edge + (state_stress_yz + axis) * array,
                                       edge + (zone_fill_yz + axis) * array, shear,
                                       edge + (state_velocity_x + first) * array, strides[first],
                                       edge + (state_velocity_x + second) * array, strides[second]);
                most_fill = wide_max(most_fill, wide_load(edge + (zone_fill_yz + axis) * array));
            }
            const wide dilation = wide_load(at + state_dilation * array) + squeeze * spread;
            const wide mean = (normals[0] + normals[1] + normals[2]) * (1.0F / 3);
            wide square = wide_all(1e-6F);
            for (int axis = 0; axis < 3; axis++) {
                normals[axis] -= mean;
                square += 0.5F * normals[axis] * normals[axis] + shears[axis] * shears[axis];
            }
            const wide hardness = wide_load(at + zone_hardness * array);
            // Von Mises yield, by radial return. An empty cell keeps all of its nothing.
            const wide kept = wide_min(wide_all(1), (most_fill * hardness * yield_radius + 2e-3F) /
                                                        wide_sqrt(square));
            const wide tension = wide_min(dilation, fill * hardness * tearing);
            for (int axis = 0; axis < 3; axis++) {
                wide_store(at + (state_stress_xx + axis) * array, normals[axis] * kept + tension);
                wide_store(at + edges[axis] + (state_stress_yz + axis) * array,
                           shears[axis] * kept);
            }
            wide_store(at + state_dilation * array, dilation);
            if (is_upper)
                wide_store(at + zone_flow * array,
                           wide_load(at + zone_flow * array) + (2 - 2 * kept));
        }
}

static inline wide3 load3(float rows[3][batch_contacts], int lane)
{
    return (wide3){wide_load(rows[0] + lane), wide_load(rows[1] + lane), wide_load(rows[2] + lane)};
}

static inline void store3(float rows[3][batch_contacts], int lane, wide3 value)
{
    wide_store(rows[0] + lane, value.x);
    wide_store(rows[1] + lane, value.y);
    wide_store(rows[2] + lane, value.z);
}

static inline wide3 all3(vec3 v)
{
    return (wide3){wide_all(v.x), wide_all(v.y), wide_all(v.z)};
}

static inline wide3 scale3(wide3 v, wide factor)
{
    return (wide3){v.x * factor, v.y * factor, v.z * factor};
}

static inline wide3 add3(wide3 a, wide3 b)
{
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wide dot3(wide3 a, wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wide3 cross3(wide3 a, wide3 b)
{
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec3 sum3(wide3 v)
{
    return vec3_make(wide_sum(v.x), wide_sum(v.y), wide_sum(v.z));
}

static inline wide face_velocity(const zone *zone, const contact_batch *batch, int lane, int axis)
{
    const float *lower_faces = zone_values(zone, state_velocity_x + axis);
    wide lower = wide_gather(lower_faces, batch->cell + lane);
    wide upper = wide_gather(lower_faces + zone->strides[axis], batch->cell + lane);
    return lower + (upper - lower) * wide_load(batch->share[axis] + lane);
}

// The force for a weight of 1. Returns that weight where it touches, and 0 elsewhere.
static inline wide find_force(const contact_law *law, contact_batch *batch, int lane,
                              wide3 velocity, float seconds, wide3 *force, wide *pressing)
{
    const wide3 normal = load3(batch->normal, lane);
    const wide limit = wide_load(batch->limit + lane);
    const wide parting = dot3(velocity, normal);
    const wide opening = parting - wide_load(batch->recovery + lane);
    const wide gap =
        wide_max(wide_load(batch->gap + lane) + opening * seconds, limit * (-1 / law->stiffness));
    wide_store(batch->gap + lane, gap);
    const wide_bits touches = gap <= law->reach;
    *pressing = wide_min(
        wide_max(-law->stiffness * gap - law->damping * opening, wide_all(-law->adhesion)), limit);

    const wide3 slide = add3(velocity, scale3(normal, -parting));
    const wide3 spring =
        add3(load3(batch->spring, lane), scale3(slide, wide_all(-law->stiffness * seconds)));
    const wide3 drag = add3(spring, scale3(slide, wide_all(-law->damping)));
    const wide load = wide_max(*pressing, wide_all(0));
    wide dry = law->slick / wide_max(load, wide_all(law->slick));
    dry *= dry;
    // Its own weight alone does not press clay on hard enough to be tacky.
    const wide tack = wide_min(wide_max(load - 2 * law->tack, wide_all(0)), wide_all(law->tack));
    const wide grip =
        wide_where(touches, (law->friction * load + tack) * dry * dry + law->adhesion);
    const wide held = wide_min(wide_all(1), grip / wide_sqrt(dot3(drag, drag) + 1e-24F));
    store3(batch->spring, lane, scale3(spring, held));
    *force = add3(scale3(normal, *pressing), scale3(drag, held));
    return wide_where(touches, wide_load(batch->weight + lane));
}

static void advance_contacts(const zone *zone, const contact_law *shared_law,
                             contact_batch *batches, uint32_t count, float seconds,
                             contact_sums *sums)
{
    const contact_law law = *shared_law;
    wide3 forces = {{0}, {0}, {0}};
    wide3 torques = forces;
    wide3 weighted_arms = forces;
    wide3 lift_arms = forces;
    wide pressings = {0};
    wide weights = {0};
    wide weighted_squares = {0};
    wide lifts = {0};
    for (contact_batch *batch = batches; batch < batches + count; batch++)
        for (int lane = 0; lane < batch_contacts; lane += WIDE_LANES) {
            const wide3 arm = load3(batch->arm, lane);
            wide3 velocity = add3(all3(law.velocity), cross3(all3(law.angular_velocity), arm));
            if (zone)
                velocity = add3(velocity, (wide3){face_velocity(zone, batch, lane, 0),
                                                  face_velocity(zone, batch, lane, 1),
                                                  face_velocity(zone, batch, lane, 2)});
            wide3 force;
            wide pressing;
            const wide weight = find_force(&law, batch, lane, velocity, seconds, &force, &pressing);
            force = scale3(force, weight);
            forces = add3(forces, force);
            torques = add3(torques, cross3(arm, force));
            pressings += pressing * weight;
            weights += weight;
            weighted_arms = add3(weighted_arms, scale3(arm, weight));
            weighted_squares += dot3(arm, arm) * weight;
            if (law.up.x != 0 || law.up.y != 0 || law.up.z != 0) {
                const wide lift = wide_max(dot3(force, all3(law.up)), wide_all(0));
                lifts += lift;
                lift_arms = add3(lift_arms, scale3(arm, lift));
                force = add3(force, scale3(all3(law.up), -law.unfelt_share * lift));
            }
            store3(batch->force, lane, force);
        }
    *sums = (contact_sums){sum3(forces),      sum3(torques),       wide_sum(pressings),
                           wide_sum(weights), sum3(weighted_arms), wide_sum(weighted_squares),
                           wide_sum(lifts),   sum3(lift_arms)};
}

static const kernels compiled_kernels = {advance_velocities, advance_stresses, advance_contacts};

#endif
