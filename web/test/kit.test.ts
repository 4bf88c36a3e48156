// The kit, through the package's own objects.
import { expect, test } from 'vitest';
import type { Surface } from '../src/index.js';
import { at, Play, stepSeconds } from './play.js';

test('the mouse opens a drawer', async () => {
  const { world } = await Play.create();
  const shape = { kind: 'box', size: at(0.12, 0.016, 0.016) } as const;
  const body = world.addBody({ shape, position: at(0, 1, 0), mass: 1 });
  const drawer = world.addMechanism({ kind: 'slider', body, axis: at(0, 0, 1), upper: 0.3 });
  const mouse = world.simulator();
  let time = 0;
  for (const z of [0, 0.2]) {
    mouse.point({ eye: at(0.4, 1.4, 1), ray: at(-0.4, -0.4, z - 1), gesture: 'pinch' });
    for (const end = time + 1.5; time < end; time += stepSeconds) {
      mouse.step(time);
      world.advance(time);
    }
  }
  expect(drawer.state().value).toBeCloseTo(0.2, 1);
  mouse.dispose();
  expect(() => mouse.step(time)).toThrow(/disposed/);
});

test('a recording is written, read and played', async () => {
  const { world } = await Play.create();
  const first = world.recording();
  const wrist = { position: at(0, 1, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } };
  first.add('left', { time: 0.1, wrist });
  const second = world.recording(first.text());
  expect(second.text()).toBe(first.text());
  expect(() => world.recording('time\n')).toThrow(/line 1/);
  second.play(0, 1);
  world.advance(0.1);
  expect(world.left.state().seen).toBe(true);
});

test("a recording is read as the program reads a spreadsheet's", async () => {
  const { world } = await Play.create();
  const header = 'Player;Joint;Hand;Time;px;py;pz;qx;qy;qz;qw;radius;valid';
  const row = (time: string) => `"a; b";Wrist;LEFT;${time};0;1;0;0;0;0;1;0,02;TRUE`;
  const read = world.recording(['Take 3', header, row('0,1'), row('0,25')].join('\r\n'));
  const tracks = [{ player: 'a; b', side: 'left', count: 2, from: 0.1, to: 0.25 }];
  expect(read.tracks()).toEqual(tracks);
  expect(world.recording(read.text()).tracks()).toEqual(tracks);
  read.play(0, 0.1);
  world.advance(0.1);
  expect(world.left.state().seen).toBe(true);
});

test('a rope is laid through points, and a screw is taken off its thread', async () => {
  const { world } = await Play.create();
  const rope = world.addRope({ start: at(0, 3, 0), length: 1, linkCount: 2 });
  rope.setPoints([0, 3, 0, 0.5, 3, 0, 1, 3, 0]);
  expect(rope.state().points[6]).toBe(1);
  expect(() => rope.setPoints([0, 0, 0])).toThrow(/has 3 points/);
  const body = world.addBody({ shape: { kind: 'sphere', radius: 0.03 }, position: at(0, 2, 0) });
  const lid = world.addMechanism({ kind: 'screw', body, pivot: at(0, 2, 0) });
  lid.unscrew();
  expect(lid.state().unscrewed).toBe(true);
});

test('clay is added and exported, a plate is cut to shards, and a scaffold is meshed', async () => {
  const { world } = await Play.create();
  world.material.sculpt({ kind: 'add' }, at(0, 0, 0), at(0.03, 0, 0));
  const [{ surface }] = world.material.pieces();
  const triangles = surface.triangles.length / 3;
  expect(world.material.export('stl')).toHaveLength(84 + 50 * triangles);
  const shards = world.shardsOf({ kind: 'cylinder', radius: 0.1, height: 0.01 });
  expect(shards.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
  expect(shards.length).toBeGreaterThan(5);
  expect(world.addScaffold().surface('white').triangles.length).toBeGreaterThan(0);
});

test('one piece of two is exported, and a rod and a hoop are meshed where they are asked for', async () => {
  const { world } = await Play.create();
  world.material.sculpt({ kind: 'add' }, at(0, 0, 0));
  world.material.sculpt({ kind: 'add' }, at(0.2, 0, 0), at(0.24, 0, 0));
  const [piece] = world.material.pieces();
  const triangles = piece.surface.triangles.length / 3;
  expect(world.material.export('stl', piece)).toHaveLength(84 + 50 * triangles);
  expect(world.material.export('stl').length).toBeGreaterThan(84 + 50 * triangles);
  const highest = ({ vertices, stride }: Surface) =>
    Math.max(...vertices.filter((_, index) => index % stride === 1));
  expect(highest(world.rodSurface(at(0, 0, 0), at(0, 1, 0), 0.01))).toBeCloseTo(1.01, 3);
  expect(highest(world.hoopSurface({ position: at(0, 2, 0) }, 0.3, 0.02))).toBeCloseTo(2.02, 2);
  expect(() => world.rodSurface(at(0, 0, 0), at(0, 1, 0), -1)).toThrow(/radius/);
});
