// Clay, metal and wood: lumps that are pressed, forged and carved, each piece with a closed
// surface.
//
// A material holds any number of lumps, which meet each other. It needs no world: give
// palpa_material_step the bodies around it, and it says how it pushed them. A world has a material
// of its own, which it steps among its hands and bodies; see palpa_world_material.
#ifndef PALPA_MATERIAL_H
#define PALPA_MATERIAL_H

#include <palpa/body.h>

typedef struct palpa_material palpa_material;

#define PALPA_MOST_THREADS 64
#define PALPA_MOST_PARTICLES 16000000 // in one material
#define PALPA_MOST_SHAVINGS 16        // beyond this, the oldest is swept away
#define PALPA_MOST_PIECES 256         // beyond this, what comes loose is put back on its piece

// Names what was added as one lump, however many pieces it has since become. Where pieces join,
// the whole belongs to the larger one's lump. A value of 0 names none.
typedef struct palpa_lump_id {
    uint64_t value;
} palpa_lump_id;

// Of a piece that splits, the largest part keeps the id; of two that join, the larger.
typedef struct palpa_piece_id {
    uint64_t value;
} palpa_piece_id;

typedef struct palpa_color {
    // sRGB. Alpha is not opacity. It is 255 but on a vertex of hot metal, where that share of the
    // colour is to be lit, and the rest is its own light.
    uint8_t red, green, blue, alpha;
} palpa_color;

typedef enum palpa_substance_kind {
    PALPA_CLAY,
    PALPA_METAL, // rigid, but under a blow or a press; softer as it heats
    PALPA_WOOD,  // rigid, but to an edge
} palpa_substance_kind;

typedef enum palpa_substance_preset {
    PALPA_SOFT_CLAY,
    PALPA_FIRM_CLAY,
    PALPA_STEEL,
    PALPA_SOFTWOOD,
    PALPA_HARDWOOD,
} palpa_substance_preset;

// What a lump is made of. The defaults given are soft clay's, then firm clay's; docs/metal.md and
// docs/wood.md have the others. A metal's stiffness and yield are those that it has when cold.
typedef struct palpa_substance {
    uint32_t size;
    float density;             // kilograms a cubic metre; 1500
    float squeeze_stiffness;   // the bulk modulus; 0.8 and 1.6 MPa
    float shear_stiffness;     // the shear modulus; 0.25 and 0.5 MPa
    float yield;               // the stress at which it flows; 10 and 20 kPa
    float friction;            // 0.6
    float bounce;              // the share of a landing's speed that it leaves with, 0 to 1; 0
    float stickiness;          // the pull that parts it from a surface; 50 and 20 Pa. At 0 it never
                               // joins other clay
    float sag;                 // the share of its own weight that deforms it, 0 to 1; 1
    bool sleeps;               // whatever is undisturbed is rigid, and costs nothing; true
    palpa_substance_kind kind; // a lump keeps its kind. Only clay sticks, sags or stays awake

    // Of metal.
    float conductivity;  // watts a metre kelvin
    float heat_capacity; // joules a kilogram kelvin
    float air_loss;      // the share, 0 to 1, of a real surface's loss of heat to the air

    // Of wood, whose `yield` is the stress that crushes it across the grain.
    float toughness;      // joules a square metre that part its fibres
    float grain_strength; // how many times as hard it is to cut through them
} palpa_substance;

typedef struct palpa_material_desc {
    uint32_t size;
    const palpa_hooks *hooks;
    uint32_t thread_count; // with the caller's; default 1. Results do not depend on it
} palpa_material_desc;

typedef struct palpa_lump_desc {
    uint32_t size;
    const palpa_shape *shape; // required; a mesh may have holes, and shells that overlap
    palpa_motion motion;
    float spacing;     // metres between particles; default 0.0025. Only lumps of one spacing join
    palpa_color color; // the default, all zeros, is that of terracotta, steel or pine
    const palpa_substance *substance; // null for soft clay
    float temperature;                // °C, of metal; default 20
    // Of wood, in the shape's frame. The default, zero, runs along its longest side.
    palpa_vec3 grain;
    // Optional: the colour at a point of the shape's frame, or all zeros for `color`. It is called
    // for each particle, on the caller's thread, while the lump is added.
    palpa_color (*color_at)(void *user, palpa_vec3 point);
    void *color_user;
} palpa_lump_desc;

// A body that the material may touch during one step.
typedef struct palpa_material_body {
    uint32_t size;
    uint64_t key;             // your name for it, the same from step to step; 0 to use its index
    const palpa_shape *shape; // null for one that the material cannot touch
    palpa_pose from, to;      // where it starts the step, and would end it without the material
    float friction; // default 0.6; a contact takes the geometric mean with the substance's

    // With a mass, the material moves it during the step. The default, 0, is immovable.
    float mass;                // kilograms
    palpa_vec3 centre_of_mass; // in its own frame
    palpa_vec3 inertia;        // principal moments, kg m²
    palpa_quat inertia_axes;   // from the principal frame to its own
    palpa_vec3 force, torque;  // steady, in the world, and not already in its path
    palpa_vec3 stopped_toward; // the unit direction into a floor that it rests on; or zero
    // A motor that holds it to its path, as an arm does a hand: newtons, and newton metres.
    float strength, turning_strength;
    // 1 + the index of an earlier body that this is a part of, and is pushed as one with; or 0. A
    // part's own mass counts only toward the weight of its blows.
    uint32_t part_of;

    // If not 0, it holds the nearest piece within this many metres of `hold_point`, which is in
    // its own frame. One holder carries a piece; two pull at it.
    float hold_radius;
    palpa_vec3 hold_point;
    bool is_stand; // it goes on carrying its piece while others pull at it
    bool mirrored; // see palpa_material_set_mirror; a part is as its whole is

    bool is_soft; // as a hand is: it never dents metal or cuts wood

    float temperature;   // °C, which nothing changes; default 20
    float heat_transfer; // watts a square metre kelvin, to metal that it touches; default 500
    float heat_reach; // metres within which it counts as touching, for a fire or water; default 0

    // How much faster than its path it moves: as the step starts, and, written back, as it ends.
    palpa_vec3 added_velocity, added_angular_velocity;

    // The step writes these.
    palpa_pose moved_to;        // `to`, and what the material added
    palpa_vec3 impulse;         // newton seconds that the material gave it
    palpa_vec3 angular_impulse; // about its centre of mass
    palpa_piece_id held;
} palpa_material_body;

