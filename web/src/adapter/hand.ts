// What every adapter knows of a hand's body.
import { vec3 } from '../vectors.js';

/** Its centre of mass, from the wrist. */
export const handCentre = vec3(0, 0, -0.06);

const boneMetres = 0.03;
// These measure a change by the sum over a pose's seven numbers, which is about twice its distance.
const samePlaceMetres = 0.0001;
const jumpMetres = 0.008;

export interface Easing {
  /** A part lags by no more than this. */
  tremorMetres: number;
  /** Of a smaller change, this much is made in a step. */
  share: number;
}

/**
 * Moves a part of `posed`, which the engine has, toward `poses`. Returns whether it was worth moving.
 *
 * A part jumps to its place, and these engines throw out what it then overlaps. A tracker's tremor would
 * walk a thing off the palm, so a small change is eased.
 */
export function followPart(
  poses: Float32Array,
  posed: Float32Array,
  part: number,
  easing: Easing,
): boolean {
  const first = 7 * part;
  let change = 0;
  for (let k = 0; k < 7; k++)
    change += Math.abs(poses[first + k] - posed[first + k]) * (k < 3 ? 1 : boneMetres);
  if (change < samePlaceMetres) return false;
  const share = change > jumpMetres ? 1 : Math.max(easing.share, 1 - easing.tremorMetres / change);
  for (let k = first; k < first + 7; k++) posed[k] += share * (poses[k] - posed[k]);
  const length = Math.hypot(posed[first + 3], posed[first + 4], posed[first + 5], posed[first + 6]);
  for (let k = first + 3; k < first + 7; k++) posed[k] /= length;
  return true;
}
