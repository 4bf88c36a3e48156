// Finding the way on the page, with a mouse and a keyboard.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { Vec3 } from '../src/index.js';
import { launch, screenshot, serve, webFolder } from './browser.js';
import { at, rightHandIsUsing, spots, Tab } from './tab.js';

const [browser, site] = await Promise.all([launch(), serve(join(webFolder, 'site'))]);
afterAll(() => Promise.all([browser.close(), site.close()]));
const workshop = `${site.url}?spacing=4`;

const things = {
  Bench: ['plank', 'plate', 'ball', 'tall tin', 'yellow block'],
  Building: ['scaffold.white', 'beam 2', 'brick 6', 'cube', 'slope'],
  Clay: ['ball tool', 'thaw tool', 'turntable'],
  Shelves: ['book 1', 'jar', 'mallet', 'plate 3', 'gong'],
  Whip: ['whip handle', 'lever stick'],
  Forge: ['coals', 'tongs', 'hammer', 'anvil', 'water'],
  Carving: ['carving mallet', 'vice', 'chisel', 'hatchet'],
  Kitchen: ['pan', 'drawer', 'jam jar', 'tray', 'key 3'],
  Larder: ['fridge handle', 'biscuit tin'],
  Turning: ['lathe switch', 'gouge', 'drill handle'],
};

test('each station shows its things and its instructions, clear of the panels, at any size', async () => {
  const tab = await Tab.open(browser, workshop);
  const { page } = tab;
  const scene = JSON.parse(readFileSync(join(webFolder, '../scenes/workshop.json'), 'utf8')) as {
    stations: { name: keyof typeof things; instructions: string }[];
  };
  for (const [width, height] of [
    [800, 500],
    [1366, 625],
    [800, 950],
    [1920, 950],
  ]) {
    await page.setViewportSize({ width, height });
    for (const { name, instructions } of scene.stations) {
      await tab.goTo(name);
      expect(await page.textContent('#instructions')).toBe(instructions);
      const shown = await page.evaluate(() => {
        const { scrollHeight, clientHeight } = document.querySelector('aside') as HTMLElement;
        return scrollHeight <= clientHeight;
      });
      expect([width, height, name, shown]).toEqual([width, height, name, true]);
      for (const thing of things[name]) {
        const pixel = await tab.pixelOf(await tab.body(thing));
        const over = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id, pixel);
        expect([width, height, thing, over]).toEqual([width, height, thing, 'view']);
      }
      if (width === 800 && height === 500) await screenshot(page, `station-${name}`);
    }
  }
});

test('buttons in any order, a resting pointer and a list that has closed do only what was meant', async () => {
  const tab = await Tab.open(browser, `${site.url}?scene=studio&spacing=2.5`);
  const { page } = tab;
  const chord = async (firstUp: 'left' | 'right') => {
    await page.mouse.down();
    await page.mouse.down({ button: 'right' });
    await page.mouse.up({ button: firstUp });
    await page.mouse.up({ button: firstUp === 'left' ? 'right' : 'left' });
  };
  await tab.dab(0);
  await tab.click(await tab.body('remove tool'));
  await page
    .getByText(/^Remove/)
    .first()
    .waitFor();
  for (const firstUp of ['left', 'right'] as const) {
    await tab.pointAt(at(2, 0.92, 0.03));
    await chord(firstUp);
    await tab.pointAt(spots[0]);
    await tab.wait(0.3);
    expect(await tab.dabs()).toEqual([0]);
  }

  for (const [spot, list] of [
    [1, '#download'],
    [2, '#reopen'],
  ] as const) {
    await page.click(list);
    if (list === '#reopen') await page.locator('#gallery').waitFor();
    await page.keyboard.press('Escape');
    await tab.dab(spot);
    await tab.wait(0.5);
  }
  expect(await tab.dabs()).toEqual([0, 1, 2]);

  await tab.pointAt(at(2.25, 0.75, 0.15));
  await page.keyboard.press('v');
  await chord('right');
  await page.keyboard.press('v');
  const menu = await tab.openPalmMenu();
  await tab.pointAt(menu.Reset);
  await tab.wait(2);
  await screenshot(page, 'desk-menu');
  expect(await tab.dabs()).toEqual([0, 1, 2]);
  await tab.click(menu.Undo);
  await tab.wait(0.1);
  expect([await tab.dabs(), tab.complaints]).toEqual([[0, 1], []]);
});

