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

// A block as L D Lᵀ. An inverse by cofactors would lose the masses beside the stiffnesses.
static inline symmetric3 factored(const symmetric3 *m)
{
    symmetric3 f;
    f.xx = 1 / m->xx;
    f.xy = m->xy * f.xx;
    f.xz = m->xz * f.xx;
    f.yy = 1 / (m->yy - f.xy * m->xy);
    double yz = m->yz - f.xy * m->xz;
    f.yz = yz * f.yy;
    f.zz = 1 / (m->zz - f.xz * m->xz - f.yz * yz);
    return f;
}

static inline wide3 forward(const symmetric3 *f, wide3 v)
{
    v.y -= f->xy * v.x;
    v.z -= f->xz * v.x + f->yz * v.y;
    return v;
}

static inline wide3 divided(const symmetric3 *f, wide3 v)
{
    return (wide3){v.x * f->xx, v.y * f->yy, v.z * f->zz};
}

static inline wide3 solved(const symmetric3 *f, wide3 v)
{
    v = divided(f, forward(f, v));
    v.y -= f->yz * v.z;
    v.x -= f->xy * v.y + f->xz * v.z;
    return v;
}

symmetric3 symmetric_inverse(const symmetric3 *m)
{
    const symmetric3 f = factored(m);
    wide3 x = solved(&f, (wide3){1, 0, 0});
    wide3 y = solved(&f, (wide3){0, 1, 0});
    return (symmetric3){x.x, y.y, f.zz, x.y, x.z, y.z};
}

// Folds a row into its neighbour, to which `link` joins it.
static inline void eliminate(chain_row *row, const symmetric3 *link, chain_row *neighbour)
{
    const symmetric3 f = row->own = factored(&row->own);
    wide3 x = forward(&f, (wide3){link->xx, link->xy, link->xz});
    wide3 y = forward(&f, (wide3){link->xy, link->yy, link->yz});
    wide3 z = forward(&f, (wide3){link->xz, link->yz, link->zz});
    wide3 dx = divided(&f, x);
    wide3 dy = divided(&f, y);
    wide3 dz = divided(&f, z);
    const symmetric3 taken = {wide_dot(x, dx), wide_dot(y, dy), wide_dot(z, dz),
                              wide_dot(y, dx), wide_dot(z, dx), wide_dot(z, dy)};
    symmetric_add(&neighbour->own, &taken, -1);
    wide3 value = forward(&f, row->value);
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
    const symmetric3 centre = factored(&rows[middle].own);
    rows[middle].value = solved(&centre, rows[middle].value);
    for (uint32_t low = middle, high = middle + 1; low-- > 0; high++) {
        substitute(&rows[low], &rows[low].next, &rows[low + 1]);
        if (high < count)
            substitute(&rows[high], &rows[high - 1].next, &rows[high - 1]);
    }
}
