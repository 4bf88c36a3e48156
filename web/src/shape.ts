import type { Quat, Vec3 } from './wasm/native.generated.js';

/** In metres. Capsules and cylinders lie along Y; a capsule's height is of its straight part. */
export type Shape =
  | { kind: 'sphere'; radius: number }
  | { kind: 'box'; size: Vec3 }
  | { kind: 'capsule' | 'cylinder'; radius: number; height: number }
  | { kind: 'hull'; points: ArrayLike<number> }
  | { kind: 'mesh'; points: ArrayLike<number>; triangles: ArrayLike<number> }
  | { kind: 'compound'; parts: readonly ShapePart[] };

export interface ShapePart {
  shape: Shape;
  position?: Vec3;
  rotation?: Quat;
}
