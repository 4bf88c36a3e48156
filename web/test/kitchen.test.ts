// Each thing in the kitchen, worked by tracked hands in a headset. desk.test.ts has the mouse's turn.
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import { afterAll, expect, test } from 'vitest';
import type { Visit } from '../page/visit.js';
import { keepSteadyTime, launch, openPage, screenshot, serve, webFolder } from './browser.js';
import { framesASecond, PosedHands, type Goal, type Hold } from './posed-hands.js';
import { rightHandIsUsing } from './tab.js';

const [browser, site] = await Promise.all([launch(), serve(join(webFolder, 'site'))]);
afterAll(() => Promise.all([browser.close(), site.close()]));

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);
const [left, right, up, down, away] = [
  v(-1, 0, 0),
  v(1, 0, 0),
  v(0, 1, 0),
  v(0, -1, 0),
  v(0, 0, -1),
];
const moved = (hold: Hold, x: number, y: number, z: number): Hold => ({
  ...hold,
  at: v(x, y, z).add(hold.at),
});

function turned(hold: Hold, pivot: Vector3, axis: Vector3, radians: number): Hold {
  const turn = (it: Vector3) => it.clone().applyAxisAngle(axis, radians);
  const at = turn(hold.at.clone().sub(pivot)).add(pivot);
  return { by: hold.by, at, line: turn(hold.line), ahead: turn(hold.ahead) };
}

const idle = (x: number): Hold => ({
  by: 'fist',
  at: v(x, 1.25, -0.1),
  line: v(-x, 0, 0),
  ahead: away,
});

async function enter(station: string) {
  const { page, complaints } = await openPage(
    browser,
    process.env.PALPA_TEST_FULL ? [1100, 620] : [640, 400],
    true,
  );
  await page.addInitScript(keepSteadyTime, 1000 / framesASecond);
  await page.goto(`${site.url}?spacing=5`);
  await page.getByRole('button', { name: station, exact: true }).click();
  await page.waitForFunction(() => (window.visit?.desk.camera.position.z ?? 0) > 4);
  await page.evaluate(() => {
    window.device.stereoEnabled = false;
    window.device.position.set(0, 1.55, 0);
    window.device.quaternion.set(-Math.sin(0.3), 0, 0, Math.cos(0.3));
  });
  await page.click('#enter');
  await page.waitForFunction(() => window.visit?.renderer.xr.isPresenting);
  const hands = new PosedHands(page);
  await hands.move(0.3, ['left', idle(-0.3), 'open'], ['right', idle(0.3), 'open']);
  // In tracking space, where the kitchen is ahead along -Z.
  const body = async (name: string) => {
    const { place, turn, heldBy } = await page.evaluate((named) => {
      const { workshop, headset } = window.visit as Visit;
      const state = workshop.body(named)?.state;
      if (!state) throw new Error(`there is no ${named}`);
      const { origin } = headset;
      const { position, rotation } = state.motion.pose;
      return {
        place: origin.worldToLocal(origin.position.clone().copy(position)).toArray(),
        turn: origin.quaternion
          .clone()
          .invert()
          .multiply(origin.quaternion.clone().set(rotation.x, rotation.y, rotation.z, rotation.w))
          .toArray(),
        heldBy: state.heldBy,
      };
    }, name);
    const [at, rotation] = [v(...place), new Quaternion(...turn)];
    const way = (x: number, y: number, z: number) => v(x, y, z).applyQuaternion(rotation);
    return { at, heldBy, way, on: (x: number, y: number, z: number) => way(x, y, z).add(at) };
  };
  /** Comes to each hold from `offset`, and closes on it. */
  const take = async (offset: Vector3, ...goals: Goal[]) => {
    const open = (by: Vector3) =>
      goals.map(([side, hold]): Goal => [side, moved(hold, by.x, by.y, by.z), 'open']);
    await hands.move(0.6, ...open(offset));
    await hands.move(0.4, ...open(v(0, 0, 0)));
    await hands.move(0.3, ...goals);
    await hands.move(0.1, ...goals);
  };
  const leave = async (offset: Vector3, ...goals: Goal[]) => {
    await hands.move(0.3, ...goals.map(([side, hold]): Goal => [side, hold, 'open']));
    await hands.move(
      0.4,
      ...goals.map(([side, hold]): Goal => [
        side,
        moved(hold, offset.x, offset.y, offset.z),
        'open',
      ]),
    );
  };
  return { page, complaints, hands, body, take, leave };
}

type Kitchen = Awaited<ReturnType<typeof enter>>;
const above = v(0, 0.14, 0);
const before = v(0, 0, 0.1);

