// Gathers the leaves of an engine's shape into one of Palpa's, for the port's describe_shape.
#ifndef PALPA_ADAPTERS_PARTS_HPP
#define PALPA_ADAPTERS_PARTS_HPP

#include <palpa/shape.h>

#include <vector>

namespace palpa_adapter
{

class Parts
{
public:
    Parts(const palpa_hooks *hooks, palpa_error *error) : hooks(hooks), error(error)
    {
    }

    ~Parts()
    {
        for (const palpa_shape_part &part : parts)
            palpa_shape_release(part.shape);
    }

    Parts(const Parts &) = delete;
    Parts &operator=(const Parts &) = delete;

    void add(palpa_shape_desc desc, const std::vector<palpa_vec3> &points, palpa_pose pose)
    {
        if (result != PALPA_OK)
            return;
        desc.hooks = hooks;
        desc.points = points.data();
        desc.point_count = static_cast<uint32_t>(points.size());
        palpa_shape_part part = {nullptr, pose};
        palpa_result made = palpa_shape_create(&desc, &part.shape, error);
        // An empty patch or a flat hull is no failure: the engine still stops the hand there.
        if (made == PALPA_OK)
            parts.push_back(part);
        else if (made != PALPA_ERROR_ARGUMENT)
            result = made;
    }

    // Three corners for each, in the body's frame.
    void add_triangles(const std::vector<palpa_vec3> &corners)
    {
        std::vector<palpa_triangle> triangles;
        for (uint32_t i = 0; i < corners.size(); i += 3)
            triangles.push_back({{i, i + 1, i + 2}});
        palpa_shape_desc desc;
        palpa_shape_desc_init(&desc, sizeof desc);
        desc.kind = PALPA_SHAPE_MESH;
        desc.triangles = triangles.data();
        desc.triangle_count = static_cast<uint32_t>(triangles.size());
        if (!triangles.empty())
            add(desc, corners, {{0, 0, 0}, {0, 0, 0, 1}});
    }

    // The shape is null if there are no parts.
    palpa_result join(palpa_shape **shape) const
    {
        *shape = nullptr;
        if (result != PALPA_OK || parts.empty())
            return result;
        palpa_shape_desc desc;
        palpa_shape_desc_init(&desc, sizeof desc);
        desc.kind = PALPA_SHAPE_COMPOUND;
        desc.hooks = hooks;
        desc.parts = parts.data();
        desc.part_count = static_cast<uint32_t>(parts.size());
        return palpa_shape_create(&desc, shape, error);
    }

private:
    const palpa_hooks *hooks;
    palpa_error *error;
    std::vector<palpa_shape_part> parts;
    palpa_result result = PALPA_OK;
};

} // namespace palpa_adapter

#endif
