// The packed package, in a new project for each host, as a user has it.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Vec3 } from 'palpa';
import type { Browser, Page } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../package.json';
import { keepSteadyTime, launch, openPage, screenshot, serve, webFolder } from './browser.js';
import { move, pickUp, standAtTable, toss } from './emulated.js';

interface Host {
  name: string;
  ending: string;
  /** The pages that show its example. The first tells the user to install `peers`. */
  guides: string[];
  peers: (keyof typeof manifest.devDependencies)[];
  types: (keyof typeof manifest.devDependencies)[];
  /** Added to its scene, to give the first cube's place in WebXR's axes, once Palpa is there. */
  spy: string;
}

const hosts: Host[] = [
  {
    name: 'three',
    ending: 'js',
    guides: ['../docs/web.md', 'README.md'],
    peers: ['three', '@dimforge/rapier3d-compat'],
    types: ['@types/three'],
    spy: `window.cube = () =>
      scene.children.some((child) => child.world) && { ...scene.getObjectByName('box 0').position };`,
  },
  {
    name: 'babylon',
    ending: 'js',
    guides: ['../docs/babylon.md'],
    peers: ['@babylonjs/core', '@babylonjs/havok'],
    types: [],
    spy: `window.cube = () => {
      const { x, y, z } = scene.getMeshByName('box 0').position;
      return scene.getTransformNodeByName('Palpa') && { x, y, z: -z };
    };`,
  },
  {
    name: 'react',
    ending: 'jsx',
    guides: ['../docs/react.md'],
    peers: [
      'react',
      'react-dom',
      'three',
      '@react-three/fiber',
      '@react-three/rapier',
      '@react-three/xr',
    ],
    types: ['@types/react', '@types/react-dom', '@types/three'],
    spy: `import { _roots } from '@react-three/fiber';
    window.cube = () => {
      const { scene } = [..._roots.values()][0]?.store.getState() ?? {};
      return scene?.children.some((child) => child.world) && { ...scene.getObjectByName('box 0').position };
    };`,
  },
];

const folder = mkdtempSync(join(tmpdir(), 'palpa-'));
const run = (cwd: string, command: string, ...list: string[]) =>
  execFileSync(command, list, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NODE_ENV: undefined },
  });
const cubeOf = (page: Page) => page.evaluate<Vec3>('window.cube()');
// The hosts' libraries complain of each other, and of a browser with no headset.
const isOurs = (complaint: string) =>
  !/THREE.Clock|deprecated parameters|immersive-vr|WebXR not|matching motion controller/.test(
    complaint,
  );
const size: [number, number] = [800, 450];
let tarball: string;
let browser: Browser;

