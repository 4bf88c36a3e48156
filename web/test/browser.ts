// A real Chromium, with iwer as its headset, on pages served from this machine.
import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as IWER from 'iwer';
import { chromium, type Browser, type BrowserContext, type Page } from 'playwright-core';
import { preview } from 'vite';
import { onTestFinished } from 'vitest';

export const webFolder = fileURLToPath(new URL('..', import.meta.url));

declare global {
  interface Window {
    IWER: typeof IWER;
    device: IWER.XRDevice;
    isWatched?: boolean;
  }
}

export function launch(): Promise<Browser> {
  const places = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!executablePath) throw new Error('no chromium is on PATH; set CHROMIUM to its path');
  const args = [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
  ];
  return chromium.launch({ executablePath, args });
}

/** Serves a built folder, with no special headers. */
export async function serve(outDir: string) {
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

// A software renderer takes a third of a second over a frame. The page does all of its own work in
// every frame, and triangles are drawn only for screenshots and the gallery's pictures.
function drawOnlyWhenWatched(): void {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['drawElements', 'drawArrays', 'drawElementsInstanced', 'clear'] as const)
    Object.assign(gl, {
      [name]: new Proxy(Reflect.get(gl, name), {
        apply: (draw, context: WebGL2RenderingContext, given): unknown =>
          (window.isWatched === true || !(context.canvas as HTMLCanvasElement).isConnected) &&
          Reflect.apply(draw, context, given),
      }),
    });
}

/** As an init script: every frame counts for the same time, so that a busy machine plays alike. */
export function keepSteadyTime(frameMilliseconds: number): void {
  const request = window.requestAnimationFrame.bind(window);
  let [real, steady] = [0, 1000];
  performance.now = () => steady;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== real) [real, steady] = [now, steady + frameMilliseconds];
      callback(steady);
    });
}

/** `complaints` gathers the console's errors and warnings, and what is thrown. */
export async function openPage(
  browser: Browser | BrowserContext,
  size: [number, number],
  hasHeadset: boolean,
) {
  const page = await browser.newPage();
  await page.setViewportSize({ width: size[0], height: size[1] });
  page.setDefaultTimeout(45_000);
  onTestFinished(() => page.close());
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    // These are about the software renderer, and the screenshots.
    const isOurs = !/GPU stall|KHR_parallel_shader_compile/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && isOurs) complaints.push(message.text());
  });
  // Libraries fetch models and profiles from their makers' sites, unless they are told not to.
  await page.route(
    ({ protocol, hostname }) =>
      protocol.startsWith('http') && !['127.0.0.1', 'localhost'].includes(hostname),
    (route) => {
      complaints.push(`the page asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.addInitScript(drawOnlyWhenWatched);
  if (hasHeadset) {
    await page.addInitScript({ path: join(webFolder, 'node_modules/iwer/build/iwer.js') });
    await page.addInitScript(() => {
      window.device = new window.IWER.XRDevice(window.IWER.metaQuest3, { stereoEnabled: true });
      window.device.installRuntime({ forceInstall: true });
      window.device.primaryInputMode = 'hand';
    });
  }
  return { page, complaints };
}

export async function screenshot(page: Page, name: string): Promise<void> {
  mkdirSync(join(webFolder, 'screenshots'), { recursive: true });
  await page.evaluate(async () => {
    window.isWatched = true;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
  await page.screenshot({ path: join(webFolder, 'screenshots', `${name}.png`) });
  await page.evaluate(() => (window.isWatched = false));
}
