#include "material/storage/piece.h"

#include <string.h>

static const float least_mass = 0.02F;
enum {
    place_bits = 21
};

palpa_result piece_add(piece_list *pieces, const piece *like, piece **added, palpa_error *error)
{
    TRY(memory_reserve(like->hooks, &pieces->items, &pieces->capacity, pieces->count + 1,
                       sizeof(piece *), error));
    const substance_model *model = substance_model_of(like->substance.kind);
    piece *made = memory_allocate(like->hooks, 1, sizeof *made + model->piece_bytes, error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    *made = (piece){.hooks = like->hooks,
                    .id = {++pieces->last_id},
                    .lump = like->lump,
                    .substance = like->substance,
                    .model = model,
                    .spacing = like->spacing,
                    .zoom = like->zoom,
                    .brick_by_place = {.hooks = like->hooks},
                    .pose = like->pose,
                    .pose_before = like->pose_before,
                    .velocity = like->velocity,
                    .is_moving = true,
                    .cut = like->cut,
                    .forging = {.firmness = 1},
                    .grain = like->grain,
                    .is_shaving = like->is_shaving};
    if (model->start_piece)
        model->start_piece(made);
    *added = pieces->items[pieces->count++] = made;
    return PALPA_OK;
}

void piece_remove(piece_list *pieces, piece *piece)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->items[i] != piece)
            pieces->items[kept++] = pieces->items[i];
    pieces->count = kept;
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        brick_free(piece->bricks.items[i], piece->hooks);
    map_free(&piece->brick_by_place);
    memory_free(piece->hooks, piece->bricks.items);
    memory_free(piece->hooks, piece->surface.vertices);
    memory_free(piece->hooks, piece->surface.triangles);
    memory_free(piece->hooks, piece);
}

void piece_list_free(piece_list *pieces, const palpa_hooks *hooks)
{
    while (pieces->count)
        piece_remove(pieces, pieces->items[pieces->count - 1]);
    memory_free(hooks, pieces->items);
}

piece *piece_find(const piece_list *pieces, palpa_piece_id id)
{
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->items[i]->id.value == id.value)
            return pieces->items[i];
    return NULL;
}

static uint64_t key_of(const int32_t at[3])
{
    const uint64_t mask = (1U << place_bits) - 1;
    return ((uint64_t)at[0] & mask) | ((uint64_t)at[1] & mask) << place_bits |
           ((uint64_t)at[2] & mask) << 2 * place_bits;
}

static brick *find_brick(const piece *piece, const int32_t at[3])
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds 64-bit values
    return (brick *)(uintptr_t)map_get(&piece->brick_by_place, key_of(at));
}

static bool comes_before(const brick *first, const brick *second)
{
    for (int axis = 2; axis > 0; axis--)
        if (first->at[axis] != second->at[axis])
            return first->at[axis] < second->at[axis];
    return first->at[0] < second->at[0];
}

static void place_around(const int32_t at[3], int around, int32_t place[3])
{
    place[0] = at[0] + around % 3 - 1;
    place[1] = at[1] + around / 3 % 3 - 1;
    place[2] = at[2] + around / 9 - 1;
}

static palpa_result make_brick(piece *piece, const int32_t at[3], brick **made, palpa_error *error)
{
    brick_list *list = &piece->bricks;
    TRY(memory_reserve(piece->hooks, &list->items, &list->capacity, list->count + 1,
                       sizeof(brick *), error));
    brick *brick =
        memory_allocate(piece->hooks, 1, sizeof *brick + piece->model->brick_bytes, error);
    if (!brick)
        return PALPA_ERROR_MEMORY;
    if (map_put(&piece->brick_by_place, key_of(at), (uintptr_t)brick, error) != PALPA_OK) {
        memory_free(piece->hooks, brick);
        return PALPA_ERROR_MEMORY;
    }
    *made = list->items[list->count++] = brick;
    memcpy(brick->at, at, sizeof brick->at);
    if (piece->model->start_brick)
        piece->model->start_brick(piece, brick);
    for (int i = 0; i < around_count; i++) {
        int32_t place[3];
        place_around(at, i, place);
        struct brick *neighbour = brick->around[i] = find_brick(piece, place);
        if (neighbour) {
            neighbour->around[around_count - 1 - i] = brick;
            brick->awake_seconds = float_max(brick->awake_seconds, neighbour->awake_seconds);
        }
    }
    return PALPA_OK;
}

