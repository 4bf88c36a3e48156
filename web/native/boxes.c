// Samples are spread over a surface. From each that no box covers yet, a slab as thick as the wall
// grows sideways for as long as it stays near the mesh.
//
// Walls that are straight in one direction, as a cup's are, get staves first: slabs that lie within
// the mesh and run its whole length, so that they leave no ledge for another cup's foot to catch
// on. The rest of the parts' outer faces get slabs that may stand off by the tolerance.
#include "web/native/boxes.h"

#include <palpa/vector_math.h>
#include <palpa/vhacd.h>

enum {
    most_boxes = 512,
    side_count = 4,
    across = 0x3, // the sides that face X
    along = 0xC   // and Y, which is the way of one of the face's edges
};
static const float tolerated_share_of_size = 0.01F;
static const float least_tolerance_metres = 0.0003F;
static const float most_tolerance_metres = 0.003F;
static const float widest_lip_metres = 0.004F;
// These are multiples of the tolerance, or for a large mesh of that share of its size.
static const float deepest_slab = 6;
static const float check_spacing = 4;
static const float sample_spacing = 1.5F;
// The first passes leave wide gaps, so that the boxes run out on detail and not on a wall.
static const float gaps_left[] = {4, 1.2F, 0.3F};
// These are multiples of the tolerance.
static const float stave_standoff = 0.2F;
static const float stave_seam = 0.5F; // a stave covers what is this near to it
// No other slab is added this near to one. A stave's square end leaves the lip of a slanted rim
// bare, and a slab that covered the lip would be a ledge.
static const float stave_gap = 2;
static const float thinnest_sheet = 0.7F;

// Lengths are in those multiples of the tolerance that are used for a large mesh.
typedef struct stave_pass {
    float spacing; // of its samples
    float gap;     // in tolerances: a sample that is further from every slab gets a stave
    float least_length;
    float least_area; // that nothing else covers
    uint32_t most_count;
} stave_pass;

static const stave_pass walls = {4, 0.5F, 25, 20, most_boxes / 2};
// The parts may have missed some of the mesh, and no slab grows from some of their faces.
static const stave_pass holes = {1.5F, 1, 0, 0, most_boxes};

typedef struct slab {
    palpa_pose pose; // at the sample, with +Z outward
    palpa_bounds extent;
    float outside; // of a stave, the sign of the mesh's distances outside it; otherwise 0
} slab;

typedef struct cover {
    const palpa_shape *mesh, *parts;
    palpa_bounds bounds; // no box leaves these, so that a flat foot stays flat
    float tolerance, unit;
    slab slabs[most_boxes];
    uint32_t count;
    uint32_t stave_count; // they come first, and are counted once all have been added
} cover;

static bool is_solid(const cover *cover, vec3 point)
{
    return palpa_shape_nearest(cover->parts, point).distance <= 0;
}

static bool may_fill(const cover *cover, const slab *slab, vec3 within)
{
    vec3 point = pose_apply(slab->pose, within);
    if (bounds_gap_squared(cover->bounds, bounds_around(point, vec3_zero)) > 0)
        return false;
    float distance = palpa_shape_nearest(cover->mesh, point).distance;
    return slab->outside * distance <= stave_standoff * cover->tolerance &&
           (fabsf(distance) <= cover->tolerance ||
            palpa_shape_nearest(cover->parts, point).distance <= cover->tolerance / 5);
}

static bool is_near_a_slab(const cover *cover, vec3 point, float gap)
{
    float lip = float_min(stave_gap * cover->tolerance, widest_lip_metres);
    for (uint32_t i = cover->count; i-- > 0;) {
        vec3 within = pose_unapply(cover->slabs[i].pose, point);
        float reach = i < cover->stave_count ? float_max(gap, lip) : gap;
        if (bounds_gap_squared(cover->slabs[i].extent, bounds_around(within, vec3_zero)) <=
            reach * reach)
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
        if (!may_fill(cover, slab, point))
            return false;
        point.z = slab->extent.lower.z;
        if (!may_fill(cover, slab, point))
            return false;
    }
    return true;
}

// `sides` has a bit for each that may move.
static slab grow(const cover *cover, slab grown, int sides)
{
    const vec3 ways[side_count] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    float strides[side_count];
    for (int side = 0; side < side_count; side++)
        strides[side] = sides >> side & 1 ? check_spacing * cover->unit : 0;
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

static slab seed_slab(vec3 point, vec3 normal, const vec3 *corners, int edge, float depth)
{
    vec3 way = vec3_direction(vec3_sub(corners[(edge + 1) % 3], corners[edge]), vec3_unit_x);
    return (slab){.pose = pose_make(point, quat_looking(vec3_negate(normal), way)),
                  .extent.lower.z = -depth};
}

// Returns false if the mesh has no solid behind the face. The parts may be thicker than the mesh.
static bool find_wall(const cover *cover, vec3 point, vec3 normal, float *depth)
{
    float start = cover->tolerance / 10;
    float within_parts = wall_thickness(cover, point, normal);
    palpa_surface_point hit;
    bool has_back =
        palpa_shape_cast(cover->mesh, vec3_add_scaled(point, normal, -start),
                         vec3_add_scaled(point, normal, -within_parts - start), 0, &hit);
    if (!has_back && within_parts < deepest_slab * cover->unit)
        return false;
    *depth = has_back ? vec3_distance(point, hit.point) : within_parts;
    return true;
}

// In square units, of its outer face.
static float new_area(const cover *cover, const slab *slab)
{
    const int side = 6;
    vec3 size = vec3_sub(slab->extent.upper, slab->extent.lower);
    int count = 0;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            vec3 offset = {size.x * ((float)column + 0.5F) / (float)side,
                           size.y * ((float)row + 0.5F) / (float)side, size.z};
            vec3 point = pose_apply(slab->pose, vec3_add(slab->extent.lower, offset));
            count += !is_near_a_slab(cover, point, stave_seam * cover->tolerance);
        }
    return size.x * size.y / cover->unit / cover->unit * (float)count / (float)(side * side);
}

