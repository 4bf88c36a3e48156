import type { WebGLRenderer } from 'three';
import type { HandInput, Side } from '../index.js';

interface Receiver {
  track(input: HandInput): void;
}

// The frame's calls for all of a hand's joints at once, which some browsers lack.
interface Filler {
  fillPoses?: (spaces: Iterable<XRSpace>, base: XRSpace, matrices: Float32Array) => boolean;
  fillJointRadii?: (spaces: Iterable<XRJointSpace>, radii: Float32Array) => boolean;
}

const sides: readonly Side[] = ['left', 'right'];
const button = { trigger: 0, squeeze: 1 };

/** Reads WebXR's hands and controllers. Ask for the feature 'hand-tracking'. */
export class XRHandInput {
  private readonly matrices = new Float32Array(25 * 16);
  private readonly radii = new Float32Array(25);
  private readonly wasSeen = { left: false, right: false };

  /** `hands` is a `World`, or a `Tracker` for each side. */
  constructor(private readonly hands: Record<Side, Receiver>) {}

  /** In an animation loop, with `time` in seconds. Outside a session, the hands are lost. */
  update(renderer: WebGLRenderer, time: number): void {
    const { xr } = renderer;
    const frame = xr.isPresenting ? (xr.getFrame() as XRFrame | null) : null;
    this.read(frame, xr.getReferenceSpace(), time);
  }

  read(frame: XRFrame | null, space: XRReferenceSpace | null, time: number): void {
    for (const side of sides) {
      const input = frame && space && this.inputOf(frame, space, side, time);
      if (input ?? this.wasSeen[side]) this.hands[side].track(input ?? { time, matrices: null });
      this.wasSeen[side] ||= Boolean(input);
    }
  }

  private inputOf(
    frame: XRFrame,
    space: XRReferenceSpace,
    side: Side,
    time: number,
  ): HandInput | null {
    // A Vision Pro adds a passing source for each pinch, beside the hand's own.
    const sources = [...frame.session.inputSources].filter(
      (source) =>
        source.handedness === side && (source.hand ?? source.targetRayMode === 'tracked-pointer'),
    );
    const hand = sources.find((source) => source.hand)?.hand;
    if (hand)
      return this.fill(frame, space, hand)
        ? { time, matrices: this.matrices, radii: this.radii }
        : null;
    const { gripSpace, gamepad } = sources.at(0) ?? {};
    const grip = gripSpace && frame.getPose(gripSpace, space)?.transform;
    if (!grip) return null;
    const pressure = (index: number) => gamepad?.buttons.at(index)?.value ?? 0;
    const pose = { position: grip.position, rotation: grip.orientation };
    return {
      time,
      controller: { pose, trigger: pressure(button.trigger), grip: pressure(button.squeeze) },
    };
  }

  private fill(frame: XRFrame, space: XRReferenceSpace, hand: XRHand): boolean {
    const joints = [...hand.values()];
    const filler = frame as Filler;
    if (filler.fillPoses && filler.fillJointRadii) {
      if (!filler.fillJointRadii(joints, this.radii)) this.radii.fill(0);
      return filler.fillPoses(joints, space, this.matrices);
    }
    return joints.every((joint, i) => {
      const pose = frame.getJointPose?.(joint, space);
      if (pose) this.matrices.set(pose.transform.matrix, 16 * i);
      this.radii[i] = pose?.radius ?? 0;
      return pose;
    });
  }
}
