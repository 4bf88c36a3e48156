// A brick: one cube of a piece's space, with its particles and its share of every field.
//
// Lengths in a brick are in particle spacings, from its corner. Fields have a sample at each whole
// coordinate from 0 to 7. A cell of the stress grid covers two samples each way, so cell c is
// centred at 2c + 1/2. Arrays run along X, then Y, then Z.
#ifndef PALPA_SRC_MATERIAL_STORAGE_BRICK_H
#define PALPA_SRC_MATERIAL_STORAGE_BRICK_H

#include "base/memory.h"
#include "base/simd.h"
#include "material/substance.h"

enum {
    brick_side = 8,
    brick_samples = 512,
    brick_rows = 64,
    cell_side = 2,
    brick_cell_side = 4,
    brick_cells = 64,
    tile_side = brick_side + 1,
    tile_samples = tile_side * tile_side * tile_side,
    halo_width = 2,
    halo_side = brick_side + 2 * halo_width,
    halo_samples = halo_side * halo_side * halo_side,
    around_count = 27,
    around_self = 13,
    most_brick_parts = 4
};

// The surface is where the level field has this value.
static const float surface_level = 0.5F;
// How much that field changes in one spacing, across a flat surface.
static const float edge_slope = 0.35F;

// A particle that has been near the piece's cut is on one side of it.
enum {
    mark_lower_side = 1,
    mark_upper_side = 2,
    mark_sides = mark_lower_side | mark_upper_side,
    mark_frozen = 4
};

// Particles are saved as they are.
typedef struct particle {
    vec3 position;
    float mass; // in cubic spacings: 1, but where a shape's outline or a brush has changed it
    uint8_t color[3];
    uint8_t marks;
    float temperature; // °C
} particle;

static inline bool particle_is_frozen(const particle *particle)
{
    return particle->marks & mark_frozen;
}

static inline void particle_forget_side(particle *particle)
{
    particle->marks &= (uint8_t)~mark_sides;
}

// -1 or 1. One that has no side yet takes that of its offset from the cut.
static inline float particle_take_side(particle *particle, float offset)
{
    if (!(particle->marks & mark_sides))
        particle->marks |= offset > 0 ? mark_upper_side : mark_lower_side;
    return particle->marks & mark_upper_side ? 1 : -1;
}

typedef enum field {
    field_density,
    field_smooth,
    field_level,
    field_count
} field;

// What a cell keeps from step to step. A velocity belongs to the cell's lower face, and a shear
// to the lower edge that runs across its two axes. Stresses are in pascals, tension positive.
typedef enum cell_state {
    state_velocity_x,
    state_velocity_y,
    state_velocity_z,
    state_stress_xx,
    state_stress_yy,
    state_stress_zz,
    state_stress_yz,
    state_stress_zx,
    state_stress_xy,
    state_dilation, // the mean stress that its change of volume would give, if it could not tear
    state_count
} cell_state;

// A bit for each sample: word z, bit 8 y + x.
typedef struct sample_set {
    uint64_t layers[brick_side];
} sample_set;

// A vertex that stands for about one cell's face of surface in contacts.
typedef struct probe {
    vec3 position, normal; // metres, in the piece's frame
    float area;            // in cell faces
    uint16_t edge;
} probe;

// A corner of a triangle names the edge that its vertex lies on, since the vertex may belong to a
// neighbour: see patch_corner.
typedef struct patch_triangle {
    uint16_t corners[3];
} patch_triangle;

// A brick's share of the surface. Vertices are in the order of their edges' axis, row and X.
typedef struct patch {
    uint8_t crossings[3][brick_rows];   // a bit for each edge, from a sample along an axis
    uint16_t row_starts[3][brick_rows]; // the index of each row's first vertex
    sample_set mixed;                   // cubes with corners both inside and out
    palpa_vertex *vertices;
    patch_triangle *triangles;
    probe *probes;
    bool probes_every_edge;
    uint32_t vertex_count, triangle_count, probe_count;
    uint32_t vertex_capacity, triangle_capacity, probe_capacity;
    uint32_t first_vertex, first_triangle; // in the piece's surface
    palpa_bounds bounds;                   // of the vertices
} patch;

// Sums over cells of fill, fill times place, and fill times products of place.
typedef struct moments {
    float fill;
    vec3 first, squares, products; // the products are yz, zx and xy
} moments;

// A brick's own particles, spread on its samples and the first of its upper neighbours'.
typedef struct tile {
    float masses[tile_samples];
    palpa_color colors[tile_samples]; // only the first, if the brick is plain
} tile;

