// The workshop's page, as `npm run site` built it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JSHandle, Page } from 'playwright-core';
import { Box3, Mesh, Raycaster, Vector3 } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { afterAll, expect, test } from 'vitest';
import type { Visit } from '../page/visit.js';
import { launch, openPage, screenshot, serve, webFolder } from './browser.js';
import { move, pickUp, standAtTable } from './emulated.js';

const [browser, site] = await Promise.all([launch(), serve(join(webFolder, 'site'))]);
afterAll(() => Promise.all([browser.close(), site.close()]));

async function visit(query: string, hasHeadset: boolean, size: [number, number] = [800, 450]) {
  const { page, complaints } = await openPage(browser, size, hasHeadset);
  await page.goto(site.url + query);
  await page.waitForFunction(() => window.visit ?? document.body.innerText.includes('cannot'));
  expect(complaints).toEqual([]);
  const handle = await page.evaluateHandle(() => window.visit as Visit);
  const body = (name: string) =>
    handle.evaluate((it, named) => {
      const found = it.workshop.body(named);
      if (!found) throw new Error(`there is no ${named}`);
      return {
        ...found.state.motion.pose.position,
        heldBy: found.state.heldBy,
        block: found.block,
      };
    }, name);
  const programs = () => handle.evaluate((it) => it.renderer.info.programs?.length);
  const wait = async (seconds: number) => {
    const until = seconds + (await handle.evaluate((it) => it.workshop.view().time));
    await page.waitForFunction((time) => (window.visit?.workshop.view().time ?? 0) > time, until);
  };
  return { page, complaints, handle, body, programs, wait };
}

// How far below its highest the lowest place on the clay's top is, in millimetres, in the file that a
// user would get.
async function downloadedDent(page: Page): Promise<number> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.selectOption('#download', 'stl'),
  ]);
  const mesh = new Mesh(
    new STLLoader().parse(new Uint8Array(readFileSync(await download.path())).buffer),
  );
  const middle = new Box3().setFromObject(mesh).getCenter(new Vector3()).setZ(500);
  const heights = Array.from({ length: 121 }, (_, i) => {
    const from = new Vector3(6 * (i % 11) - 30, 6 * Math.floor(i / 11) - 30, 0).add(middle);
    return new Raycaster(from, new Vector3(0, 0, -1)).intersectObject(mesh)[0].point.z;
  });
  return Math.max(...heights) - Math.min(...heights);
}

// The power at each ear so far.
function listen(handle: JSHandle<Visit>) {
  return handle.evaluateHandle(({ workshop }) => {
    // The ears are put just to the left of the block.
    const show = workshop.show.bind(workshop);
    const head = { position: { x: -0.1, y: 0.8, z: 0.1 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
    workshop.show = (camera, _ears, ...rest) => show(camera, head, ...rest);
    const { sound } = workshop;
    const context = sound.output?.context as AudioContext;
    const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
    sound.output?.connect(splitter);
    const power = [0, 0];
    for (const ear of [0, 1]) {
      const analyser = new AnalyserNode(context, { fftSize: 32768 });
      const samples = new Float32Array(analyser.fftSize);
      splitter.connect(analyser, ear);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        for (const sample of samples) power[ear] += sample * sample;
      }, 100);
    }
    return power;
  });
}

