// A port and hooks whose functions are JavaScript's; see src/wasm/port.ts.
#ifndef PALPA_WEB_PORT_H
#define PALPA_WEB_PORT_H

#include <palpa/port.h>

#define WEB_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))

// `engine` is JavaScript's number for it.
PALPA_API void web_port_init(palpa_port *port, uint32_t engine);
PALPA_API const palpa_hooks *web_hooks(void);
// palpa_shape_decompose, with the decomposer that the port has.
PALPA_API palpa_result web_decompose(palpa_shape *shape, palpa_shape **convex, palpa_error *error);

#endif
