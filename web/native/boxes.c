// Samples are spread over the parts' outer faces. From each that no box covers yet, a slab as thick
// as the wall grows sideways for as long as it stays near the mesh.
#include "web/native/boxes.h"

#include <palpa/vector_math.h>
#include <palpa/vhacd.h>

enum {
    most_boxes = 512,
    side_count = 4
};
static const float tolerated_share_of_size = 0.01F;
static const float least_tolerance_metres = 0.0003F;
static const float most_tolerance_metres = 0.003F;
// These are multiples of the tolerance, or for a large mesh of that share of its size.
static const float deepest_slab = 6;
static const float check_spacing = 4;
static const float sample_spacing = 1.5F;
// The first passes leave wide gaps, so that the boxes run out on detail and not on a wall.
static const float gaps_left[] = {4, 1.2F, 0.3F};

typedef struct slab {
    palpa_pose pose; // at the sample, with +Z outward
    palpa_bounds extent;
} slab;

typedef struct cover {
    const palpa_shape *mesh, *parts;
    palpa_bounds bounds; // no box leaves these, so that a flat foot stays flat
    float tolerance, unit;
    slab slabs[most_boxes];
    uint32_t count;
} cover;

static bool is_solid(const cover *cover, vec3 point)
{
    return palpa_shape_nearest(cover->parts, point).distance <= 0;
}

static bool may_fill(const cover *cover, vec3 point)
{
    return bounds_gap_squared(cover->bounds, bounds_around(point, vec3_zero)) == 0 &&
           (fabsf(palpa_shape_nearest(cover->mesh, point).distance) <= cover->tolerance ||
            palpa_shape_nearest(cover->parts, point).distance <= cover->tolerance / 5);
}

static bool is_near_a_slab(const cover *cover, vec3 point, float gap)
{
    for (uint32_t i = cover->count; i-- > 0;) {
        vec3 within = pose_unapply(cover->slabs[i].pose, point);
        if (bounds_gap_squared(cover->slabs[i].extent, bounds_around(within, vec3_zero)) <=
            gap * gap)
            return true;
    }
    return false;
}

// A flat slab leaves a curved wall by up to the tolerance, and still stops what comes at it.
static bool is_covered(const cover *cover, vec3 point, vec3 normal, float gap)
{
    const float heights[] = {0, -0.6F, -1.2F, 0.6F};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        if (is_near_a_slab(cover, vec3_add_scaled(point, normal, heights[i] * cover->unit), gap))
            return true;
    return false;
}

// Checks the upper and the lower edge of one side.
static bool side_fits(const cover *cover, const slab *slab, int side)
{
    vec3 from = side & 1 ? slab->extent.upper : slab->extent.lower;
    vec3 other = side & 1 ? slab->extent.lower : slab->extent.upper;
    vec3 to = side < 2 ? vec3_make(from.x, other.y, 0) : vec3_make(other.x, from.y, 0);
    from.z = 0;
    int count = 1 + (int)(vec3_distance(from, to) / (check_spacing * cover->unit));
    for (int i = 0; i <= count; i++) {
        vec3 point = vec3_lerp(from, to, (float)i / (float)count);
        if (!may_fill(cover, pose_apply(slab->pose, point)))
            return false;
        point.z = slab->extent.lower.z;
        if (!may_fill(cover, pose_apply(slab->pose, point)))
            return false;
    }
    return true;
}

static slab grow(const cover *cover, palpa_pose pose, float depth)
{
    const vec3 ways[side_count] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    slab grown = {pose, {{0, 0, -depth}, vec3_zero}};
    float strides[side_count];
    for (int side = 0; side < side_count; side++)
        strides[side] = check_spacing * cover->unit;
    for (bool is_growing = true; is_growing;) {
        is_growing = false;
        for (int side = 0; side < side_count; side++) {
            if (strides[side] < cover->tolerance / 2)
                continue;
            is_growing = true;
            slab tried = grown;
            vec3 *corner = side & 1 ? &tried.extent.upper : &tried.extent.lower;
            *corner = vec3_add_scaled(*corner, ways[side], strides[side]);
            if (side_fits(cover, &tried, side))
                grown = tried;
            else
                strides[side] /= 2;
        }
    }
    return grown;
}

static float wall_thickness(const cover *cover, vec3 point, vec3 normal)
{
    float depth = 0;
    for (float stride = cover->unit; stride > cover->tolerance / 10;) {
        if (depth < deepest_slab * cover->unit &&
            is_solid(cover, vec3_add_scaled(point, normal, -depth - stride)))
            depth += stride;
        else
            stride /= 2;
    }
    return float_max(depth, cover->tolerance / 4);
}

