#include "rope/network.h"

#include <string.h>

// A heap of rope needs about five. Beyond these, blocks are left out, and Newton's method makes up
// for them.
enum {
    edges_a_node = 12,
    spare_edges = 64
};

palpa_result network_reserve(network *network, uint32_t node_count, const palpa_hooks *hooks,
                             palpa_error *error)
{
    TRY(memory_reserve(hooks, &network->nodes, &network->node_capacity, node_count,
                       sizeof *network->nodes, error));
    TRY(memory_reserve(hooks, &network->edges, &network->edge_capacity,
                       (size_t)edges_a_node * node_count + spare_edges, sizeof *network->edges,
                       error));
    network->node_count = node_count;
    return PALPA_OK;
}

void network_free(network *network, const palpa_hooks *hooks)
{
    memory_free(hooks, network->nodes);
    memory_free(hooks, network->edges);
}

void network_clear(network *network)
{
    memset(network->nodes, 0, network->node_count * sizeof *network->nodes);
    network->edge_count = 0;
}

static network_edge *first_edge(const network *network, uint32_t node)
{
    uint32_t link = network->nodes[node].first_edge;
    return link ? &network->edges[link - 1] : NULL;
}

static network_edge *next_edge(const network *network, const network_edge *edge, uint32_t node)
{
    uint32_t link = edge->next[edge->ends[1] == node];
    return link ? &network->edges[link - 1] : NULL;
}

static uint32_t other_end(const network_edge *edge, uint32_t node)
{
    return edge->ends[edge->ends[0] == node];
}

static void transpose(network_edge *edge)
{
    const wide3 *c = edge->columns;
    *edge = (network_edge){
        {edge->ends[1], edge->ends[0]},
        {edge->next[1], edge->next[0]},
        {{c[0].x, c[1].x, c[2].x}, {c[0].y, c[1].y, c[2].y}, {c[0].z, c[1].z, c[2].z}}};
}

// The edge between two nodes, with `a` as its first end. Null if there is no room for it.
static network_edge *edge_between(network *network, uint32_t a, uint32_t b)
{
    for (network_edge *edge = first_edge(network, a); edge; edge = next_edge(network, edge, a)) {
        if (other_end(edge, a) != b)
            continue;
        if (edge->ends[0] != a)
            transpose(edge);
        return edge;
    }
    if (network->edge_count == edges_a_node * network->node_count + spare_edges)
        return NULL;
    network_node *nodes = network->nodes;
    network_edge *made = &network->edges[network->edge_count++];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): network_reserve made the edges
    *made = (network_edge){.ends = {a, b}, .next = {nodes[a].first_edge, nodes[b].first_edge}};
    nodes[a].first_edge = nodes[b].first_edge = network->edge_count;
    nodes[a].degree++;
    nodes[b].degree++;
    return made;
}

void network_couple(network *network, uint32_t a, uint32_t b, const symmetric3 *block,
                    double factor)
{
    network_edge *edge = factor != 0 ? edge_between(network, a, b) : NULL;
    if (!edge)
        return;
    const wide3 columns[] = {{block->xx, block->xy, block->xz},
                             {block->xy, block->yy, block->yz},
                             {block->xz, block->yz, block->zz}};
    for (int i = 0; i < 3; i++)
        edge->columns[i] = wide_add_scaled(edge->columns[i], columns[i], factor);
}

void network_add_chain(network *network, uint32_t first, chain_row *rows, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        network->nodes[first + i].row = &rows[i];
        if (i > 0)
            network_couple(network, first + i - 1, first + i, &rows[i - 1].next, 1);
    }
}

static wide3 transposed_times(const wide3 *columns, wide3 v)
{
    return (wide3){wide_dot(columns[0], v), wide_dot(columns[1], v), wide_dot(columns[2], v)};
}

// Folds a node into the neighbour at the end of `edge`, and joins that to the earlier neighbours.
static void fold(network *network, uint32_t node, const network_edge *edge)
{
    const chain_row *row = network->nodes[node].row;
    network_node *neighbour = &network->nodes[edge->ends[1]];
    const wide3 *own = edge->columns;
    const wide3 scaled[] = {factors_divide(&row->own, own[0]), factors_divide(&row->own, own[1]),
                            factors_divide(&row->own, own[2])};
    const symmetric3 taken = {wide_dot(own[0], scaled[0]), wide_dot(own[1], scaled[1]),
                              wide_dot(own[2], scaled[2]), wide_dot(own[1], scaled[0]),
                              wide_dot(own[2], scaled[0]), wide_dot(own[2], scaled[1])};
    symmetric_add(&neighbour->row->own, &taken, -1);
    neighbour->row->value =
        wide_add_scaled(neighbour->row->value, transposed_times(scaled, row->value), -1);
    neighbour->degree--;
    for (const network_edge *earlier = first_edge(network, node); earlier != edge;
         earlier = next_edge(network, earlier, node)) {
        network_edge *filled = earlier->ends[0] == node
                                   ? edge_between(network, edge->ends[1], earlier->ends[1])
                                   : NULL;
        for (int i = 0; filled && i < 3; i++)
            filled->columns[i] = wide_add_scaled(filled->columns[i],
                                                 transposed_times(scaled, earlier->columns[i]), -1);
    }
}

// Afterwards the node is the first end of each edge to a node that remains, and those edges and its
// value have been through the forward half of its factors.
static void eliminate(network *network, uint32_t node)
{
    chain_row *row = network->nodes[node].row;
    row->own = symmetric_factors(&row->own);
    row->value = factors_forward(&row->own, row->value);
    for (network_edge *edge = first_edge(network, node); edge;
         edge = next_edge(network, edge, node)) {
        if (network->nodes[other_end(edge, node)].is_eliminated)
            continue;
        if (edge->ends[0] != node)
            transpose(edge);
        for (int i = 0; i < 3; i++)
            edge->columns[i] = factors_forward(&row->own, edge->columns[i]);
        fold(network, node, edge);
    }
    network->nodes[node].is_eliminated = true;
}

static void substitute(const network *network, uint32_t node)
{
    chain_row *row = network->nodes[node].row;
    for (const network_edge *edge = first_edge(network, node); edge;
         edge = next_edge(network, edge, node)) {
        if (edge->ends[0] != node)
            continue;
        wide3 solved = network->nodes[edge->ends[1]].row->value;
        row->value = wide_add_scaled(row->value, edge->columns[0], -solved.x);
        row->value = wide_add_scaled(row->value, edge->columns[1], -solved.y);
        row->value = wide_add_scaled(row->value, edge->columns[2], -solved.z);
    }
    row->value = factors_backward(&row->own, row->value);
}

void network_solve(network *network)
{
    uint32_t last = 0;
    // Each pass takes the nodes that have no more neighbours than the best that the last one left.
    for (uint32_t most = 2; most != UINT32_MAX;) {
        uint32_t fewest = UINT32_MAX;
        for (uint32_t i = 0; i < network->node_count; i++) {
            network_node *node = &network->nodes[i];
            if (!node->row || node->is_eliminated)
                continue;
            if (node->degree > most) {
                fewest = node->degree < fewest ? node->degree : fewest;
                continue;
            }
            eliminate(network, i);
            node->previous = last;
            last = i + 1;
        }
        most = fewest;
    }
    for (; last; last = network->nodes[last - 1].previous)
        substitute(network, last - 1);
}
