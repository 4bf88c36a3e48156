// The workshop's tests ask for libpalpa_engine, and get the runner's engine.
#include "scenarios/harness/engine.h"

#include <palpa/engine.h>

void palpa_engine_desc_init(palpa_engine_desc *desc, size_t size)
{
    *desc = (palpa_engine_desc){.size = size};
}

// The runner's engine is its port.
palpa_result palpa_engine_create(const palpa_engine_desc *desc, palpa_engine **engine,
                                 palpa_error *error)
{
    (void)desc;
    (void)error;
    const palpa_port *port;
    *engine = engine_create(&port);
    return PALPA_OK;
}

void palpa_engine_destroy(palpa_engine *engine)
{
    engine_destroy(engine);
}

const palpa_port *palpa_engine_port(const palpa_engine *engine)
{
    return (const palpa_port *)engine;
}
