// Writes what the workshop's autosave queues, and opens it again.
//
// Each autosave is a new entry, which removes only the one that it grew from. So two tabs that start
// from the same work each keep their own, and neither has to read before it writes. A tab whose
// autosave is removed by another, which grew from it or deleted it, writes its room again.
import { messageOf } from '../src/error.js';
import type { SaveReason } from './native.generated.js';
import { newKey, type Entry, type NewEntry, type Storage } from './storage.js';
import type { Workshop } from './workshop.js';

export class Keeper {
  /** The user's name for this tab's autosave. */
  name?: string;
  /** This tab's autosaves, oldest first, which the next one replaces. */
  private own: number[] = [];
  /** Of the last of those. */
  private time = 0;
  /** The next autosave only stands in for one that has gone, so it is no later a change. */
  private isRenewing = false;
  /** Of the saves in the queue, so that one that is written twice is still one entry. */
  private readonly places = new Map<number, { key: number; time: number }>();

  constructor(
    private readonly workshop: Workshop,
    private readonly storage: Storage,
    readonly scene: string,
  ) {
    storage.onForeignChange = () => void this.renewIfGone();
  }

  get hasSaved(): boolean {
    return this.own.length > 0;
  }

  isOwn(key: number): boolean {
    return this.own.includes(key);
  }

  private get sessionKey(): string {
    return `palpa autosave of ${this.scene}`;
  }

  private remember(key: number): void {
    this.own = [...new Set([...this.own, key])];
    sessionStorage.setItem(this.sessionKey, JSON.stringify(this.own));
  }

  private async renewIfGone(): Promise<void> {
    const { own, workshop } = this;
    if (!own.length || (await this.storage.hasAny(own).catch(() => false))) return;
    if (own !== this.own || !workshop.view().world) return;
    this.isRenewing ||= !workshop.view().isUnsaved;
    workshop.module.c.page_renew_autosave();
    this.tend();
  }

  /** Opens this tab's own autosave of the scene, or else the latest. Gives it, if there is one. */
  async resume(): Promise<Entry | undefined> {
    const autosaves = (await this.storage.list()).filter(
      ({ reason, scene }) => reason === 'autosave' && scene === this.scene,
    );
    const own = JSON.parse(sessionStorage.getItem(this.sessionKey) ?? '[]') as number[];
    const entry = autosaves.find(({ key }) => own.includes(key)) ?? autosaves.at(0);
    if (!entry) return undefined;
    const bytes = await this.storage.read(entry.key);
    this.workshop.preview(bytes);
    this.workshop.openWork(bytes, true);
    this.name = entry.name;
    this.time = entry.time;
    this.remember(entry.key);
    return entry;
  }

  /** Resolves with the cause, if the write fails. */
  private async write(isUrgent: boolean): Promise<string | undefined> {
    const saves = this.workshop.takeSaves(isUrgent);
    const last = saves.at(-1);
    if (!last) return undefined;
    const latest = saves.findLast(({ reason }) => reason === 'autosave');
    const entries = saves
      .filter((save) => save.reason !== 'autosave' || save === latest)
      .map(({ number, ...save }, i): NewEntry => {
        const time = this.isRenewing && save.reason === 'autosave' ? this.time : Date.now() + i;
        const place = this.places.get(number) ?? { key: newKey(), time };
        this.places.set(number, place);
        return { ...save, ...place, scene: this.scene, name: this.name };
      });
    const { key, time = this.time } = entries.find(({ reason }) => reason === 'autosave') ?? {};
    this.time = time;
    this.isRenewing = false;
    const replaced = key === undefined ? [] : this.own.filter((own) => own !== key);
    try {
      if (key !== undefined) this.remember(key);
      await this.storage.write(entries, replaced);
    } catch (error) {
      this.own = this.own.filter((own) => own !== key);
      const cause =
        error instanceof DOMException && error.name === 'QuotaExceededError'
          ? "the browser's storage is full"
          : messageOf(error) || "the browser's storage failed";
      this.workshop.answerSaves(0, cause);
      return cause;
    }
    this.own = this.own.filter((own) => !replaced.includes(own));
    for (const number of this.places.keys()) if (number <= last.number) this.places.delete(number);
    this.workshop.answerSaves(last.number);
    return undefined;
  }

  /** Call it every frame. */
  tend(): void {
    this.workshop.module.c.page_tend_saves(performance.now() / 1000);
    void this.write(false);
  }

  /** Starts to write all that is not yet saved, before it returns. */
  flush(): Promise<string | undefined> {
    this.workshop.finishStrokes();
    this.workshop.module.c.page_flush_saves();
    return this.write(true);
  }

  /** Keeps a copy that no later stroke changes. */
  async saveCopy(): Promise<void> {
    this.workshop.finishStrokes();
    this.workshop.queueSave();
    const failure = await this.write(true);
    if (failure) throw new Error(failure);
  }

  /** Starts the scene again, with this work or with none, once a copy of what was there is queued. */
  replace(reason: SaveReason, bytes?: Uint8Array): void {
    const { workshop } = this;
    if (bytes) workshop.preview(bytes);
    workshop.keepCopy(reason);
    void this.write(true);
    workshop.restart();
    this.name = undefined;
    if (bytes) workshop.openWork(bytes, false);
  }
}
