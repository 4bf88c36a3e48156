// Playing without a headset: gives the mouse and the keys to the workshop, and follows its camera.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { DesktopKeystroke, DesktopPointer, type SceneCamera } from './native.generated.js';
import type { Workshop } from './workshop.js';

// A station's camera is aimed for a picture of this shape, which the clear area always contains.
const framedAspect = 1.6;
const pixelsANotch = 100;
// As desktop_key has them.
const namedKeys: Partial<Record<string, number>> = {
  ArrowLeft: 128,
  ArrowRight: 129,
  ArrowUp: 130,
  ArrowDown: 131,
};
// Tab moves the browser's focus, so X stands in for it.
const namedPlaces: Partial<Record<string, number>> = { ...namedKeys, Space: 32, KeyX: 9 };
const controlKeys = ['Enter', 'Space', 'Tab'];

const codeOf = (text: string) => (/^[ -~]$/.test(text) ? text.toLowerCase().charCodeAt(0) : 0);

export class Desk {
  readonly camera = new PerspectiveCamera(45, 1, 0.02, 60);
  /** The pixel that the camera looks through, and how many there are to a unit of slope. */
  private lens = { x: 0, y: 0, pixels: 1 };

  /** `clearArea` is the part of the canvas that no panel covers. */
  constructor(
    private readonly workshop: Workshop,
    private readonly canvas: HTMLCanvasElement,
    private readonly clearArea: HTMLElement,
  ) {}

  listen(): void {
    const { canvas } = this;
    // A second button that goes down or up comes as a move, so each event gives all the buttons.
    for (const kind of ['pointermove', 'pointerdown', 'pointerup'] as const)
      canvas.addEventListener(kind, (event) => this.point(event));
    canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.point(event, event.deltaMode ? -Math.sign(event.deltaY) : -event.deltaY / pixelsANotch);
    });
    canvas.addEventListener('pointercancel', () => this.call((c) => c.page_let_go()));
    addEventListener('blur', () => this.call((c) => c.page_let_go()));
    addEventListener('keydown', (event) => this.press(event, true));
    addEventListener('keyup', (event) => this.press(event, false));
  }

  private call<T>(work: (c: Workshop['module']['c']) => T): T | undefined {
    const { module } = this.workshop;
    return this.workshop.view().world ? module.scoped(() => work(module.c)) : undefined;
  }

  fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const clear = this.clearArea.getBoundingClientRect();
    const slope = 2 * Math.tan(this.workshop.view().viewRadians / 2);
    const pixels = Math.max(Math.min(clear.height, clear.width / framedAspect), 1) / slope;
    this.lens = { x: clear.x + clear.width / 2, y: clear.y + clear.height / 2, pixels };
    this.camera.fov = MathUtils.radToDeg(2 * Math.atan(height / 2 / pixels));
    this.camera.setViewOffset(
      width,
      height,
      width / 2 - this.lens.x,
      height / 2 - this.lens.y,
      width,
      height,
    );
  }

  follow(): SceneCamera {
    const { camera } = this.workshop.view();
    this.camera.position.copy(camera.position);
    this.camera.lookAt(new Vector3().copy(camera.target));
    this.camera.updateMatrixWorld();
    return camera;
  }

  private point({ clientX, clientY, buttons }: MouseEvent, notches = 0): void {
    const { x, y, pixels } = this.lens;
    const pointer = { x: (clientX - x) / pixels, y: (y - clientY) / pixels, buttons, notches };
    this.call((c) => c.page_point(this.workshop.module.put(DesktopPointer, pointer, 'pointer')));
  }

  private press(event: KeyboardEvent, isDown: boolean): void {
    const { code, key, target } = event;
    // An open list takes its keys before they come here; a shut one keeps only those that open it.
    const isControl = target instanceof HTMLElement && target.matches('button, select, summary');
    const isTheirs =
      document.querySelector('dialog[open]') ?? (isControl && controlKeys.includes(code));
    if (isDown && (isTheirs || event.altKey)) return;
    const keystroke = {
      place: namedPlaces[code] ?? codeOf(code.replace(/^(Key|Digit)/, '')),
      letter: namedKeys[key] ?? codeOf(key),
      isDown,
      isRepeat: event.repeat,
      withShift: event.shiftKey,
      withControl: event.ctrlKey || event.metaKey,
    };
    const { module } = this.workshop;
    if (this.call((c) => c.page_press(module.put(DesktopKeystroke, keystroke, 'key'))))
      event.preventDefault();
    if (isDown && isControl && (keystroke.place || keystroke.letter)) this.canvas.focus();
  }
}
