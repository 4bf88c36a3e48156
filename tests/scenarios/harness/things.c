#include "scenarios/harness/things.h"

#include "scenarios/harness/mechanisms.h"
#include "scenarios/harness/ropes.h"
#include "scenarios/harness/scaffolds.h"

static const vec3 bat_size = {0.3F, 0.03F, 0.04F};
static const vec3 bat_head = {0.11F, 0, 0};
static const vec3 bat_grip = {-0.1F, 0, 0};
static const vec3 arm_size = {0.2F, 0.03F, 0.05F};
static const vec3 arm_head = {0.07F, 0, 0};
static const float arm_kilograms = 0.3F;
static const float rope_radius = 0.008F;
static const float rope_density = 900;
static const float rope_link_metres = 0.025F;
static const float trough_floor_metres = 0.02F;
static const float trough_wall_metres = 0.012F;
static const float trough_depth_metres = 0.02F;
// Free things fall this far at least, since a lump's surface is not exactly its shape's.
static const float least_clearance_metres = 0.0015F;

const char *thing_name(thing_kind kind)
{
    static const char *const names[] = {"hand",      "held tool",     "loose body", "mesh",
                                        "mechanism", "snapped block", "rope",       "clay",
                                        "metal",     "wood"};
    return names[kind];
}

bool thing_is_powered(thing_kind kind)
{
    return kind == thing_hand || kind == thing_tool;
}

static palpa_pose moved(palpa_pose pose, vec3 local)
{
    return pose_make(pose_apply(pose, local), pose.rotation);
}

static palpa_pose raised(palpa_pose pose, float metres)
{
    pose.position.y += metres;
    return pose;
}

// From the centre of a box to its lowest corner.
static float drop_of(quat rotation, vec3 size)
{
    vec3 up = quat_unrotate(rotation, vec3_unit_y);
    return (fabsf(up.x) * size.x + fabsf(up.y) * size.y + fabsf(up.z) * size.z) / 2;
}

static quat pointing_along_x(quat rotation)
{
    return quat_mul(rotation, quat_from_axis_angle(vec3_unit_y, -half_turn_radians / 2));
}

static void add_box(trial *t, thing *made, palpa_pose pose, vec3 size, float mass)
{
    made->body = trial_add(t, make_box(size.x, size.y, size.z), pose, mass);
    made->boxes[made->box_count++] = (outline_box){pose_identity, size};
}

static void add_hand(trial *t, const thing *made, palpa_pose palm)
{
    t->cues[made->hand] = cue_open(palm.position, pointing_along_x(palm.rotation),
                                   random_between(&t->random, 0, 0.1F));
}

static void add_tool(trial *t, thing *made, palpa_pose head)
{
    palpa_pose pose = moved(head, vec3_negate(bat_head));
    add_box(t, made, pose, bat_size, random_between(&t->random, 0.2F, 0.8F));
    made->core = bat_head;
    t->cues[made->hand] = cue_wielding(pose_apply(pose, bat_grip), pointing_along_x(pose.rotation));
    assert_ok(palpa_hand_grab(t->world, trial_hand_id(t, made->hand), made->body));
}

// A U that is drawn out along Z, with its origin in the middle of its floor.
static palpa_shape *make_trough(float width, float length)
{
    enum {
        corner_count = 8,
        cap_count = corner_count - 2
    };
    const float outer = width / 2;
    const float inner = outer - trough_wall_metres;
    const float floor = trough_floor_metres / 2;
    const float rim = floor + trough_depth_metres;
    const float corners[corner_count][2] = {{-outer, -floor}, {outer, -floor}, {outer, rim},
                                            {inner, rim},     {inner, floor},  {-inner, floor},
                                            {-inner, rim},    {-outer, rim}};
    const uint32_t cap[cap_count][3] = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4},
                                        {0, 4, 5}, {0, 5, 7}, {5, 6, 7}};
    vec3 points[2 * corner_count];
    palpa_triangle triangles[2 * (corner_count + cap_count)];
    palpa_triangle *next = triangles;
    for (uint32_t i = 0; i < corner_count; i++) {
        uint32_t after = (i + 1) % corner_count;
        points[i] = vec3_make(corners[i][0], corners[i][1], length / 2);
        points[corner_count + i] = vec3_make(corners[i][0], corners[i][1], -length / 2);
        *next++ = (palpa_triangle){{i, corner_count + i, after}};
        *next++ = (palpa_triangle){{after, corner_count + i, corner_count + after}};
    }
    for (int i = 0; i < cap_count; i++) {
        *next++ = (palpa_triangle){{cap[i][0], cap[i][1], cap[i][2]}};
        *next++ = (palpa_triangle){
            {corner_count + cap[i][0], corner_count + cap[i][2], corner_count + cap[i][1]}};
    }
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_MESH;
    desc.points = points;
    desc.point_count = COUNT_OF(points);
    desc.triangles = triangles;
    desc.triangle_count = COUNT_OF(triangles);
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    return shape;
}