typedef struct palpa_vertex {
    palpa_vec3 position, normal;
    palpa_color color;
} palpa_vertex;

typedef struct palpa_piece_state {
    uint32_t size;
    palpa_piece_id id;
    palpa_lump_id lump;
    palpa_motion motion;       // of its frame
    palpa_pose shown_pose;     // in a world, at the display time; otherwise the same
    palpa_vec3 centre_of_mass; // in the world
    palpa_bounds bounds;       // in its frame
    float mass;                // kilograms
    float spacing;             // metres
    float zoom;                // how many times its true size it is

    uint32_t particle_count, awake_particle_count;

    // The surface, in its frame: closed, manifold, and counter-clockwise from outside. The arrays
    // last until the next call that changes the material.
    const palpa_vertex *vertices;
    const palpa_triangle *triangles;
    uint32_t vertex_count, triangle_count;
    uint64_t surface_version; // changes when they do; no two pieces share one

    // For sound and haptics, of the last step.
    palpa_vec3 contact_point; // in the world: of the impact, or else the hardest press
    float impact_speed;       // metres a second, if it met something
    float working_speed;      // metres a second of its fastest flow, or of the edge that cuts it
    float cracking_speed;     // metres a second, of a crack in wood
    float quenching_watts;    // of heat that it loses to bodies that reach beyond their surface

    palpa_substance_kind kind;
    float lowest_temperature, highest_temperature, mean_temperature; // °C; 20 but for metal
    bool is_shaving; // of wood: it is not saved, and only the newest are kept
} palpa_piece_state;

PALPA_API void palpa_material_desc_init(palpa_material_desc *desc, size_t size);
// A material with no lumps. `desc` may be null for the defaults.
PALPA_API palpa_result palpa_material_create(const palpa_material_desc *desc,
                                             palpa_material **material, palpa_error *error);
// Destroy its history first. Null is ignored.
PALPA_API void palpa_material_destroy(palpa_material *material);
// Takes the oldest warning; false when there is none.
PALPA_API bool palpa_material_next_warning(palpa_material *material, palpa_warning *warning,
                                           size_t size);

PALPA_API void palpa_substance_init(palpa_substance *substance, size_t size,
                                    palpa_substance_preset preset);
PALPA_API void palpa_lump_desc_init(palpa_lump_desc *desc, size_t size);
// `lump` may be null. Parts of the shape that do not touch become separate pieces.
PALPA_API palpa_result palpa_material_add_lump(palpa_material *material,
                                               const palpa_lump_desc *desc, palpa_lump_id *lump,
                                               palpa_error *error);
// Removes every piece of the lump. A lump's id is stale once it has none.
PALPA_API palpa_result palpa_material_remove_lump(palpa_material *material, palpa_lump_id lump,
                                                  palpa_error *error);
// Changes what every piece of the lump is made of.
PALPA_API palpa_result palpa_material_set_substance(palpa_material *material, palpa_lump_id lump,
                                                    const palpa_substance *substance,
                                                    palpa_error *error);

// What the lump is made of.
PALPA_API palpa_result palpa_material_get_substance(const palpa_material *material,
                                                    palpa_lump_id lump, palpa_substance *substance,
                                                    size_t size, palpa_error *error);

PALPA_API void palpa_material_body_init(palpa_material_body *body, size_t size);
// `bodies` is an array whose stride is its first item's size. A step with a bad argument changes
// nothing; one that runs out of memory may be cut short, and loses nothing.
PALPA_API palpa_result palpa_material_step(palpa_material *material, double seconds,
                                           palpa_vec3 gravity, palpa_material_body *bodies,
                                           uint32_t body_count, palpa_error *error);

// Of all its lumps together; 0 for null.
PALPA_API uint32_t palpa_material_piece_count(const palpa_material *material);
// A step may change the pieces' order; their ids last.
PALPA_API palpa_result palpa_material_get_piece(const palpa_material *material, uint32_t index,
                                                palpa_piece_state *state, size_t size,
                                                palpa_error *error);
// Puts the piece there at once.
PALPA_API palpa_result palpa_material_set_piece_motion(palpa_material *material,
                                                       palpa_piece_id piece, palpa_motion motion,
                                                       palpa_error *error);
// The point of any piece's surface that is nearest to `point`, to about a particle's spacing.
// False if none is within `range` metres and `point` is inside none. `piece` may be null.
PALPA_API bool palpa_material_nearest(const palpa_material *material, palpa_vec3 point, float range,
                                      palpa_surface_point *nearest, palpa_piece_id *piece);
// In °C, at a point of the world; or the piece's mean, if the point is not in it or on it.
PALPA_API palpa_result palpa_material_get_temperature(const palpa_material *material,
                                                      palpa_piece_id piece, palpa_vec3 point,
                                                      float *temperature, palpa_error *error);

#endif
