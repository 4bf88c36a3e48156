import { Body } from './body.js';
import type { Core } from './core.js';
import { putSample, type HandInput } from './input.js';
import { Rig, type RigOptions } from './rig.js';
import { createMesher, readSurface, type Surface } from './surface.js';
import { readTracked } from './tracker.js';
import * as native from './wasm/native.generated.js';
import { HandOptions, HandPose, Side, TrackedHand } from './wasm/native.generated.js';

/** The poses' arrays are views of Palpa's memory: use them before your next call. */
export type HandState<Native = unknown> = Omit<native.HandState, 'held' | 'hovered'> & {
  held?: Body<Native>;
  /** What closing the hand would take. */
  hovered?: Body<Native>;
};

/** A solid hand: it follows the person's with limited strength, and stops at surfaces. */
export class Hand<Native = unknown> {
  private readonly index: number;
  private readonly shown: number;
  private readonly newest: number;
  private readonly mesher: number;

  /** @internal */
  constructor(
    private readonly core: Core<Native>,
    readonly side: Side,
  ) {
    this.index = Side.indexOf(side, 'side');
    this.shown = core.module.allocate(native.HandState.size);
    this.newest = core.module.allocate(TrackedHand.size);
    this.mesher = createMesher(core.module);
  }

  /** Call it for every sample, at any rate. */
  track(input: HandInput): void {
    const { core, index } = this;
    core.call((c, world) =>
      c.palpa_world_set_hand(world, index, putSample(core.module, index, input)),
    );
  }

  private read(): void {
    this.core.call((c, world) =>
      c.palpa_world_get_hand(world, this.index, this.shown, native.HandState.size),
    );
  }

  state(): HandState<Native> {
    const { core } = this;
    this.read();
    const state = native.HandState.read(core.module.heap, this.shown);
    return {
      ...state,
      held: core.optional(Body<Native>, state.held),
      hovered: core.optional(Body<Native>, state.hovered),
    };
  }

  /** The newest real sample, in tracking space, and its gestures. */
  tracked(): TrackedHand {
    const { module, address } = this.core;
    return readTracked(module, module.c.palpa_world_hand_tracker(address, this.index), this.newest);
  }

  /** A smooth skin on the solid hand or on its target, in the world at the display time. */
  surface(of: 'shownPose' | 'shownTarget' = 'shownPose'): Surface {
    const { c, heap } = this.core.module;
    this.read();
    const pose = this.shown + native.HandState.at[of === 'shownTarget' ? of : 'shownPose'];
    return readSurface(heap, c.web_mesh_hand(this.mesher, this.index, pose));
  }

  options(): HandOptions {
    return this.core.get(HandOptions, (c, world, into, size) =>
      c.palpa_world_get_hand_options(world, this.index, into, size),
    );
  }

  /** Changes the options that are given. */
  set(changes: Partial<HandOptions>): void {
    const { core, index } = this;
    core.call((c, world) => {
      const read = (into: number, size: number) =>
        c.palpa_world_get_hand_options(world, index, into, size);
      return c.palpa_world_set_hand_options(
        world,
        index,
        core.module.putDesc(HandOptions, read, changes, 'hand'),
      );
    });
  }

  /** Gives it a character's bone lengths, such as a rig's `rest`; null returns to the person's. */
  setProportions(proportions: HandPose | null): void {
    const { core, index } = this;
    const given = () => (proportions ? core.module.put(HandPose, proportions, 'proportions') : 0);
    core.call((c, world) => c.palpa_world_set_hand_proportions(world, index, given()));
  }

  /** Finds this side's hand among a character's bones. */
  createRig(options: RigOptions): Rig {
    return new Rig(this.core.module, this.side, options);
  }

  /** Puts a body in it at the next step, grabbable or not. */
  grab(body: Body): void {
    const id = this.core.idOf(Body, body, 'body');
    this.core.call((c, world) => c.palpa_world_grab(world, this.index, id));
  }

  /** Lets go without throwing. */
  release(): void {
    this.core.call((c, world) => c.palpa_world_release(world, this.index));
  }
}
