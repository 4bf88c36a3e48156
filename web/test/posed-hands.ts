// Both of iwer's hands, in shapes made from its own captured poses, placed by the point that each
// shape acts at. Time goes by frames, so a busy machine plays the same motion.
import { pinchHandPose } from 'iwer/lib/device/configs/hand/pinch.js';
import { pointHandPose } from 'iwer/lib/device/configs/hand/point.js';
import { relaxedHandPose } from 'iwer/lib/device/configs/hand/relaxed.js';
import type { HandPose } from 'iwer/lib/device/XRHandInput.js';
import type { Side } from 'palpa';
import type { Page } from 'playwright-core';
import { Matrix4, Quaternion, Vector3 } from 'three';

// The fewest at which the page does not slow its time.
export const framesASecond = 20;

type Joints = Record<string, { offsetMatrix: ArrayLike<number> }>;
const jointsOf = (pose: HandPose): Joints => pose.jointTransforms;
const matrixOf = (pose: HandPose, joint: string) =>
  new Matrix4().fromArray(jointsOf(pose)[joint].offsetMatrix);

// iwer has no fist, so its pointing hand's index finger is bent as its middle finger is.
function makeFist(): HandPose {
  const fist = structuredClone(pointHandPose);
  const bones = ['phalanx-proximal', 'phalanx-intermediate', 'phalanx-distal', 'tip'];
  const [from, to] = ['middle', 'index'].map((finger) =>
    new Vector3().setFromMatrixPosition(matrixOf(fist, `${finger}-finger-${bones[0]}`)),
  );
  const across = new Matrix4().setPosition(to.sub(from));
  for (const bone of bones)
    jointsOf(fist)[`index-finger-${bone}`].offsetMatrix = matrixOf(fist, `middle-finger-${bone}`)
      .premultiply(across)
      .toArray();
  return fist;
}

const shapes = {
  open: relaxedHandPose,
  pinch: pinchHandPose,
  point: pointHandPose,
  fist: makeFist(),
};
export type Shape = keyof typeof shapes;

// iwer's poses are the left hand's.
function placeOf(side: Side, shape: Shape, joint: string): Vector3 {
  const place = new Vector3().setFromMatrixPosition(matrixOf(shapes[shape], joint));
  return place.setX(side === 'left' ? place.x : -place.x);
}

/** Its X is along `line`, and its Z as nearly along `ahead` as it can be. */
function frameOf(origin: Vector3, line: Vector3, ahead: Vector3): Matrix4 {
  const x = line.clone().normalize();
  const y = ahead.clone().cross(x).normalize();
  return new Matrix4().makeBasis(x, y, x.clone().cross(y)).setPosition(origin);
}

/** The frames, in a hand's own, that a pinch, a fist and a pointing finger act in. */
function actingFrames(side: Side) {
  const at = (shape: Shape, joint: string) => placeOf(side, shape, joint);
  const way = (shape: Shape, from: string, to: string) => at(shape, to).sub(at(shape, from));
  const [knuckle, tip] = ['index-finger-phalanx-proximal', 'index-finger-tip'];
  const between = at('pinch', 'thumb-tip').lerp(at('pinch', tip), 0.5);
  const knuckles = way('open', 'pinky-finger-phalanx-proximal', knuckle);
  const ahead = way('open', 'wrist', 'middle-finger-phalanx-proximal');
  const inward = ahead.clone().cross(knuckles).normalize();
  const hollow = at('open', 'middle-finger-phalanx-proximal')
    .addScaledVector(ahead.clone().normalize(), -0.01)
    .addScaledVector(inward, side === 'left' ? 0.032 : -0.032);
  const finger = way('point', knuckle, tip);
  return {
    /** `line` runs from the thumb to the index finger, and `ahead` away from the hand. */
    pinch: frameOf(
      between,
      way('open', 'thumb-tip', tip),
      between.clone().sub(at('pinch', knuckle)),
    ),
    /** `line` runs along the handle to the index finger, and `ahead` away from the wrist. */
    fist: frameOf(hollow, knuckles, ahead),
    /** `line` runs along the finger, and `ahead` across the knuckles to it. */
    point: frameOf(at('point', tip), finger, knuckles),
  };
}

/** How a hand comes at a thing, in tracking space. */
export interface Hold {
  by: keyof ReturnType<typeof actingFrames>;
  at: Vector3;
  line: Vector3;
  ahead: Vector3;
}

export type Goal = [side: Side, hold: Hold, shape: Shape];

export class PosedHands {
  private readonly last: Partial<Record<Side, { hold: Hold; shape: Shape }>> = {};

  constructor(private readonly page: Page) {}

  /** Eases each hand to its goal. The first goal of each is reached at once. */
  async move(seconds: number, ...goals: Goal[]): Promise<void> {
    const count = Math.round(seconds * framesASecond);
    const motions = goals.map(([side, hold, shape]) => {
      const from = this.last[side] ?? { hold, shape };
      this.last[side] = { hold, shape };
      const own = actingFrames(side)[hold.by];
      const [start, end] = [from.hold, hold].map(({ by, at, line, ahead }) =>
        frameOf(at, line, ahead).multiply(actingFrames(side)[by].invert()).multiply(own),
      );
      const frames = Array.from({ length: count }, (_, frame) => {
        const share = (1 - Math.cos((Math.PI * (frame + 1)) / count)) / 2;
        const [a, b] = [start, end].map((it) => new Quaternion().setFromRotationMatrix(it));
        const [p, q] = [start, end].map((it) => new Vector3().setFromMatrixPosition(it));
        const pose = new Matrix4()
          .compose(p.lerp(q, share), a.slerp(b, share), new Vector3(1, 1, 1))
          .multiply(own.clone().invert());
        const position = new Vector3().setFromMatrixPosition(pose).toArray();
        return {
          share,
          position,
          rotation: new Quaternion().setFromRotationMatrix(pose).toArray(),
        };
      });
      return { side, frames, poses: { default: shapes[from.shape], pinch: shapes[shape] } };
    });
    await this.page.evaluate(play, motions);
  }
}

interface Motion {
  side: Side;
  poses: Record<'default' | 'pinch', HandPose>;
  frames: {
    share: number;
    position: [number, number, number];
    rotation: [number, number, number, number];
  }[];
}

// iwer blends from its pose `default` to its pose `pinch`, so those are set to the motion's ends.
async function play(motions: Motion[]): Promise<void> {
  const { hands, activeSession } = window.device;
  for (let frame = 0; frame < motions[0].frames.length; frame++) {
    for (const { side, poses, frames } of motions) {
      const hand = hands[side];
      if (!hand) throw new Error(`iwer has no ${side} hand`);
      for (const key of Object.getOwnPropertySymbols(hand)) {
        const state = Reflect.get(hand, key) as object;
        if ('poses' in state) state.poses = poses;
      }
      hand.position.set(...frames[frame].position);
      hand.quaternion.set(...frames[frame].rotation);
      hand.updatePinchValue(frames[frame].share);
    }
    await new Promise((resolve) => activeSession?.requestAnimationFrame(resolve));
  }
}
