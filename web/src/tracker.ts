import { putSample, type HandInput } from './input.js';
import { uint32 } from './wasm/codec.js';
import { load, type WasmSource } from './wasm/load.js';
import type { Module } from './wasm/module.js';
import { Side, TargetHand, TrackedHand, TrackerDesc } from './wasm/native.generated.js';

export type TrackerOptions = Partial<Omit<TrackerDesc, 'hooks'>>;

/** The predictor alone: it needs no world and no physics engine. */
export class Tracker {
  private readonly target: number;
  private readonly newest: number;

  private constructor(
    private readonly module: Module,
    private readonly address: number,
    private readonly side: number,
  ) {
    this.target = module.allocate(TargetHand.size);
    this.newest = module.allocate(TrackedHand.size);
  }

  static async create(
    side: Side,
    { wasm, ...options }: TrackerOptions & { wasm?: WasmSource } = {},
  ): Promise<Tracker> {
    const index = Side.indexOf(side, 'side');
    const module = await load([], wasm);
    const { c } = module;
    const address = module.get(uint32, (made) => {
      const desc = module.putDesc(TrackerDesc, c.palpa_tracker_desc_init, options, 'tracker');
      module.check(c.palpa_tracker_create(desc, index, made, module.error));
    });
    return new Tracker(module, address, index);
  }

  track(input: HandInput): void {
    const { module } = this;
    module.scoped(() => {
      const sample = putSample(module, this.side, input);
      module.check(module.c.palpa_tracker_add_sample(this.address, sample, module.error));
    });
  }

  /** Ask for times that do not go backward. The next call overwrites the result's arrays. */
  predict(time: number): TargetHand {
    const { module, target } = this;
    module.check(
      module.c.palpa_tracker_predict(this.address, time, target, TargetHand.size, module.error),
    );
    return TargetHand.read(module.heap, target);
  }

  /** The newest real sample, and its gestures. */
  tracked(): TrackedHand {
    return readTracked(this.module, this.address, this.newest);
  }

  /** Forgets the hand. Call it when tracking space moves. */
  reset(): void {
    this.module.check(this.module.c.palpa_tracker_reset(this.address, this.module.error));
  }
}

export function readTracked(module: Module, tracker: number, into: number): TrackedHand {
  module.check(module.c.palpa_tracker_get_tracked(tracker, into, TrackedHand.size, module.error));
  return TrackedHand.read(module.heap, into);
}
