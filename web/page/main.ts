// The page: it loads everything, and joins its buttons to the visit.
import * as simd from '@dimforge/rapier3d-simd-compat';
import { messageOf } from '../src/error.js';
import type { Rapier } from '../src/rapier/index.js';
import { compile } from '../src/wasm/compile.js';
import { Headset } from './headset.js';
import { chooseSpacing } from './resolution.js';
import { listShelf, putOnShelf, takeFromShelf } from './shelf.js';
import { Visit } from './visit.js';
import { Workshop } from './workshop.js';

declare global {
  interface Window {
    /** For the console, and for tests. */
    visit?: Visit;
  }
}

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const autosaveMilliseconds = 3000;
const captionMilliseconds = 200;
const canvas = element('view', HTMLCanvasElement);
const status = element('status', HTMLParagraphElement);
const reopen = element('reopen', HTMLSelectElement);

function tell(text: string): void {
  status.textContent = text;
  window.visit?.workshop.tell(text);
}

/** A failure is told, and is no reason to end the visit. */
function attempt(work: () => unknown): void {
  canvas.focus();
  (async () => await work())().catch((error: unknown) => tell(`Failed: ${messageOf(error)}`));
}

async function showShelf(): Promise<void> {
  const saved = await listShelf().catch(() => []);
  const options = saved.map((time) => new Option(new Date(time).toLocaleString(), String(time)));
  reopen.replaceChildren(new Option('Reopen…', ''), ...options, new Option('A file…', 'file'));
}

async function save(workshop: Workshop): Promise<void> {
  await putOnShelf(workshop.saveClay(), Date.now());
  await showShelf();
  tell('Sculpture saved in this browser');
}

// Each sculpture that is begun or reopened has one place on the shelf, which follows its strokes.
// Returns what to call before the clay is replaced.
function keepAutosaving(workshop: Workshop): () => void {
  let place = Date.now();
  let saved: bigint | undefined = workshop.view().clayRevision;
  const tend = () => {
    const { clayRevision } = workshop.view();
    if (clayRevision !== (saved ?? clayRevision))
      putOnShelf(workshop.saveClay(), place).then(showShelf, (error: unknown) =>
        tell(`Not saved: ${messageOf(error)}`),
      );
    saved = clayRevision;
  };
  setInterval(tend, autosaveMilliseconds);
  document.addEventListener('visibilitychange', tend);
  return () => {
    tend();
    [place, saved] = [Date.now(), undefined];
    queueMicrotask(tend);
  };
}

// The program's saves may be gzipped.
async function bytesOf(file: File): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return new Uint8Array(
    await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
  );
}

function joinKeys({ desk, workshop }: Visit): void {
  const list = element('hints', HTMLDListElement);
  const usual = [...list.children];
  const part = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  // The browser keeps Esc and Tab for itself.
  const listed = (of: 'studio' | 'craft') =>
    workshop
      .hints(of)
      .filter(([keys]) => !keys.includes('Esc'))
      .flatMap(([keys, meaning]) => [part('dt', keys === 'Tab' ? 'X' : keys), part('dd', meaning)]);
  const [sculpting, crafting] = [listed('studio'), listed('craft')];
  desk.onMode = () => {
    list.replaceChildren(...(desk.isSculpting ? sculpting : desk.isAtCraft ? crafting : usual));
    status.replaceChildren();
  };
  setInterval(() => {
    const { c, heap } = workshop.module;
    if (desk.isSculpting || desk.isAtCraft) status.textContent = heap.readText(c.page_caption());
  }, captionMilliseconds);
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || !['s', 'e'].includes(event.key)) return;
    event.preventDefault();
    attempt(() => (event.key === 's' ? save(workshop) : download(workshop, 'glb')));
  });
}

function download(workshop: Workshop, ending: string): void {
  const name = `sculpture.${ending}`;
  const href = URL.createObjectURL(
    ending === 'palpa' ? new Blob([workshop.saveClay()]) : workshop.export(name),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(`Downloading ${name}`);
}

function onChoice(select: HTMLSelectElement, work: (value: string) => unknown): void {
  select.onchange = () => {
    const { value } = select;
    select.value = '';
    if (value) attempt(() => work(value));
  };
}

function joinButtons(visit: Visit): void {
  const { workshop } = visit;
  const file = element('file', HTMLInputElement);
  visit.onRestart = keepAutosaving(workshop);
  const open = (bytes: Uint8Array) => {
    visit.onRestart();
    workshop.loadClay(bytes);
    tell('Sculpture reopened');
  };
  workshop.stations().forEach((name, index) => {
    const button = Object.assign(document.createElement('button'), { textContent: name });
    button.onclick = () => attempt(() => workshop.module.c.page_go_to(index));
    element('stations', HTMLElement).append(button);
  });
  element('save', HTMLButtonElement).onclick = () => attempt(() => save(workshop));
  element('enter', HTMLButtonElement).onclick = () => attempt(() => visit.headset.enter());
  onChoice(element('download', HTMLSelectElement), (ending) => download(workshop, ending));
  onChoice(reopen, async (value) =>
    value === 'file' ? file.click() : open(await takeFromShelf(Number(value))),
  );
  file.onchange = () =>
    attempt(async () => {
      const chosen = file.files?.[0];
      file.value = '';
      if (chosen) open(await bytesOf(chosen));
    });
  canvas.addEventListener('pointerdown', () => status.replaceChildren());
  visit.onRequest = (request) => {
    if (request === 'save') attempt(() => save(workshop));
    if (request === 'export') attempt(() => download(workshop, 'glb'));
    if (request === 'times') tell(`${visit.stepMilliseconds.toFixed(1)} ms of steps a frame`);
  };
  visit.onFailure = (error) => {
    console.error(error);
    status.textContent = `The workshop has stopped: ${messageOf(error)}. Press R to start again.`;
  };
  for (const gesture of ['pointerup', 'keydown'])
    addEventListener(gesture, () => workshop.sound.start());
}

async function spacingFor(workshop: Workshop, asked: string | null): Promise<number> {
  if (asked === null) return chooseSpacing(workshop.module.c);
  const millimetres = Number(asked);
  if (!(millimetres >= 1 && millimetres <= 20))
    throw new Error(`spacing must be from 1 to 20 millimetres, got "${asked}"`);
  return millimetres / 1000;
}

async function start(): Promise<void> {
  const asked = new URLSearchParams(location.search);
  const [compiled] = await Promise.all([
    compile(new URL('./workshop.wasm', import.meta.url)),
    simd.init(),
  ]);
  // The SIMD build's classes are the plain one's, but are declared apart.
  const workshop = await Workshop.create(simd as unknown as Rapier, compiled);
  status.textContent = 'Timing the clay…';
  workshop.spacing = await spacingFor(workshop, asked.get('spacing'));
  workshop.open(`${asked.get('scene') ?? 'workshop'}.json`);
  status.textContent = 'Compiling shaders…';
  const visit = new Visit(workshop, canvas);
  await Promise.all([visit.start(), showShelf()]);
  joinButtons(visit);
  joinKeys(visit);
  const hindrance = await Headset.hindrance();
  element('enter', HTMLButtonElement).disabled = hindrance !== undefined;
  document.querySelector('header')?.removeAttribute('inert');
  status.textContent = `${hindrance ?? ''} Clay at ${(1000 * workshop.spacing).toFixed(1)} mm.`;
  window.visit = visit;
}

start().catch((error: unknown) => {
  console.error(error);
  status.textContent = `The workshop cannot start: ${messageOf(error)}`;
});
