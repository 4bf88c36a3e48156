// The frame loop: input, steps, sound and drawing, at a desk or in a headset.
import { NeutralToneMapping, WebGLRenderer } from 'three';
import { displayTime } from '../src/three/index.js';
import { Desk } from './desk.js';
import { Headset } from './headset.js';
import type { LocalPlayerRequest } from './native.generated.js';
import { Scenery } from './scenery.js';
import type { Workshop } from './workshop.js';

// After a longer frame than these, time slows down rather than leap. The second is short of the
// gap at which a tracker counts as lost.
const longestFrameSeconds = 0.2;
const longestHeadsetFrameSeconds = 0.05;
const sharpestPixelRatio = 2;

export class Visit {
  readonly renderer: WebGLRenderer;
  readonly scenery = new Scenery();
  readonly desk: Desk;
  readonly headset: Headset;
  /** A running mean of the milliseconds that a frame's steps take. */
  stepMilliseconds = 0;
  onRequest: (request: LocalPlayerRequest) => void = () => undefined;
  onFrame: () => void = () => undefined;
  onFailure: (error: unknown) => void = () => undefined;
  private lastTime?: number;
  private hasFailed = false;

  constructor(
    readonly workshop: Workshop,
    readonly canvas: HTMLCanvasElement,
    clearArea: HTMLElement,
  ) {
    const renderer = (this.renderer = new WebGLRenderer({ canvas, antialias: true }));
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.xr.enabled = true;
    this.desk = new Desk(workshop, canvas, clearArea);
    this.headset = new Headset(workshop, renderer);
    this.scenery.add(this.headset.origin);
    addEventListener('resize', () => this.fit());
    new ResizeObserver(() => this.desk.fit()).observe(clearArea);
    renderer.xr.addEventListener('sessionend', () => this.fit());
    this.fit();
  }

  private fit(): void {
    if (this.renderer.xr.isPresenting) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, sharpestPixelRatio));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.desk.fit();
  }

  async warmUp(): Promise<void> {
    await this.scenery.warmUp(this.renderer);
  }

  start(): void {
    this.desk.listen();
    this.renderer.setAnimationLoop((time, frame?: XRFrame) => {
      try {
        if (!this.hasFailed) this.play(displayTime(frame, time), frame);
      } catch (error) {
        this.hasFailed = true;
        this.onFailure(error);
      }
    });
  }

  private play(time: number, frame: XRFrame | undefined): void {
    const { workshop, desk, headset } = this;
    const longest = frame ? longestHeadsetFrameSeconds : longestFrameSeconds;
    const passed = Math.min(Math.max(time - (this.lastTime ?? time), 0), longest);
    // A headset's hands are timed before the steps, so its frame is slowed beforehand.
    const seconds = frame
      ? workshop.module.c.palpa_world_pace(workshop.view().world, passed)
      : passed;
    this.lastTime = time;
    if (!frame) workshop.module.c.page_set_head(0);
    const isPlaying = !frame || headset.read(frame, seconds);
    if (isPlaying) this.advance(seconds);
    const { view, ears } = frame
      ? headset.follow()
      : {
          view: desk.follow(),
          ears: { position: desk.camera.position, rotation: desk.camera.quaternion },
        };
    this.scenery.show(workshop.module.heap, workshop.show(view, ears, seconds, !isPlaying));
    this.renderer.render(this.scenery, frame ? headset.camera : desk.camera);
    this.onFrame();
  }

  private advance(seconds: number): void {
    const start = performance.now();
    const request = this.workshop.advance(seconds);
    this.stepMilliseconds += (performance.now() - start - this.stepMilliseconds) / 30;
    if (request !== 'none') this.onRequest(request);
  }
}
