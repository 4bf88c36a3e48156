// What the adapters share: the library's conventions for errors, hooks and sized structs.
#ifndef PALPA_ADAPTERS_COMMON_H
#define PALPA_ADAPTERS_COMMON_H

#include <palpa/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Writes the message, if there is somewhere for it, and evaluates to `result`.
#define FAIL(error, result, ...) (adapter_describe((error), __VA_ARGS__), (result))

__attribute__((format(printf, 2, 3))) static inline void adapter_describe(palpa_error *error,
                                                                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (error)
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

// As in libpalpa, a size outside these was never set, or is that of a pointer.
static inline bool adapter_is_size(size_t size)
{
    const size_t smallest_struct_bytes = 12, largest_struct_bytes = 1 << 16;
    return size >= smallest_struct_bytes && size <= largest_struct_bytes;
}

// Copies as much of a struct as the caller's `size` has room for, zeroes any fields beyond, and
// sets its size. False if there is no such struct.
static inline bool adapter_write_sized(void *to, size_t size, const void *from, size_t full_size)
{
    if (!to || !adapter_is_size(size))
        return false;
    memset(to, 0, size);
    memcpy(to, from, size < full_size ? size : full_size);
    const uint32_t field = (uint32_t)size;
    memcpy(to, &field, sizeof field);
    return true;
}

// Lays the caller's struct over the defaults in `to`. False if it was never given a size.
static inline bool adapter_read_sized(void *to, size_t full_size, const void *from)
{
    uint32_t size = 0;
    if (from)
        memcpy(&size, from, sizeof size);
    if (!adapter_is_size(size))
        return false;
    memcpy(to, from, size < full_size ? size : full_size);
    size = (uint32_t)full_size;
    memcpy(to, &size, sizeof size);
    return true;
}

// `given` may be null.
static inline bool adapter_read_hooks(palpa_hooks *hooks, const palpa_hooks *given)
{
    palpa_hooks_init(hooks, sizeof *hooks);
    return (!given || adapter_read_sized(hooks, sizeof *hooks, given)) &&
           !hooks->allocate == !hooks->free;
}

static inline palpa_result adapter_refuse_desc(palpa_error *error)
{
    return FAIL(
        error, PALPA_ERROR_ARGUMENT,
        "fill the desc and its hooks with their _init functions, and give both allocate and "
        "free or neither");
}

// Zeroed.
static inline void *adapter_allocate(const palpa_hooks *hooks, size_t bytes)
{
    void *memory = hooks->allocate ? hooks->allocate(hooks->user, bytes) : malloc(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static inline void adapter_free(palpa_hooks hooks, void *memory)
{
    if (!hooks.free)
        free(memory);
    else if (memory)
        hooks.free(hooks.user, memory);
}

// A warning that an adapter gives once, and keeps until it is polled. Zero it to start.
typedef struct adapter_warning {
    palpa_warning_code code;
    const char *message; // null until it has been given
    bool was_polled;
} adapter_warning;

// `message` must last.
static inline void adapter_warn(adapter_warning *kept, const palpa_hooks *hooks,
                                palpa_warning_code code, const char *message)
{
    if (!kept->message && hooks->warn)
        hooks->warn(hooks->user, message);
    kept->code = code;
    kept->message = message;
}

static inline bool adapter_next_warning(adapter_warning *kept, palpa_warning *warning, size_t size)
{
    if (!kept->message || kept->was_polled)
        return false;
    palpa_warning full = {sizeof full, kept->code, 1, ""};
    (void)snprintf(full.message, sizeof full.message, "%s", kept->message);
    kept->was_polled = adapter_write_sized(warning, size, &full, sizeof full);
    return kept->was_polled;
}

#endif
