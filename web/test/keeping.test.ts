// The page keeps the work, however it is left.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { BrowserContext } from 'playwright-core';
import { Box3, Vector3 } from 'three';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launch, screenshot, serve, webFolder } from './browser.js';
import { at, spots, Tab } from './tab.js';

const [browser, site] = await Promise.all([launch(), serve(join(webFolder, 'site'))]);
afterAll(() => Promise.all([browser.close(), site.close()]));
const studio = `${site.url}?scene=studio&spacing=2.5`;
const workshop = `${site.url}?spacing=2.5`;

async function newProfile(): Promise<BrowserContext> {
  const profile = await browser.newContext();
  onTestFinished(() => profile.close());
  return profile;
}

const sizeOf = async (tab: Tab) =>
  new Box3()
    .setFromObject(await tab.downloadMesh())
    .getSize(new Vector3())
    .toArray();

test('random strokes, reloads, closed and killed tabs and resets never lose a stroke', async () => {
  let seed = Number(process.env.PALPA_TEST_SEED ?? 1);
  const random = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
  const profile = await newProfile();
  let tab = await Tab.open(profile, studio);
  let dabs: number[] = [];
  const replaced: { reason: string; dabs: number[] }[] = [];
  const endings: Record<string, () => Promise<void>> = {
    reload: () => tab.reload(),
    async close() {
      await tab.page.close();
      tab = await Tab.open(profile, studio);
    },
    async kill() {
      await tab.waitUntilSaved();
      const session = await profile.newCDPSession(tab.page);
      await Promise.all([
        tab.page.waitForEvent('crash'),
        Promise.resolve(void session.send('Page.crash').catch(() => 0)),
      ]);
      tab = await Tab.open(profile, studio);
    },
    async restart() {
      await tab.page.keyboard.press('r');
      await tab.page.getByText('What you had is under Reopen').waitFor();
      replaced.unshift({ reason: 'before starting again', dabs: dabs.splice(0) });
    },
    async reset() {
      await tab.click((await tab.openPalmMenu()).Reset);
      await tab.wait(0.1);
      replaced.unshift({ reason: 'before Reset', dabs: dabs.splice(0) });
      await tab.reload();
    },
  };
  const rounds = process.env.PALPA_TEST_FULL ? 6 : 1;
  const order = Array.from({ length: rounds }, () => Object.keys(endings)).flat();
  while (order.length) {
    for (let stroke = 1 + random(2); stroke > 0 && dabs.length < spots.length; stroke--) {
      const bare = spots.map((_, spot) => spot).filter((spot) => !dabs.includes(spot));
      const spot = bare[random(bare.length)];
      await tab.dab(spot);
      dabs = [...dabs, spot].sort();
    }
    const [ending] = order.splice(random(order.length), 1);
    await endings[ending]();
    expect([ending, await tab.dabs()]).toEqual([ending, dabs]);
  }
  for (const [index, { reason, dabs: kept }] of replaced.entries()) {
    await tab.reopen(reason, replaced.slice(0, index).filter((it) => it.reason === reason).length);
    expect([reason, await tab.dabs()]).toEqual([reason, kept]);
  }
  expect(tab.complaints).toEqual([]);
}, 900_000);

test('a quenched bar and a moved block reopen as they were, and Download takes what is in view', async () => {
  const tab = await Tab.open(await newProfile(), workshop);
  const { page } = tab;
  await tab.carry(await tab.body('yellow block'), [await tab.body('red block'), 1]);
  const stacked = await tab.body('yellow block');
  expect(stacked.y).toBeCloseTo(0.814, 2);
  await page.click('#save');
  await page.getByText('Saved in this browser').waitFor();
  expect((await sizeOf(tab))[0]).toBeGreaterThan(600);

  await tab.goTo('Forge');
  await tab.carry(
    at(-3.24, 0.87, 2.09),
    [await tab.body('coals'), 5],
    [await tab.body('water'), 1.2],
  );
  const hottestSaved = async () => {
    const bytes = await tab.download('palpa');
    let hottest = 0;
    for (let start = 24; start < bytes.length - 4; start += bytes.readUInt32LE(start + 4))
      if (bytes.readUInt32LE(start) === 2)
        for (let offset = 20; offset < bytes.readUInt32LE(start + 4); offset += 24)
          hottest = Math.max(hottest, bytes.readFloatLE(start + offset + 20));
    return hottest;
  };
  expect(await hottestSaved()).toBeGreaterThan(300);
  await tab.wait(10);
  const cooled = await hottestSaved();
  expect(cooled).toBeLessThan(250);
  await screenshot(page, 'desk-quenched');
  await tab.goTo('Clay');
  await tab.reload();
  await page.getByText('Your work is as you left it').waitFor();
  expect(await tab.station()).toBe('Forge');
  expect(await hottestSaved()).toBeLessThan(cooled + 5);
  // From corner to corner, since the bar may lie askew in the trough.
  const { geometry } = await tab.downloadMesh();
  geometry.computeBoundingSphere();
  expect(2 * (geometry.boundingSphere?.radius ?? 0)).toBeCloseTo(Math.hypot(120, 20, 20), -1);

  // Walking, and not a station's button, brings another thing into view.
  await page.keyboard.down('a');
  await page.locator('nav [aria-current=true]', { hasText: 'Carving' }).waitFor();
  await page.keyboard.up('a');
  expect(Math.min(...(await sizeOf(tab)))).toBeGreaterThan(35);
  await tab.reopen('saved');
  expect(await tab.station()).toBe('Bench');
  expect((await tab.body('yellow block')).y).toBeCloseTo(stacked.y, 2);
  expect((await sizeOf(tab))[0]).toBeGreaterThan(600);
  await tab.openGallery(3);
  await page.waitForFunction(() => [...document.images].every((it) => it.naturalWidth));
  await screenshot(page, 'gallery');
  expect(tab.complaints).toEqual([]);
});