static void place_of(vec3 point, int32_t at[3])
{
    const float farthest = 1 << (place_bits - 2);
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)floorf(
            float_clamp(vec3_component(point, axis) / brick_side, -farthest, farthest));
}

brick *piece_brick_at(const piece *piece, vec3 point)
{
    int32_t at[3];
    place_of(point, at);
    return find_brick(piece, at);
}

palpa_result piece_brick_for(piece *piece, const int32_t at[3], brick **found, palpa_error *error)
{
    *found = find_brick(piece, at);
    return *found ? PALPA_OK : make_brick(piece, at, found, error);
}

palpa_result piece_reach(piece *piece, brick *brick, int around, palpa_error *error)
{
    if (brick->around[around])
        return PALPA_OK;
    int32_t place[3];
    place_around(brick->at, around, place);
    struct brick *made;
    return make_brick(piece, place, &made, error);
}

// Rounding can put a particle that came from just below a brick's corner on its far side.
static vec3 within_brick(vec3 position)
{
    const float last = brick_side - 1e-5F;
    return vec3_min(vec3_max(position, vec3_zero), vec3_make(last, last, last));
}

palpa_result piece_add_particle(piece *piece, particle added, brick **hint, palpa_error *error)
{
    int32_t at[3];
    place_of(added.position, at);
    if (!*hint || memcmp((*hint)->at, at, sizeof at) != 0)
        TRY(piece_brick_for(piece, at, hint, error));
    added.position = within_brick(vec3_sub(added.position, brick_corner(*hint)));
    TRY(brick_add_particle(*hint, added, piece->hooks, error));
    piece->particle_count++;
    return PALPA_OK;
}

static int side_of(float coordinate)
{
    return (coordinate >= brick_side) - (coordinate < 0);
}

palpa_result piece_pass_on(piece *piece, brick *brick, palpa_error *error)
{
    palpa_result result = PALPA_OK;
    while (brick->leaving_count && result == PALPA_OK) {
        particle moved = brick->particles[brick->particle_count - 1];
        vec3 at = moved.position;
        int around = around_index(side_of(at.x), side_of(at.y), side_of(at.z));
        result = piece_reach(piece, brick, around, error);
        if (result != PALPA_OK)
            break;
        struct brick *next = brick->around[around];
        moved.position =
            within_brick(vec3_add(at, vec3_sub(brick_corner(brick), brick_corner(next))));
        result = brick_add_particle(next, moved, piece->hooks, error);
        if (result == PALPA_OK) {
            brick->particle_count--;
            brick->leaving_count--;
        }
    }
    // With no memory for them elsewhere, they wait at the border.
    for (; brick->leaving_count; brick->leaving_count--) {
        particle *kept = &brick->particles[brick->particle_count - brick->leaving_count];
        kept->position = within_brick(kept->position);
    }
    return result;
}

void piece_drop_weightless(piece *piece, brick *brick)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < brick->particle_count; i++)
        if (brick->particles[i].mass >= least_mass)
            brick->particles[kept++] = brick->particles[i];
    piece->particle_count -= brick->particle_count - kept;
    brick->particle_count = kept;
}

static bool is_needed(const brick *brick)
{
    for (int i = 0; i < around_count; i++)
        if (brick->around[i] && brick->around[i]->needed_around >> (around_count - 1 - i) & 1U)
            return true;
    return false;
}

static void drop_brick(piece *piece, brick *brick)
{
    for (int i = 0; i < around_count; i++)
        if (brick->around[i] && i != around_self)
            brick->around[i]->around[around_count - 1 - i] = NULL;
    map_remove(&piece->brick_by_place, key_of(brick->at));
    brick_free(brick, piece->hooks);
}

// Only new bricks are out of order, so sorting by insertion is quick.
void piece_tidy(piece *piece)
{
    brick_list *list = &piece->bricks;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        brick *brick = list->items[i];
        if (brick->particle_count == 0 && !is_needed(brick)) {
            drop_brick(piece, brick);
            continue;
        }
        uint32_t place = kept++;
        for (; place > 0 && comes_before(brick, list->items[place - 1]); place--)
            list->items[place] = list->items[place - 1];
        list->items[place] = brick;
    }
    list->count = kept;
}

