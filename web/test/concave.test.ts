import type { Shape } from 'palpa';
import { expect, test } from 'vitest';
import { Party } from './party.js';
import { at } from './play.js';

// A cup of radius 4 cm, whose floor and wall are 4 mm thick.
function cup(): Shape {
  const radii = [0, 0.04, 0.04, 0.036, 0.036, 0];
  const heights = [0, 0, 0.09, 0.09, 0.004, 0.004];
  const sides = 16;
  const points: number[] = [];
  const triangles: number[] = [];
  radii.forEach((radius, ring) => {
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      points.push(radius * Math.sin(angle), heights[ring], radius * Math.cos(angle));
      const [here, next] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring > 0) triangles.push(here - sides, next - sides, next, here - sides, next, here);
    }
  });
  return { kind: 'mesh', points, triangles };
}

test('a marble falls to the bottom of a loose mesh', async () => {
  const { world } = await Party.create();
  const floor: Shape = { kind: 'box', size: at(1, 0.1, 1) };
  world.addBody({ shape: floor, type: 'static', position: at(0, -0.05, 0) });
  world.addBody({ shape: cup() });
  const shape: Shape = { kind: 'sphere', radius: 0.008 };
  const marble = world.addBody({ shape, position: at(0, 0.13, 0) });
  for (let frame = 0; frame < 90; frame++) world.advance(frame / 90);
  expect(marble.state().motion.pose.position.y).toBeCloseTo(0.012, 3);
});

test('a mesh is decomposed into boxes on request', async () => {
  const { world } = await Party.create();
  const convex = world.decompose(cup());
  const kinds = convex.kind === 'compound' ? convex.parts.map((part) => part.shape.kind) : [];
  expect(kinds.length).toBeGreaterThan(8);
  expect(new Set(kinds)).toEqual(new Set(['box']));
});