test('in a headset, a hand snaps a block into a scaffold and dents clay, which is saved and reopened', async () => {
  const { page, complaints, body, programs } = await visit('?scene=sampler&spacing=4', true);
  const [compiled, whole] = [await programs(), await downloadedDent(page)];
  await standAtTable(page);
  await page.click('#enter');
  await page.waitForFunction(() => window.visit?.renderer.xr.isPresenting);
  await pickUp(page, { x: 0, y: 0.783, z: -0.32 });
  await move(page, { to: { x: 0, y: 0.9, z: -0.34 }, seconds: 0.4 });
  expect((await body('block')).heldBy).toBe(2);
  await move(page, { to: { x: -0.19, y: 0.885, z: -0.37 }, seconds: 0.6 });
  await screenshot(page, 'headset-holding');
  await move(page, { pinch: 0, seconds: 0.25 });
  await move(page, { to: { x: 0, y: 0.97, z: -0.3 }, seconds: 0.5 });
  const snapped = await body('block');
  expect(snapped.block).toMatchObject({ status: 'snapped', cell: { x: 2, y: 2, z: 2 } });
  expect(snapped.y).toBeCloseTo(0.875, 3);

  await move(page, { to: { x: 0.22, y: 0.9, z: -0.42 }, pinch: 1, seconds: 0.4 });
  await move(page, { to: { x: 0.22, y: 0.84, z: -0.42 }, seconds: 0.15 });
  await move(page, { to: { x: 0.22, y: 0.77, z: -0.42 }, seconds: 0.7 });
  await move(page, { to: { x: 0.22, y: 0.92, z: -0.42 }, seconds: 0.4 });
  await move(page, { to: { x: 0.05, y: 0.92, z: -0.3 }, pinch: 0, seconds: 0.25 });
  await screenshot(page, 'headset-dented');
  expect(await programs()).toBe(compiled);
  await page.evaluate(() => window.device.activeSession?.end());
  const dented = await downloadedDent(page);
  expect(whole).toBeLessThan(2);
  expect(dented).toBeGreaterThan(8);

  await page.click('#save');
  await page.getByText('Sculpture saved').waitFor();
  await page.reload();
  await page.waitForFunction(() => window.visit);
  await page.setInputFiles('#file', {
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('not clay'),
  });
  await page.getByText('Failed:').waitFor();
  expect(Math.abs((await downloadedDent(page)) - whole)).toBeLessThan(3);
  await page.selectOption('#reopen', { index: 1 });
  await page.getByText('Sculpture reopened').waitFor();
  expect(Math.abs((await downloadedDent(page)) - dented)).toBeLessThan(2);
  expect(complaints).toEqual([]);
});

test("at a desk, the mouse carries one of the workshop's blocks, is heard from its side, and sculpts", async () => {
  const { page, complaints, handle, body, programs, wait } = await visit('', false);
  const compiled = await programs();
  expect(await page.locator('#enter').isDisabled()).toBe(true);
  expect(await page.textContent('#status')).toMatch(/no headset.*Clay at \d/);
  await page.click('summary');
  const pointAt = async (point: { x: number; y: number; z: number }) => {
    const seen = await handle.evaluate(
      ({ desk: { camera } }, { x, y, z }) => camera.position.clone().set(x, y, z).project(camera),
      point,
    );
    await page.mouse.move(400 * (1 + seen.x), 225 * (1 - seen.y));
    await wait(0.5);
  };
  const from = await body('yellow block');
  await pointAt(from);
  const ears = await listen(handle);
  await page.mouse.down();
  await wait(1);
  await pointAt({ ...from, x: 0.27, z: 0.12 });
  await screenshot(page, 'desk-carrying');
  await page.mouse.up();
  await wait(1);
  expect((await body('yellow block')).x).toBeGreaterThan(from.x + 0.08);
  const [left, right] = await ears.jsonValue();
  expect(right).toBeGreaterThan(1.2 * left);

  // At the clay's station it sculpts, and a stroke is saved unasked.
  await page.getByRole('button', { name: 'Clay', exact: true }).click();
  await page.getByText(/ mm, /).waitFor();
  await page.keyboard.press('x');
  await pointAt({ x: 2, y: 0.87, z: 0.06 });
  await page.mouse.down();
  await wait(0.3);
  await page.mouse.up();
  await page.waitForFunction(() => document.querySelectorAll('#reopen option').length === 3);
  await screenshot(page, 'desk-sculpting');

  // The forge has keys of its own, and its fire needs no new shader.
  await page.getByRole('button', { name: 'Forge', exact: true }).click();
  await page.getByText('fresh stock, vice').waitFor({ state: 'attached' });
  const savedBytes = () => handle.evaluate((it) => it.workshop.saveClay().length);
  const before = await savedBytes();
  await pointAt({ x: -3.24, y: 0.87, z: 2.09 });
  await page.mouse.down();
  await pointAt(await body('coals'));
  await wait(0.5);
  await screenshot(page, 'desk-forge');
  await page.keyboard.press('n');
  expect(await savedBytes()).toBeGreaterThan(before);
  expect([await programs(), complaints]).toEqual([compiled, []]);
});

test('a scene that is not there is said to be missing', async () => {
  const { page } = await openPage(browser, [320, 200], false);
  await page.goto(`${site.url}?scene=nowhere&spacing=5`);
  await page.getByText('nowhere.json: this page has no such file').waitFor();
});
