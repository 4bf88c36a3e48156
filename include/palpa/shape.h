// Shapes, and distances and casts against them. Needs no world.
//
// A shape is immutable and reference-counted, and may be queried from any thread. Queries are in
// the shape's own frame.
#ifndef PALPA_SHAPE_H
#define PALPA_SHAPE_H

#include <palpa/base.h>

typedef struct palpa_shape palpa_shape;

typedef enum palpa_shape_kind {
    PALPA_SHAPE_SPHERE,   // radius
    PALPA_SHAPE_BOX,      // box_size
    PALPA_SHAPE_CAPSULE,  // radius, and height of the straight part, along Y
    PALPA_SHAPE_CYLINDER, // radius, and full height along Y
    PALPA_SHAPE_HULL,     // the convex hull of points
    PALPA_SHAPE_MESH,     // points and triangles; behind a triangle is inside
    PALPA_SHAPE_COMPOUND, // parts
} palpa_shape_kind;

// Corners in counter-clockwise order, seen from outside.
typedef struct palpa_triangle {
    uint32_t corners[3];
} palpa_triangle;

typedef struct palpa_shape_part {
    palpa_shape *shape;
    palpa_pose pose;
} palpa_shape_part;

// Only the fields that `kind` names are read. Arrays are copied.
typedef struct palpa_shape_desc {
    uint32_t size;
    palpa_shape_kind kind;
    const palpa_hooks *hooks;
    float radius;        // metres
    float height;        // metres
    palpa_vec3 box_size; // full sizes, metres
    uint32_t point_count;
    uint32_t triangle_count;
    uint32_t part_count;
    const palpa_vec3 *points;
    const palpa_triangle *triangles;
    const palpa_shape_part *parts; // compounds may nest 16 deep
} palpa_shape_desc;

// Where a query met a shape's surface.
typedef struct palpa_surface_point {
    palpa_vec3 point;
    palpa_vec3 normal; // unit, outward
    float distance;    // metres from the query to the surface; negative inside
    float share;       // how far along the segment or cast, 0 to 1
} palpa_surface_point;

PALPA_API void palpa_shape_desc_init(palpa_shape_desc *desc, size_t size);
// Creates a shape with one reference, which the caller owns.
PALPA_API palpa_result palpa_shape_create(const palpa_shape_desc *desc, palpa_shape **shape,
                                          palpa_error *error);
// Adds a reference, and returns the shape. Null is ignored.
PALPA_API palpa_shape *palpa_shape_retain(palpa_shape *shape);
// Drops a reference; the last one frees the shape. Null is ignored.
PALPA_API void palpa_shape_release(palpa_shape *shape);

// Makes convex parts that follow a mesh, as a shape with no mesh in it that the caller owns.
// palpa_vhacd_decompose is one.
typedef palpa_result (*palpa_decomposer)(const palpa_shape *mesh, palpa_shape **convex,
                                         palpa_error *error);
// Gives the shape with each mesh in it replaced by convex parts. The caller owns a reference to the
// result. The shape remembers it, so only the first call takes time, and only its decomposer
// counts. A dynamic body gets its parts from this call. Make it yourself to do the work on a
// loading thread, or for a body that you add to the engine yourself.
PALPA_API palpa_result palpa_shape_decompose(palpa_shape *shape, palpa_decomposer decomposer,
                                             palpa_shape **convex, palpa_error *error);

// Describes a shape, for an engine or a renderer. A hull comes back with its triangles and only
// the points that they use. The arrays last as long as the shape.
PALPA_API void palpa_shape_describe(const palpa_shape *shape, palpa_shape_desc *desc, size_t size);
// Returns the shape's bounding box, in its own frame.
PALPA_API palpa_bounds palpa_shape_bounds(const palpa_shape *shape);
// Returns the volume in cubic metres. A compound's overlaps count twice, and an open mesh's figure
// means nothing.
PALPA_API float palpa_shape_volume(const palpa_shape *shape);

// Returns the surface point nearest to `point`. With a null shape or a query that is not finite, it
// reports an infinite distance.
PALPA_API palpa_surface_point palpa_shape_nearest(const palpa_shape *shape, palpa_vec3 point);
// As palpa_shape_nearest, for the segment's nearest point, or its deepest if it enters the shape.
// For the distance to a capsule, subtract its radius from `distance`.
PALPA_API palpa_surface_point palpa_shape_nearest_to_segment(const palpa_shape *shape,
                                                             palpa_vec3 start, palpa_vec3 end);
// Moves a sphere (a ray, if `radius` is 0) from `start` to `end` and reports its first touch. A
// cast that starts in contact hits with a `share` of 0, and one that is not finite never hits.
// `hit` may be null.
PALPA_API bool palpa_shape_cast(const palpa_shape *shape, palpa_vec3 start, palpa_vec3 end,
                                float radius, palpa_surface_point *hit);

#endif
