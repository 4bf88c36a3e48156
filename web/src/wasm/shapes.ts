// Shapes, between plain data and the C library.
import { expected } from '../error.js';
import type { Shape } from '../shape.js';
import { poseOf } from '../vectors.js';
import { array, uint32 } from './codec.js';
import type { Module } from './module.js';
import { ShapeDesc, ShapeKind, ShapePart } from './native.generated.js';

const deepestCompound = 16;

function countTriples(values: ArrayLike<number> | undefined, name: string): number {
  if (values?.length === undefined || values.length % 3 !== 0)
    throw expected(`${name}.length`, 'a multiple of 3', values?.length);
  return values.length / 3;
}

function fieldsOf(module: Module, shape: Shape, make: (part: Shape) => number): Partial<ShapeDesc> {
  switch (shape.kind) {
    case 'sphere':
      return { radius: shape.radius };
    case 'box':
      return { boxSize: shape.size };
    case 'capsule':
    case 'cylinder':
      return { radius: shape.radius, height: shape.height };
    case 'hull':
    case 'mesh': {
      const triangles = shape.kind === 'mesh' ? shape.triangles : [];
      return {
        pointCount: countTriples(shape.points, 'shape.points'),
        points: module.putBytes(Float32Array.from(shape.points)),
        triangleCount: countTriples(triangles, 'shape.triangles'),
        triangles: module.putBytes(Uint32Array.from(triangles)),
      };
    }
    case 'compound': {
      const parts = shape.parts.map((part) => ({ shape: make(part.shape), pose: poseOf(part) }));
      const address = module.put(array(ShapePart, parts.length), parts, 'shape.parts');
      return { partCount: parts.length, parts: address };
    }
  }
}

/** A `palpa_shape`, whose one reference is the caller's. */
export function createShape(module: Module, shape: Shape, hooks = 0, depth = 0): number {
  const { c } = module;
  if (typeof shape !== 'object') throw expected('shape', 'an object with a kind', shape);
  ShapeKind.indexOf(shape.kind, 'shape.kind');
  if (depth > deepestCompound) throw expected("a compound's depth", 'at most 16', depth);
  const parts: number[] = [];
  const make = (part: Shape) => parts[parts.push(createShape(module, part, hooks, depth + 1)) - 1];
  try {
    return module.get(uint32, (made) => {
      const fields = { kind: shape.kind, hooks, ...fieldsOf(module, shape, make) };
      const desc = module.putDesc(ShapeDesc, c.palpa_shape_desc_init, fields, 'shape');
      module.check(c.palpa_shape_create(desc, made, module.error));
    });
  } finally {
    for (const part of parts) c.palpa_shape_release(part);
  }
}

/** Lends `work` the shape, in a scope. */
export function withShape<T>(module: Module, shape: Shape, work: (address: number) => T): T {
  const address = createShape(module, shape);
  try {
    return module.scoped(() => work(address));
  } finally {
    module.c.palpa_shape_release(address);
  }
}

export function readShape(module: Module, address: number): Shape {
  const { c, heap } = module;
  const desc = module.get(ShapeDesc, (at, size) => c.palpa_shape_describe(address, at, size));
  const { kind, radius, height } = desc;
  const points = () => heap.floatsAt(desc.points, 3 * desc.pointCount).slice();
  switch (kind) {
    case 'sphere':
      return { kind, radius };
    case 'box':
      return { kind, size: desc.boxSize };
    case 'capsule':
    case 'cylinder':
      return { kind, radius, height };
    case 'hull':
      return { kind, points: points() };
    case 'mesh': {
      const triangles = heap.wordsAt(desc.triangles, 3 * desc.triangleCount).slice();
      return { kind, points: points(), triangles };
    }
    case 'compound': {
      const parts = array(ShapePart, desc.partCount).read(heap, desc.parts);
      return { kind, parts: parts.map((p) => ({ shape: readShape(module, p.shape), ...p.pose })) };
    }
  }
}
