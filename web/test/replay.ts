// Plays a scene file and a recording of hands on the page's stage, as `palpa run` does.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { jointNames, type Side } from 'palpa';
import type { Rapier } from 'palpa/rapier';
import type { SnapshotBody } from '../page/native.generated.js';
import { Workshop } from '../page/workshop.js';
import { poseOf } from '../src/vectors.js';
import { array, uint64 } from '../src/wasm/codec.js';
import { MechanismState, Pose } from '../src/wasm/native.generated.js';

const stepSeconds = 1 / 90;
const roundingSeconds = 1e-6;
const mostMechanisms = 16;
const compiled = await WebAssembly.compile(
  readFileSync(new URL('../page/workshop.wasm', import.meta.url)),
);

interface Sample {
  side: Side;
  time: number;
  joints: Float32Array;
  radii: Float32Array;
  trackedJoints: number;
}

// Only the layout that Palpa itself writes: a row for each joint, in OpenXR's order.
function readSamples(path: string): Sample[] {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  const rows = lines.slice(1).map((line) => line.split(','));
  const samples: Sample[] = [];
  for (let first = 0; first < rows.length; first += jointNames.length) {
    const hand = rows.slice(first, first + jointNames.length);
    samples.push({
      side: hand[0][1] as Side,
      time: Number(hand[0][0]),
      joints: Float32Array.from(hand.flatMap((row) => row.slice(3, 10).map(Number))),
      radii: Float32Array.from(hand, (row) => Number(row[10])),
      trackedJoints: hand.reduce((bits, row, joint) => bits | (Number(row[11]) << joint), 0),
    });
  }
  return samples;
}

export class Replay {
  /** Of the last step. */
  time = 0;

  private constructor(
    private readonly workshop: Workshop,
    private readonly samples: Sample[],
  ) {}

  /** `hands` is a gzipped recording beside the scene. */
  static async open(rapier: Rapier, scene: string, hands?: string): Promise<Replay> {
    const workshop = await Workshop.create(rapier, compiled, (path) => readFileSync(path, 'utf8'));
    workshop.open(scene);
    // With a head, the mouse's hands rest.
    const { module } = workshop;
    module.scoped(() => module.c.page_set_head(module.put(Pose, poseOf({}), 'head')));
    return new Replay(workshop, hands ? readSamples(join(dirname(scene), hands)) : []);
  }

  runTo(seconds: number, afterStep?: () => void): void {
    const { workshop, samples } = this;
    while (this.time + roundingSeconds < seconds) {
      // Frames fall midway between steps, so that each takes exactly one.
      const frameSeconds = this.time ? stepSeconds : stepSeconds / 2;
      this.time += stepSeconds;
      for (; samples.length && samples[0].time <= this.time + roundingSeconds; samples.shift())
        workshop.track(samples[0].side, samples[0]);
      workshop.advance(frameSeconds);
      afterStep?.();
    }
  }

  body(name: string): SnapshotBody['state'] {
    const body = this.workshop.body(name);
    if (!body) throw new Error(`the scene has no body named ${name}`);
    return body.state;
  }

  /** In the scene's order. */
  mechanisms(): MechanismState[] {
    const { module } = this.workshop;
    const { world } = this.workshop.view();
    let count = 0;
    const ids = module.get(array(uint64, mostMechanisms), (at) => {
      count = module.c.palpa_world_list_mechanisms(world, at, mostMechanisms);
    });
    return ids
      .slice(0, count)
      .map((id) =>
        module.get(MechanismState, (at, size) =>
          module.c.palpa_world_get_mechanism(world, id, at, size),
        ),
      );
  }
}
