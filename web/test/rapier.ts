// Rapier's SIMD build, whose API is that of the plain one.
import type { World } from '@dimforge/rapier3d-compat';
import type * as Plain from '@dimforge/rapier3d-compat';
import * as simd from '@dimforge/rapier3d-simd-compat';
import { tuneRapier } from 'palpa/rapier';

await simd.init();
export const RAPIER = simd as unknown as typeof Plain;

export function tunedWorld(): World {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  tuneRapier(RAPIER, world);
  return world;
}