static void add_trough(trial *t, thing *made, palpa_pose pose, float width, float length)
{
    made->body =
        trial_add(t, make_trough(width, length), pose, random_between(&t->random, 0.1F, 0.5F));
    made->boxes[made->box_count++] =
        (outline_box){pose_identity, {width, trough_floor_metres, length}};
    for (int side = -1; side <= 1; side += 2) {
        const vec3 middle = {(float)side * (width - trough_wall_metres) / 2,
                             trough_depth_metres / 2, 0};
        made->boxes[made->box_count++] =
            (outline_box){pose_make(middle, quat_identity),
                          {trough_wall_metres, trough_floor_metres + trough_depth_metres, length}};
    }
}

// Its head is at `head` once it has gone down by `above`, and stops `below` further on. It sets off
// at `speed`, or if that is negative, friction holds it up.
static void add_mechanism(trial *t, thing *made, palpa_pose head, float above, float below,
                          float speed)
{
    bool is_lever = random_between(&t->random, 0, 1) < 0.5F;
    const float reach = arm_size.x / 2 + arm_head.x;
    const float metres_a_unit = is_lever ? reach : 1;
    palpa_pose hinge = moved(head, vec3_make(-reach, 0, 0));
    if (is_lever)
        hinge.rotation = quat_mul(hinge.rotation, quat_from_axis_angle(vec3_unit_z, above / reach));
    else
        hinge = raised(hinge, above);
    add_box(t, made, moved(hinge, vec3_make(arm_size.x / 2, 0, 0)), arm_size, arm_kilograms);
    made->core = arm_head;

    palpa_mechanism_desc desc = mechanism_on(made->body, is_lever ? PALPA_LEVER : PALPA_SLIDER);
    desc.pivot = hinge.position;
    desc.axis = vec3_negate(is_lever ? quat_rotate(head.rotation, vec3_unit_z) : vec3_unit_y);
    desc.lower = 0;
    desc.upper = (above + below) / metres_a_unit;
    desc.spring = desc.damping = 0;
    desc.friction = speed < 0 ? 1.5F * arm_kilograms * thing_gravity * metres_a_unit : 0;
    palpa_mechanism_id mechanism = trial_add_mechanism(t, desc);
    if (speed <= 0)
        return;
    float inertia = arm_kilograms * (arm_size.x * arm_size.x / 3 + arm_size.y * arm_size.y / 12);
    float mass = is_lever ? inertia / (reach * reach) : arm_kilograms;
    vec3 force =
        quat_rotate(hinge.rotation, vec3_make(0, -mass * speed / (float)trial_step_seconds, 0));
    assert_ok(palpa_world_push_mechanism(t->world, mechanism, force,
                                         pose_apply(hinge, vec3_make(reach, 0, 0))));
    made->pushed_joules = mass * speed * speed / 2;
}

static void add_block(trial *t, thing *made, palpa_pose pose)
{
    palpa_scaffold_desc desc = scaffold_of((palpa_cell){7, 7, 7});
    desc.meets_loose_bodies = true;
    desc.pose = pose_mul(moved(pose, vec3_negate(cell_at(0, 3, 0))), desc.pose);
    trial_add_scaffold(t, desc);
    made->body = trial_add_block(t, pose);
    assert_ok(palpa_world_snap_block(t->world, made->body));
    made->boxes[made->box_count++] =
        (outline_box){pose_identity, {trial_unit, trial_unit, trial_unit}};
}

static void add_rope(trial *t, thing *made, palpa_pose middle, uint32_t link_count)
{
    const vec3 half = {rope_link_metres * (float)link_count / 2, 0, 0};
    palpa_rope_desc desc =
        rope_between(pose_apply(middle, vec3_negate(half)), pose_apply(middle, half));
    desc.link_count = link_count;
    desc.radius = desc.tip_radius = rope_radius;
    desc.density = rope_density;
    made->rope = trial_add_rope(t, desc);
}

