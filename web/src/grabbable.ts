import { Side } from './wasm/native.generated.js';

/** Whether hands may take a thing, or the one side of hand, of any player, that may. */
export type Grabbable = boolean | Side;

/** How hands treat a rope or a lump. */
export interface GrabOptions {
  /** True at first. A hand that may no longer take it lets go. */
  grabbable: Grabbable;
}

const bySides = [false, 'left', 'right', true] as const;

/** From the C API's `grabbable_by`, which has a bit for each side. */
export const grabbableOf = (sides: number): Grabbable => bySides[sides];

export function sidesOf(grabbable: Grabbable): number {
  return typeof grabbable === 'boolean'
    ? bySides.indexOf(grabbable)
    : 1 << Side.indexOf(grabbable, 'grabbable');
}

/** The changes as the C API names them. Unknown keys are kept, for the codec to refuse. */
export function nativeChanges({ grabbable, ...rest }: Partial<GrabOptions>) {
  return { ...rest, grabbableBy: grabbable === undefined ? undefined : sidesOf(grabbable) };
}
