// The inside of a rope.
//
// Each substep is one step of implicit Euler. The points' moves start as free flight, and Newton's
// method corrects them against the links, contacts, crossings and ties together. A link resists
// sideways motion in proportion to its tension, which keeps a light, taut rope stable at any link
// count.
#ifndef PALPA_SRC_ROPE_ROPE_H
#define PALPA_SRC_ROPE_ROPE_H

#include "base/memory.h"
#include "rope/mover.h"
#include "rope/network.h"

enum {
    most_link_contacts = 6,
    most_coil_loops = 32
};

// A plane that one place on a link must stay in front of, during a substep.
typedef struct rope_contact {
    uint32_t mover;
    float share;
    bool slides; // it is between the link's ends, and follows the surface point along the link
    bool is_active;
    vec3 point, normal; // on the surface, as the substep starts
    vec3 travel;        // of that point
    float clearance;    // metres to keep between the plane and the link's middle line
    float slip;         // metres that it would slide if nothing changed
    float newtons;      // along the normal
    float last_newtons; // in the last substep
    symmetric3 stiffness;
    vec3 wanted, push;
} rope_contact;

typedef struct rope_link {
    vec3 direction;
    float length;
    float tension;           // newtons
    float last_tension;      // in the last substep
    float freedom;           // metres that it can move before it could touch anything
    float searched;          // metres around it that its contacts cover, in this substep
    float travel;            // the farthest that it moves against any surface, in this substep
    uint32_t passes_through; // 1 + the index of a mover that it is tied inside, or 0
    uint32_t contact_count;
    float reach;  // metres around it that its crossings cover, in this substep
    float turned; // about how many radians the rope has bent through, from its start to here
} rope_link;

// A place on the rope, counted from its start.
typedef struct rope_place {
    uint32_t link;
    float share;
} rope_place;

// Under load, two links flatten by about this share of their radii.
static const float crossing_squash_share = 0.01F;

typedef enum crossing_kind {
    crossing_of_links,     // wherever they are nearest
    crossing_of_first_end, // the far end of the first link, against the second
    crossing_of_second_end,
} crossing_kind;

// Two links that must stay apart along a normal, during a substep.
typedef struct rope_crossing {
    palpa_rope *ropes[2];
    rope_place places[2];
    crossing_kind kind;
    uint64_t key;      // the two links' places in their group, and its kind
    vec3 normal;       // from the second to the first
    vec3 first_normal; // as the substep starts
    float owed;        // metres that their middle lines should be apart
    float clearance;   // as much of that as is asked for in this substep
    float slip;        // metres that they would slide if nothing changed
    float newtons;
    float last_newtons;    // in the last substep
    float rubbing_newtons; // those that its friction was last found from
    bool is_active;
    symmetric3 stiffness;
    vec3 wanted;
} rope_crossing;

typedef struct crossing_memory {
    uint64_t key;
    float newtons, last_newtons, owed;
} crossing_memory;

typedef struct crossing_list {
    rope_crossing *items; // in the order of their keys
    crossing_memory *old;
    uint32_t count, most, capacity, old_capacity;
} crossing_list;

typedef struct rope_tie {
    rope_place place;
    uint64_t key;
    vec3 point;     // in the body's frame
    uint32_t mover; // during a step
} rope_tie;

// What a tie, or the coil, asks of one place during a substep.
typedef struct rope_pull {
    rope_place place;
    uint32_t mover;
    vec3 point; // on the body
    vec3 move;  // wanted of the place
    float most_newtons;
    symmetric3 stiffness;
    vec3 wanted, push;
} rope_pull;

struct palpa_rope {
    palpa_hooks hooks;
    palpa_rope_desc desc;
    uint32_t link_count;
    float link_length;

    // One for each point.
    vec3 *points, *velocities;
    vec3 *free_moves, *moves; // over the substep: with nothing in the way, and as solved so far
    float *radii, *masses;
    chain_row *rows;
    rope_link *links;
    rope_contact *contacts; // most_link_contacts for each link

    mover *movers; // the world, then the step's bodies
    uint32_t mover_count, mover_capacity;
    float seconds;        // of the substep
    float mover_travel;   // the farthest that any surface moves in it
    float link_stiffness; // kilograms
    double rigid;         // kilograms: the stiffness of a contact or a tie

    rope_tie ties[PALPA_MOST_TIES];
    uint32_t tie_count;
    rope_pull pulls[PALPA_MOST_TIES + 2 * most_coil_loops];
    uint32_t pull_count;
    uint32_t passed_handle; // the handle's mover while the rope passes through it, or 0

    // Ropes that could meet within a step form a group, and take their substeps together.
    palpa_rope *next;       // in its batch, and then in its group
    palpa_rope *next_group; // these three are the group's, if it is the first
    crossing_list crossings;
    network network;
    uint32_t first_node; // its first point's place in the group
    palpa_bounds bounds; // of wherever it could go
    float longest_link, farthest_reach;
    bool has_its_length, meets_itself, is_searched, is_crossed; // in this substep

    bool has_stepped, rolled;
    // Rolling up draws the loops through each other. So that this leaves no knot, the rope goes on
    // passing through itself until it is next too straight to have one.
    bool passes_itself;
    vec3 coil_along; // level: the way that the rope runs over the top of the coil

    float tip_peak; // metres a second, in this swing
    bool has_cracked;
    float crack_speed;
};

static inline vec3 rope_between(const vec3 *values, rope_place place)
{
    return vec3_lerp(values[place.link], values[place.link + 1], place.share);
}

static inline vec3 rope_span(const palpa_rope *rope, uint32_t link)
{
    return vec3_sub(rope->points[link + 1], rope->points[link]);
}

static inline float rope_radius_at(const palpa_rope *rope, rope_place place)
{
    return float_lerp(rope->radii[place.link], rope->radii[place.link + 1], place.share);
}

static inline rope_contact *rope_contacts_of(const palpa_rope *rope, uint32_t link)
{
    return &rope->contacts[(size_t)link * most_link_contacts];
}

rope_place rope_place_at(const palpa_rope *rope, float along);
palpa_bounds rope_bounds(const palpa_rope *rope, float margin);
// The tie at the very start, or null.
const rope_tie *rope_handle(const palpa_rope *rope);

#endif
