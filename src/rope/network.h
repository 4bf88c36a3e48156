// The linear system of chains that touch each other or themselves, solved directly.
//
// A crossing joins points that are not neighbours, so the matrix is no longer tridiagonal. It is
// still sparse, and stays so if the points with the fewest neighbours are eliminated first.
#ifndef PALPA_SRC_ROPE_NETWORK_H
#define PALPA_SRC_ROPE_NETWORK_H

#include "base/memory.h"
#include "rope/chain.h"

// Lists of edges hold 1 + an index, or 0 for none.
typedef struct network_node {
    chain_row *row; // null if it takes no part
    uint32_t first_edge;
    uint32_t degree;   // its neighbours that are not yet eliminated
    uint32_t previous; // 1 + the node that was eliminated before it
    bool is_eliminated;
} network_node;

typedef struct network_edge {
    uint32_t ends[2];
    uint32_t next[2]; // in each end's list
    wide3 columns[3]; // of the block whose rows are the first end's
} network_edge;

typedef struct network {
    network_node *nodes;
    network_edge *edges;
    uint32_t node_count, node_capacity;
    uint32_t edge_count, edge_capacity;
} network;

palpa_result network_reserve(network *network, uint32_t node_count, const palpa_hooks *hooks,
                             palpa_error *error);
void network_free(network *network, const palpa_hooks *hooks);

void network_clear(network *network);
// The rows become the nodes from `first` on.
void network_add_chain(network *network, uint32_t first, chain_row *rows, uint32_t count);
// Adds to the block between two nodes.
void network_couple(network *network, uint32_t a, uint32_t b, const symmetric3 *block,
                    double factor);
// Leaves each row's correction in its `value`, as chain_solve does.
void network_solve(network *network);

#endif
