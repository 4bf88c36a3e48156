// The physics port, in TypeScript. include/palpa/port.h says what each function must do.
import type { Shape } from './shape.js';
import type * as native from './wasm/native.generated.js';
import type { Bounds, MotionType, Pose, Vec3 } from './wasm/native.generated.js';

/** The engine's name for a body or a constraint: a whole number from 1, never used twice. */
export type Handle = number;

export type EngineBody = Omit<native.PortBody, 'shape'> & { shape: Shape };
export type EngineState = Omit<native.PortState, 'shapeVersion' | 'hasFriction' | 'friction'> & {
  shapeVersion: number;
  friction?: number;
};
export type EngineDrive = native.PortDrive;
export type EngineTether = native.PortTether;
export type EngineJoint = native.PortJoint;
export type EngineContact = Omit<native.PortContact, 'first' | 'second'> & {
  first: Handle;
  second: Handle;
};

/**
 * What Palpa asks of a rigid-body engine whose own bodies are of type `Native`. Any handle may name
 * a body that has since been destroyed. What a function is given or returns is not kept.
 */
export interface Engine<Native = unknown> {
  handleOf(body: Native): Handle;
  nativeOf(body: Handle): Native | undefined;
  /** Palpa is being entered, so the host may have changed anything since the last call. */
  refresh(): void;

  addBody(body: EngineBody): Handle;
  removeBody(body: Handle): void;
  setShape(body: Handle, shape: Shape): void;
  setMotionType(body: Handle, type: MotionType): void;
  setGravityScale(body: Handle, scale: number): void;
  setFilter(body: Handle, groups: number, collidesWith: number): void;
  setHandCollides(hand: Handle, body: Handle, collides: boolean): void;
  /** Seven floats for each part: its position, then its rotation. */
  poseHandParts(hand: Handle, poses: Float32Array): void;
  wake(body: Handle): void;
  sleep(body: Handle): void;

  getState(body: Handle): EngineState | undefined;
  setPose(body: Handle, pose: Pose): void;
  setVelocity(body: Handle, velocity: Vec3, angularVelocity: Vec3): void;
  applyImpulse(body: Handle, impulse: Vec3, point: Vec3): void;

  /** A base of 0 is the world, and so is either end of a tether. */
  addDrive(base: Handle, body: Handle): Handle;
  setDrive(drive: Handle, setting: EngineDrive): void;
  removeDrive(drive: Handle): void;
  addTether(first: Handle, second: Handle, setting: EngineTether): Handle;
  removeTether(tether: Handle): void;
  addJoint(base: Handle, body: Handle, setting: EngineJoint): Handle;
  setJoint(joint: Handle, setting: EngineJoint): void;
  removeJoint(joint: Handle): void;
  setPairCollides(first: Handle, second: Handle, collides: boolean): void;

  listBodies(box: Bounds): readonly Handle[];
  listAwakeBodies(): readonly Handle[];
  describeShape(body: Handle, box: Bounds): { shape?: Shape; isWhole: boolean };
  listContacts(): readonly EngineContact[];
  getGravity(): Vec3;
  step(seconds: number): void;
  /** Takes the adapter's oldest warning, for `World.warnings` to pass on. */
  nextWarning?(): native.Warning | undefined;
}