static void add_lump(trial *t, thing *made, palpa_motion motion, float side)
{
    palpa_substance substance;
    palpa_substance_init(&substance, sizeof substance,
                         made->kind == thing_clay    ? PALPA_SOFT_CLAY
                         : made->kind == thing_metal ? PALPA_STEEL
                                                     : PALPA_SOFTWOOD);
    substance.stickiness = 0; // or two lumps of clay would become one
    palpa_shape *shape = make_box(side, side, side);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.motion = motion;
    desc.substance = &substance;
    assert_ok(palpa_material_add_lump(palpa_world_material(t->world), &desc, &made->lump, NULL));
    palpa_shape_release(shape);
    made->lump_side = side;
}

static void add_stand(trial *t, palpa_pose top)
{
    trial_add(t, make_box(0.2F, 0.1F, 0.2F), raised(top, -0.05F), 0);
}

thing thing_add_target(trial *t, thing_kind kind, palpa_pose place)
{
    thing made = {.kind = kind, .hand = guest_hand};
    float side = random_between(&t->random, 0.032F, 0.042F);
    palpa_pose middle = raised(place, -side / 2);
    if (thing_is_powered(kind))
        trial_add_guest(t, pose_identity);
    switch (kind) {
    case thing_hand:
        add_hand(t, &made, middle);
        break;
    case thing_tool:
        add_tool(t, &made, middle);
        break;
    case thing_body:
        add_stand(t, raised(place, -side));
        add_box(t, &made, middle, vec3_make(1.5F * side, side, 1.2F * side),
                random_between(&t->random, 0.05F, 0.5F));
        break;
    case thing_mesh:
        add_stand(t, raised(place, -trough_floor_metres));
        add_trough(t, &made, raised(place, -trough_floor_metres / 2), 0.18F, 0.08F);
        break;
    case thing_mechanism:
        add_mechanism(t, &made, middle, 0, 0.015F, -1);
        break;
    case thing_block:
        add_block(t, &made, middle);
        break;
    case thing_rope:
        add_rope(t, &made, middle, 20);
        for (int end = 0; end < 2; end++)
            assert_ok(palpa_world_tie_rope(t->world, made.rope,
                                           (float)end * trial_rope(t, made.rope).length,
                                           (palpa_body_id){0}));
        break;
    default:
        add_stand(t, raised(place, -side));
        add_lump(t, &made, (palpa_motion){.pose = middle}, side);
    }
    return made;
}

// How far above the target a thing starts, so that it has `speed` there, at any phase of a step.
static float clearance_for(trial *t, thing_kind kind, float speed)
{
    float step = speed * (float)trial_step_seconds;
    float fall = speed * speed / (2 * thing_gravity);
    if (thing_is_powered(kind))
        return 0.04F + step * random_between(&t->random, 16, 17);
    // A rope cannot be given a speed, so it falls all the way.
    if (kind == thing_rope)
        return fall + step * random_between(&t->random, 0, 1);
    return float_clamp(step * random_between(&t->random, 1.5F, 2.5F), least_clearance_metres,
                       0.9F * fall);
}

thing thing_add_striker(trial *t, thing_kind kind, palpa_pose place, const outline *target,
                        float speed, float *clearance)
{
    thing made = {.kind = kind, .hand = main_hand};
    float side = random_between(&t->random, 0.032F, 0.042F);
    vec3 size = kind == thing_tool || kind == thing_mechanism ? arm_size
                : kind == thing_rope ? vec3_make(0.3F, 2 * rope_radius, 2 * rope_radius)
                : kind == thing_mesh ? vec3_make(0.06F, trough_floor_metres, side)
                                     : vec3_make(side, side, side);
    place.position.y = outline_top(target, place, vec3_scale(size, 1.15F));
    *clearance = clearance_for(t, kind, speed);
    float launch = sqrtf(float_max(speed * speed - 2 * thing_gravity * *clearance, 0));
    palpa_pose level = raised(place, size.y / 2 + *clearance);
    quat tilted = quat_turned(place.rotation, random_normal_vec3(&t->random, 0.06F));
    const palpa_motion motion = {
        .pose = raised(pose_make(place.position, tilted), drop_of(tilted, size) + *clearance),
        .velocity = {0, -launch, 0}};
    switch (kind) {
    case thing_hand:
        add_hand(t, &made, motion.pose);
        break;
    case thing_tool:
        add_tool(t, &made, pose_make(level.position, tilted));
        break;
    case thing_body:
        add_box(t, &made, motion.pose, size, random_between(&t->random, 0.05F, 0.5F));
        assert_ok(palpa_world_set_body_motion(t->world, made.body, motion));
        break;
    case thing_mesh:
        add_trough(t, &made, motion.pose, size.x, size.z);
        assert_ok(palpa_world_set_body_motion(t->world, made.body, motion));
        break;
    case thing_mechanism:
        add_mechanism(t, &made, raised(place, size.y / 2), *clearance, 0.06F, launch);
        break;
    case thing_rope:
        add_rope(t, &made, level, 12);
        break;
    default:
        assert_true(kind != thing_block);
        add_lump(t, &made, motion, side);
    }
    return made;
}