// Tries a slab square to each edge of the face, and keeps the widest. Where the wall's thickness
// changes, only a thinner slab gets far.
static void add_slab(cover *cover, vec3 point, vec3 normal, const vec3 *corners)
{
    float depth = wall_thickness(cover, point, normal);
    float widest = cover->tolerance * cover->tolerance;
    bool is_found = false;
    float wide = check_spacing * cover->unit;
    for (int i = 0; i < 3 || (i < 6 && widest < wide * wide); i++) {
        vec3 edge = vec3_direction(vec3_sub(corners[(i + 1) % 3], corners[i % 3]), vec3_unit_x);
        slab grown = grow(cover, pose_make(point, quat_looking(vec3_negate(normal), edge)),
                          i < 3 ? depth : depth / 3);
        vec3 size = vec3_sub(grown.extent.upper, grown.extent.lower);
        if (size.x * size.y > widest) {
            widest = size.x * size.y;
            cover->slabs[cover->count] = grown;
            is_found = true;
        }
    }
    cover->count += is_found;
}

static float area_of(const vec3 *corners, vec3 *normal)
{
    vec3 across = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    float length = vec3_length(across);
    *normal = vec3_scale(across, length > 0 ? 1 / length : 0);
    return length / 2;
}

// The samples follow Roberts' sequence, from the middle of the face.
static void cover_face(cover *cover, const vec3 *corners, float gap)
{
    vec3 normal;
    float spacing = sample_spacing * cover->unit;
    float area = area_of(corners, &normal);
    int count =
        area > cover->tolerance * cover->tolerance ? 1 + (int)(area / spacing / spacing) : 0;
    for (int i = 0; i < count && cover->count < most_boxes; i++) {
        vec3 on_edge = vec3_lerp(corners[1], corners[2], fmodf(0.5F + 0.754878F * (float)i, 1));
        vec3 point = vec3_lerp(corners[0], on_edge, sqrtf(fmodf(0.44F + 0.56984F * (float)i, 1)));
        if (!is_covered(cover, point, normal, gap) &&
            !is_solid(cover, vec3_add_scaled(point, normal, cover->tolerance / 2)))
            add_slab(cover, point, normal, corners);
    }
}

// Those faces whose area is at least `least`.
static void cover_faces(cover *cover, float least, float gap)
{
    palpa_shape_desc all;
    palpa_shape_describe(cover->parts, &all, sizeof all);
    for (uint32_t part = 0; part < all.part_count; part++) {
        palpa_shape_desc hull;
        palpa_shape_describe(all.parts[part].shape, &hull, sizeof hull);
        for (uint32_t i = 0; i < hull.triangle_count; i++) {
            const uint32_t *indices = hull.triangles[i].corners;
            const vec3 corners[] = {hull.points[indices[0]], hull.points[indices[1]],
                                    hull.points[indices[2]]};
            vec3 normal;
            if (area_of(corners, &normal) >= least)
                cover_face(cover, corners, gap);
        }
    }
}

static palpa_result make_boxes(const cover *cover, const palpa_hooks *hooks, palpa_shape **convex,
                               palpa_error *error)
{
    palpa_shape_part boxes[most_boxes] = {{0}};
    palpa_shape_desc desc = {.size = sizeof desc, .kind = PALPA_SHAPE_BOX, .hooks = hooks};
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < cover->count && result == PALPA_OK; i++) {
        const slab *slab = &cover->slabs[i];
        boxes[i].pose =
            pose_make(pose_apply(slab->pose, bounds_centre(slab->extent)), slab->pose.rotation);
        desc.box_size = vec3_sub(slab->extent.upper, slab->extent.lower);
        result = palpa_shape_create(&desc, &boxes[i].shape, error);
    }
    desc.kind = PALPA_SHAPE_COMPOUND;
    desc.parts = boxes;
    desc.part_count = cover->count;
    if (result == PALPA_OK)
        result = palpa_shape_create(&desc, convex, error);
    for (uint32_t i = 0; i < cover->count; i++)
        palpa_shape_release(boxes[i].shape);
    return result;
}

palpa_result decompose_into_boxes(const palpa_shape *mesh, palpa_shape **convex, palpa_error *error)
{
    palpa_result result = palpa_vhacd_decompose(mesh, convex, error);
    if (result != PALPA_OK)
        return result;
    palpa_shape *parts = *convex;
    palpa_shape_desc desc;
    palpa_shape_describe(parts, &desc, sizeof desc);
    cover cover = {.mesh = mesh, .parts = parts, .bounds = palpa_shape_bounds(parts)};
    float size = 2 * vec3_max_abs(bounds_half_size(cover.bounds));
    cover.unit = float_max(tolerated_share_of_size * size, least_tolerance_metres);
    cover.tolerance = float_min(cover.unit, most_tolerance_metres);
    cover.bounds = bounds_grow(cover.bounds, cover.tolerance / 20);
    // Large faces go first: they are the floors and the walls.
    const float least_areas[] = {100, 20, 0};
    for (size_t pass = 0; pass < sizeof gaps_left / sizeof *gaps_left; pass++)
        for (size_t i = 0; i < sizeof least_areas / sizeof *least_areas; i++)
            cover_faces(&cover, least_areas[i] * cover.unit * cover.unit,
                        gaps_left[pass] * cover.unit);
    // One hull stays as it is, as do parts that are too slender to take a box.
    if (cover.count == 0)
        return PALPA_OK;
    *convex = NULL;
    result = make_boxes(&cover, desc.hooks, convex, error);
    palpa_shape_release(parts);
    return result;
}
