#include "app/render/lattices.h"

#include "app/render/shader.h"

static void draw_lattice(GLuint program, const drawing_lattice *lattice)
{
    quat turn = lattice->pose.rotation;
    const vec3 strides[] = {quat_rotate(turn, vec3_make(lattice->unit, 0, 0)),
                            quat_rotate(turn, vec3_make(0, lattice->unit, 0)),
                            quat_rotate(turn, vec3_make(0, 0, lattice->unit))};
    palpa_cell counts = {lattice->cells.x + 1, lattice->cells.y + 1, lattice->cells.z + 1};
    shader_set_vec3(program, "corner", lattice->pose.position);
    glUniformMatrix3fv(glGetUniformLocation(program, "strides"), 1, GL_FALSE, &strides[0].x);
    glUniform3i(glGetUniformLocation(program, "counts"), counts.x, counts.y, counts.z);
    shader_set_float(program, "point_size", lattice->point_size);
    shader_set_float(program, "reach", lattice->reach);
    shader_set_float(program, "strength", lattice->strength);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, counts.x * counts.y * counts.z);
}

void lattices_draw(GLuint program, const drawing *drawing, vec3 eye, const matrix *view)
{
    GLsizei tip_count = (GLsizei)drawing->fingertip_count;
    shader_set_matrix(program, "view_projection", view->columns);
    shader_set_vec3(program, "eye", eye);
    glUniform1i(glGetUniformLocation(program, "fingertip_count"), tip_count);
    glUniform3fv(glGetUniformLocation(program, "fingertips"), tip_count, &drawing->fingertips[0].x);
    for (size_t index = 0; index < drawing->lattice_count; index++)
        draw_lattice(program, &drawing->lattices[index]);
}
