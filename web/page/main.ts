// The page: it loads everything, and joins its buttons to the visit.
import * as simd from '@dimforge/rapier3d-simd-compat';
import { messageOf } from '../src/error.js';
import type { Rapier } from '../src/rapier/index.js';
import { compile } from '../src/wasm/compile.js';
import { Commands } from './commands.js';
import { element } from './elements.js';
import { Headset } from './headset.js';
import { chooseSpacing } from './resolution.js';
import { Visit } from './visit.js';
import { Workshop } from './workshop.js';

declare global {
  interface Window {
    /** For the console, and for tests. */
    visit?: Visit;
  }
}

const status = element('status', HTMLParagraphElement);

async function spacingFor(workshop: Workshop, asked: string | null): Promise<number> {
  if (asked === null) return chooseSpacing(workshop.module.c);
  const millimetres = Number(asked);
  if (!(millimetres >= 1 && millimetres <= 20))
    throw new Error(`spacing must be from 1 to 20 millimetres, got "${asked}"`);
  return millimetres / 1000;
}

async function start(): Promise<void> {
  const asked = new URLSearchParams(location.search);
  const scene = asked.get('scene') ?? 'workshop';
  const [compiled] = await Promise.all([
    compile(new URL('./workshop.wasm', import.meta.url)),
    simd.init(),
  ]);
  // The SIMD build's classes are the plain one's, but are declared apart.
  const workshop = await Workshop.create(simd as unknown as Rapier, compiled);
  status.textContent = 'Timing the clay…';
  workshop.spacing = await spacingFor(workshop, asked.get('spacing'));
  workshop.open(`${scene}.json`);
  status.textContent = 'Compiling shaders…';
  const visit = new Visit(
    workshop,
    element('view', HTMLCanvasElement),
    element('clear', HTMLDivElement),
  );
  const commands = new Commands(visit, scene);
  const [hindrance] = await Promise.all([Headset.hindrance(), visit.warmUp()]);
  const news = await commands.resume();
  visit.start();
  element('enter', HTMLButtonElement).disabled = hindrance !== undefined;
  document.querySelector('header')?.removeAttribute('inert');
  commands.tell(news ?? `${hindrance ?? ''} Clay at ${(1000 * workshop.spacing).toFixed(1)} mm.`);
  window.visit = visit;
}

start().catch((error: unknown) => {
  console.error(error);
  status.textContent = `The workshop cannot start: ${messageOf(error)}`;
});
