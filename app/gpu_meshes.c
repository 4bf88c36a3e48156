#include "app/gpu_meshes.h"

#include "io/array.h"

#include <epoxy/gl.h>

typedef struct gpu_mesh {
    GLuint layout;
    GLuint buffers[2]; // vertices, triangles
    GLsizei corner_count;
    uint64_t revision;
} gpu_mesh;

static gpu_mesh make_mesh(void)
{
    gpu_mesh mesh = {0};
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(2, mesh.buffers);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1]);
    glBindVertexBuffer(0, mesh.buffers[0], 0, sizeof(surface_vertex));
    const GLuint offsets[] = {offsetof(surface_vertex, position), offsetof(surface_vertex, normal)};
    for (GLuint attribute = 0; attribute < LENGTH_OF(offsets); attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribFormat(attribute, 3, GL_FLOAT, GL_FALSE, offsets[attribute]);
        glVertexAttribBinding(attribute, 0);
    }
    return mesh;
}

static void upload(gpu_mesh *mesh, const drawing_item *item)
{
    const surface *surface = item->surface;
    GLenum usage = item->revision ? GL_STATIC_DRAW : GL_STREAM_DRAW;
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(surface->vertex_count * sizeof *surface->vertices),
                 surface->vertices, usage);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(surface->triangle_count * sizeof *surface->triangles),
                 surface->triangles, usage);
    mesh->corner_count = 3 * (GLsizei)surface->triangle_count;
    mesh->revision = item->revision;
}

bool gpu_meshes_update(gpu_meshes *meshes, const drawing *drawing)
{
    if (!ARRAY_RESERVE(meshes->meshes, meshes->capacity, drawing->item_count))
        return false;
    while (meshes->count < drawing->item_count)
        meshes->meshes[meshes->count++] = make_mesh();
    for (size_t index = 0; index < drawing->item_count; index++) {
        const drawing_item *item = &drawing->items[index];
        if (!item->revision || item->revision != meshes->meshes[index].revision)
            upload(&meshes->meshes[index], item);
    }
    return true;
}

void gpu_meshes_draw(const gpu_meshes *meshes, size_t item)
{
    glBindVertexArray(meshes->meshes[item].layout);
    glDrawElements(GL_TRIANGLES, meshes->meshes[item].corner_count, GL_UNSIGNED_INT, NULL);
}

void gpu_meshes_free(gpu_meshes *meshes)
{
    for (size_t index = 0; index < meshes->count; index++) {
        glDeleteVertexArrays(1, &meshes->meshes[index].layout);
        glDeleteBuffers(2, meshes->meshes[index].buffers);
    }
    free(meshes->meshes);
}
