import type { Hand, Shape, ShapePart } from 'palpa';
import { WorldObject } from 'palpa/three';
import { Box3, Quaternion, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { jointOf, Party } from './party.js';
import { at } from './play.js';

const box = (x: number, y: number, z: number): Shape => ({ kind: 'box', size: at(x, y, z) });

async function meet() {
  const party = await Party.create();
  const guest = party.addGuest();
  return { party, world: party.world, guest, giver: party.world.right, taker: guest.right };
}

function expectPassed(party: Party, giver: Hand, taker: Hand): void {
  const [grabs, releases] = [party.all('grab'), party.all('release')];
  expect([grabs.length, releases.length]).toEqual([2, 1]);
  expect(grabs[0].hand).toBe(giver);
  expect(grabs[1].hand).toBe(taker);
  expect(grabs[1].player).toBe(taker.player);
  expect(releases[0].player).toBe(giver.player);
  expect([releases[0].reason, grabs[1].side]).toEqual(['opened', taker.side]);
}

// Open at the top, with its foot at the origin.
function mugShape(radius: number, height: number): Shape {
  const walls = Array.from({ length: 8 }, (_, wall): ShapePart => {
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (wall * Math.PI) / 4);
    const position = new Vector3(0, height / 2, radius).applyQuaternion(rotation);
    return { shape: box(0.83 * radius, height, 0.006), position, rotation };
  });
  const foot: ShapePart = {
    shape: { kind: 'cylinder', radius, height: 0.006 },
    position: at(0, 0.003, 0),
  };
  return { kind: 'compound', parts: [foot, ...walls] };
}

test('two players pass a mug', async () => {
  const { party, world, giver, taker } = await meet();
  const [radius, height] = [0.045, 0.1];
  const mug = world.addBody({ shape: mugShape(radius, height), mass: 0.3 });
  const place = () => new Vector3().copy(mug.state().motion.pose.position);
  party.pinch(giver, at(0, height - 0.01, radius), 0.04);
  party.glide(0.6, [giver], at(0, 0.2, -0.2));
  party.glide(0.2);
  const offered = place();
  party.pinch(taker, offered.clone().add(at(0, height - 0.01, -radius)), 0.04);
  party.letGo(giver);
  party.glide(0.6, [taker], at(0, 0, -0.3));
  expectPassed(party, giver, taker);
  expect(taker.state().held).toBe(mug);
  expect(place().distanceTo(at(0, 0.2, -0.5))).toBeLessThan(0.025);
});

test('two players pass a rope', async () => {
  const { party, world, giver, taker } = await meet();
  const rope = world.addRope({
    start: at(-0.8, 0.012, 0),
    direction: at(1, 0, 0),
    length: 1.6,
    radius: 0.008,
    tipRadius: 0.008,
  });
  const taken = () => new Vector3().fromArray(rope.state().points, 3 * 9);
  party.pinch(giver, at(0, 0.015, 0));
  party.glide(0.6, [giver], at(0, 0.15, 0));
  party.glide(0.6);
  party.pinch(taker, taken().add(at(0, 0.008, 0)));
  party.letGo(giver);
  party.glide(1.2, [taker], at(0, 0.4, -0.3));
  expectPassed(party, giver, taker);
  expect(taker.state().heldRope).toBe(rope);
  expect(giver.state().heldRope).toBeUndefined();
  expect(taken().y).toBeGreaterThan(0.35);
});

test('two players pass a lump whole', async () => {
  const { party, world, giver, taker } = await meet();
  const lump = world.material.add({
    shape: box(0.12, 0.03, 0.03),
    position: at(0, 0.015, 0),
    spacing: 0.005,
  });
  const place = () => new Vector3().copy(world.material.pieces()[0].centreOfMass);
  party.pinch(giver, at(0.045, 0.02, 0));
  party.glide(0.6, [giver], at(0, 0.2, -0.1));
  party.glide(0.2);
  const offered = place();
  party.pinch(taker, offered.clone().add(at(-0.045, 0.005, 0)));
  party.letGo(giver);
  party.glide(0.6, [taker], at(0, 0, -0.3));
  expectPassed(party, giver, taker);
  expect(taker.state().heldLump).toBe(lump);
  expect(world.material.pieces().map(({ id }) => id)).toEqual([taker.state().heldPiece]);
  // It droops from the taker's pinch, by an amount that turns on half a millimetre of the grip.
  const moved = place().sub(offered);
  expect(Math.abs(moved.z + 0.3)).toBeLessThan(0.003);
  expect(Math.hypot(moved.x, moved.y)).toBeLessThan(0.045);
});

