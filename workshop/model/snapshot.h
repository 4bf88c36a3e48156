// A world after one step, as plain data: what traces and pictures are made from.
#ifndef PALPA_WORKSHOP_MODEL_SNAPSHOT_H
#define PALPA_WORKSHOP_MODEL_SNAPSHOT_H

#include "workshop/model/scene.h"

#include <palpa/inspect.h>

typedef struct snapshot_body {
    const char *name;
    palpa_body_id id;
    size_t source; // index of the scene's body that it is, or came from; not for a scaffold's part
    palpa_shape *shape;
    palpa_body_state state;
    bool grabbable;
    scene_use use;
    scene_look look;
    // A piece of a broken body keeps its place in the whole, so that grain and rings stay put.
    palpa_vec3 place_in_whole;
    palpa_vec3 whole_half_size;
    const palpa_cell *footprint;
    size_t footprint_count;
    palpa_block_state block;
    const char *holder; // the name of the scaffold or socket that has it, or its ghost; or null
    bool is_carried;    // in a hand, or on what is
    bool is_in_air;     // it stays where it was saved in a hand
    const palpa_grip_desc *kept_grip; // that has taken the place of its scene's grips; or null
} snapshot_body;

typedef struct snapshot_mechanism {
    const char *name;
    palpa_mechanism_state state;
} snapshot_mechanism;

typedef struct snapshot_scaffold {
    const char *name;
    palpa_scaffold_id id;
    palpa_scaffold_state state;
    bool menu_is_open;
    palpa_pose slot; // in that menu
} snapshot_scaffold;

typedef struct snapshot_rope {
    const scene_rope *source;
    palpa_rope_state state;
    palpa_rope_id id;
} snapshot_rope;

typedef struct snapshot_material {
    const char *name;
    palpa_lump_id lump;
    uint32_t particle_count, piece_count, shaving_count; // the pieces include the shavings
    float lowest_temperature, highest_temperature;
} snapshot_material;

typedef struct snapshot_clamp {
    bool is_shut, is_holding;
    float shut_shares[most_visual_parts]; // how far each of its body's visual parts has come from
                                          // being open
} snapshot_clamp;

typedef struct snapshot_player {
    const char *name;
    palpa_player_state state;
    palpa_hand_state hands[PALPA_SIDE_COUNT];
} snapshot_player;

typedef struct snapshot_event {
    palpa_event event;
    const char *rope, *material;      // their names, or null
    const char *body, *other_body;    // names; null for none
    const scene_mechanism *mechanism; // or null
    const char *holder;               // the scaffold's or the socket's name, or null
    const char *player;               // the name of the hand's player, or null
} snapshot_event;

typedef struct snapshot {
    const scene *scene;
    palpa_world *world; // that it was taken from
    double time;
    const snapshot_body *bodies;
    size_t body_count;
    size_t part_count; // the scaffolds' handles and switches that can be touched, after the bodies
    const snapshot_scaffold *scaffolds;
    size_t scaffold_count;
    const snapshot_mechanism *mechanisms;
    size_t mechanism_count;
    palpa_hand_state hands[PALPA_SIDE_COUNT]; // these three are the first player's
    const struct character *character;        // whose hands they are; null for the person's own
    palpa_player_state player;
    const snapshot_player *other_players;
    size_t other_player_count;
    const snapshot_event *events;
    size_t event_count;
    const snapshot_rope *ropes;
    size_t rope_count;
    const palpa_material *material; // all of the clay, whose pieces are read from it
    const snapshot_material *materials;
    size_t material_count;
    const struct studio *studio; // null if the scene has none
    const struct work *work;
    const snapshot_clamp *clamps; // in the scene's order
    const palpa_event *bursts;    // the latest blows on metal, and hisses
    size_t burst_count;
    const palpa_debug_line *debug_lines; // none unless they are switched on
    size_t debug_line_count;
} snapshot;

// Of all its players.
static inline size_t snapshot_hand_count(const snapshot *snapshot)
{
    return PALPA_SIDE_COUNT * (1 + snapshot->other_player_count);
}

static inline const palpa_hand_state *snapshot_hand(const snapshot *snapshot, size_t number)
{
    size_t player = hand_number_player(number);
    return player ? &snapshot->other_players[player - 1].hands[hand_number_side(number)]
                  : &snapshot->hands[number];
}

// The scale of the hand's player.
static inline float snapshot_hand_scale(const snapshot *snapshot, size_t number)
{
    size_t player = hand_number_player(number);
    return player ? snapshot->other_players[player - 1].state.scale : snapshot->player.scale;
}

#endif
