// The package as it is built, in Node: a busy step beside Rapier alone, and clay beside native.
// Run it on an idle machine.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as plain from '@dimforge/rapier3d-compat';
import * as simd from '@dimforge/rapier3d-simd-compat';
import { World, type Vec3 } from '../dist/index.js';
import { RapierEngine, tuneRapier, type Rapier } from '../dist/rapier/index.js';
import type { Functions } from '../page/native.generated.js';

const stepSeconds = 1 / 90;
const warmingSteps = 900;
const timedSteps = 1800;
const at = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
const file = (path: string) => new URL(path, import.meta.url);
const pitched = (radians: number) => ({
  x: Math.sin(radians / 2),
  y: 0,
  z: 0,
  w: Math.cos(radians / 2),
});

// Of the whole process, so the compiler and the garbage collector count.
function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// Fifty cubes in a tray. Kept awake, they show the worst that stirring them can cost.
function hostScene(rapier: Rapier, canSleep: boolean) {
  const physics = new rapier.World(at(0, -9.81, 0));
  tuneRapier(rapier, physics);
  const box = (half: Vec3, { x, y, z }: Vec3) =>
    rapier.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(x, y, z);
  physics.createCollider(box(at(3, 0.02, 3), at(0, -0.02, 0)));
  for (const way of [-1, 1]) {
    physics.createCollider(box(at(0.02, 0.04, 0.3), at(0.4 * way, 0.04, 0)));
    physics.createCollider(box(at(0.4, 0.04, 0.02), at(0, 0.04, 0.3 * way)));
  }
  const cubes = Array.from({ length: 50 }, (_, i) => {
    const desc = rapier.RigidBodyDesc.dynamic().setCanSleep(canSleep);
    const body = physics.createRigidBody(
      desc.setTranslation(0.07 * (i % 10) - 0.315, 0.02, 0.1 * Math.floor(i / 10) - 0.2),
    );
    physics.createCollider(box(at(0.02, 0.02, 0.02), at(0, 0, 0)).setMass(0.05), body);
    return body;
  });
  return { physics, cubes };
}

function time(step: (seconds: number) => void): { mean: number; p99: number } {
  const times = Array.from({ length: warmingSteps + timedSteps }, (_, i) => {
    const start = processorMilliseconds();
    step((i + 1) * stepSeconds);
    return processorMilliseconds() - start;
  }).slice(warmingSteps);
  const mean = times.reduce((sum, each) => sum + each) / timedSteps;
  return { mean, p99: times.sort((a, b) => a - b)[Math.floor(0.99 * timedSteps)] };
}

// The left hand sweeps through the cubes, and the right swings a whip over them.
async function busyStep(rapier: Rapier, canSleep: boolean) {
  const { physics, cubes } = hostScene(rapier, canSleep);
  const world = await World.create(new RapierEngine(rapier, physics));
  for (const cube of cubes) world.body(cube).set({ grabbable: true });
  world.addScaffold({ position: at(-0.7, 0, -0.1), unit: 0.04, cells: at(4, 4, 4) });
  for (let i = 0; i < 8; i++) {
    const position = at(-0.68 + 0.04 * (i % 4), 0.02 + 0.04 * (i >> 2), -0.08);
    world
      .addBody({
        shape: { kind: 'box', size: at(0.04, 0.04, 0.04) },
        position,
        footprint: [at(0, 0, 0)],
      })
      .snap();
  }
  const handle = world.addBody({
    shape: { kind: 'capsule', radius: 0.015, height: 0.24 },
    position: at(0.2, 0.97, 0.9),
  });
  world.addRope({ start: at(0.2, 1.1, 0.9), direction: at(0, 0, -1) }).tie(0, handle);
  world.right.grab(handle);
  let impacts = 0;
  const times = time((now) => {
    const sweep = at(
      0.25 * Math.sin(1.3 * now),
      0.05 + Math.max(0.3 - now, 0),
      0.1 + 0.12 * Math.sin(0.9 * now),
    );
    world.left.track({ time: now, wrist: { position: sweep, rotation: pitched(0) } });
    const wrist = {
      position: at(0.2, 1 + 0.15 * Math.sin(5 * now), 1),
      rotation: pitched(0.8 * Math.sin(5 * now)),
    };
    world.right.track({ time: now, wrist, posture: { curl: [0.7, 0.7, 0.7, 0.7, 0.7] } });
    world.advance(now);
    impacts += world
      .events()
      .filter(({ kind, side }) => kind === 'impact' && side === 'left').length;
  });
  if (world.right.state().held !== handle || impacts === 0) throw new Error('the hands were idle');
  return times;
}

function clayInWebAssembly(side: number, spacing: number, steps: number): number {
  const compiled = new WebAssembly.Module(readFileSync(file('../page/workshop.wasm')));
  const unused = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
  const c = new WebAssembly.Instance(compiled, unused).exports as unknown as Functions;
  const run = (count: number) => {
    const trial = c.clay_trial_create(side, spacing);
    const start = processorMilliseconds();
    for (let i = 0; i < count; i++)
      if (!trial || !c.clay_trial_step(trial)) throw new Error('the clay failed');
    const taken = processorMilliseconds() - start;
    c.clay_trial_destroy(trial);
    return taken / count;
  };
  run(steps / 4);
  return run(steps);
}

console.log('two hands among 50 cubes, a scaffold of 8 blocks and a whip; ms a step');
for (const [name, build] of [
  ['rapier3d-simd-compat', simd],
  ['rapier3d-compat', plain],
] as const) {
  await build.init();
  const rapier = build as unknown as Rapier;
  const { physics } = hostScene(rapier, false);
  console.log(`  ${name}, on the awake cubes alone: ${time(() => physics.step()).mean.toFixed(2)}`);
  for (const canSleep of [true, false]) {
    const { mean, p99 } = await busyStep(rapier, canSleep);
    const cubes = canSleep ? 'may sleep' : 'are kept awake';
    console.log(
      `    with Palpa, and cubes that ${cubes}: mean ${mean.toFixed(2)}, p99 ${p99.toFixed(2)}`,
    );
  }
}

console.log('a cube of clay under a tool, at 2.5 mm, on one thread; ms a step');
for (const [side, steps] of [
  [0.06, 200],
  [0.1, 80],
]) {
  const baseline = fileURLToPath(file('../../build/bin/time_clay_trial'));
  const native = Number(
    execFileSync(baseline, [side, 0.0025, steps].map(String), { encoding: 'utf8' }),
  );
  const ours = clayInWebAssembly(side, 0.0025, steps);
  console.log(
    `  ${1000 * side} mm: ${ours.toFixed(1)}, and ${native.toFixed(1)} native: ${(ours / native).toFixed(2)} times`,
  );
}

const bytes = gzipSync(readFileSync(file('../dist/wasm/palpa.wasm'))).length;
console.log(`palpa.wasm: ${(bytes / 1000).toFixed(0)} KB gzipped`);
