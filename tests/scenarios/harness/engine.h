// The engine under test. Each file in engines/ defines these two.
#ifndef PALPA_TESTS_SCENARIOS_ENGINE_H
#define PALPA_TESTS_SCENARIOS_ENGINE_H

#include <palpa/port.h>

// With Earth's gravity, and a port that can step.
void *engine_create(const palpa_port **port);
void engine_destroy(void *engine);

#endif
