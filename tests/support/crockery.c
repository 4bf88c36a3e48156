#include "support/crockery.h"

enum {
    bowl_rings = 8,
    tube_sides = 8
};

static void add_ring(made_mesh *mesh, float radius, float tube, int sides)
{
    vec3 profile[tube_sides + 1];
    for (int i = 0; i <= tube_sides; i++) {
        float angle = 2 * half_turn_radians * (float)(i % tube_sides) / tube_sides;
        profile[i] = vec3_make(radius + tube * sinf(angle), -tube * cosf(angle), 0);
    }
    mesh_add_turned(mesh, profile, tube_sides + 1, sides);
}

static void add_handle(crockery *made, made_mesh *mesh)
{
    float radius = 0.45F * made->size;
    float tube = 0.07F * made->size;
    made->hole = vec3_make(made->size + radius + tube / 2, made->height / 2, 0);
    made->hole_way = vec3_unit_z;
    made->hole_radius = 0.95F * radius - tube;
    add_ring(mesh, radius, tube, 16);
    mesh_move(mesh, pose_make(made->hole, quat_from_to(vec3_unit_y, vec3_unit_z)));
}

static void make_vessel(crockery *made, made_mesh *mesh, crockery_kind kind, random_source *random)
{
    bool is_bowl = kind == crockery_bowl || kind == crockery_open_bowl;
    bool is_open = kind == crockery_open_cup || kind == crockery_open_bowl;
    made->size = is_bowl || kind == crockery_pan ? random_between(random, 0.05F, 0.25F)
                                                 : random_between(random, 0.025F, 0.12F);
    made->height = made->size *
                   (is_bowl ? random_between(random, 0.5F, 0.9F) : random_between(random, 1.5F, 3));
    float wall = is_open ? 0 : made->size * random_between(random, 0.02F, 0.08F);
    float foot = made->size * (is_bowl ? 0.4F : random_between(random, 0.8F, 1));
    if (kind == crockery_pan) {
        made->height = made->size * random_between(random, 0.25F, 0.6F);
        wall = made->size * random_between(random, 0.015F, 0.04F);
        mesh_add_box(mesh, vec3_make(made->size - wall, 0.8F * made->height, -made->size / 10),
                     vec3_make(2.4F * made->size, made->height, made->size / 10));
    }
    made->floor = wall;
    made->floor_radius = foot - wall;
    int rings = is_bowl ? bowl_rings : 1;
    int count = 2 * (rings + 2);
    vec3 profile[2 * (bowl_rings + 2)] = {{0, 0, 0}};
    for (int i = 0; i <= rings; i++) {
        float angle = half_turn_radians / 2 * (float)i / (float)rings;
        float radius = float_lerp(foot, made->size, sinf(angle));
        profile[1 + i] = vec3_make(radius, made->height * (1 - cosf(angle)), 0);
        profile[count - 2 - i] =
            vec3_make(radius - wall, float_lerp(wall, made->height, 1 - cosf(angle)), 0);
    }
    profile[count - 1] = vec3_make(0, wall, 0);
    if (kind == crockery_mug)
        add_handle(made, mesh);
    mesh_add_turned(mesh, profile, is_open ? count / 2 : count,
                    (int)random_between(random, 12, 48));
}

static void make_ring(crockery *made, made_mesh *mesh, random_source *random)
{
    made->size = random_between(random, 0.02F, 0.3F);
    float tube = made->size * random_between(random, 0.05F, 0.3F);
    made->height = 2 * tube;
    made->hole = vec3_make(0, tube, 0);
    made->hole_way = vec3_unit_y;
    made->floor_radius = made->hole_radius = 0.95F * made->size - tube;
    add_ring(mesh, made->size, tube, (int)random_between(random, 16, 48));
    mesh_move(mesh, pose_make(made->hole, quat_identity));
}

static void make_chair(crockery *made, made_mesh *mesh, random_source *random)
{
    float half = made->size = random_between(random, 0.05F, 0.3F);
    float leg = half * random_between(random, 0.1F, 0.25F);
    float seat = made->floor = half * random_between(random, 1.5F, 2.2F);
    made->height = 2 * seat;
    made->floor_radius = made->hole_radius = half - 1.5F * leg;
    made->hole = vec3_make(0, seat / 2 - leg / 2, 0);
    made->hole_radius = float_min(made->hole_radius, made->hole.y);
    made->hole_way = vec3_unit_x;
    mesh_add_box(mesh, vec3_make(-half, seat - leg, -half), vec3_make(half, seat, half));
    for (int i = 0; i < 4; i++) {
        vec3 foot = vec3_scale(vec3_make(i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1), half - leg);
        float top = i & 2 ? made->height : seat - leg / 2;
        mesh_add_box(mesh, vec3_add(foot, vec3_make(-leg / 2, 0, -leg / 2)),
                     vec3_add(foot, vec3_make(leg / 2, top, leg / 2)));
    }
    mesh_add_box(mesh, vec3_make(leg - half, 1.6F * seat, half - 1.3F * leg),
                 vec3_make(half - leg, 1.9F * seat, half - 0.7F * leg));
}

crockery crockery_make(crockery_kind kind, random_source *random)
{
    static made_mesh mesh;
    mesh.count = 0;
    crockery made = {.mesh = &mesh};
    if (kind == crockery_ring)
        make_ring(&made, &mesh, random);
    else if (kind == crockery_chair)
        make_chair(&made, &mesh, random);
    else
        make_vessel(&made, &mesh, kind, random);
    return made;
}
