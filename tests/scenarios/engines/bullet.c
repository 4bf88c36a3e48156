#include "scenarios/harness/engine.h"
#include "support/testing.h"

#include <palpa/bullet.h>

#include <stdlib.h>

const bool engine_is_soft = false;

void *engine_create(const palpa_port **port)
{
    // CTest marks the slowest scenarios so, in a build whose program runs on Jolt.
    if (getenv("PALPA_SCENARIO_IS_SPARE") && !getenv("PALPA_ALL_SCENARIOS"))
        exit(exit_skipped);
    palpa_bullet *bullet;
    assert_ok(palpa_bullet_create(NULL, &bullet, NULL));
    *port = palpa_bullet_port(bullet);
    return bullet;
}

void engine_destroy(void *engine)
{
    palpa_bullet_destroy(engine);
}
