// Playing without a headset: the mouse and the keys move a camera and the mouse hands.
import { MOUSE, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { vec3 } from '../src/vectors.js';
import {
  MouseWish,
  PointerWish,
  Vec3,
  type PuppetGesture,
  type SceneCamera,
} from './native.generated.js';
import type { Workshop } from './workshop.js';

// Lengths are shares of the camera's distance from its target, so that any scale handles alike.
const depthANotch = 0.025;
const walkASecond = 0.8;
const turnRadiansASecond = 1.8;
const viewDegrees = 43;
const pixelsANotch = 100;
const right = 1;
const gestureKeys: Partial<Record<string, PuppetGesture>> = { KeyF: 'fist', KeyG: 'point' };
const arrows: Partial<Record<string, string>> = { ArrowLeft: '<', ArrowRight: '>' };
const gestureButtons: PuppetGesture[] = ['pinch', 'fist'];

const restingWish = (): MouseWish => ({
  eye: vec3(),
  ray: vec3(0, 0, -1),
  focus: 0,
  depth: 0,
  heading: 0,
  turn: vec3(),
  gesture: 'ready',
  parked: false,
});

export class Desk {
  readonly camera = new PerspectiveCamera(viewDegrees, 1, 0.02, 60);
  /** False while a headset is worn. */
  private isActive = true;
  private readonly orbit: OrbitControls;
  private readonly pointer = new Vector2(0.2, -0.2);
  private readonly keys = new Set<string>();
  private wishes = [restingWish(), restingWish()];
  private side = right;
  private isOrbiting = false;
  /** The mouse sculpts while the camera looks at the studio, unless the hand has been asked for. */
  isSculpting = false;
  isAtCraft = false;
  onMode: () => void = () => undefined;
  private prefersHand = false;
  private isPressing = false;

  constructor(
    private readonly workshop: Workshop,
    private readonly canvas: HTMLCanvasElement,
    private readonly restart: () => void,
  ) {
    this.orbit = new OrbitControls(this.camera, canvas);
    Object.assign(this.orbit, {
      enableZoom: false,
      enablePan: false,
      mouseButtons: { RIGHT: MOUSE.ROTATE },
      touches: {},
    });
    canvas.addEventListener('pointermove', (event) => {
      this.pointAt(event);
      if (this.isSculpting) this.sculpt();
    });
    canvas.addEventListener('pointerdown', (event) => this.press(event, true));
    canvas.addEventListener('pointerup', (event) => this.press(event, false));
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const notches = event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / pixelsANotch;
      if (this.isSculpting) this.sculpt(-notches);
      else this.wish.depth -= notches * depthANotch * this.orbit.getDistance();
    });
    addEventListener('keydown', (event) => this.type(event, true));
    addEventListener('keyup', (event) => this.type(event, false));
    addEventListener('blur', () => this.keys.clear());
  }

  private get wish(): MouseWish {
    return this.wishes[this.side];
  }

  get view(): SceneCamera {
    return { position: this.camera.position, target: this.orbit.target };
  }

  look({ position, target }: SceneCamera): void {
    this.camera.position.copy(position);
    this.orbit.target.copy(target);
    this.orbit.update();
  }

  reset(): void {
    this.wishes = [restingWish(), restingWish()];
    this.side = right;
  }

  private pointAt({ clientX, clientY }: PointerEvent): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.pointer.set((2 * clientX) / clientWidth - 1, 1 - (2 * clientY) / clientHeight);
  }

  private sight() {
    const caster = new Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(this.pointer, this.camera);
    return caster.ray;
  }

  /** Gives whether the key is one of the studio's. */
  private sculpt(notches = 0, key?: KeyboardEvent): boolean {
    const { module } = this.workshop;
    const wish = {
      camera: { position: this.camera.position, rotation: this.camera.quaternion },
      ray: this.sight().direction,
      isDown: this.isPressing,
      notches,
      isAway: this.isOrbiting || !this.isSculpting,
      command: 0,
    };
    const letter = key ? (arrows[key.key] ?? key.key.toLowerCase()) : '';
    const code = /^[ -z]$/.test(letter) ? letter.charCodeAt(0) : 0;
    const [shift, control] = [key?.shiftKey, key && (key.ctrlKey || key.metaKey)].map((is) =>
      is ? 1 : 0,
    );
    return (
      module.scoped(() =>
        module.c.page_sculpt(module.put(PointerWish, wish, 'wish'), code, shift, control),
      ) !== 0
    );
  }

  private withTarget(ask: (target: number) => number): boolean {
    const { module } = this.workshop;
    return module.scoped(() => ask(module.put(Vec3, this.orbit.target, 'target'))) !== 0;
  }

  /** Gives whether the key is one of the forge's or the carving bench's. */
  private craft({ key, shiftKey, repeat }: KeyboardEvent): boolean {
    const { c } = this.workshop.module;
    const letter = key.toLowerCase().charCodeAt(0);
    return (
      !repeat &&
      /^[a-z]$/i.test(key) &&
      this.withTarget((target) => c.page_press_craft_key(target, letter, Number(shiftKey)))
    );
  }

  private chooseMode(): void {
    const { c } = this.workshop.module;
    const isSculpting = this.isActive && this.withTarget(c.page_is_at_studio) && !this.prefersHand;
    const isAtCraft = this.isActive && this.withTarget(c.page_is_at_craft);
    if (isSculpting === this.isSculpting && isAtCraft === this.isAtCraft) return;
    const wasSculpting = this.isSculpting;
    Object.assign(this, { isSculpting, isAtCraft });
    this.onMode();
    if (isSculpting === wasSculpting) return;
    this.isPressing = false;
    this.wish.gesture = 'ready';
    this.sculpt();
  }

  /** Lends `work` the wish as a C struct, with the pointer's line of sight in it. */
  private withWish<T>(work: (address: number) => T): T {
    const { module } = this.workshop;
    // While the camera orbits, the pointer is busy and the hand keeps its aim.
    if (!this.isOrbiting) {
      const { origin: eye, direction: ray } = this.sight();
      Object.assign(this.wish, {
        eye,
        ray,
        focus: this.orbit.getDistance(),
        heading: this.orbit.getAzimuthalAngle(),
      });
    }
    return module.scoped(() => work(module.put(MouseWish, this.wish, 'wish')));
  }

  private send(): void {
    if (this.isSculpting) this.sculpt();
    else if (this.isActive)
      this.withWish((wish) => this.workshop.module.c.page_wish(this.side, wish));
  }

  // A hand that was left holding something keeps it until its button is pressed and let go again.
  private hold(gesture: PuppetGesture | undefined, isDown: boolean): void {
    if (gesture && (isDown || this.wish.gesture === gesture))
      this.wish.gesture = isDown ? gesture : 'ready';
    this.send();
  }

  private press(event: PointerEvent, isDown: boolean): void {
    this.pointAt(event);
    if (event.button === 2) this.isOrbiting = isDown;
    if (this.isSculpting) {
      if (event.button === 0) this.isPressing = isDown;
      this.sculpt();
      return;
    }
    if (isDown && event.button === 0 && this.withWish(this.workshop.module.c.page_click)) return;
    this.hold(gestureButtons.at(event.button), isDown);
  }

  private type(event: KeyboardEvent, isDown: boolean): void {
    const { code, target } = event;
    const isOurs = !(
      target instanceof HTMLSelectElement ||
      (code === 'Space' && target instanceof HTMLButtonElement)
    );
    if (!isDown) this.keys.delete(code);
    if (isDown && isOurs && (this.isSculpting ? this.sculpt(0, event) : this.craft(event))) {
      event.preventDefault();
      return;
    }
    if (!this.isActive || !isOurs || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const { c, heap } = this.workshop.module;
    this.hold(gestureKeys[code], isDown);
    if (!isDown) return;
    this.keys.add(code);
    if (code === 'Space') c.page_roll_ropes();
    if (code === 'KeyV') this.prefersHand = !this.prefersHand;
    if (code === 'KeyR') this.restart();
    if (code === 'KeyC') Object.assign(this.wish, { depth: 0, turn: vec3() });
    if (/^Digit[1-9]$/.test(code)) c.page_go_to(Number(code.slice(-1)) - 1);
    if (code === 'KeyM')
      this.wishes[this.side] = this.withWish((wish) => {
        c.page_flip(this.side, wish);
        return MouseWish.read(heap, wish);
      });
    if (code === 'KeyX') {
      this.wish.parked = true;
      this.send();
      this.side = 1 - this.side;
      this.wish.parked = false;
    }
  }

  update(seconds: number, isActive: boolean): void {
    this.isActive = isActive;
    this.chooseMode();
    if (!isActive) return;
    const pair = (more: string, less: string) =>
      seconds * (Number(this.keys.has(more)) - Number(this.keys.has(less)));
    const turn = new Vector3(
      pair('ArrowUp', 'ArrowDown'),
      pair('ArrowLeft', 'ArrowRight'),
      pair('KeyQ', 'KeyE'),
    );
    this.wish.turn = turn.multiplyScalar(turnRadiansASecond).add(this.wish.turn);
    const walk = new Vector3(pair('KeyD', 'KeyA'), 0, pair('KeyS', 'KeyW'))
      .multiplyScalar(walkASecond * this.orbit.getDistance())
      .applyAxisAngle(this.camera.up, this.orbit.getAzimuthalAngle());
    this.camera.position.add(walk);
    this.orbit.target.add(walk);
    this.send();
  }
}