beforeAll(async () => {
  // As it was last built: a new build would take dist/ from under the other tests.
  tarball = join(
    folder,
    run(folder, 'npm', 'pack', '--silent', '--ignore-scripts', webFolder).trim(),
  );
  browser = await launch();
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

// Every example has its camera in one place.
function pixelOf({ x, y, z }: Vec3): [number, number] {
  const pitch = Math.atan2(1.2 - 0.75, 0.3 + 0.4);
  const [up, back] = [y - 1.2, z - 0.3];
  const depth = -up * Math.sin(pitch) - back * Math.cos(pitch);
  const scale = size[1] / 2 / Math.tan(Math.PI / 6) / depth;
  return [
    size[0] / 2 + x * scale,
    size[1] / 2 - (up * Math.cos(pitch) - back * Math.sin(pitch)) * scale,
  ];
}

async function throwInHeadset(url: string, name: string): Promise<void> {
  const { page, complaints } = await openPage(browser, size, true);
  await page.goto(url);
  await standAtTable(page);
  await page.waitForFunction('window.cube?.()');
  await page.locator('button').click();
  await page.waitForFunction(() => window.device.activeSession);
  await pickUp(page, { x: 0, y: 0.783, z: -0.32 });
  const lifted = { x: -0.05, y: 0.95, z: -0.36 };
  await move(page, { to: lifted, seconds: 0.6 });
  expect((await cubeOf(page)).y).toBeGreaterThan(0.9);
  await screenshot(page, `example-${name}`);
  await move(page, { seconds: 0.3 });
  await toss(page, lifted);
  // This is beyond the end of the swing, which is 0.7 m long.
  await page.waitForFunction(`window.cube().z < ${lifted.z - 0.9}`);
  expect(complaints.filter(isOurs)).toEqual([]);
}

async function throwByMouse(url: string, name: string): Promise<void> {
  const { page, complaints } = await openPage(browser, size, false);
  await page.addInitScript(keepSteadyTime, 1000 / 60);
  await page.goto(url);
  await page.waitForFunction('window.cube?.()');
  const start = await cubeOf(page);
  await page.mouse.move(...pixelOf(start));
  await page.waitForTimeout(500);
  await page.mouse.down();
  await page.waitForFunction(`window.cube().y > ${start.y + 0.02}`);
  const [from, to] = [-0.4, 0.2].map((x) => pixelOf({ x, y: 0.75, z: -0.55 }));
  await page.mouse.move(...from, { steps: 10 });
  await page.waitForFunction('window.cube().x < -0.3');
  await screenshot(page, `example-${name}-mouse`);
  await page.waitForTimeout(500);
  // A sweep to the right, at 3 m/s, which lets go at its end.
  await page.evaluate(
    async ([[left, clientY], [right]]) => {
      const canvas = document.querySelector('canvas');
      for (let done = 0, last = await new Promise(requestAnimationFrame); done < 1;) {
        const now = await new Promise(requestAnimationFrame);
        done = Math.min(done + (now - last) / 200, 1);
        last = now;
        const clientX = left + done * (right - left);
        canvas?.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
      }
      canvas?.dispatchEvent(new PointerEvent('pointerup'));
    },
    [from, to],
  );
  // Set down, it would stay where the sweep ended.
  await page.waitForFunction('window.cube().x > 0.3');
  expect(complaints.filter(isOurs)).toEqual([]);
}

describe.for(hosts)('$name', ({ name, ending, guides, peers, types, spy }) => {
  const project = join(folder, name);
  const example = readFileSync(join(webFolder, 'examples', name, `main.${ending}`), 'utf8');
  let url: string;

  beforeAll(async () => {
    cpSync(join(webFolder, 'examples', name), project, { recursive: true });
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    const wanted = [...peers, ...types].map((each) => `${each}@${manifest.devDependencies[each]}`);
    run(
      project,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
      tarball,
      ...wanted,
    );
    const scene = join(project, `scene.${ending}`);
    appendFileSync(scene, spy);
    await build({
      root: project,
      configFile: false,
      logLevel: 'error',
      build: { minify: false, reportCompressedSize: false },
    });
    cpSync(join(webFolder, 'examples', name, `scene.${ending}`), scene);
    const site = await serve(join(project, 'dist'));
    // Babylon.js refuses WebXR at any other name, and @react-three/xr adds an emulator at this one.
    url = name === 'babylon' ? site.url.replace('127.0.0.1', 'localhost') : site.url;
    return site.close;
  });

  test('the example is short, is the one in its guide, and its types hold', () => {
    expect(example.split('\n').length).toBeLessThan(30);
    const pages = guides.map((page) => readFileSync(join(webFolder, page), 'utf8'));
    for (const page of pages) expect(page).toContain(example);
    expect(pages[0]).toContain(`.tgz ${peers.join(' ')}`);
    const flags = `--noEmit --strict --allowJs --checkJs --skipLibCheck --target es2022 --module esnext
      --moduleResolution bundler --jsx react-jsx ${join(webFolder, 'node_modules/vite/client.d.ts')}`;
    run(project, join(webFolder, 'node_modules/.bin/tsc'), ...flags.split(/\s+/), `main.${ending}`);
  });

  test('a tracked hand lifts a cube and throws it', () => throwInHeadset(url, name));
  test('the mouse lifts a cube and throws it', () => throwByMouse(url, name));

  test('the package runs in Node', () => {
    const program = `import { Tracker } from 'palpa';
      const tracker = await Tracker.create('left');
      tracker.track({ time: 0, controller: { trigger: 1 } });
      console.log(tracker.tracked().pinch.active);`;
    expect(run(project, process.execPath, '--input-type=module', '-e', program)).toContain('true');
  });
});
