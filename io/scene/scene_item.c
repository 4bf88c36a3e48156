#include "io/scene/scene_item.h"

#include "io/file/text_file.h"
#include "io/scene/scene_shape.h"

#include <stdlib.h>

bool scene_item_open(scene_item *item, json_place *body, const char *const *keys)
{
    item->root.value = NULL;
    json_place named = place_key(*body, "item");
    if (!named.value)
        return true;
    if (!scene_read_file_name(named, item->path, sizeof item->path))
        return false;
    char *text = NULL;
    bool parsed = text_file_read(item->path, &text, named.error) &&
                  place_parse(text, item->path, &item->root, named.error);
    free(text);
    if (!parsed)
        return place_fail(named, "%s", named.error->message);
    body->fallback = &item->root;
    json_place nested = place_key(item->root, "item");
    return place_object(item->root, keys) &&
           (!nested.value || place_fail(nested, "an item cannot name another item"));
}

void scene_item_close(scene_item *item)
{
    json_decref(item->root.value);
}
