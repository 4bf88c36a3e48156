#include "io/mesh/formats/draco_mesh.h"

#include <draco/compression/decode.h>

#include <exception>
#include <memory>

struct draco_mesh {
    std::unique_ptr<draco::Mesh> decoded;
};

draco_mesh *draco_mesh_decode(const uint8_t *bytes, size_t size)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        return result.ok() ? new draco_mesh{std::move(result).value()} : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_mesh_free(draco_mesh *mesh)
{
    delete mesh;
}

size_t draco_mesh_vertex_count(const draco_mesh *mesh)
{
    return mesh->decoded->num_points();
}

size_t draco_mesh_corner_count(const draco_mesh *mesh)
{
    return size_t{3} * mesh->decoded->num_faces();
}

void draco_mesh_get_corners(const draco_mesh *mesh, uint32_t *corners)
{
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face)
        for (draco::PointIndex corner : mesh->decoded->face(face))
            *corners++ = corner.value();
}

bool draco_mesh_get_attribute(draco_mesh *mesh, size_t id, int width, float unit, float *values)
{
    draco::Mesh &decoded = *mesh->decoded;
    int index = decoded.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (index < 0)
        return false;
    draco::PointAttribute &attribute = *decoded.attribute(index);
    // The file's accessor says whether it is normalized, and exporters do not all repeat that here.
    attribute.set_normalized(false);
    float factor = draco::IsDataTypeIntegral(attribute.data_type()) ? unit : 1;
    for (draco::PointIndex point(0); point < decoded.num_points(); ++point) {
        if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<int8_t>(width),
                                    values))
            return false;
        for (int component = 0; component < width; component++)
            *values++ *= factor;
    }
    return true;
}