test("the gallery has every tab's work, latest first, and what the first release saved", async () => {
  const profile = await newProfile();
  const blank = await profile.newPage();
  await blank.goto(`${site.url}?scene=nowhere&spacing=5`);
  const firstRelease = gunzipSync(readFileSync(join(webFolder, '../tests/app/version-1.palpa.gz')));
  await blank.evaluate(
    async (bytes) => {
      const opening = indexedDB.open('palpa');
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore('sculptures').put(new Uint8Array(bytes), 1.7e12);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    [...firstRelease],
  );
  await blank.close();

  const first = await Tab.open(profile, studio);
  await first.dab(0);
  await first.page.click('#save');
  await first.waitUntilSaved();
  const second = await Tab.open(profile, studio);
  await second.dab(2);
  await second.waitUntilSaved();
  // The second tab's work grew from the first's, which must still be there for the first.
  const cards = await second.openGallery(4);
  expect(await cards.locator('span').first().textContent()).toBe("this tab's autosave");
  expect(await cards.locator('.delete').first().isDisabled()).toBe(true);
  const others = cards.filter({ has: second.page.getByText('autosave', { exact: true }) });
  const deleted = await others.elementHandle();
  for (let click = 0; click < 2; click++) await others.locator('.delete').click();
  await deleted.waitForElementState('hidden');
  await others.waitFor();
  await first.reload();
  expect(await first.dabs()).toEqual([0]);
  await first.dab(4);
  await first.waitUntilSaved();
  await expect.poll(() => cards.locator('span').first().textContent()).toBe('autosave');
  const kinds = ['autosave', "this tab's autosave", 'saved', 'saved'];
  expect(await cards.locator('span').allTextContents()).toEqual(kinds);
  await first.reload();
  expect([await first.dabs(), await second.dabs()]).toEqual([
    [0, 4],
    [0, 2],
  ]);
  await first.page.close();

  await second.page.waitForFunction(() => [...document.images].every((it) => it.naturalWidth));
  const name = '<b>Rex</b> & "co"';
  await cards.nth(2).locator('input').fill('');
  await second.page.keyboard.type(name);
  await second.page.keyboard.press('Enter');
  for (let click = 0; click < 2; click++) await cards.nth(0).locator('.delete').click();
  await expect.poll(() => cards.count()).toBe(3);
  await second.page.keyboard.press('Escape');
  await second.reload();
  expect(await (await second.openGallery(3)).nth(1).locator('input').inputValue()).toBe(name);
  await second.page.click('#close');
  await second.reopen('2023');
  expect((await sizeOf(second))[2]).toBeCloseTo(40, -0.6);
  await second.reopen('before reopening');
  expect([await second.dabs(), second.complaints]).toEqual([[0, 2], []]);
});

test('a failed autosave stays on show, holds back a restart, and is tried until it works', async () => {
  const profile = await newProfile();
  const tab = await Tab.open(profile, studio);
  const { page } = tab;
  const session = await profile.newCDPSession(page);
  const origin = new URL(site.url).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await tab.dab(1);
  const warning = page.getByRole('alert');
  await warning.getByText('storage is full').waitFor();
  await page.keyboard.press('r');
  await page.getByText('cannot be saved').waitFor();
  await tab.wait(5);
  await page.keyboard.press('g');
  await screenshot(page, 'desk-unsaved');
  expect([await warning.isVisible(), await tab.dabs()]).toEqual([true, [1]]);
  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await tab.waitUntilSaved();
  expect(await warning.isVisible()).toBe(false);
  expect(await (await Tab.open(profile, studio)).dabs()).toEqual([1]);
});
