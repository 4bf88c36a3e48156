import { Material } from '@babylonjs/core/Materials/material.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Pose, Surface } from '../index.js';

const headroom = 1.25;

/** `z` is -1 to reverse the Z axis. */
export function setPose(node: TransformNode, { position, rotation }: Pose, z = 1): void {
  node.position.set(position.x, position.y, z * position.z);
  (node.rotationQuaternion ??= new Quaternion()).set(
    z * rotation.x,
    z * rotation.y,
    rotation.z,
    rotation.w,
  );
}

// These two run over every vertex in every frame, and are several times faster as plain loops of their own.
function copyTriples(
  from: Float32Array,
  first: number,
  stride: number,
  to: Float32Array,
  count: number,
): void {
  for (let i = first, j = 0; j < 3 * count; i += stride, j += 3) {
    to[j] = from[i];
    to[j + 1] = from[i + 1];
    to[j + 2] = from[i + 2];
  }
}

function startsWith(whole: Uint32Array, start: Uint32Array): boolean {
  const { length } = start;
  for (let i = 0; i < length; i++) if (whole[i] !== start[i]) return false;
  return true;
}

/** A mesh that takes one surface after another. Its parent must be in Palpa's axes, as a WorldNode is. */
export class SurfaceMesh extends Mesh {
  private positions = new Float32Array(0);
  private normals = new Float32Array(0);
  private tints?: Float32Array;
  private corners = new Uint32Array(0);
  private cornerCount = 0;

  constructor(name: string, parent: TransformNode, material: Material) {
    super(name, parent.getScene(), parent);
    this.material = material;
    // As for a glTF, whose triangles are counter-clockwise too.
    this.sideOrientation = this.getScene().useRightHandedSystem
      ? Material.CounterClockWiseSideOrientation
      : Material.ClockWiseSideOrientation;
    // Its surface changes too often for its bounds to be worth finding.
    this.alwaysSelectAsActiveMesh = this.doNotSyncBoundingInfo = true;
    this.isPickable = false;
  }

  setSurface({ vertices, stride, triangles, colors, colorStride = 4 }: Surface): this {
    const count = vertices.length / stride;
    const fits = 3 * count <= this.positions.length && triangles.length <= this.corners.length;
    if (!fits || !colors !== !this.tints) this.reserve(count, triangles.length, Boolean(colors));
    const { positions, normals, tints, corners } = this;
    copyTriples(vertices, 0, stride, positions, count);
    copyTriples(vertices, 3, stride, normals, count);
    for (let i = 0; colors && tints && i < count; i++)
      for (let k = 0; k < 3; k++) tints[4 * i + k] = colors[colorStride * i + k] / 255;
    this.updateVerticesData('position', positions);
    this.updateVerticesData('normal', normals);
    if (tints) this.updateVerticesData('color', tints);
    // A hand's and a rope's triangles stay the same. Those that are left over have no area.
    if (triangles.length !== this.cornerCount || !startsWith(corners, triangles)) {
      this.cornerCount = triangles.length;
      corners.fill(0, triangles.length).set(triangles);
      this.updateIndices(corners, undefined, true);
    }
    return this;
  }

  private reserve(vertexCount: number, cornerCount: number, hasColors: boolean): void {
    const room = this.corners.length > 0 ? headroom : 1;
    const count = Math.ceil(room * vertexCount);
    this.positions = new Float32Array(3 * count);
    this.normals = new Float32Array(3 * count);
    this.tints = hasColors ? new Float32Array(4 * count).fill(1) : undefined;
    this.corners = new Uint32Array(3 * Math.ceil((room * cornerCount) / 3));
    this.setVerticesData('position', this.positions, true);
    this.setVerticesData('normal', this.normals, true);
    if (this.tints) this.setVerticesData('color', this.tints, true);
    else this.removeVerticesData('color');
    this.cornerCount = 0;
    this.setIndices(this.corners, count, true);
  }
}
