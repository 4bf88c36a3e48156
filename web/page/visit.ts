// The frame loop: input, steps, sound and drawing, at a desk or in a headset.
import { NeutralToneMapping, WebGLRenderer } from 'three';
import { Desk } from './desk.js';
import { Headset } from './headset.js';
import type { VisitorRequest } from './native.generated.js';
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
  onRequest: (request: VisitorRequest) => void = () => undefined;
  onRestart: () => void = () => undefined;
  onFailure: (error: unknown) => void = () => undefined;
  private lastTime?: number;
  private hasFailed = false;

  constructor(
    readonly workshop: Workshop,
    canvas: HTMLCanvasElement,
  ) {
    const renderer = (this.renderer = new WebGLRenderer({ canvas, antialias: true }));
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.xr.enabled = true;
    this.desk = new Desk(workshop, canvas, () => this.restart());
    this.desk.look(workshop.view().camera);
    this.headset = new Headset(workshop, renderer);
    this.scenery.add(this.headset.origin);
    addEventListener('resize', () => this.fit());
    renderer.xr.addEventListener('sessionend', () => this.fit());
    this.fit();
  }

  private fit(): void {
    if (this.renderer.xr.isPresenting) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, sharpestPixelRatio));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.desk.camera.aspect = innerWidth / innerHeight;
    this.desk.camera.updateProjectionMatrix();
  }

  async start(): Promise<void> {
    await this.scenery.warmUp(this.renderer);
    this.renderer.setAnimationLoop((time, frame?: XRFrame) => {
      try {
        if (!this.hasFailed) this.play(time / 1000, frame);
      } catch (error) {
        this.hasFailed = true;
        this.onFailure(error);
      }
    });
  }

  restart(): void {
    this.onRestart();
    this.workshop.restart();
    this.desk.reset();
    this.hasFailed = false;
  }

  private play(time: number, frame: XRFrame | undefined): void {
    const { workshop, desk, headset } = this;
    const longest = frame ? longestHeadsetFrameSeconds : longestFrameSeconds;
    const seconds = Math.min(Math.max(time - (this.lastTime ?? time), 0), longest);
    this.lastTime = time;
    if (!frame) workshop.module.c.page_set_head(0);
    desk.update(seconds, !frame);
    const isPlaying = !frame || headset.read(frame, seconds);
    if (isPlaying) this.advance(seconds);
    const { view, ears } = frame
      ? headset.follow()
      : {
          view: desk.view,
          ears: { position: desk.camera.position, rotation: desk.camera.quaternion },
        };
    this.scenery.show(workshop.module.heap, workshop.show(view, ears, seconds, !isPlaying));
    this.renderer.render(this.scenery, frame ? headset.camera : desk.camera);
  }

  private advance(seconds: number): void {
    const start = performance.now();
    const request = this.workshop.advance(seconds);
    this.stepMilliseconds += (performance.now() - start - this.stepMilliseconds) / 30;
    if (request === 'camera') this.desk.look(this.workshop.view().camera);
    else if (request !== 'none') this.onRequest(request);
  }
}