test('a click flips a switch and takes the whip, which stays in hand, and then at its station', async () => {
  const tab = await Tab.open(browser, workshop);
  const { page } = tab;
  await tab.goTo('Building');
  await tab.carry(await tab.body('scaffold.white'), [at(-2.03, 0.79, -0.02), 1]);
  await tab.wait(1.5);
  await tab.click(await tab.body('scaffold.switch'));
  await page.getByText('Scaffold off').waitFor();

  await tab.goTo('Clay');
  await tab.dab(2);
  await tab.goTo('Forge');
  await page.keyboard.press('z');
  await page.getByText('Nothing to undo here').waitFor();
  expect(await tab.dabs()).toEqual([2]);

  await tab.goTo('Whip');
  const lying = await tab.body('whip handle');
  await tab.wait(1.5);
  await tab.click(lying);
  await tab.wait(2);
  for (const [x, y] of [
    [790, 80],
    [300, 480],
    [700, 250],
  ]) {
    await page.mouse.move(x, y, { steps: 4 });
    await tab.wait(0.5);
  }
  await tab.click(await tab.body('lever stick'));
  await tab.wait(2.2);
  await screenshot(page, 'desk-whip');
  expect((await tab.body('whip handle')).heldBy).toBe(2);
  await tab.goTo('Bench');
  await tab.wait(3);
  const left = await tab.body('whip handle');
  expect([left.heldBy, Math.hypot(left.x - lying.x, left.z - lying.z) < 0.01]).toEqual([0, true]);

  await page.keyboard.down('w');
  await tab.wait(3);
  await page.keyboard.up('w');
  expect(await page.evaluate(() => window.visit?.desk.camera.position.z)).toBeGreaterThan(-0.4);
});

function inKitchen(tab: Tab) {
  const { page } = tab;
  // The kitchen faces the other way from the world.
  const on = async (name: string, right = 0, up = 0, forward = 0) => {
    const { x, y, z } = await tab.body(name);
    return at(x - right, y + up, z - forward);
  };
  const take = async (name: string, point: Vec3) => {
    await tab.pointAt(point);
    await tab.wait(0.6);
    await page.mouse.down();
    await page.waitForFunction((it) => window.visit?.workshop.body(it)?.state.heldBy, name);
    await tab.wait(0.4);
  };
  const letGo = async (name = '') => {
    await page.mouse.up();
    await page.waitForFunction((it) => !window.visit?.workshop.body(it)?.state.heldBy, name);
    await tab.wait(1.2);
  };
  const drag = async (name: string, from: Vec3, to: Vec3, seconds: number) => {
    await take(name, from);
    await tab.pointAt(to);
    await tab.wait(seconds);
  };

  return { on, drag, letGo };
}

test("the mouse works the kitchen's things, and they reopen as they were left", async () => {
  const tab = await Tab.open(browser, workshop);
  const { page } = tab;
  const { on, drag, letGo } = inKitchen(tab);
  await tab.goTo('Kitchen');
  const shut = await on('drawer');
  await drag('drawer', await on('drawer', 0, 0, 0.065), await on('drawer', 0, 0, 0.3), 0.8);
  await letGo();
  expect(shut.z - (await on('drawer')).z).toBeGreaterThan(0.2);

  await drag('jam jar lid', await on('jam jar lid', 0, 0.01), await on('jam jar lid', 0.4), 2);
  await tab.pointAt(await on('jam jar', 0, -0.045, 0.22));
  await tab.wait(0.8);
  await letGo();
  expect((await on('jam jar lid')).y).toBeLessThan(0.93);

  await tab.click(await on('open key', 0, 0, 0.005));
  await tab.wait(2.5);
  const turn = await page.evaluate(
    () => window.visit?.workshop.body('microwave door')?.state.motion.pose.rotation.w ?? 0,
  );
  expect(Math.abs(turn)).toBeGreaterThan(0.1);

  const loads: [string, string, Vec3][] = [
    ['tray', 'dish 3', await on('tray', 0.19, 0.075)],
    ['spray bottle', 'spray bottle', await on('spray bottle', 0, 0.05)],
    ['pan', 'egg', await on('pan', 0.06)],
  ];
  for (const [name, load, point] of loads) {
    const before = await on(load);
    await drag(name, point, { ...point, y: 0.9 }, 0.6);
    expect((await on(load)).y - before.y, load).toBeGreaterThan(0.01);
    await page.keyboard.down(' ');
    await tab.wait(0.4);
    expect(await rightHandIsUsing(page), name).toBe(name === 'spray bottle');
    await page.keyboard.up(' ');
    await letGo();
  }
  await screenshot(page, 'kitchen');

  await tab.goTo('Larder');
  const handle = await on('fridge handle');
  const lever = await on('fridge handle', 0.1, 0, 0.058);
  await drag('fridge handle', lever, at(lever.x - 0.5, lever.y, lever.z - 0.4), 2);
  await letGo();
  expect(handle.z - (await on('fridge handle')).z).toBeGreaterThan(0.3);
  await drag('milk', await on('milk'), at(0.35, 0.42, 7.32), 1.5);
  await letGo('milk');
  expect(Math.abs((await on('milk')).y - 0.49)).toBeLessThan(0.005);

  await tab.waitUntilSaved();
  const names = ['drawer', 'fork 2', 'jam jar lid', 'egg', 'fridge handle'];
  const left = await Promise.all(names.map((name) => on(name)));
  await tab.reload();
  await tab.wait(0.5);
  for (const [index, name] of names.entries()) {
    const [now, then] = [await on(name), left[index]];
    expect(Math.hypot(now.x - then.x, now.y - then.y, now.z - then.z), name).toBeLessThan(0.01);
  }

  await tab.goTo('Larder');
  const eyeHeight = () => page.evaluate(() => window.visit?.desk.camera.position.y ?? 0);
  const standing = await eyeHeight();
  await drag('ladder', await on('ladder', 0, 1.42), await on('ladder', 0, 1), 1.2);
  expect((await eyeHeight()) - standing).toBeGreaterThan(0.25);
});
