#include "base/pool.h"

void *pool_add(pool *pool, uint64_t *id, palpa_error *error)
{
    if (!pool->first_free &&
        memory_reserve(pool->hooks, &pool->slots, &pool->slot_capacity, pool->slot_count + 1U,
                       sizeof *pool->slots, error) != PALPA_OK)
        return NULL;
    void *item = memory_allocate(pool->hooks, 1, pool->item_bytes, error);
    if (!item)
        return NULL;
    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->slot_count++;
    pool_slot *slot = &pool->slots[index];
    pool->first_free = slot->next_free;
    slot->next_free = 0;
    slot->item = item;
    slot->generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
    *id = (uint64_t)slot->generation << 32 | index;
    return item;
}

void *pool_find(const pool *pool, uint64_t id)
{
    uint32_t index = (uint32_t)id;
    if (index >= pool->slot_count || pool->slots[index].generation != id >> 32)
        return NULL;
    return pool->slots[index].item;
}

void pool_remove(pool *pool, uint64_t id)
{
    if (!pool_find(pool, id))
        return;
    pool_slot *slot = &pool->slots[(uint32_t)id];
    memory_free(pool->hooks, slot->item);
    slot->item = NULL;
    slot->next_free = pool->first_free;
    pool->first_free = (uint32_t)id + 1;
}

void pool_free(pool *pool)
{
    for (uint32_t i = 0; i < pool->slot_count; i++)
        memory_free(pool->hooks, pool->slots[i].item);
    memory_free(pool->hooks, pool->slots);
    pool->slots = NULL;
    pool->slot_count = pool->slot_capacity = pool->first_free = 0;
}
