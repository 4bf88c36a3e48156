// Undo and redo. Each state is a list of records, and states share those that are the same.
#include "base/sized.h"
#include "material/contact/tools.h"
#include "material/storage/records.h"

#include <string.h>

typedef struct kept_record {
    uint32_t references, size;
    uint64_t key; // of its piece and its place
    uint8_t bytes[];
} kept_record;

typedef struct kept_state {
    kept_record **records;
    uint32_t count, capacity;
} kept_state;

struct palpa_history {
    palpa_material *material;
    const palpa_hooks *hooks;
    kept_state *states;
    uint32_t count, capacity, current;
    uint64_t bytes, most_bytes, version;
    lump_scope scope;
    // When the material last matched the current state: its count of edits, and hash_of_edits.
    uint64_t marked_edits, marked_hash;
};

// Changes when one of its own pieces comes, goes or is edited, but not as they settle or cool.
static uint64_t hash_of_edits(const palpa_history *history)
{
    const piece_list *pieces = &history->material->pieces;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece *piece = pieces->items[i];
        if (!piece->is_shaving && scope_has(history->scope, piece))
            hash += key_mix(key_mix(piece->id.value, 0), piece->edited_at);
    }
    return hash;
}

static void note_marked(palpa_history *history)
{
    history->marked_edits = history->material->pieces.edits;
    history->marked_hash = hash_of_edits(history);
}

static void forget_state(palpa_history *history, kept_state *state)
{
    for (uint32_t i = 0; i < state->count; i++)
        if (--state->records[i]->references == 0) {
            history->bytes -= sizeof(kept_record) + state->records[i]->size;
            memory_free(history->hooks, state->records[i]);
        }
    history->bytes -= state->capacity * sizeof(kept_record *);
    memory_free(history->hooks, state->records);
}

typedef struct recorder {
    palpa_history *history;
    const kept_state *earlier;
    map number_by_key; // among the earlier state's records
    kept_state state;
    uint64_t piece_id;
    bool has_changed;
    palpa_error *error;
} recorder;

static uint64_t key_of_record(recorder *recorder, const void *head, size_t body_bytes)
{
    if (body_bytes == 0)
        return key_mix(recorder->piece_id = ((const piece_record *)head)->id, 0);
    const int32_t *at = ((const brick_record *)head)->at;
    return key_mix(key_mix(key_mix(recorder->piece_id, (uint32_t)at[0]), (uint32_t)at[1]),
                   (uint64_t)(uint32_t)at[2] + 1);
}

static bool is_reshaped(const kept_record *earlier, const void *head, const particle *particles,
                        size_t body_bytes)
{
    if (!earlier)
        return true;
    if (body_bytes == 0) {
        piece_record before;
        memcpy(&before, earlier->bytes, sizeof before);
        return before.spacing != ((const piece_record *)head)->spacing;
    }
    return earlier->size != sizeof(brick_record) + body_bytes ||
           memcmp(earlier->bytes + sizeof(brick_record), particles, body_bytes) != 0;
}

static palpa_result keep_record(void *context, const void *head, size_t head_bytes,
                                const void *body, size_t body_bytes)
{
    recorder *recorder = context;
    palpa_history *history = recorder->history;
    kept_state *state = &recorder->state;
    uint32_t old_capacity = state->capacity;
    TRY(memory_reserve(history->hooks, &state->records, &state->capacity, state->count + 1,
                       sizeof(kept_record *), recorder->error));
    history->bytes += (state->capacity - old_capacity) * sizeof(kept_record *);
    uint64_t key = key_of_record(recorder, head, body_bytes);
    uint64_t number = map_get(&recorder->number_by_key, key);
    kept_record *record = number ? recorder->earlier->records[number - 1] : NULL;
    bool is_new = is_reshaped(record, head, body, body_bytes);
    recorder->has_changed |= is_new;
    if (is_new || memcmp(record->bytes, head, head_bytes) != 0) {
        record = memory_allocate(history->hooks, 1, sizeof *record + head_bytes + body_bytes,
                                 recorder->error);
        if (!record)
            return PALPA_ERROR_MEMORY;
        *record = (kept_record){0, (uint32_t)(head_bytes + body_bytes), key};
        memcpy(record->bytes, head, head_bytes);
        if (body_bytes)
            memcpy(record->bytes + head_bytes, body, body_bytes);
        history->bytes += sizeof *record + record->size;
    }
    record->references++;
    state->records[state->count++] = record;
    return PALPA_OK;
}