// It is grown first along one of the face's edges, and stays within the mesh.
static void add_stave(cover *cover, vec3 point, vec3 normal, const vec3 *corners,
                      const stave_pass *pass)
{
    float depth = thinnest_sheet * cover->tolerance;
    bool faces_inward = !find_wall(cover, point, normal, &depth) &&
                        find_wall(cover, point, vec3_negate(normal), &depth);
    float outside = faces_inward ? -1 : 1;
    float best_score = 0;
    for (int edge = 0; edge < 3; edge++) {
        slab grown = seed_slab(point, vec3_scale(normal, outside), corners, edge, depth);
        grown.outside = outside;
        grown = grow(cover, grown, along);
        // Its ends are drawn back while it widens, since a rim is seldom square to it.
        grown.extent.lower.y = float_min(grown.extent.lower.y + 2 * cover->unit, 0);
        grown.extent.upper.y = float_max(grown.extent.upper.y - 2 * cover->unit, 0);
        grown = grow(cover, grow(cover, grown, across), along);
        vec3 size = vec3_sub(grown.extent.upper, grown.extent.lower);
        float length = float_max(size.x, size.y) / cover->unit;
        float area = new_area(cover, &grown);
        if (area >= pass->least_area && length >= pass->least_length &&
            area * length > best_score) {
            best_score = area * length;
            cover->slabs[cover->count] = grown;
        }
    }
    cover->count += best_score > 0;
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
        slab seed = seed_slab(point, normal, corners, i % 3, i < 3 ? depth : depth / 3);
        slab grown = grow(cover, seed, across | along);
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
static vec3 sample_of(const vec3 *corners, int index)
{
    vec3 on_edge = vec3_lerp(corners[1], corners[2], fmodf(0.5F + 0.754878F * (float)index, 1));
    return vec3_lerp(corners[0], on_edge, sqrtf(fmodf(0.44F + 0.56984F * (float)index, 1)));
}

static void add_staves(cover *cover, const stave_pass *pass)
{
    palpa_shape_desc mesh;
    palpa_shape_describe(cover->mesh, &mesh, sizeof mesh);
    float spacing = pass->spacing * cover->unit;
    float owed = 0; // samples, which small triangles add up to
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *indices = mesh.triangles[i].corners;
        const vec3 corners[] = {mesh.points[indices[0]], mesh.points[indices[1]],
                                mesh.points[indices[2]]};
        vec3 normal;
        owed += area_of(corners, &normal) / spacing / spacing;
        int count = (int)owed;
        owed -= (float)count;
        for (int sample = 0; sample < count && cover->count < pass->most_count; sample++) {
            vec3 point = sample_of(corners, sample);
            if (!is_near_a_slab(cover, point, pass->gap * cover->tolerance))
                add_stave(cover, point, normal, corners, pass);
        }
    }
}

static void cover_face(cover *cover, const vec3 *corners, float gap)
{
    vec3 normal;
    float spacing = sample_spacing * cover->unit;
    float area = area_of(corners, &normal);
    int count =
        area > cover->tolerance * cover->tolerance ? 1 + (int)(area / spacing / spacing) : 0;
    for (int i = 0; i < count && cover->count < most_boxes; i++) {
        vec3 point = sample_of(corners, i);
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
    if (desc.part_count > 0)
        add_staves(&cover, &walls);
    cover.stave_count = cover.count;
    // Large faces go first: they are the floors and the walls.
    const float least_areas[] = {100, 20, 0};
    for (size_t pass = 0; pass < sizeof gaps_left / sizeof *gaps_left; pass++)
        for (size_t i = 0; i < sizeof least_areas / sizeof *least_areas; i++)
            cover_faces(&cover, least_areas[i] * cover.unit * cover.unit,
                        gaps_left[pass] * cover.unit);
    // One hull stays as it is, as do parts that are too slender to take a box.
    if (cover.count == 0)
        return PALPA_OK;
    add_staves(&cover, &holes);
    *convex = NULL;
    result = make_boxes(&cover, desc.hooks, convex, error);
    palpa_shape_release(parts);
    return result;
}
