#include "shape/facing.h"

#include <stdlib.h>
#include <string.h>

// Some modellers write the back of every face as a face of its own. Where only a few faces have
// such a twin, they are where two solids touch, and must both stay to cancel.
static const double double_sided_share = 0.9;

// A point, a triangle or an edge, to be sorted so that equal ones lie together.
typedef struct entry {
    uint32_t key[3];
    uint32_t owner;
    uint8_t corner;   // that an edge starts at
    bool is_reversed; // its corners run against the order of its key
} entry;

typedef struct workspace {
    const mesh *mesh;
    facing *facings;
    uint32_t *welded; // for each point, one that stands for all at its place
    float *areas;     // for each shell, how much more faces one way than the other
    entry *entries;
    size_t edge_count;
} workspace;

static int compare_keys(const entry *a, const entry *b)
{
    for (int i = 0; i < 3; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] > b->key[i] ? 1 : -1;
    return 0;
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    int order = compare_keys(a, b);
    return order ? order : (a->owner > b->owner) - (a->owner < b->owner);
}

// Of the sorted entries from `first` on, how many have its key.
static size_t run_length(const entry *entries, size_t first, size_t count)
{
    size_t end = first + 1;
    while (end < count && compare_keys(&entries[first], &entries[end]) == 0)
        end++;
    return end - first;
}

static void weld_points(const workspace *work)
{
    uint32_t count = work->mesh->point_count;
    for (uint32_t i = 0; i < count; i++) {
        // Adding zero turns -0 into 0.
        vec3 point = vec3_add(work->mesh->points[i], vec3_zero);
        work->entries[i].owner = i;
        memcpy(work->entries[i].key, &point, sizeof point);
    }
    qsort(work->entries, count, sizeof(entry), compare_entries);
    for (size_t first = 0, length; first < count; first += length) {
        length = run_length(work->entries, first, count);
        for (size_t i = first; i < first + length; i++)
            work->welded[work->entries[i].owner] = work->entries[first].owner;
    }
}

static uint32_t welded_corner(const workspace *work, uint32_t triangle, int corner)
{
    return work->welded[work->mesh->triangles[triangle].corners[corner % 3]];
}

static void order_pair(entry *entry, int first)
{
    uint32_t *pair = &entry->key[first];
    if (pair[0] <= pair[1])
        return;
    uint32_t larger = pair[0];
    pair[0] = pair[1];
    pair[1] = larger;
    entry->is_reversed = !entry->is_reversed;
}

static void drop_backs(const workspace *work)
{
    uint32_t count = work->mesh->triangle_count;
    entry *entries = work->entries;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (entry){.owner = i};
        for (int corner = 0; corner < 3; corner++)
            entries[i].key[corner] = welded_corner(work, i, corner);
        for (int pass = 0; pass < 3; pass++)
            order_pair(&entries[i], pass % 2);
    }
    qsort(entries, count, sizeof(entry), compare_entries);
    uint32_t repeats = 0;
    for (uint32_t i = 1; i < count; i++)
        repeats += compare_keys(&entries[i - 1], &entries[i]) == 0;
    for (uint32_t i = 1; i < count && 2.0 * repeats > double_sided_share * count; i++)
        if (compare_keys(&entries[i - 1], &entries[i]) == 0)
            work->facings[entries[i].owner].sign = 0;
}

// Until the shells are complete, a facing is a link toward its shell's triangle, with the sign
// relative to the next link's. This follows the links, and shortens them.
static facing follow(facing *facings, uint32_t triangle)
{
    int32_t sign = 1;
    while (facings[triangle].shell != triangle) {
        facing *link = &facings[triangle];
        facing next = facings[link->shell];
        link->shell = next.shell;
        link->sign *= next.sign;
        sign *= link->sign;
        triangle = link->shell;
    }
    return (facing){.shell = triangle, .sign = sign};
}

// Neighbours that agree run along their edge in opposite directions.
static void join_pair(facing *facings, const entry pair[2])
{
    facing a = follow(facings, pair[0].owner);
    facing b = follow(facings, pair[1].owner);
    int32_t sign = a.sign * b.sign * (pair[0].is_reversed != pair[1].is_reversed ? 1 : -1);
    if (a.shell != b.shell)
        facings[b.shell] = (facing){.shell = a.shell, .sign = sign};
}

// An edge of more than two triangles does not say which belong together.
static void join_neighbours(workspace *work)
{
    entry *edges = work->entries;
    size_t count = 0;
    for (uint32_t i = 0; i < work->mesh->triangle_count; i++)
        for (int corner = 0; corner < 3 && work->facings[i].sign; corner++) {
            edges[count] =
                (entry){{welded_corner(work, i, corner), welded_corner(work, i, corner + 1)},
                        i,
                        (uint8_t)corner,
                        false};
            order_pair(&edges[count++], 0);
        }
    qsort(edges, count, sizeof(entry), compare_entries);
    for (size_t first = 0, length; first < count; first += length) {
        length = run_length(edges, first, count);
        if (length == 2)
            join_pair(work->facings, &edges[first]);
    }
    work->edge_count = count;
}

static void mark_edges(const workspace *work)
{
    const entry *edges = work->entries;
    for (size_t first = 0, length; first < work->edge_count; first += length) {
        length = run_length(edges, first, work->edge_count);
        int32_t sum = 0;
        for (size_t i = first; i < first + length; i++)
            sum += work->facings[edges[i].owner].sign * (edges[i].is_reversed ? -1 : 1);
        for (size_t i = first; i < first + length && (sum || length != 2); i++) {
            facing *owner = &work->facings[edges[i].owner];
            owner->loose_edges |= (uint8_t)(1U << edges[i].corner);
            owner->rim_edges |= (uint8_t)((unsigned)(sum != 0) << edges[i].corner);
        }
    }
}

static void follow_majority(const workspace *work)
{
    uint32_t count = work->mesh->triangle_count;
    facing *facings = work->facings;
    for (uint32_t i = 0; i < count; i++) {
        if (facings[i].sign)
            facings[i] = follow(facings, i);
        work->areas[facings[i].shell] +=
            (float)facings[i].sign * vec3_length(mesh_area_vector(work->mesh, i));
    }
    for (uint32_t i = 0; i < count; i++)
        if (work->areas[facings[i].shell] < 0)
            facings[i].sign = -facings[i].sign;
}

palpa_result facing_find(const mesh *mesh, facing *facings, const palpa_hooks *hooks,
                         palpa_error *error)
{
    size_t edge_count = 3 * (size_t)mesh->triangle_count;
    workspace work = {
        mesh,
        facings,
        memory_allocate(hooks, mesh->point_count, sizeof(uint32_t), error),
        memory_allocate(hooks, mesh->triangle_count, sizeof(float), error),
        memory_allocate(hooks, edge_count > mesh->point_count ? edge_count : mesh->point_count,
                        sizeof(entry), error),
        0};
    bool has_room = work.welded && work.areas && work.entries;
    if (has_room) {
        for (uint32_t i = 0; i < mesh->triangle_count; i++)
            facings[i] = (facing){.shell = i, .sign = 1};
        weld_points(&work);
        drop_backs(&work);
        join_neighbours(&work);
        follow_majority(&work);
        mark_edges(&work);
    }
    memory_free(hooks, work.welded);
    memory_free(hooks, work.areas);
    memory_free(hooks, work.entries);
    return has_room ? PALPA_OK : PALPA_ERROR_MEMORY;
}
