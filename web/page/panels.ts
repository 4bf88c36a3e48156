// The words around the view: the station's instructions and keys, the caption, and the state of saving.
import { element, make, showText } from './elements.js';
import type { Keeper } from './keeper.js';
import type { Workshop } from './workshop.js';

export class Panels {
  private readonly keys = element('keys', HTMLDetailsElement);
  private readonly hints = element('hints', HTMLDListElement);
  private readonly instructions = element('instructions', HTMLParagraphElement);
  private readonly status = element('status', HTMLParagraphElement);
  private readonly saving = element('saving', HTMLSpanElement);
  private readonly warning = element('warning', HTMLParagraphElement);
  private readonly stations;
  private readonly buttons: HTMLButtonElement[];
  /** Stays in place of the caption until the next click or key. */
  private notice = '';
  private shown = { mode: '', hidesHints: false };

  constructor(
    private readonly workshop: Workshop,
    private readonly keeper: Keeper,
  ) {
    this.stations = workshop.stations();
    this.buttons = this.stations.map(({ name }, index) =>
      make('button', { textContent: name, onclick: () => workshop.module.c.page_go_to(index) }),
    );
    element('stations', HTMLElement).append(...this.buttons);
    for (const gesture of ['pointerdown', 'keydown'])
      addEventListener(gesture, () => (this.notice = ''), { capture: true });
  }

  tell(text: string): void {
    showText(this.status, (this.notice = text));
    if (this.workshop.view().world) this.workshop.tell(text);
  }

  // The browser keeps Esc and Tab for itself.
  private listKeys(): void {
    const rows = this.workshop.hints().filter(([keys]) => keys !== 'Esc');
    this.hints.replaceChildren(
      ...rows.flatMap(([keys, meaning]) => [
        make('dt', { textContent: keys === 'Tab' ? 'X' : keys }),
        make('dd', { textContent: meaning }),
      ]),
    );
  }

  refresh(): void {
    const { world, station, mode, hidesHints, isUnsaved, saveFailure } = this.workshop.view();
    if (!world) return;
    if (mode !== this.shown.mode) this.listKeys();
    if (hidesHints !== this.shown.hidesHints) this.keys.open = !this.keys.open;
    this.shown = { mode, hidesHints };
    this.buttons.forEach((button, index) => (button.ariaCurrent = String(index === station)));
    showText(this.instructions, station < 0 ? '' : this.stations[station].instructions);
    showText(this.status, this.notice || this.workshop.caption());
    const failure = this.workshop.module.heap.readText(saveFailure);
    const advice = 'It is still being tried. Download keeps a copy meanwhile.';
    showText(this.warning, failure && `Not saved: ${failure}. ${advice}`);
    const state = isUnsaved ? 'Saving…' : this.keeper.hasSaved ? 'Autosaved' : '';
    showText(this.saving, failure ? 'Not saved' : state);
  }
}
