// What the page's buttons, and the workshop's requests, do.
import { messageOf } from '../src/error.js';
import { element, make } from './elements.js';
import { Gallery } from './gallery.js';
import { Keeper } from './keeper.js';
import type { LocalPlayerRequest } from './native.generated.js';
import { Panels } from './panels.js';
import { Storage, type Entry } from './storage.js';
import type { Visit } from './visit.js';

// Frames stop in a hidden tab, or once the workshop has failed, and saving must not.
const tendingMilliseconds = 500;
const downloadMilliseconds = 60_000;
// An entry of another scene is opened by loading that scene.
const wantedKey = 'palpa entry to open';

// The program's saves may be gzipped.
async function bytesOf(file: File): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return new Uint8Array(
    await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
  );
}

export class Commands {
  private readonly storage = new Storage();
  private readonly keeper: Keeper;
  private readonly panels: Panels;
  private readonly gallery: Gallery;

  constructor(
    private readonly visit: Visit,
    scene: string,
  ) {
    const { workshop } = visit;
    this.keeper = new Keeper(workshop, this.storage, scene);
    this.panels = new Panels(workshop, this.keeper);
    this.gallery = new Gallery(workshop, this.storage, this.keeper);
    this.gallery.onOpen = (entry) => this.openEntry(entry);
    visit.onRequest = (request) => this.attempt(() => this.answer(request));
    visit.onFrame = () => this.tend();
    visit.onFailure = (error) => {
      console.error(error);
      this.tell(
        `The workshop has stopped: ${messageOf(error)}. Reload to carry on from the autosave.`,
      );
    };
    this.joinButtons();
  }

  tell(text: string): void {
    this.panels.tell(text);
  }

  /** Opens the work as it was left, and keeps it saved from then on. Gives what to say of that. */
  async resume(): Promise<string | undefined> {
    let news: string | undefined;
    try {
      const entry = await this.keeper.resume();
      const since = entry && new Date(entry.time).toLocaleString();
      news = since && `Your work is as you left it, autosaved ${since}. R starts again.`;
      const wanted = sessionStorage.getItem(wantedKey);
      sessionStorage.removeItem(wantedKey);
      if (wanted) news = await this.load(JSON.parse(wanted) as Entry);
    } catch (error) {
      news = `Your saved work did not open, and is left as it is: ${messageOf(error)}`;
    }
    this.guardWork();
    return news;
  }

  private tend(): void {
    if (!this.visit.workshop.view().world) return;
    this.keeper.tend();
    this.panels.refresh();
  }

  private guardWork(): void {
    const flush = () => this.attempt(() => this.keeper.flush());
    setInterval(() => this.tend(), tendingMilliseconds);
    addEventListener('pagehide', flush);
    document.addEventListener('visibilitychange', flush);
    addEventListener('beforeunload', (event) => {
      flush();
      const { module } = this.visit.workshop;
      const { isUnsaved, saveFailure } = this.visit.workshop.view();
      if (isUnsaved && module.heap.readText(saveFailure)) event.preventDefault();
    });
  }

  /** A failure is told, and is no reason to end the visit. */
  private attempt(work: () => unknown): void {
    (async () => await work())().catch((error: unknown) =>
      this.tell(`Failed: ${messageOf(error)}`),
    );
  }

  private joinButtons(): void {
    const { canvas, headset, workshop } = this.visit;
    const download = element('download', HTMLSelectElement);
    const file = element('file', HTMLInputElement);
    element('save', HTMLButtonElement).onclick = () => this.attempt(() => this.save());
    element('enter', HTMLButtonElement).onclick = () => this.attempt(() => headset.enter());
    element('reopen', HTMLButtonElement).onclick = () =>
      this.attempt(() => this.keeper.flush().then(() => this.gallery.show()));
    element('choose', HTMLButtonElement).onclick = () => file.click();
    download.onchange = () => {
      const ending = download.value;
      download.value = '';
      canvas.focus();
      this.attempt(() => this.download(ending));
    };
    file.onchange = () =>
      this.attempt(async () => {
        const chosen = file.files?.[0];
        file.value = '';
        this.gallery.close();
        if (chosen)
          this.tell(this.open(await bytesOf(chosen), chosen.name.replace(/\.palpa.*/, '')));
      });
    // The keyboard goes back to the workshop after a click, and when a list closes.
    addEventListener('click', ({ target, detail }) => {
      if (detail && target instanceof HTMLElement && target.matches('header button, summary'))
        canvas.focus();
    });
    element('gallery', HTMLDialogElement).onclose = () => canvas.focus();
    for (const gesture of ['pointerup', 'keydown'])
      addEventListener(gesture, () => workshop.sound.start());
  }

  private async answer(request: LocalPlayerRequest): Promise<void> {
    if (request === 'save') await this.save();
    if (request === 'export') this.download('glb');
    if (request === 'times')
      this.tell(`${this.visit.stepMilliseconds.toFixed(1)} ms of steps a frame`);
    if (request !== 'restart') return;
    this.keeper.replace('beforeRestart');
    this.tell(
      this.keeper.hasSaved ? 'Started again. What you had is under Reopen.' : 'Started again.',
    );
  }

  private async save(): Promise<void> {
    await this.keeper.saveCopy();
    this.tell('Saved in this browser, under Reopen');
  }

  private download(ending: string): void {
    const { workshop } = this.visit;
    workshop.finishStrokes();
    const name = `sculpture.${ending}`;
    const { file, leftOut } = workshop.export(name);
    const href = URL.createObjectURL(file);
    make('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), downloadMilliseconds);
    this.tell(`Downloading ${name}${leftOut && `; ${leftOut}`}`);
  }

  private open(bytes: Uint8Array, name?: string): string {
    this.keeper.replace('beforeOpening', bytes);
    this.keeper.name = name;
    const remark = this.visit.workshop.notice();
    return `Reopened${remark && `. ${remark}`}`;
  }

  private async load({ key, name }: Entry): Promise<string> {
    return this.open(await this.storage.read(key), name);
  }

  private async openEntry(entry: Entry): Promise<void> {
    if (entry.scene && entry.scene !== this.keeper.scene) {
      const address = new URL(location.href);
      address.searchParams.set('scene', entry.scene);
      sessionStorage.setItem(wantedKey, JSON.stringify({ ...entry, picture: undefined }));
      location.assign(address);
      return;
    }
    this.tell(await this.load(entry));
    this.gallery.close();
  }
}
