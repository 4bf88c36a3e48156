// A palpa_engine is the chosen adapter's own object, under a name that does not say which.
#include "common/calls.hpp"

#include <palpa/engine.h>

#ifdef PALPA_ENGINE_IS_JOLT
#include <palpa/jolt.h>
#define ADAPTER(ending) palpa_jolt##ending
#define ENGINE_NAME "Jolt"
#else
#include <palpa/bullet.h>
#define ADAPTER(ending) palpa_bullet##ending
#define ENGINE_NAME "Bullet"
#endif

using namespace palpa_adapter;
using Adapter = ADAPTER();

void palpa_engine_desc_init(palpa_engine_desc *desc, size_t size)
{
    write_sized(desc, size, {0, nullptr, {0, -9.81F, 0}, 8192, 1});
}

palpa_result palpa_engine_create(const palpa_engine_desc *desc, palpa_engine **engine,
                                 palpa_error *error)
{
    if (engine == nullptr)
        return fail(error, PALPA_ERROR_ARGUMENT, "engine must not be null");
    *engine = nullptr;
    if (!is_readable(desc))
        return adapter_refuse_desc(error);
    palpa_engine_desc full = read_sized(desc, palpa_engine_desc_init);
    ADAPTER(_desc) own;
    ADAPTER(_desc_init)(&own, sizeof own);
    own.hooks = full.hooks;
    own.gravity = full.gravity;
#ifdef PALPA_ENGINE_IS_JOLT
    own.body_capacity = full.body_capacity;
    own.thread_count = full.thread_count;
#endif
    Adapter *adapter = nullptr;
    palpa_result result = ADAPTER(_create)(&own, &adapter, error);
    *engine = reinterpret_cast<palpa_engine *>(adapter);
    return result;
}

void palpa_engine_destroy(palpa_engine *engine)
{
    ADAPTER(_destroy)(reinterpret_cast<Adapter *>(engine));
}

const palpa_port *palpa_engine_port(const palpa_engine *engine)
{
    return ADAPTER(_port)(reinterpret_cast<const Adapter *>(engine));
}

const char *palpa_engine_name(void)
{
    return ENGINE_NAME;
}
