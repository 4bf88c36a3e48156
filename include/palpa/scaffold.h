// Scaffolds and sockets: places where a block that is let go hangs on a spring.
//
// A scaffold is a grid that the player puts down, resizes and switches off by hand. A socket is one
// authored pose. Palpa adds and moves a scaffold's handles itself, and the scaffold's state has
// everything that you need to draw it. A ghost is a preview of where something will go when it is
// let go.
#ifndef PALPA_SCAFFOLD_H
#define PALPA_SCAFFOLD_H

#include <palpa/body.h>

// Names a scaffold within one world. A value of 0 names none.
typedef struct palpa_scaffold_id {
    uint64_t value;
} palpa_scaffold_id;

// Names a socket within one world. A value of 0 names none.
typedef struct palpa_socket_id {
    uint64_t value;
} palpa_socket_id;

// A cell, or a number of cells along each axis. Cell (0, 0, 0) has a corner at the grid's origin.
typedef struct palpa_cell {
    int32_t x, y, z;
} palpa_cell;

#define PALPA_MOST_CELLS 256 // along one axis

typedef enum palpa_scaffold_mode {
    PALPA_SCAFFOLD_ANCHORED, // an icon at its anchor, or on its way back there
    PALPA_SCAFFOLD_HELD,
    PALPA_SCAFFOLD_LANDING,
    PALPA_SCAFFOLD_DEPLOYED,
} palpa_scaffold_mode;

typedef struct palpa_scaffold_desc {
    uint32_t size;
    palpa_scaffold_mode mode; // anchored or, by default, deployed
    palpa_pose pose;          // of the grid's corner if deployed, else of the icon
    float unit;               // a cell's side, default 0.05 m
    palpa_cell cells;         // default 4 by 4 by 4
    float point_size;         // for the renderer: a grid point's width, default 0.003 m
    // The scaffold lands on static bodies whose bit `1U << layer` is set here. The default is layer
    // 0.
    uint32_t surface_layers;
    float steepest_slope;    // from level, default 40° in radians
    float ray_length;        // default 2 m, for a player of scale 1
    bool meets_loose_bodies; // its blocks collide with other bodies and rope as well as hands
} palpa_scaffold_desc;

typedef enum palpa_scaffold_part_name {
    PALPA_SCAFFOLD_HANDLE_X, // red
    PALPA_SCAFFOLD_HANDLE_Y, // green
    PALPA_SCAFFOLD_HANDLE_Z, // blue
    PALPA_SCAFFOLD_HANDLE_WHITE,
    PALPA_SCAFFOLD_SWITCH, // draw it only while deployed; its foot is at its lowest Y
    PALPA_SCAFFOLD_PART_COUNT,
} palpa_scaffold_part_name;

typedef struct palpa_scaffold_part {
    palpa_body_id body;
    palpa_shape *shape;    // lasts as long as the scaffold
    palpa_pose shown_pose; // for a retracted handle, this differs from its body's pose
    bool touchable;
} palpa_scaffold_part;

typedef struct palpa_scaffold_state {
    uint32_t size;
    palpa_scaffold_mode mode;
    bool active;     // deployed, and switched on
    bool hidden;     // anchored in a menu that is shut
    palpa_pose pose; // of the grid's corner; while it is held or landing, of its ghost
    float unit, point_size;
    palpa_cell cells;
    uint32_t block_count;
    float extension; // of its axes: 0 retracted, 1 extended
    palpa_scaffold_part parts[PALPA_SCAFFOLD_PART_COUNT];
    // While it is held, a ray runs from the white handle to here.
    palpa_vec3 ray_end;
    bool has_surface; // letting go would land it
} palpa_scaffold_state;

typedef struct palpa_socket_desc {
    uint32_t size;
    palpa_pose pose;              // the pose of a part in the socket, in world space now
    palpa_body_id base;           // the body that carries it; the default, 0, is the world
    const palpa_body_id *accepts; // dynamic bodies; copied
    uint32_t accept_count;
    // A part fits this many ways round its own Y axis: 1 by default, 6 for a nut, and 0 for any
    // way.
    uint32_t symmetry;
    bool flips;  // it also fits after half a turn about its own X
    float reach; // a held part this near has a ghost; default 0.06 m
    bool meets_loose_bodies;
} palpa_socket_desc;

typedef enum palpa_block_status {
    PALPA_BLOCK_LOOSE,
    PALPA_BLOCK_FITS,    // held, with a white ghost: letting go snaps it there
    PALPA_BLOCK_REFUSED, // held, with a red ghost: letting go drops it
    PALPA_BLOCK_SNAPPED,
} palpa_block_status;

typedef struct palpa_block_state {
    uint32_t size;
    palpa_block_status status;
    // Unless the block is loose, these say where it or its ghost is. One of the two ids is set.
    palpa_scaffold_id scaffold;
    palpa_socket_id socket;
    palpa_cell cell; // of its origin
    palpa_pose pose;
    float notches; // for the renderer: rises to 1 when it snaps, and falls to 0 when it is freed
} palpa_block_state;

PALPA_API void palpa_scaffold_desc_init(palpa_scaffold_desc *desc, size_t size);
// Adds a scaffold with its handles and its switch. `scaffold` may be null.
PALPA_API palpa_result palpa_world_add_scaffold(palpa_world *world, const palpa_scaffold_desc *desc,
                                                palpa_scaffold_id *scaffold);
// Removes the scaffold, and frees its blocks. Removing the body of one of its parts does the same,
// at the next step.
PALPA_API palpa_result palpa_world_remove_scaffold(palpa_world *world, palpa_scaffold_id scaffold);
// Reads everything that you need to draw the scaffold.
PALPA_API palpa_result palpa_world_get_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                                palpa_scaffold_state *state, size_t size);
// Resizes the grid, as dragging its handles does.
PALPA_API palpa_result palpa_world_resize_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                                   palpa_cell cells);
// Turns the scaffold on or off, as its switch does. Only a deployed scaffold can be switched.
PALPA_API palpa_result palpa_world_switch_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                                   bool on);
// Sets the anchor, where the scaffold's icon waits and returns to. The anchor starts where the
// scaffold was added. For a slot in a menu, call this before each step. A hidden icon cannot be
// touched.
PALPA_API palpa_result palpa_world_anchor_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                                   palpa_pose anchor, bool hidden);

PALPA_API void palpa_socket_desc_init(palpa_socket_desc *desc, size_t size);
// Adds a socket. Removing its base removes the socket too.
PALPA_API palpa_result palpa_world_add_socket(palpa_world *world, const palpa_socket_desc *desc,
                                              palpa_socket_id *socket);
// Removes the socket, and frees the part that is in it.
PALPA_API palpa_result palpa_world_remove_socket(palpa_world *world, palpa_socket_id socket);

// Makes a dynamic body a block that fills these cells of its own frame, counted from the one
// centred on its origin. With no cells, the body stops being a block. In either case, a snapped
// body is freed.
PALPA_API palpa_result palpa_world_set_footprint(palpa_world *world, palpa_body_id body,
                                                 const palpa_cell *cells, uint32_t count);
// Snaps a body where it is, as if a hand had let it go there. Returns PALPA_ERROR_STATE if it fits
// nowhere.
PALPA_API palpa_result palpa_world_snap_block(palpa_world *world, palpa_body_id body);
// Reads whether a body is snapped or has a ghost, and where. A body that no scaffold or socket
// accepts is always loose.
PALPA_API palpa_result palpa_world_get_block(palpa_world *world, palpa_body_id body,
                                             palpa_block_state *state, size_t size);

#endif
