#include "workshop/draw/hover_glow.h"

static const float faintest_glow = 0.2F;
// At a body's full glow a thin rope fades into the bench, and clay loses its colours for as long as
// a hand shapes it.
static const float soft_glow_share = 0.35F;

// The ids of what a hand holds and hovers over, among things of one kind.
typedef struct hand_targets {
    uint64_t held, hovered;
} hand_targets;

static hand_targets bodies_of(const palpa_hand_state *hand)
{
    return (hand_targets){hand->held.value, hand->hovered.value};
}

static hand_targets ropes_of(const palpa_hand_state *hand)
{
    return (hand_targets){hand->held_rope.value, hand->hovered_rope.value};
}

static hand_targets pieces_of(const palpa_hand_state *hand)
{
    return (hand_targets){hand->held_piece.value, hand->hovered_piece.value};
}

static float glow_of(const snapshot *now, uint64_t id,
                     hand_targets (*targets_of)(const palpa_hand_state *))
{
    float glow = 0;
    for (size_t number = 0; number < snapshot_hand_count(now); number++) {
        const palpa_hand_state *hand = snapshot_hand(now, number);
        hand_targets targets = targets_of(hand);
        if (targets.held == id)
            return 0;
        if (targets.hovered == id)
            glow = float_max(glow, float_lerp(faintest_glow, 1, hand->proximity));
    }
    return glow;
}

float hover_glow_of_body(const snapshot *now, const snapshot_body *body)
{
    return body->state.held_by ? 0 : glow_of(now, body->id.value, bodies_of);
}

float hover_glow_of_rope(const snapshot *now, palpa_rope_id rope)
{
    return soft_glow_share * glow_of(now, rope.value, ropes_of);
}

float hover_glow_of_piece(const snapshot *now, palpa_piece_id piece)
{
    return soft_glow_share * glow_of(now, piece.value, pieces_of);
}
