// The port's drive, for engines that limit each axis of a motor apart. The first axis is turned to
// where the force is expected.
import type { EngineDrive, EngineState } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose, Quat, Vec3 } from '../wasm/native.generated.js';

// The other two axes get this share of the limit.
const sidewaysShare = 0.2;
const saturation = 3;
const blockedMetresASecond = 0.05;

const xToY = v.quat(0, 0, Math.SQRT1_2, Math.SQRT1_2);

// Takes X to `way`. It goes by way of Y, so that the axes of a left hand mirror those of a right one.
function pointing(way: Vec3): Quat {
  const size = v.length(way);
  if (size + way.y <= 1e-6 * size) return size > 0 ? v.inverse(xToY) : xToY;
  return v.multiply(v.normalised(v.quat(way.z, 0, -way.x, size + way.y)), xToY);
}

export function velocityAt({ motion, centreOfMass }: EngineState, point: Vec3): Vec3 {
  return v.add(motion.velocity, v.cross(motion.angularVelocity, v.subtract(point, centreOfMass)));
}

// A motor that will be at its limit all through the step must turn the right way, so the axes share
// the limit. Otherwise there is no telling which will need it.
function torqueShares(
  state: EngineState,
  setting: EngineDrive,
  frame: Quat,
  seconds: number,
): Vec3 {
  const gain = v.subtract(setting.angularVelocity, state.motion.angularVelocity);
  const { x, y, z } = state.inertia;
  const size = v.length(gain);
  if (Math.min(x, y, z) * size <= saturation * setting.torqueLimit * seconds)
    return v.vec3(1, 1, 1);
  const way = v.rotate(v.inverse(frame), v.scale(gain, 1 / size));
  return v.vec3(Math.abs(way.x), Math.abs(way.y), Math.abs(way.z));
}

/** How a drive was aimed for a step. */
export interface Aim {
  /** The motors' frame in the world. */
  frame: Quat;
  /** For each of their six axes. */
  speeds: number[];
  limits: number[];
  /** The anchor's velocity as the step began. */
  start: Vec3;
}

// The impulse with which other things held the anchor back in the last step. It is known only if the
// first motor ended short of its speed, and so was at its limit.
function resistance(last: Aim, now: Vec3, mass: number, seconds: number): Vec3 | undefined {
  const way = v.rotate(last.frame, v.vec3(1));
  const lack = last.speeds[0] - v.dot(now, way);
  if (lack < blockedMetresASecond) return undefined;
  const given = last.limits[0] * seconds;
  const spent = mass * v.dot(v.subtract(now, last.start), way);
  // A blow that has slowed it will not come again.
  return v.scale(way, Math.min(Math.max(given - spent, 0), given));
}

/**
 * `gravity` is what the driven body feels, and `mass` includes what it holds.
 *
 * A blocked body that was aimed only at the velocity it lacks would be thrown to one side in a step, and
 * back in the next. So the aim allows for what resisted it in the `last` step.
 */
export function aimMotors(
  state: EngineState,
  setting: EngineDrive,
  gravity: Vec3,
  seconds: number,
  mass: number,
  last: Aim | undefined,
): Aim {
  const start = velocityAt(state, setting.anchor);
  const gain = v.subtract(setting.velocity, start);
  const resisted = last && resistance(last, start, mass, seconds);
  const frame = pointing(
    resisted ? v.add(gain, resisted, 1 / mass) : v.add(gain, gravity, -seconds),
  );
  const linear = v.rotate(v.inverse(frame), setting.velocity);
  const angular = v.rotate(v.inverse(frame), setting.angularVelocity);
  const side = sidewaysShare * setting.forceLimit;
  const torques = v.scale(torqueShares(state, setting, frame, seconds), setting.torqueLimit);
  return {
    frame,
    start,
    speeds: [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z],
    limits: [setting.forceLimit, side, side, torques.x, torques.y, torques.z],
  };
}

/** Where a drive between two bodies takes its anchor in a step, in each body's own frame. */
export function lockedFrames(base: Pose, driven: Pose, setting: EngineDrive, seconds: number) {
  const turned = v.multiply(v.fromTurn(v.scale(setting.angularVelocity, seconds)), driven.rotation);
  return {
    inBase: {
      position: v.toLocal(base, v.add(setting.anchor, setting.velocity, seconds)),
      rotation: v.normalised(v.multiply(v.inverse(base.rotation), turned)),
    },
    inDriven: { position: v.toLocal(driven, setting.anchor), rotation: v.unturned },
  };
}
