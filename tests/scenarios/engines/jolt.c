#include "scenarios/harness/engine.h"
#include "support/testing.h"

#include <palpa/jolt.h>

const bool engine_is_soft = false;

void *engine_create(const palpa_port **port)
{
    palpa_jolt *jolt;
    assert_ok(palpa_jolt_create(NULL, &jolt, NULL));
    *port = palpa_jolt_port(jolt);
    return jolt;
}

void engine_destroy(void *engine)
{
    palpa_jolt_destroy(engine);
}