static void measure_inertia(piece *piece, vec3 centre, float cell_kilograms)
{
    vec3 squares = vec3_zero;
    vec3 products = vec3_zero;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const brick *brick = piece->bricks.items[i];
        const moments *sums = &brick->moments;
        vec3 shift = vec3_sub(brick_corner(brick), centre);
        vec3 first = vec3_add_scaled(sums->first, shift, sums->fill);
        squares = vec3_add(vec3_add(squares, sums->squares),
                           vec3_mul(shift, vec3_add(first, sums->first)));
        products = vec3_add(vec3_add(products, sums->products),
                            vec3_make(shift.y * first.z + shift.z * sums->first.y,
                                      shift.z * first.x + shift.x * sums->first.z,
                                      shift.x * first.y + shift.y * sums->first.x));
    }
    matrix inertia = {{squares.y + squares.z, -products.z, -products.y},
                      {-products.z, squares.z + squares.x, -products.x},
                      {-products.y, -products.x, squares.x + squares.y}};
    float spacing_squared = piece->spacing * piece->spacing;
    // Cells in a single row would have no inertia about it.
    piece->inertia = matrix_plus_diagonal(matrix_scale(inertia, cell_kilograms * spacing_squared),
                                          piece->mass * spacing_squared / 6);
}

void piece_describe(const piece *piece, palpa_piece_state *state)
{
    state->kind = piece->substance.kind;
    state->lowest_temperature = state->highest_temperature = state->mean_temperature = room_celsius;
    if (piece->model->describe)
        piece->model->describe(piece, state);
}

void piece_measure(piece *piece)
{
    double fill = 0;
    double first[3] = {0};
    bool has_surface = false;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const brick *brick = piece->bricks.items[i];
        fill += brick->moments.fill;
        for (int axis = 0; axis < 3; axis++)
            first[axis] += vec3_component(brick->moments.first, axis) +
                           (double)brick->moments.fill * brick->at[axis] * brick_side;
        if (brick->patch.vertex_count) {
            piece->bounds = has_surface ? bounds_union(piece->bounds, brick->patch.bounds)
                                        : brick->patch.bounds;
            has_surface = true;
        }
    }
    fill = fmax(fill, 1e-3);
    vec3 centre = {(float)(first[0] / fill), (float)(first[1] / fill), (float)(first[2] / fill)};
    float cell = piece_cell_metres(piece);
    float cell_kilograms = piece->substance.density * cell * cell * cell;
    piece->mass = (float)fill * cell_kilograms;
    piece->centre = vec3_scale(centre, piece->spacing);
    if (!has_surface)
        piece->bounds = bounds_around(piece->centre, vec3_zero);
    measure_inertia(piece, centre, cell_kilograms);
}

vec3 piece_angular_velocity(const piece *piece)
{
    quat rotation = piece->pose.rotation;
    return quat_rotate(
        rotation, matrix_solve(piece->inertia, quat_unrotate(rotation, piece->angular_momentum)));
}

void piece_set_velocity(piece *piece, vec3 velocity, vec3 angular_velocity)
{
    quat rotation = piece->pose.rotation;
    piece->velocity = velocity;
    piece->angular_momentum = quat_rotate(
        rotation, matrix_apply(piece->inertia, quat_unrotate(rotation, angular_velocity)));
    piece->calm_seconds = 0;
}

void piece_wake_together(piece *piece)
{
    float longest = piece->substance.sleeps ? 0 : 2;
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        longest = float_max(longest, piece->bricks.items[i]->awake_seconds);
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        piece->bricks.items[i]->awake_seconds = longest;
}

bool piece_is_awake(const piece *piece)
{
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        if (brick_is_awake(piece->bricks.items[i]))
            return true;
    return false;
}

void piece_jump(piece *piece, palpa_pose jump)
{
    piece->pose_before = piece->pose = pose_normalize(pose_mul(jump, piece->pose));
    piece->velocity = quat_rotate(jump.rotation, piece->velocity);
    piece->angular_momentum = quat_rotate(jump.rotation, piece->angular_momentum);
}
