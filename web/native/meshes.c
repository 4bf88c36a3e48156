#include "web/native/meshes.h"

#include "kit/mesh/braid.h"
#include "kit/mesh/hand_skin.h"

#include <stdlib.h>

struct web_mesher {
    surface made;
    braid braid;
};

web_mesher *web_mesher_create(void)
{
    return calloc(1, sizeof(web_mesher));
}

void web_mesher_destroy(web_mesher *mesher)
{
    if (!mesher)
        return;
    surface_free(&mesher->made);
    braid_free(&mesher->braid);
    free(mesher);
}

const surface *web_mesh_hand(web_mesher *mesher, palpa_side side, const palpa_hand_pose *pose)
{
    // It is slow to make, and lasts as long as the instance.
    static hand_skin *skin;
    if (!skin)
        skin = hand_skin_create();
    return skin && hand_skin_fit(skin, side, pose, &mesher->made) ? &mesher->made : NULL;
}

const surface *web_mesh_shape(web_mesher *mesher, const palpa_shape *shape)
{
    surface_clear(&mesher->made);
    return surface_add_shape(&mesher->made, shape, pose_identity) ? &mesher->made : NULL;
}

const surface *web_mesh_rope(web_mesher *mesher, const palpa_rope_state *rope)
{
    return braid_fit(&mesher->braid, rope) ? mesher->braid.strands : NULL;
}
