#include "material/edit/smoother.h"

#include "material/surface/level.h"

// Bumps are measured against a blur of this many cells, which sets the size that it smooths away.
static const float blur_cells = 1.1F;
// The mass that a particle gains in a full dab, for each unit by which that blur is fuller.
static const float gain = 3;
static const float deepest_level = 0.9F;
// A heavier particle divides, and half of it moves outward by this many spacings.
static const float heaviest_mass = 1.6F;
static const float dividing_spacings = 0.6F;

typedef struct share {
    particle *particle;
    brick *brick;
    vec3 outward;
    float weight, fullness, change;
} share;

typedef struct share_list {
    share *items;
    uint32_t count, capacity;
} share_list;

static float fullness_at(const brick *brick, vec3 place)
{
    int first[3];
    float weights[3][6];
    float total = 1;
    for (int axis = 0; axis < 3; axis++) {
        float cells =
            (float_clamp(vec3_component(place, axis), -2, brick_side + 1) - 0.5F) / cell_side;
        first[axis] = (int)floorf(cells) - 2;
        float sum = 0;
        for (int i = 0; i < 6; i++) {
            float distance = ((float)(first[axis] + i) - cells) / blur_cells;
            sum += weights[axis][i] = expf(-distance * distance / 2);
        }
        total *= sum;
    }
    float fullness = 0;
    for (int i = 0; i < 6 * 6 * 6; i++)
        fullness += weights[0][i % 6] * weights[1][i / 6 % 6] * weights[2][i / 36] *
                    brick_fill(brick, first[0] + i % 6, first[1] + i / 6 % 6, first[2] + i / 36);
    return fullness / total;
}

static palpa_result list_shares(const piece *piece, const dab *dab, brick *brick, share_list *list,
                                palpa_error *error)
{
    TRY(memory_reserve(piece->hooks, &list->items, &list->capacity,
                       list->count + brick->particle_count, sizeof(share), error));
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end;
         each++) {
        vec3 place = vec3_add(each->position, brick_corner(brick));
        float reach = float_ease(
            float_ramp(vec3_distance(place, dab->point), dab->radius, 0.4F * dab->radius));
        quad level = field_in_brick(brick, field_level, each->position);
        vec3 slope = {level[0], level[1], level[2]};
        float weight = reach * float_ramp(level[3], deepest_level, surface_level + 0.1F) *
                       float_min(each->mass, 1);
        if (weight == 0 || particle_is_frozen(each) || vec3_length(slope) < 0.05F)
            continue;
        vec3 outward = vec3_negate(vec3_direction(slope, vec3_zero));
        float depth = float_clamp((level[3] - surface_level) / float_max(vec3_length(slope), 0.3F),
                                  -1.5F, 1.5F);
        list->items[list->count++] =
            (share){each,
                    brick,
                    outward,
                    weight,
                    fullness_at(brick, vec3_add_scaled(each->position, outward, depth)),
                    0};
    }
    return PALPA_OK;
}

// What some lose is exactly what the others gain.
static void exchange(const share_list *list, float strength)
{
    double weights = 1e-9;
    double fullness = 0;
    for (const share *each = list->items; each < list->items + list->count; each++) {
        weights += each->weight;
        fullness += each->weight * each->fullness;
    }
    double sums[2] = {1e-9, 1e-9};
    for (share *each = list->items; each < list->items + list->count; each++) {
        float wanted =
            gain * strength * each->weight * (each->fullness - (float)(fullness / weights));
        each->change = float_clamp(wanted, -0.7F * each->particle->mass, 0.5F);
        sums[each->change > 0] += fabsf(each->change);
    }
    for (const share *each = list->items; each < list->items + list->count; each++) {
        each->particle->mass +=
            each->change * (float)(fmin(sums[0], sums[1]) / sums[each->change > 0]);
        each->brick->has_moved = true;
    }
}

// Adding a particle may move its brick's array, so the halves are listed first.
static palpa_result divide_heavy(piece *piece, const share_list *list, palpa_error *error)
{
    typedef struct half {
        brick *brick;
        uint32_t index;
        vec3 outward;
    } half;
    half *halves = memory_allocate(piece->hooks, list->count, sizeof *halves, error);
    if (!halves)
        return PALPA_ERROR_MEMORY;
    uint32_t count = 0;
    for (const share *each = list->items; each < list->items + list->count; each++)
        if (each->change > 0 && each->particle->mass > heaviest_mass)
            halves[count++] = (half){
                each->brick, (uint32_t)(each->particle - each->brick->particles), each->outward};
    palpa_result result = PALPA_OK;
    brick *hint = NULL;
    for (const half *each = halves; each < halves + count && result == PALPA_OK; each++) {
        particle added = each->brick->particles[each->index];
        added.mass -= 1;
        added.position = vec3_add_scaled(vec3_add(added.position, brick_corner(each->brick)),
                                         each->outward, dividing_spacings);
        result = piece_add_particle(piece, added, &hint, error);
        if (result == PALPA_OK)
            each->brick->particles[each->index].mass = 1;
    }
    memory_free(piece->hooks, halves);
    return result;
}

palpa_result smoother_dab(piece *piece, const dab *dab, palpa_error *error)
{
    share_list list = {0};
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < piece->bricks.count && result == PALPA_OK; i++)
        if (dab_reaches(dab, piece->bricks.items[i]))
            result = list_shares(piece, dab, piece->bricks.items[i], &list, error);
    if (result == PALPA_OK && list.count) {
        exchange(&list, dab->strength);
        result = divide_heavy(piece, &list, error);
    }
    memory_free(piece->hooks, list.items);
    return result;
}
