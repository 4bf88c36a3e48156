// The linear system of a chain of points, solved directly in time proportional to its length.
//
// Links, contacts, friction and ties each involve two neighbouring points at most, so the matrix is
// block tridiagonal. It is in doubles because a link is a million times as stiff as a tip is heavy.
// Stiffnesses are multiplied by the substep squared, which makes them kilograms.
#ifndef PALPA_SRC_ROPE_CHAIN_H
#define PALPA_SRC_ROPE_CHAIN_H

#include <palpa/vector_math.h>

typedef struct wide3 {
    double x, y, z;
} wide3;

typedef struct symmetric3 {
    double xx, yy, zz, xy, xz, yz;
} symmetric3;

typedef struct chain_row {
    symmetric3 own;  // the diagonal block
    symmetric3 next; // between this point and the next
    wide3 value;     // the right-hand side; after solving, the point's correction
} chain_row;

static inline wide3 widen(vec3 v)
{
    return (wide3){v.x, v.y, v.z};
}

static inline vec3 narrow(wide3 v)
{
    return vec3_make((float)v.x, (float)v.y, (float)v.z);
}

static inline wide3 wide_scale(wide3 v, double factor)
{
    return (wide3){v.x * factor, v.y * factor, v.z * factor};
}

static inline wide3 wide_add_scaled(wide3 a, wide3 b, double factor)
{
    return (wide3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double wide_dot(wide3 a, wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// `along` on a unit axis, and `across` in the plane square to it.
static inline symmetric3 symmetric_about(vec3 axis, double along, double across)
{
    wide3 u = widen(axis);
    wide3 s = wide_scale(u, along - across);
    return (symmetric3){across + s.x * u.x, across + s.y * u.y, across + s.z * u.z,
                        s.x * u.y,          s.x * u.z,          s.y * u.z};
}

static inline void symmetric_add(symmetric3 *sum, const symmetric3 *m, double factor)
{
    sum->xx += m->xx * factor;
    sum->yy += m->yy * factor;
    sum->zz += m->zz * factor;
    sum->xy += m->xy * factor;
    sum->xz += m->xz * factor;
    sum->yz += m->yz * factor;
}

static inline wide3 symmetric_apply(const symmetric3 *m, wide3 v)
{
    return (wide3){m->xx * v.x + m->xy * v.y + m->xz * v.z, m->xy * v.x + m->yy * v.y + m->yz * v.z,
                   m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

// A block as L D Lᵀ. An inverse by cofactors would lose the masses beside the stiffnesses.
static inline symmetric3 symmetric_factors(const symmetric3 *m)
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

static inline wide3 factors_forward(const symmetric3 *f, wide3 v)
{
    v.y -= f->xy * v.x;
    v.z -= f->xz * v.x + f->yz * v.y;
    return v;
}

static inline wide3 factors_divide(const symmetric3 *f, wide3 v)
{
    return (wide3){v.x * f->xx, v.y * f->yy, v.z * f->zz};
}

static inline wide3 factors_backward(const symmetric3 *f, wide3 v)
{
    v = factors_divide(f, v);
    v.y -= f->yz * v.z;
    v.x -= f->xy * v.y + f->xz * v.z;
    return v;
}

symmetric3 symmetric_inverse(const symmetric3 *m);

// A spring that wants the place at `share` of the link after `row` to move by `wanted`.
void chain_add_spring(chain_row *row, float share, const symmetric3 *stiffness, vec3 wanted);
// After solving: what that spring gave the chain, in kilogram metres.
wide3 chain_spring_push(const chain_row *row, float share, const symmetric3 *stiffness,
                        vec3 wanted);
void chain_solve(chain_row *rows, uint32_t count);

#endif