static void add_energy(thing_state *state, float mass, vec3 position, vec3 velocity)
{
    state->mass += mass;
    state->joules += mass * (vec3_length_squared(velocity) / 2 + thing_gravity * position.y);
}

static thing_state measure_hand(trial *t, const thing *thing, outline *outline)
{
    palpa_hand_state hand = trial_hand(t, thing->hand);
    skin_bone bones[skin_bone_count];
    hand_skin(&hand.pose, bones);
    for (int i = 0; i < skin_bone_count; i++)
        outline_add_capsule(outline, bones[i]);
    return (thing_state){.core = hand.pose.joints[PALPA_JOINT_PALM].position};
}

static thing_state measure_body(trial *t, const thing *thing, outline *outline)
{
    palpa_body_state body = trial_body(t, thing->body);
    for (const outline_box *box = thing->boxes; box < thing->boxes + thing->box_count; box++)
        outline_add_box(outline, (outline_box){pose_mul(body.motion.pose, box->pose), box->size});
    thing_state state = {.core = pose_apply(body.motion.pose, thing->core)};
    if (thing_is_powered(thing->kind))
        return state;
    palpa_port_state engine = {.size = sizeof engine};
    assert_true(t->port->get_state(t->port->user, body.handle, &engine));
    add_energy(&state, body.mass, body.centre_of_mass, body.motion.velocity);
    vec3 spin = quat_unrotate(engine.inertia_axes, body.motion.angular_velocity);
    state.joules += vec3_dot(vec3_mul(spin, spin), engine.inertia) / 2;
    return state;
}

static thing_state measure_rope(trial *t, const thing *thing, outline *outline)
{
    palpa_rope_state rope = trial_rope(t, thing->rope);
    thing_state state = {.core = rope.points[rope.point_count / 2]};
    float half_link =
        rope_density * half_turn_radians * rope_radius * rope_radius * rope_link_metres / 2;
    for (uint32_t i = 1; i < rope.point_count; i++) {
        outline_add_capsule(outline, (skin_bone){rope.points[i - 1], rope.points[i], rope_radius});
        for (uint32_t end = i - 1; end <= i; end++)
            add_energy(&state, half_link, rope.points[end], rope.velocities[end]);
    }
    return state;
}

static thing_state measure_lump(trial *t, const thing *thing, outline *outline)
{
    thing_state state = {0};
    const palpa_material *material = palpa_world_material(t->world);
    for (uint32_t i = 0; i < palpa_material_piece_count(material); i++) {
        palpa_piece_state piece;
        assert_ok(palpa_material_get_piece(material, i, &piece, sizeof piece, NULL));
        if (piece.lump.value != thing->lump.value)
            continue;
        outline_add_piece(outline, &piece);
        add_energy(&state, piece.mass, piece.centre_of_mass, piece.motion.velocity);
        state.joules += piece.mass * thing->lump_side * thing->lump_side / 12 *
                        vec3_length_squared(piece.motion.angular_velocity);
        state.core = vec3_lerp(state.core, piece.centre_of_mass, piece.mass / state.mass);
    }
    assert_true(state.mass > 0);
    return state;
}

thing_state thing_measure(trial *t, const thing *thing, outline *outline)
{
    outline_clear(outline);
    return thing->kind == thing_hand ? measure_hand(t, thing, outline)
           : thing->body.value       ? measure_body(t, thing, outline)
           : thing->rope.value       ? measure_rope(t, thing, outline)
                                     : measure_lump(t, thing, outline);
}
