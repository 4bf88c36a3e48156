// The list of saved work that Reopen shows.
import { messageOf } from '../src/error.js';
import { element, make } from './elements.js';
import type { Keeper } from './keeper.js';
import type { SaveReason } from './native.generated.js';
import { Pictures } from './pictures.js';
import type { Entry, Storage } from './storage.js';
import type { Workshop } from './workshop.js';

const reasons: Record<SaveReason, string> = {
  autosave: 'autosave',
  asked: 'saved',
  beforeReset: 'before Reset',
  beforeRestart: 'before starting again',
  beforeOpening: 'before reopening',
};
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export class Gallery {
  onOpen: (entry: Entry) => Promise<void> = () => Promise.resolve();
  private readonly dialog = element('gallery', HTMLDialogElement);
  private readonly list = element('entries', HTMLUListElement);
  private readonly remark = element('remark', HTMLParagraphElement);
  private readonly cards = new Map<number, HTMLLIElement>();
  private pictures?: Pictures;
  private drawing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workshop: Workshop,
    private readonly storage: Storage,
    private readonly keeper: Keeper,
  ) {
    storage.onChange = () => this.attempt(() => this.refresh());
    element('close', HTMLButtonElement).onclick = () => this.close();
    // The dialog itself is under the pointer only where its backdrop shows.
    this.dialog.onpointerdown = ({ target }) => target === this.dialog && this.close();
  }

  show(): void {
    this.dialog.showModal();
    this.attempt(() => this.refresh());
  }

  close(): void {
    this.dialog.close();
  }

  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => (this.remark.textContent = `Failed: ${messageOf(error)}`));
  }

  // Cards that stay are not made again, so that a name being typed is not disturbed.
  private async refresh(): Promise<void> {
    if (!this.dialog.open) return;
    const entries = await this.storage.list();
    for (const [key, card] of this.cards)
      if (!entries.some((entry) => entry.key === key) && this.cards.delete(key)) card.remove();
    entries.forEach((entry, index) => {
      const card = this.cards.get(entry.key) ?? this.makeCard(entry);
      this.cards.set(entry.key, card);
      const name = card.querySelector('input');
      if (name && name !== document.activeElement) name.value = this.nameOf(entry);
      const there = this.list.children.item(index);
      if (there !== card) this.list.insertBefore(card, there);
    });
    this.remark.textContent = entries.length ? '' : 'Nothing has been made in this browser yet.';
  }

  private nameOf({ name, station, scene }: Entry): string {
    return name ?? (station || (scene ?? 'Sculpture'));
  }

  private makeCard(entry: Entry): HTMLLIElement {
    const { key, time, reason, scene = this.keeper.scene } = entry;
    const picture = make('img', { alt: 'Open', width: 360, height: 240 });
    if (entry.picture) picture.src = entry.picture;
    else this.drawing = this.drawing.then(() => this.draw(key, picture));
    const open = make('button', { className: 'open', title: 'Open' }, picture);
    open.onclick = () => this.attempt(() => this.onOpen({ ...entry, name: name.value }));
    const name = make('input', { ariaLabel: 'Name', maxLength: 80 });
    name.onchange = () => {
      if (this.keeper.isOwn(key)) this.keeper.name = name.value;
      this.attempt(() => this.storage.amend(key, { name: name.value }));
    };
    const kind = this.keeper.isOwn(key) ? "this tab's autosave" : reasons[reason];
    const remove = make('button', { className: 'delete', textContent: 'Delete' });
    if (this.keeper.isOwn(key))
      Object.assign(remove, { disabled: true, title: 'This is the room itself. R starts again.' });
    remove.onblur = () => (remove.textContent = 'Delete');
    remove.onclick = () => {
      if (remove.textContent === 'Delete') remove.textContent = 'Delete for good?';
      else this.attempt(() => this.storage.write([], [key]));
    };
    return make(
      'li',
      {},
      open,
      name,
      make('time', { dateTime: new Date(time).toISOString(), textContent: moment.format(time) }),
      make('span', { textContent: scene === this.keeper.scene ? kind : `${kind}, in ${scene}` }),
      remove,
    );
  }

  private async draw(key: number, picture: HTMLImageElement): Promise<void> {
    try {
      const { station, surface } = this.workshop.preview(await this.storage.read(key));
      picture.src = (this.pictures ??= new Pictures()).draw(surface);
      await this.storage.amend(key, { picture: picture.src, ...(station && { station }) });
    } catch (error) {
      picture.alt = messageOf(error);
    }
  }
}
