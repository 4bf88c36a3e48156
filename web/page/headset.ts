// Playing in a headset: its head, hands and sticks, given to the workshop.
import { Group, PerspectiveCamera, type WebGLRenderer } from 'three';
import { controlsOf, setPose, XRHandInput } from '../src/three/index.js';
import * as v from '../src/vectors.js';
import { array } from '../src/wasm/codec.js';
import { PlayerState, Side } from '../src/wasm/native.generated.js';
import { Pose, Thumbstick, type SceneCamera } from './native.generated.js';
import type { Workshop } from './workshop.js';

// From the head: where shadows are centred.
const attentionPlace = v.vec3(0, -0.6, -0.7);
const sticks = array(Thumbstick, 2);
const wantedRate = 90;

const poseOf = ({ transform }: XRPose): Pose => ({
  position: transform.position,
  rotation: transform.orientation,
});

export class Headset {
  /** Tracking space, in the world. */
  readonly origin = new Group();
  readonly camera = new PerspectiveCamera(90, 1, 0.02, 60);
  private readonly input: XRHandInput;
  private head = v.poseOf({});
  private isRecentred = false;

  constructor(
    private readonly workshop: Workshop,
    private readonly renderer: WebGLRenderer,
  ) {
    this.origin.add(this.camera);
    this.input = new XRHandInput({
      left: { track: (input) => workshop.track('left', input) },
      right: { track: (input) => workshop.track('right', input) },
    });
  }

  /** Why there can be no session, if there cannot. */
  static async hindrance(): Promise<string | undefined> {
    if (!isSecureContext) return 'VR needs a page from https or localhost.';
    const isSupported = await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false);
    return isSupported ? undefined : 'This browser has no headset, so the mouse is your hand.';
  }

  async enter(): Promise<void> {
    const features = { requiredFeatures: ['local-floor'], optionalFeatures: ['hand-tracking'] };
    const session = await navigator.xr?.requestSession('immersive-vr', features);
    if (!session) return;
    await this.renderer.xr.setSession(session);
    this.renderer.xr
      .getReferenceSpace()
      ?.addEventListener('reset', () => (this.isRecentred = true));
    if (session.supportedFrameRates?.includes(wantedRate))
      await session.updateTargetFrameRate(wantedRate);
  }

  /** Returns whether to play on: not while the system has the focus, or the head is lost. */
  read(frame: XRFrame, seconds: number): boolean {
    const { module } = this.workshop;
    const space = this.renderer.xr.getReferenceSpace();
    const viewer = space && frame.getViewerPose(space);
    if (!space || !viewer) return false;
    this.head = poseOf(viewer);
    module.scoped(() => {
      const head = module.put(Pose, this.head, 'head');
      if (this.isRecentred) module.c.page_recentre(head);
      module.c.page_set_head(head);
    });
    this.isRecentred = false;
    if (frame.session.visibilityState !== 'visible') return false;
    this.input.read(frame, space, this.workshop.view().time + seconds);
    const held = Side.names.map((side) => {
      const source = [...frame.session.inputSources].find(
        (s) => s.handedness === side && s.gamepad?.axes.length,
      );
      const aim = source && frame.getPose(source.targetRaySpace, space);
      const { stickX = 0, stickY = 0 } = source ? controlsOf(source) : {};
      return {
        isPresent: Boolean(aim),
        aim: aim ? poseOf(aim) : v.poseOf({}),
        x: stickX,
        y: stickY,
      };
    });
    module.scoped(() => module.c.page_travel(module.put(sticks, held, 'sticks'), seconds));
    return true;
  }

  /** Puts the camera where the player is shown. */
  follow(): { view: SceneCamera; ears: Pose } {
    const { module } = this.workshop;
    const { world } = this.workshop.view();
    const { shownOrigin, scale } = module.get(PlayerState, (into, size) =>
      module.c.palpa_world_get_player(world, into, size),
    );
    setPose(this.origin, shownOrigin);
    this.origin.scale.setScalar(scale);
    const position = v.toWorld(shownOrigin, v.scale(this.head.position, scale));
    const rotation = v.multiply(shownOrigin.rotation, this.head.rotation);
    const heading = v.normalised(v.quat(0, rotation.y, 0, rotation.w));
    const target = v.add(position, v.rotate(heading, attentionPlace), scale);
    return { view: { position, target }, ears: { position, rotation } };
  }
}
