#include "rope/chain.h"

void chain_add_spring(chain_row *row, float share, const symmetric3 *stiffness, vec3 wanted)
{
    double near = 1 - (double)share;
    double far = share;
    wide3 push = symmetric_apply(stiffness, widen(wanted));
    symmetric_add(&row[0].own, stiffness, near * near);
    symmetric_add(&row[0].next, stiffness, near * far);
    symmetric_add(&row[1].own, stiffness, far * far);
    row[0].value = wide_add_scaled(row[0].value, push, near);
    row[1].value = wide_add_scaled(row[1].value, push, far);
}

wide3 chain_spring_push(const chain_row *row, float share, const symmetric3 *stiffness, vec3 wanted)
{
    wide3 left = wide_add_scaled(widen(wanted), row[0].value, (double)share - 1);
    return symmetric_apply(stiffness, wide_add_scaled(left, row[1].value, -(double)share));
}

static inline wide3 solved(const symmetric3 *f, wide3 v)
{
    return factors_backward(f, factors_forward(f, v));
}

symmetric3 symmetric_inverse(const symmetric3 *m)
{
    const symmetric3 f = symmetric_factors(m);
    wide3 x = solved(&f, (wide3){1, 0, 0});
    wide3 y = solved(&f, (wide3){0, 1, 0});
    return (symmetric3){x.x, y.y, f.zz, x.y, x.z, y.z};
}

// Folds a row into its neighbour, to which `link` joins it.
static inline void eliminate(chain_row *row, const symmetric3 *link, chain_row *neighbour)
{
    const symmetric3 f = row->own = symmetric_factors(&row->own);
    wide3 x = factors_forward(&f, (wide3){link->xx, link->xy, link->xz});
    wide3 y = factors_forward(&f, (wide3){link->xy, link->yy, link->yz});
    wide3 z = factors_forward(&f, (wide3){link->xz, link->yz, link->zz});
    wide3 dx = factors_divide(&f, x);
    wide3 dy = factors_divide(&f, y);
    wide3 dz = factors_divide(&f, z);
    const symmetric3 taken = {wide_dot(x, dx), wide_dot(y, dy), wide_dot(z, dz),
                              wide_dot(y, dx), wide_dot(z, dx), wide_dot(z, dy)};
    symmetric_add(&neighbour->own, &taken, -1);
    wide3 value = factors_forward(&f, row->value);
    neighbour->value =
        wide_add_scaled(neighbour->value,
                        (wide3){wide_dot(dx, value), wide_dot(dy, value), wide_dot(dz, value)}, -1);
}

static inline void substitute(chain_row *row, const symmetric3 *link, const chain_row *neighbour)
{
    row->value =
        solved(&row->own, wide_add_scaled(row->value, symmetric_apply(link, neighbour->value), -1));
}

// Each row waits for the last, so working from both ends at once keeps the processor twice as busy.
void chain_solve(chain_row *rows, uint32_t count)
{
    uint32_t middle = count / 2;
    for (uint32_t low = 0, high = count - 1; low < middle; low++, high--) {
        eliminate(&rows[low], &rows[low].next, &rows[low + 1]);
        if (high > middle)
            eliminate(&rows[high], &rows[high - 1].next, &rows[high - 1]);
    }
    const symmetric3 centre = symmetric_factors(&rows[middle].own);
    rows[middle].value = solved(&centre, rows[middle].value);
    for (uint32_t low = middle, high = middle + 1; low-- > 0; high++) {
        substitute(&rows[low], &rows[low].next, &rows[low + 1]);
        if (high < count)
            substitute(&rows[high], &rows[high - 1].next, &rows[high - 1]);
    }
}