test('two players pull a drawer that is too stiff for one', async () => {
  const { party, world, guest } = await meet();
  const body = world.addBody({ shape: box(0.5, 0.02, 0.02), position: at(0, 0.2, 0), mass: 2 });
  const drawer = world.addMechanism({ kind: 'slider', body, axis: at(0, 0, 1), friction: 200 });
  party.pinch(world.right, at(0.15, 0.2, 0));
  party.glide(0.6, [world.right], at(0, 0, 0.12));
  expect(drawer.value).toBeCloseTo(0, 3);
  party.glide(0.6, [world.right], at(0, 0, -0.12));
  party.pinch(guest.right, at(-0.15, 0.2, 0));
  party.glide(0.6, [world.right, guest.right], at(0, 0, 0.12));
  party.glide(0.4);
  expect(Math.abs(drawer.value - 0.12)).toBeLessThan(0.008);
  expect(party.all('release')).toEqual([]);
});

test('four hands carry a plank that two cannot', async () => {
  const { party, world, guest } = await meet();
  const plank = world.addBody({ shape: box(0.3, 0.03, 1.6), position: at(0, 0.015, 0), mass: 38 });
  const place = () => new Vector3().copy(plank.state().motion.pose.position);
  const hands = [world.left, world.right, guest.right, guest.left];
  hands.forEach((hand, corner) =>
    party.pinch(hand, at(corner % 2 ? 0.12 : -0.12, 0.025, corner < 2 ? 0.8 : -0.8)),
  );
  for (const hand of hands) expect(hand.state().held).toBe(plank);
  party.glide(1.2, hands, at(0, 0.3, 0));
  party.glide(1.2, hands, at(0.3, 0, 0.1));
  party.glide(0.4);
  expect(place().distanceTo(at(0.3, 0.315, 0.1))).toBeLessThan(0.02);
  expect(party.all('release')).toEqual([]);

  party.cues.delete(guest.left);
  party.cues.delete(guest.right);
  guest.remove();
  party.glide(1.5);
  expect(party.all('release').filter(({ player }) => player === guest)).toHaveLength(2);
  expect(place().y).toBeLessThan(0.25);
});

test('each player moves alone, and the calls of the world mean the first', async () => {
  const { party, world, guest } = await meet();
  const [first, second, ...rest] = world.players;
  expect([first.left === world.left, second === guest, guest.left.player === guest, rest]).toEqual([
    true,
    true,
    true,
    [],
  ]);
  guest.teleport({ position: at(5, 0, 0) }, 2);
  world.teleportPlayer({ position: at(0, 1, 0) });
  guest.turn(at(6, 0, 0), Math.PI);
  party.glide(0.1);
  expect(first.state()).toEqual(world.player());
  expect([world.player().origin.position, world.player().scale]).toEqual([at(0, 1, 0), 1]);
  expect(guest.state().origin.position.x).toBeCloseTo(7);
  guest.recentre({ position: at(3, 0, 0) });
  guest.move({ position: at(3, 0, 0.1) }, party.time + 0.1);
  party.glide(0.1);
  expect(guest.state().origin.position.z).toBeCloseTo(0.1);
  expect(guest.state().scale).toBe(2);
  guest.left.set({ strength: 20 });
  expect(guest.left.options().strength).toBe(20);
  expect(world.left.options().strength).not.toBe(20);
});

test('a player who has left, and bad options, are refused by name', async () => {
  const { world, guest } = await meet();
  guest.left.state();
  guest.remove();
  const next = world.addPlayer({ scale: 0.5, tracker: {} });
  expect([guest.exists, next.exists, world.players.length]).toEqual([false, true, 2]);
  for (const call of [() => guest.left.state(), () => guest.right.tracked(), () => guest.remove()])
    expect(call).toThrow(expect.objectContaining({ code: 'staleId' }));
  expect(() => world.players[0].remove()).toThrow(expect.objectContaining({ code: 'state' }));
  expect(() => world.addPlayer({ scale: 0 })).toThrow(/scale/);
  expect(() => world.addPlayer({ position: at(0, 0, 0) } as never)).toThrow(/no option "position"/);
});

test("a warning names a hand's wrong clock once, with a code and a count", async () => {
  const { party, world, guest } = await meet();
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const wrist = { position: at(0, 1, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } };
  expect(world.warnings()).toEqual([]);
  for (let step = 0; step < 180; step++) {
    guest.left.track({ time: party.time + 5000, wrist });
    party.glide(1 / 90);
  }
  warn.mockRestore();
  expect(world.warnings()).toMatchObject([{ code: 'sampleClock', count: 1 }]);
  expect(world.warnings()).toEqual([]);
});

test("every player's hands are drawn, as players come and go", async () => {
  const party = await Party.create();
  const shown = new WorldObject(party.world);
  const childCount = shown.children.length;
  const guest = party.addGuest();
  party.reach(guest.left, at(0.3, 0.2, -0.4));
  shown.update();
  const hand = shown.players.get(guest)?.left ?? shown.left;
  expect([hand.visible, hand.parent === shown, shown.left.visible]).toEqual([true, true, false]);
  expect(new Box3().setFromObject(hand.skin).containsPoint(jointOf(guest.left, 'indexTip'))).toBe(
    true,
  );
  expect(hand.skin.material.color).not.toEqual(shown.left.skin.material.color);
  guest.remove();
  shown.update();
  expect([shown.players.size, shown.children.length]).toEqual([1, childCount]);
});
