// Convex decomposition with V-HACD. Link palpa::vhacd.
//
// The adapters for Jolt and Bullet use this by themselves. With another engine, put
// palpa_vhacd_decompose in the port's `decompose`.
#ifndef PALPA_VHACD_H
#define PALPA_VHACD_H

#include <palpa/shape.h>

// A palpa_decomposer. It gives one hull for a convex mesh, and otherwise a compound of up to 128,
// which cover the mesh and follow its hollows. The caller owns the result, which has the mesh's
// hooks; the working memory comes from C++'s `new`. Any thread may call it.
PALPA_API palpa_result palpa_vhacd_decompose(const palpa_shape *mesh, palpa_shape **convex,
                                             palpa_error *error);

#endif
