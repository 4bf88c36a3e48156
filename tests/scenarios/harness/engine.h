// The engine under test. Each file in engines/ defines these three.
#ifndef PALPA_TESTS_SCENARIOS_ENGINE_H
#define PALPA_TESTS_SCENARIOS_ENGINE_H

#include <palpa/port.h>

// Its contacts are springs, and its friction is solved apart from them, as Rapier's are. The few
// limits that depend on this are listed in docs/rapier.md.
extern const bool engine_is_soft;

// With Earth's gravity, and a port that can step.
void *engine_create(const palpa_port **port);
void engine_destroy(void *engine);

#endif
