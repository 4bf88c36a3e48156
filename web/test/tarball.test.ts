// The packed package, in an empty project, as a user has it.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Scene, WebGLRenderer } from 'three';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../package.json';
import { launch, openPage, screenshot, serve, webFolder } from './browser.js';
import { move, pickUp, standAtTable } from './emulated.js';

const project = mkdtempSync(join(tmpdir(), 'palpa-'));
const example = readFileSync(join(webFolder, 'example/main.js'), 'utf8');
const run = (command: string, ...list: string[]) =>
  execFileSync(command, list, {
    cwd: project,
    encoding: 'utf8',
    env: { ...process.env, NODE_ENV: undefined },
  });

beforeAll(() => {
  const tarball = run('npm', 'pack', '--silent', webFolder).trim();
  const peers = (['@dimforge/rapier3d-compat', 'three', '@types/three', 'vite'] as const).map(
    (name) => `${name}@${manifest.devDependencies[name]}`,
  );
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`, ...peers);
  cpSync(join(webFolder, 'example'), project, { recursive: true });
});
afterAll(() => rmSync(project, { recursive: true }));

test('the example is short, is the one in the docs, and its types hold', () => {
  expect(example.split('\n').length).toBeLessThan(40);
  for (const page of ['README.md', '../docs/web.md'])
    expect(readFileSync(join(webFolder, page), 'utf8')).toContain(example);
  const flags =
    '--noEmit --strict --allowJs --checkJs --skipLibCheck --target es2022 --module nodenext';
  run(join(webFolder, 'node_modules/.bin/tsc'), ...flags.split(' '), 'main.js');
});

test('it runs in Node', () => {
  const program = `import { Tracker } from 'palpa';
    const tracker = await Tracker.create('left');
    tracker.track({ time: 0, controller: { trigger: 1 } });
    console.log(tracker.tracked().pinch.active);`;
  expect(run(process.execPath, '--input-type=module', '-e', program)).toContain('true');
});

test("built by Vite, the example's hand lifts one of the host's cubes", async () => {
  appendFileSync(join(project, 'scene.js'), 'window.host = { scene, renderer };');
  run('npx', 'vite', 'build', '--logLevel', 'error');
  const [browser, site] = await Promise.all([launch(), serve(join(project, 'dist'))]);
  onTestFinished(() => browser.close().then(site.close));
  const { page, complaints } = await openPage(browser, [800, 450], true);
  await page.goto(site.url);
  await standAtTable(page);
  await page.getByText('ENTER VR').click();
  const host = await page.evaluateHandle<{ scene: Scene; renderer: WebGLRenderer }>('window.host');
  await page.waitForFunction(({ renderer }) => renderer.xr.isPresenting, host);
  await pickUp(page, { x: 0, y: 0.783, z: -0.32 });
  await move(page, { to: { x: -0.05, y: 0.95, z: -0.36 }, seconds: 0.6 });
  await screenshot(page, 'example');
  expect(
    await host.evaluate(({ scene }) => scene.getObjectByName('box 0')?.position.y),
  ).toBeGreaterThan(0.9);
  expect(complaints).toEqual([]);
});
