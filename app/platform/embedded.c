#include "app/platform/embedded.h"

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.balign 16\n.global " #name "\n" #name ":\n.incbin \"" path     \
            "\"\n.byte 0\n.popsection")

EMBED(embedded_workshop_scene, SOURCE_FOLDER "/scenes/workshop.json");
EMBED(embedded_pipelines, SOURCE_FOLDER "/app/render/shaders/pipelines.txt");
EMBED(embedded_font, FONT_FILE);
EMBED(embedded_surface_vert, SOURCE_FOLDER "/app/render/shaders/surface.vert");
EMBED(embedded_surface_frag, SOURCE_FOLDER "/app/render/shaders/surface.frag");
EMBED(embedded_depth_frag, SOURCE_FOLDER "/app/render/shaders/depth.frag");
EMBED(embedded_overlay_vert, SOURCE_FOLDER "/app/render/shaders/overlay.vert");
EMBED(embedded_overlay_frag, SOURCE_FOLDER "/app/render/shaders/overlay.frag");
EMBED(embedded_lattice_vert, SOURCE_FOLDER "/app/render/shaders/lattice.vert");
EMBED(embedded_lattice_frag, SOURCE_FOLDER "/app/render/shaders/lattice.frag");
EMBED(embedded_scaffold_scene, SOURCE_FOLDER "/scenes/scaffold.json");
EMBED(embedded_studio_scene, SOURCE_FOLDER "/scenes/studio.json");
