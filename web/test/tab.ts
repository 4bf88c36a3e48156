// The workshop's page in one tab, worked as a person at a desk works it.
import { readFileSync } from 'node:fs';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { expect } from 'vitest';
import type { Visit } from '../page/visit.js';
import type { Vec3 } from '../src/index.js';
import { HandState } from '../src/wasm/native.generated.js';
import { openPage } from './browser.js';

export const at = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

// On the front of the studio's lump. A dab at one covers a point just outside it, and no other's.
export const spots = [
  at(1.98, 0.815, 0.068),
  at(2.02, 0.815, 0.068),
  at(2, 0.835, 0.073),
  at(1.98, 0.856, 0.066),
  at(2.02, 0.856, 0.066),
];

/** Whether it has pulled the trigger of what it holds. */
export function rightHandIsUsing(page: Page): Promise<boolean> {
  return page.evaluate(
    ({ size, inUse }) => {
      const { workshop } = window.visit as Visit;
      const { module } = workshop;
      return module.scoped(() => {
        const state = module.temporary(size);
        module.c.palpa_world_get_hand(workshop.view().world, 1, state, size);
        return module.heap.u8[state + inUse] === 1;
      });
    },
    { size: HandState.size, inUse: HandState.at.inUse },
  );
}

export class Tab {
  private constructor(
    readonly page: Page,
    readonly complaints: string[],
  ) {}

  static async open(
    browser: Browser | BrowserContext,
    url: string,
    size: [number, number] = [800, 500],
    hasHeadset = false,
  ): Promise<Tab> {
    const { page, complaints } = await openPage(browser, size, hasHeadset);
    const tab = new Tab(page, complaints);
    await page.goto(url);
    await tab.started();
    return tab;
  }

  async started(): Promise<void> {
    await this.page.waitForFunction(
      () => window.visit ?? document.body.innerText.includes('cannot'),
    );
    expect(this.complaints).toEqual([]);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  /** In the workshop's own time. */
  async wait(seconds: number): Promise<void> {
    const until =
      seconds + (await this.page.evaluate(() => window.visit?.workshop.view().time ?? 0));
    await this.page.waitForFunction(
      (time) => (window.visit?.workshop.view().time ?? 0) > time,
      until,
    );
  }

  async waitUntilSaved(): Promise<void> {
    await this.wait(0.1);
    await this.page.getByText('Autosaved', { exact: true }).waitFor();
  }

  async goTo(station: string): Promise<void> {
    await this.page.getByRole('button', { name: station, exact: true }).click();
    await this.wait(0.05);
  }

  station(): Promise<string | null> {
    return this.page.textContent('nav [aria-current=true]');
  }

  body(name: string) {
    return this.page.evaluate((named) => {
      const found = window.visit?.workshop.body(named);
      if (!found) throw new Error(`there is no ${named}`);
      return {
        ...found.state.motion.pose.position,
        heldBy: found.state.heldBy,
        block: found.block,
      };
    }, name);
  }

  pixelOf(point: Vec3): Promise<[number, number]> {
    return this.page.evaluate(({ x, y, z }): [number, number] => {
      const { camera } = (window.visit as Visit).desk;
      const seen = camera.position.clone().set(x, y, z).project(camera);
      return [(innerWidth / 2) * (1 + seen.x), (innerHeight / 2) * (1 - seen.y)];
    }, point);
  }

  async pointAt(point: Vec3): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(point)));
  }

  async click(point: Vec3): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(point)));
  }

  async carry(from: Vec3, ...places: [Vec3, seconds: number][]): Promise<void> {
    await this.pointAt(from);
    await this.wait(1.2);
    await this.page.mouse.down();
    await this.wait(1.6);
    for (const [place, seconds] of places) {
      await this.pointAt(place);
      await this.wait(seconds);
    }
    await this.page.mouse.up();
    await this.wait(1.2);
  }

  async dab(spot: number): Promise<void> {
    await this.page.keyboard.press('l');
    await this.click(spots[spot]);
  }

  /** The spots that have a dab. */
  dabs(): Promise<number[]> {
    return this.page.evaluate((all) => {
      const { workshop } = window.visit as Visit;
      const { module } = workshop;
      const material = module.c.palpa_world_material(workshop.view().world);
      const isCovered = ({ x, y, z }: Vec3) =>
        module.scoped(() => {
          const [point, nearest] = [module.temporary(12), module.temporary(64)];
          module.heap.floatsAt(point, 3).set([x, y + 0.002, z + 0.006]);
          return module.c.palpa_material_nearest(material, point, 0.001, nearest, 0) !== 0;
        });
      return all.flatMap((spot, index) => (isCovered(spot) ? [index] : []));
    }, spots);
  }

  async download(ending: string): Promise<Buffer> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.selectOption('#download', ending),
    ]);
    return readFileSync(await download.path());
  }

  /** In millimetres, with Z up. */
  async downloadMesh(): Promise<Mesh> {
    return new Mesh(new STLLoader().parse(new Uint8Array(await this.download('stl')).buffer));
  }

  /** The gallery's cards, once it shows at least this many. */
  async openGallery(count: number) {
    await this.page.click('#reopen');
    const cards = this.page.locator('#entries li');
    await cards.nth(count - 1).waitFor();
    return cards;
  }

  async reopen(text: string, index = 0): Promise<void> {
    await (
      await this.openGallery(1)
    )
      .filter({ has: this.page.getByText(new RegExp(`\\b${text}\\b`)) })
      .nth(index)
      .locator('.open')
      .click();
    await this.page.locator('#gallery').waitFor({ state: 'hidden' });
    await this.wait(0.05);
  }

  /** At the studio: turns the right palm up, and gives the place of each of its buttons. */
  async openPalmMenu(): Promise<Record<string, Vec3>> {
    await this.pointAt(at(2.25, 0.75, 0.15));
    for (const key of 'vm') await this.page.keyboard.press(key);
    await this.wait(1.5);
    await this.page.keyboard.press('x');
    await this.wait(0.1);
    return this.page.evaluate(() => {
      const shown = (window.visit as Visit).scenery.children.filter((it) => it.visible && it.name);
      return Object.fromEntries(
        shown.map(({ name, position: { x, y, z } }) => [name, { x, y, z }]),
      );
    });
  }
}
