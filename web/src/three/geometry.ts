import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  SRGBColorSpace,
  type Material,
  type Object3D,
} from 'three';
import type { Pose, Surface } from '../index.js';

const headroom = 1.25;
const linearOfByte = Uint16Array.from({ length: 256 }, (_, byte) =>
  Math.round(0xffff * new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r),
);

function markChanged(attribute: BufferAttribute | InterleavedBuffer, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count);
  attribute.needsUpdate = true;
}

/** A geometry that takes one surface after another, and keeps its buffers while they fit. */
export class SurfaceGeometry extends BufferGeometry {
  private vertices = new InterleavedBuffer(new Float32Array(0), 6);
  private corners = new BufferAttribute(new Uint32Array(0), 1);
  private tints?: BufferAttribute;

  constructor(surface?: Surface) {
    super();
    if (surface) this.setSurface(surface);
  }

  setSurface(surface: Surface): this {
    const { vertices, stride, triangles, colors, colorStride = 4 } = surface;
    const fits =
      vertices.length <= this.vertices.array.length &&
      triangles.length <= this.corners.count &&
      stride === this.vertices.stride &&
      !colors === !this.tints;
    if (!fits) this.reserve(surface);
    this.vertices.array.set(vertices);
    this.corners.array.set(triangles);
    markChanged(this.vertices, vertices.length);
    markChanged(this.corners, triangles.length);
    if (colors && this.tints) {
      const count = vertices.length / stride;
      const { array } = this.tints;
      for (let i = 0; i < count; i++) {
        for (let k = 0; k < 3; k++) array[4 * i + k] = linearOfByte[colors[colorStride * i + k]];
        array[4 * i + 3] = 0x101 * colors[colorStride * i + 3];
      }
      markChanged(this.tints, 4 * count);
    }
    this.setDrawRange(0, triangles.length);
    this.boundingBox = this.boundingSphere = null;
    return this;
  }

  private reserve({ vertices, stride, triangles, colors }: Surface): void {
    const room = this.corners.count > 0 ? headroom : 1;
    const count = Math.ceil((room * vertices.length) / stride);
    this.dispose();
    this.vertices = new InterleavedBuffer(new Float32Array(count * stride), stride);
    this.corners = new BufferAttribute(
      new Uint32Array(3 * Math.ceil((room * triangles.length) / 3)),
      1,
    );
    this.tints = colors && new BufferAttribute(new Uint16Array(4 * count), 4, true);
    this.setIndex(this.corners.setUsage(DynamicDrawUsage));
    this.setAttribute(
      'position',
      new InterleavedBufferAttribute(this.vertices.setUsage(DynamicDrawUsage), 3, 0),
    );
    this.setAttribute('normal', new InterleavedBufferAttribute(this.vertices, 3, 3));
    if (this.tints) this.setAttribute('color', this.tints);
    else this.deleteAttribute('color');
  }
}

/** A mesh whose surface changes too often for its bounds to be worth finding. */
export class SurfaceMesh<M extends Material = Material> extends Mesh<SurfaceGeometry, M> {
  constructor(material: M) {
    super(new SurfaceGeometry(), material);
    this.frustumCulled = false;
    this.castShadow = this.receiveShadow = !material.transparent;
  }
}

export function setPose(object: Object3D, { position, rotation }: Pose): void {
  object.position.copy(position);
  object.quaternion.copy(rotation);
}

/** Frees the geometries and materials of an object and its children. */
export function disposeTree(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh<BufferGeometry, Material>>;
    geometry?.dispose();
    material?.dispose();
  });
}