typedef struct brick {
    int32_t at[3];                      // in bricks, in the piece's frame
    struct brick *around[around_count]; // itself and its neighbours, or null

    particle *particles;
    uint32_t particle_count, particle_capacity;
    uint32_t leaving_count; // at the end of the array, and outside the brick
    tile *tile;
    bool is_plain;          // its particles have one colour
    uint32_t needed_around; // a bit for each neighbour that their fields reach
    uint8_t cut_sides;      // the marks of all their sides

    uint64_t frozen_cells; // a bit for each that holds a frozen particle

    bool has_moved;      // its particles have changed since the fields were made
    bool is_at_blade;    // its particles were, in the last stride
    bool deforms;        // in this stride: it was awake as that began, and holds clay
    float awake_seconds; // until it sleeps
    float travel;        // metres: the furthest that any of it moved in the last stride
    float most_stirring;

    float fields[field_count][brick_samples];
    float fill[brick_cells];
    float states[state_count][brick_cells];
    float stirring[brick_cells];    // the strain by which it flowed in the last stride
    float balances[2][brick_cells]; // see restoring.h
    float cores[brick_cells];       // the greatest smoothed density in each
    moments moments;

    sample_set inside;
    sample_set parts[most_brick_parts]; // the connected parts of `inside`
    uint32_t part_count, first_part;    // the second is among all of the piece's
    patch patch;
    uint64_t own_state[]; // its piece's model's
} brick;

typedef struct brick_list {
    brick **items;
    uint32_t count, capacity;
} brick_list;

static inline int sample_index(int x, int y, int z)
{
    return (z * brick_side + y) * brick_side + x;
}

static inline int cell_index(int x, int y, int z)
{
    return (z * brick_cell_side + y) * brick_cell_side + x;
}

// The cell that a place within a brick is counted in.
static inline int cell_of_place(vec3 place)
{
    return cell_index((int)place.x / cell_side, (int)place.y / cell_side, (int)place.z / cell_side);
}

// Coordinates from -halo_width.
static inline int halo_index(int x, int y, int z)
{
    return ((z + halo_width) * halo_side + y + halo_width) * halo_side + x + halo_width;
}

// Offsets from -1 to 1.
static inline int around_index(int x, int y, int z)
{
    return around_self + x + 3 * y + 9 * z;
}

static inline vec3 brick_corner(const brick *brick)
{
    return vec3_scale(vec3_make((float)brick->at[0], (float)brick->at[1], (float)brick->at[2]),
                      brick_side);
}

static inline bool brick_is_awake(const brick *brick)
{
    return brick->awake_seconds > 0;
}

// The brick that has a sample, which may be up to a brick outside this one; or null.
static inline brick *brick_of_sample(const brick *brick, int x, int y, int z)
{
    return brick->around[around_index(x >> 3, y >> 3, z >> 3)];
}

static inline float brick_sample(const brick *brick, field field, int x, int y, int z)
{
    const struct brick *owner = brick_of_sample(brick, x, y, z);
    return owner ? owner->fields[field][sample_index(x & 7, y & 7, z & 7)] : 0;
}

// The same for a cell's fill.
static inline float brick_fill(const brick *brick, int x, int y, int z)
{
    const struct brick *owner = brick->around[around_index(x >> 2, y >> 2, z >> 2)];
    return owner ? owner->fill[cell_index(x & 3, y & 3, z & 3)] : 0;
}

// The means of a field over one row of cells.
static inline quad cell_means(const float field[brick_samples], int y, int z)
{
    quad halves[2] = {{0}};
    for (int i = 0; i < 8; i++)
        halves[i & 1] +=
            quad_load(&field[sample_index(4 * (i & 1), 2 * y + (i >> 1 & 1), 2 * z + (i >> 2))]);
    return ((quad){halves[0][0], halves[0][2], halves[1][0], halves[1][2]} +
            (quad){halves[0][1], halves[0][3], halves[1][1], halves[1][3]}) /
           8;
}

// Copies a field, with a border from the neighbours.
void brick_gather(const brick *brick, field field, float halo[halo_samples]);
// A bit for each of `around` that a box within the brick comes within `reach` of.
uint32_t brick_neighbours_reached(quad lowest, quad highest, float reach);
// The same for the cells that flowed by more than this strain in the last stride; 0 with none.
uint32_t brick_reach_of_flow(const brick *brick, float strain);
// Wakes it and its neighbours.
void brick_disturb(brick *brick);
void brick_wake(brick *brick);
// Also has its particles evened out, as if it had flowed by this strain.
void brick_stir(brick *brick, float strain);
palpa_result brick_add_particle(brick *brick, particle added, const palpa_hooks *hooks,
                                palpa_error *error);
void brick_free(brick *brick, const palpa_hooks *hooks);

#endif
