// Rope and clay are hovered over, forbidden and pulled from afar as bodies are.
import type { Grabbable, Vec3, World } from 'palpa';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { jointOf, Party } from './party.js';
import { at } from './play.js';

const kinds = [
  {
    kind: 'rope',
    hovered: 'hoveredRope',
    held: 'heldRope',
    add: (world: World, { x, z }: Vec3, grabbable?: Grabbable) =>
      world.addRope({
        start: at(x, 0.012, z + 0.3),
        direction: at(0, 0, -1),
        length: 0.6,
        radius: 0.008,
        tipRadius: 0.008,
        grabbable,
      }),
    points: (world: World): Vec3[] => {
      const { points, pointCount } = world.ropes[0].state();
      return Array.from({ length: pointCount }, (_, point) =>
        new Vector3().fromArray(points, 3 * point),
      );
    },
  },
  {
    kind: 'lump',
    hovered: 'hoveredLump',
    held: 'heldLump',
    add: (world: World, { x, z }: Vec3, grabbable?: Grabbable) =>
      world.material.add({
        shape: { kind: 'box', size: at(0.03, 0.03, 0.03) },
        position: at(x, 0.015, z),
        spacing: 0.005,
        grabbable,
      }),
    points: (world: World): Vec3[] => world.material.pieces().map((piece) => piece.centreOfMass),
  },
] as const;

describe.for(kinds)('a $kind', ({ kind, hovered, held, add, points }) => {
  test('is hovered over as a hand comes near', async () => {
    const party = await Party.create();
    const hand = party.addGuest().left;
    const thing = add(party.world, at(0, 0, 0));
    party.reach(hand, at(0, 0.3, 0));
    expect(hand.state()[hovered]).toBeUndefined();
    party.reach(hand, at(0, 0.07, 0));
    expect(hand.state()[hovered]).toBe(thing);
    expect(party.all('hover').at(-1)?.[kind]).toBe(thing);
  });

  test('is taken only by a side of hand that may', async () => {
    const party = await Party.create();
    const hand = party.world.right;
    const thing = add(party.world, at(0, 0, 0), 'left');
    expect(thing.set({}).options()).toEqual({ grabbable: 'left' });
    party.pinch(hand, at(0, 0.035, 0));
    expect([...party.all('hover'), ...party.all('grab')]).toHaveLength(0);
    party.letGo(hand);
    thing.set({ grabbable: true });
    party.pinch(hand, at(0, 0.02, 0));
    expect(hand.state()[held]).toBe(thing);
    thing.set({ grabbable: false });
    party.glide(0.05);
    expect(hand.state()[held]).toBeUndefined();
    expect(party.all('release').map(({ reason }) => reason)).toEqual(['forced']);
  });

  test('is not added with a grabbable that means nothing', async () => {
    const { world } = await Party.create();
    expect(() => add(world, at(0, 0, 0), 'both' as never)).toThrow(/grabbable must be one of/);
    expect(world.ropes.length + world.material.pieces().length).toBe(0);
  });

  test('is taken from afar', async () => {
    const party = await Party.create();
    const hand = party.world.right;
    const [place, wrist] = [new Vector3(0.2, 0.02, -0.9), new Vector3(0, 0.5, 0.3)];
    const thing = add(party.world, place);
    hand.set({ distanceGrab: 3 });
    const aim = new Vector3(0, -0.342, -0.94).normalize();
    const rotation = new Quaternion().setFromUnitVectors(aim, place.clone().sub(wrist).normalize());
    Object.assign(party.cue(hand), { wrist, rotation, isFist: true });
    party.glide(0.4);
    expect(hand.state()[hovered]).toBe(thing);
    party.glide(0.2, [hand], undefined, 0);
    party.glide(1);
    expect(hand.state()[held]).toBe(thing);
    const palm = jointOf(hand, 'palm');
    expect(Math.min(...points(party.world).map((point) => palm.distanceTo(point)))).toBeLessThan(
      0.09,
    );
  });
});