async function takeAForkFromTheDrawer({ hands, body, take, leave }: Kitchen) {
  const shut = await body('drawer');
  const bar: Hold = { by: 'pinch', at: shut.on(0, 0, 0.065), line: up, ahead: away };
  await take(before, ['right', bar, 'pinch']);
  await hands.move(0.7, ['right', moved(bar, 0, 0, 0.3), 'pinch']);
  await leave(v(0, 0.1, 0.1), ['right', moved(bar, 0, 0, 0.3), 'pinch']);
  expect((await body('drawer')).at.z - shut.at.z).toBeCloseTo(0.3, 1);
  const fork: Hold = {
    by: 'pinch',
    at: (await body('fork 2')).on(0, 0.004, 0),
    line: right,
    ahead: down,
  };
  await take(above, ['right', fork, 'pinch']);
  await hands.move(0.5, ['right', moved(fork, 0, 0.3, 0), 'pinch']);
  expect((await body('fork 2')).at.y).toBeGreaterThan(0.95);
  await hands.move(0.5, ['right', moved(fork, 0, 0.02, 0), 'pinch']);
  await leave(v(0, 0.35, 0), ['right', moved(fork, 0, 0.02, 0), 'pinch']);
}

async function liftTheEggInItsPan({ hands, body, take, leave }: Kitchen) {
  const [pan, egg] = [await body('pan'), await body('egg')];
  const handle: Hold = {
    by: 'fist',
    at: pan.on(0, 0.04, 0.23),
    line: pan.way(0, 0, 1),
    ahead: pan.way(1, 0, 0),
  };
  await take(above, ['left', handle, 'fist']);
  await hands.move(0.7, ['left', moved(handle, 0, 0.2, 0), 'fist']);
  await hands.move(0.3, ['left', moved(handle, 0, 0.2, 0), 'fist']);
  expect((await body('egg')).at.y - egg.at.y).toBeGreaterThan(0.12);
  expect((await body('egg')).at.distanceTo((await body('pan')).at)).toBeLessThan(0.07);
  await hands.move(0.7, ['left', handle, 'fist']);
  await leave(v(0, 0.35, 0), ['left', handle, 'fist']);
}

async function spray({ page, hands, body, take, leave }: Kitchen) {
  const isSpraying = () => rightHandIsUsing(page);
  const neck: Hold = {
    by: 'fist',
    at: (await body('spray bottle')).on(0, 0.15, 0),
    line: up,
    ahead: away,
  };
  const aside = v(0.08, 0, 0.08);
  await take(aside, ['right', neck, 'fist']);
  await hands.move(0.5, ['right', moved(neck, 0, 0.1, 0), 'point']);
  expect([(await body('spray bottle')).heldBy, await isSpraying()]).toEqual([2, false]);
  await hands.move(0.3, ['right', moved(neck, 0, 0.1, 0), 'fist']);
  await hands.move(0.2, ['right', moved(neck, 0, 0.1, 0), 'fist']);
  expect(await isSpraying()).toBe(true);
  await hands.move(0.5, ['right', neck, 'fist']);
  await leave(aside, ['right', neck, 'fist']);
  expect(await isSpraying()).toBe(false);
  await hands.move(0.4, ['right', idle(0.3), 'open']);
  expect((await body('spray bottle')).way(0, 1, 0).y).toBeGreaterThan(0.99);
}

async function unscrewTheJar({ hands, body, take, leave }: Kitchen) {
  const [jar, { at }] = [await body('jam jar'), await body('jam jar lid')];
  const side: Hold = { by: 'fist', at: jar.on(-0.02, 0, 0), line: up, ahead: away };
  await hands.move(0.4, ['left', moved(side, -0.06, 0.2, 0.25), 'open']);
  await take(v(-0.06, 0.02, 0.06), ['left', side, 'fist']);
  const start: Hold = { by: 'pinch', at: v(0, 0.005, 0).add(at), line: v(1, 0, -0.3), ahead: down };
  const end = turned(start, at, up, 1.8);
  for (let twist = 0; twist < 3; twist++) {
    await take(v(0, 0.08, 0), ['right', start, 'pinch']);
    await hands.move(0.5, ['right', end, 'pinch']);
    if (twist < 2) await leave(v(0, 0.08, 0), ['right', end, 'pinch']);
  }
  await hands.move(0.4, ['right', moved(end, 0, 0.1, 0), 'pinch']);
  expect((await body('jam jar lid')).at.distanceTo((await body('jam jar')).at)).toBeGreaterThan(
    0.12,
  );
  await hands.move(0.4, ['right', moved(end, 0, -0.03, -0.15), 'pinch']);
  await leave(v(0, 0.25, 0), ['right', moved(end, 0, -0.03, -0.15), 'pinch']);
  await leave(v(-0.05, 0.25, 0.15), ['left', side, 'fist']);
}

async function carryTheTray({ hands, body, take, leave }: Kitchen) {
  const [tray, dish] = [await body('tray'), await body('dish 3')];
  const at = (y: number, z: number) =>
    (['left', 'right'] as const).map((side, index): Goal => {
      const [end, ahead] = index ? [0.19, left] : [-0.19, right];
      return [
        side,
        moved({ by: 'fist', at: tray.on(end, 0.075, 0), line: v(0, 0, 1), ahead }, 0, y, z),
        'fist',
      ];
    });
  await take(above, ...at(0, 0));
  await hands.move(0.9, ...at(0.15, 0.2));
  await hands.move(0.2, ...at(0.15, 0.2));
  expect((await body('tray')).heldBy).toBe(3);
  expect((await body('dish 3')).at.distanceTo(v(0, 0.15, 0.2).add(dish.at))).toBeLessThan(0.05);
  await hands.move(0.9, ...at(0, 0));
  await leave(v(0, 0.3, 0.1), ...at(0, 0));
}