static palpa_result record_state(recorder *recorder)
{
    palpa_history *history = recorder->history;
    TRY(memory_reserve(history->hooks, &history->states, &history->capacity, history->count + 1,
                       sizeof(kept_state), recorder->error));
    recorder->earlier = &history->states[history->current];
    uint32_t earlier_count = history->count ? recorder->earlier->count : 0;
    for (uint32_t i = 0; i < earlier_count; i++)
        TRY(map_put(&recorder->number_by_key, recorder->earlier->records[i]->key, i + 1,
                    recorder->error));
    TRY(records_write(&history->material->pieces, history->scope, keep_record, recorder));
    recorder->has_changed |= history->count == 0 || recorder->state.count != earlier_count;
    return PALPA_OK;
}

static void add_state(palpa_history *history, kept_state state)
{
    while (history->count > history->current + 1)
        forget_state(history, &history->states[--history->count]);
    history->states[history->count++] = state;
    while (history->bytes > history->most_bytes && history->count > 1) {
        forget_state(history, &history->states[0]);
        memmove(history->states, history->states + 1, --history->count * sizeof state);
    }
    history->current = history->count - 1;
    history->version++;
}

palpa_result palpa_history_mark(palpa_history *history, palpa_error *error)
{
    TRY(check_present(history, "history", error));
    if (history->count && (history->marked_edits == history->material->pieces.edits ||
                           history->marked_hash == hash_of_edits(history)))
        return PALPA_OK;
    recorder recorder = {
        .history = history, .number_by_key = {.hooks = history->hooks}, .error = error};
    palpa_result result = record_state(&recorder);
    map_free(&recorder.number_by_key);
    if (result == PALPA_OK && recorder.has_changed)
        add_state(history, recorder.state);
    else
        forget_state(history, &recorder.state);
    if (result == PALPA_OK)
        note_marked(history);
    return result;
}

palpa_result palpa_history_create(palpa_material *material, uint64_t most_bytes,
                                  palpa_history **history, palpa_error *error)
{
    return palpa_history_create_filtered(material, most_bytes, NULL, NULL, history, error);
}

palpa_result palpa_history_create_filtered(palpa_material *material, uint64_t most_bytes,
                                           bool (*filter)(void *user, palpa_lump_id lump),
                                           void *user, palpa_history **history, palpa_error *error)
{
    TRY(check_present(history, "history", error));
    *history = NULL;
    TRY(check_present(material, "material", error));
    palpa_history *made = memory_allocate(&material->hooks, 1, sizeof *made, error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    *made = (palpa_history){.material = material,
                            .hooks = &material->hooks,
                            .most_bytes = most_bytes,
                            .scope = {filter, user}};
    palpa_result result = palpa_history_mark(made, error);
    if (result == PALPA_OK)
        *history = made;
    else
        palpa_history_destroy(made);
    return result;
}

void palpa_history_destroy(palpa_history *history)
{
    if (!history)
        return;
    for (uint32_t i = 0; i < history->count; i++)
        forget_state(history, &history->states[i]);
    memory_free(history->hooks, history->states);
    memory_free(history->hooks, history);
}

static palpa_result go_to_neighbour(palpa_history *history, bool is_later, palpa_error *error)
{
    TRY(palpa_history_mark(history, error));
    if (history->current == (is_later ? history->count - 1 : 0))
        return FAIL(error, PALPA_ERROR_STATE, "there is nothing to %s", is_later ? "redo" : "undo");
    uint32_t index = is_later ? history->current + 1 : history->current - 1;
    const kept_state *state = &history->states[index];
    record_reader reader = {.material = history->material, .scope = history->scope};
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < state->count && result == PALPA_OK; i++)
        result = records_read(&reader, state->records[i]->bytes, state->records[i]->size, error);
    TRY(records_finish(&reader, result, error));
    history->current = index;
    note_marked(history);
    history->version++;
    return PALPA_OK;
}

palpa_result palpa_history_undo(palpa_history *history, palpa_error *error)
{
    return go_to_neighbour(history, false, error);
}

palpa_result palpa_history_redo(palpa_history *history, palpa_error *error)
{
    return go_to_neighbour(history, true, error);
}

palpa_result palpa_history_get_state(const palpa_history *history, palpa_history_state *state,
                                     size_t size, palpa_error *error)
{
    TRY(check_present(history, "history", error));
    const palpa_history_state full = {0, history->current, history->count - 1 - history->current,
                                      history->bytes, history->version};
    return sized_output(state, size, &full, sizeof full, error);
}
