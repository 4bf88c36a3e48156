// Files built into the program, so that it runs from anywhere. Each ends with a zero byte.
#ifndef PALPA_APP_PLATFORM_EMBEDDED_H
#define PALPA_APP_PLATFORM_EMBEDDED_H

extern const char embedded_workshop_scene[], embedded_scaffold_scene[], embedded_studio_scene[];
extern const char embedded_lattice_vert[], embedded_lattice_frag[];
extern const char embedded_pipelines[];
extern const unsigned char embedded_font[];
extern const char embedded_surface_vert[], embedded_surface_frag[], embedded_depth_frag[];
extern const char embedded_overlay_vert[], embedded_overlay_frag[];

#endif
