// The inside of a rope.
//
// Each substep is one step of implicit Euler. The points' moves start as free flight, and Newton's
// method corrects them against the links, contacts and ties together. A link resists sideways
// motion in proportion to its tension, which keeps a light, taut rope stable at any link count.
#ifndef PALPA_SRC_ROPE_ROPE_H
#define PALPA_SRC_ROPE_ROPE_H

#include "base/memory.h"
#include "rope/mover.h"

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
    symmetric3 stiffness;
    vec3 wanted, push;
} rope_contact;

typedef struct rope_link {
    vec3 direction;
    float length;
    float tension;           // newtons
    float freedom;           // metres that it can move before it could touch anything
    float searched;          // metres around it that its contacts cover, in this substep
    float travel;            // the farthest that it moves against any surface, in this substep
    uint32_t passes_through; // 1 + the index of a mover that it is tied inside, or 0
    uint32_t contact_count;
} rope_link;

// A place on the rope, counted from its start.
typedef struct rope_place {
    uint32_t link;
    float share;
} rope_place;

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

    bool has_stepped, rolled;
    vec3 coil_along; // level: the way that the rope runs over the top of the coil

    float tip_peak; // metres a second, in this swing
    bool has_cracked;
    float crack_speed;
};

static inline vec3 rope_between(const vec3 *values, rope_place place)
{
    return vec3_lerp(values[place.link], values[place.link + 1], place.share);
}

static inline rope_contact *rope_contacts_of(const palpa_rope *rope, uint32_t link)
{
    return &rope->contacts[(size_t)link * most_link_contacts];
}

rope_place rope_place_at(const palpa_rope *rope, float along);
// The tie at the very start, or null.
const rope_tie *rope_handle(const palpa_rope *rope);

#endif
