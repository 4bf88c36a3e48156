#include "material/metal/heat_exchange.h"

#include "material/metal/metal.h"

#include "material/contact/pairs.h"

static const float kelvin_at_zero = 273.15F;
// Watts a square metre, for each kelvin; and for each to the fourth power, with scale's emissivity.
static const float convection = 15;
static const float radiation = 0.8F * 5.67e-8F;
// A surface this near to a body touches it.
static const float touching_spacings = 0.4F;
// Of a cell's difference from its surroundings, the most that one probe may pass in a step.
static const float fastest_exchange = 0.25F;

enum {
    most_near_bodies = 32
};

typedef struct neighbour {
    const tool *tool;
    crossing to_tool;
    float reach;
} neighbour;

// What a point of the surface exchanges heat with.
typedef struct surrounding {
    float celsius;
    float transfer; // watts a square metre kelvin
    bool is_bath;
} surrounding;

static float reach_of(const piece *piece, const tool *tool)
{
    return tool->collider->body.heat_reach + touching_spacings * piece->spacing;
}

static bool is_near(const piece *piece, palpa_bounds bounds, const tool *tool)
{
    return tool->collider->body.heat_transfer > 0 &&
           bounds_overlap(bounds_grow(bounds, reach_of(piece, tool)), tool->swept);
}

bool heat_exchange_has_source(const piece *piece, const tools *tools)
{
    palpa_bounds bounds = piece_world_bounds(piece);
    for (const tool *tool = tools->items; tool < tools->items + tools->count; tool++)
        if (tool->collider->body.temperature != room_celsius && is_near(piece, bounds, tool))
            return true;
    return false;
}

static uint32_t find_neighbours(const piece *piece, const brick *brick, const tools *tools,
                                neighbour neighbours[most_near_bodies])
{
    palpa_bounds bounds = bounds_transform(piece->pose, brick->patch.bounds);
    uint32_t count = 0;
    for (const tool *tool = tools->items;
         tool < tools->items + tools->count && count < most_near_bodies; tool++)
        if (is_near(piece, bounds, tool))
            neighbours[count++] = (neighbour){tool, crossing_between(piece->pose, tool_pose(tool)),
                                              reach_of(piece, tool)};
    return count;
}

static surrounding air_at(const piece *piece, float celsius)
{
    float own = celsius + kelvin_at_zero;
    float room = room_celsius + kelvin_at_zero;
    return (surrounding){room_celsius,
                         piece->substance.air_loss *
                             (convection + radiation * (own * own + room * room) * (own + room)),
                         false};
}

// Of the bodies in reach, the one that passes heat best; false with none.
static bool find_body(const neighbour *neighbours, uint32_t count, vec3 point, surrounding *found)
{
    *found = (surrounding){0};
    for (const neighbour *each = neighbours; each < neighbours + count; each++) {
        const palpa_material_body *body = &each->tool->collider->body;
        vec3 normal;
        if (body->heat_transfer > found->transfer &&
            tool_distance(each->tool, crossing_apply(&each->to_tool, point), each->reach,
                          &normal) <= each->reach)
            *found = (surrounding){body->temperature, body->heat_transfer, body->heat_reach > 0};
    }
    return found->transfer > 0;
}

// The first cell beneath a probe that holds any particles; null if there is none close by.
static brick *cell_beneath(const piece *piece, const brick *brick, const probe *probe, int *cell)
{
    vec3 place = vec3_sub(vec3_scale(probe->position, 1 / piece->spacing), brick_corner(brick));
    // Probes lie on the walls between cells, where rounding would give some cells two and others
    // none.
    place = vec3_add(place, vec3_make(0.25F, 0.25F, 0.25F));
    for (int depth = 1; depth <= 3; depth++) {
        vec3 at = vec3_add_scaled(place, probe->normal, -(float)depth);
        int x = (int)(at.x + brick_side) - brick_side;
        int y = (int)(at.y + brick_side) - brick_side;
        int z = (int)(at.z + brick_side) - brick_side;
        struct brick *owner = brick_of_sample(brick, x, y, z);
        *cell = cell_index((x & 7) / cell_side, (y & 7) / cell_side, (z & 7) / cell_side);
        if (owner && cell_heat_of(owner)->held_masses[*cell] > 0)
            return owner;
    }
    return NULL;
}

static float exchange_at_brick(piece *piece, const brick *brick, const tools *tools, float seconds)
{
    neighbour neighbours[most_near_bodies];
    uint32_t count = find_neighbours(piece, brick, tools, neighbours);
    float face = piece_cell_metres(piece) * piece_cell_metres(piece);
    float particle_joules = piece->substance.density * piece->substance.heat_capacity *
                            piece->spacing * piece->spacing * piece->spacing;
    float most_change = 0;
    for (const probe *probe = brick->patch.probes, *end = probe + brick->patch.probe_count;
         probe < end; probe++) {
        int cell;
        struct brick *owner = cell_beneath(piece, brick, probe, &cell);
        if (!owner)
            continue;
        float *celsius = &cell_heat_of(owner)->held_temperatures[cell];
        surrounding around;
        if (!find_body(neighbours, count, probe->position, &around))
            around = air_at(piece, *celsius);
        float capacity = cell_heat_of(owner)->held_masses[cell] * particle_joules;
        float change =
            (around.celsius - *celsius) *
            float_min(around.transfer * probe->area * face * seconds / capacity, fastest_exchange);
        *celsius += change;
        most_change = float_max(most_change, fabsf(change));
        if (around.is_bath && change < 0)
            heat_of(piece)->quenching_watts -= change * capacity / seconds;
    }
    return most_change;
}

float heat_exchange(piece *piece, const tools *tools, float seconds)
{
    float most_change = 0;
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        if (piece->bricks.items[i]->patch.probe_count)
            most_change = float_max(
                most_change, exchange_at_brick(piece, piece->bricks.items[i], tools, seconds));
    return most_change;
}