async function pressTheKeys({ hands, body }: Kitchen) {
  const doorIsOpen = async () => (await body('microwave door')).way(1, 0, 0).z > 0.2;
  for (const name of ['key 5', 'open key']) {
    const key = await body(name);
    const finger: Hold = { by: 'point', at: key.at, line: away, ahead: left };
    expect(await doorIsOpen()).toBe(false);
    await hands.move(0.6, ['right', moved(finger, 0, 0, 0.08), 'point']);
    await hands.move(0.4, ['right', finger, 'point']);
    await hands.move(0.1, ['right', finger, 'point']);
    expect(key.at.z - (await body(name)).at.z, name).toBeGreaterThan(0.003);
    await hands.move(0.5, ['right', moved(finger, 0, 0, 0.08), 'point']);
  }
  expect(await doorIsOpen()).toBe(true);
}

test('tracked hands work the drawer, the pan, the spray bottle, the jar, the tray and the keypad', async () => {
  const kitchen = await enter('Kitchen');
  await liftTheEggInItsPan(kitchen);
  await spray(kitchen);
  await unscrewTheJar(kitchen);
  await carryTheTray(kitchen);
  await pressTheKeys(kitchen);
  await kitchen.hands.move(0.4, ['right', idle(0.3), 'open']);
  await takeAForkFromTheDrawer(kitchen);
  if (process.env.PALPA_TEST_FULL) await screenshot(kitchen.page, 'headset-kitchen');
  expect(kitchen.complaints).toEqual([]);
});

test('tracked hands unlatch the fridge and climb the ladder, and the milk that was in hand reopens there', async () => {
  const { page, complaints, hands, body, take, leave } = await enter('Larder');
  const [door, handle] = [await body('fridge door'), await body('fridge handle')];
  const lever: Hold = { by: 'pinch', at: handle.on(0.1, 0, 0.058), line: up, ahead: away };
  await take(before, ['right', lever, 'pinch']);
  await hands.move(0.3, ['right', moved(lever, 0, 0, 0.05), 'pinch']);
  expect((await body('fridge handle')).at.distanceTo(handle.at)).toBeLessThan(0.01);
  const pressed = turned(lever, handle.at, away, 0.55);
  await hands.move(0.4, ['right', pressed, 'pinch']);
  for (const radians of [0.3, 0.7, 1.1, 1.5])
    await hands.move(0.3, ['right', turned(pressed, door.at, up, radians), 'pinch']);
  await leave(v(0.1, 0, 0), ['right', turned(pressed, door.at, up, 1.5), 'pinch']);
  expect((await body('fridge door')).way(1, 0, 0).x).toBeLessThan(0.3);

  const rung: Hold = {
    by: 'fist',
    at: (await body('ladder')).on(0, 1.42, 0),
    line: left,
    ahead: v(0, 1, -0.8),
  };
  const height = () => page.evaluate(() => window.visit?.headset.origin.position.y ?? 0);
  await take(v(0, 0.05, 0.15), ['right', rung, 'fist']);
  await hands.move(0.7, ['right', moved(rung, 0, -0.4, 0), 'fist']);
  await hands.move(0.5, ['right', moved(rung, 0, -0.4, 0), 'fist']);
  expect(await height()).toBeCloseTo(0.4, 1);
  await hands.move(0.7, ['right', rung, 'fist']);
  await hands.move(0.5, ['right', rung, 'fist']);
  await leave(v(0, 0.05, 0.2), ['right', rung, 'fist']);

  const milk: Hold = {
    by: 'pinch',
    at: (await body('milk')).on(0, 0.06, 0),
    line: left,
    ahead: down,
  };
  await take(v(0, 0.1, 0), ['left', milk, 'pinch']);
  await hands.move(0.7, ['left', moved(milk, 0.1, 0.15, 0.35), 'pinch']);
  await hands.move(0.5, ['left', moved(milk, 0.1, 0.15, 0.35), 'pinch']);
  const stateOfMilk = () => page.evaluate(() => window.visit?.workshop.body('milk')?.state);
  const held = await stateOfMilk();
  expect(held?.heldBy).toBe(1);
  await page.waitForFunction(() => !window.visit?.workshop.view().isUnsaved);
  await page.reload();
  await page.waitForFunction(() => (window.visit?.workshop.view().time ?? 0) > 1.5);
  const [now, then] = [await stateOfMilk(), held].map((it) =>
    new Vector3().copy(it?.motion.pose.position ?? v(0, 0, 0)),
  );
  expect(now.distanceTo(then)).toBeLessThan(0.005);
  expect(complaints).toEqual([]);
});
