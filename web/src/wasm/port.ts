// The functions that native/port.c imports, each passed on to an engine.
import type { Engine, EngineState, Handle } from '../engine.js';
import { messageOf } from '../error.js';
import type { Module } from './module.js';
import * as native from './native.generated.js';
import { Bounds, MotionType, PortContact, PortState, Pose, Vec3 } from './native.generated.js';
import { createShape, readShape } from './shapes.js';

const engineFailure = native.Result.indexOf('errorEngine', 'result');

function putVec3(floats: Float32Array, at: number, { x, y, z }: Vec3): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
}

function putQuat(floats: Float32Array, at: number, rotation: native.Quat): void {
  floats[at] = rotation.x;
  floats[at + 1] = rotation.y;
  floats[at + 2] = rotation.z;
  floats[at + 3] = rotation.w;
}

// This runs hundreds of times a step, so it goes round the codecs.
function putState({ heap }: Module, address: number, state: EngineState): void {
  const { f32, u32 } = heap;
  const { at } = PortState;
  const motion = (address + at.motion) >>> 2;
  u32[(address + at.type) >>> 2] = MotionType.names.indexOf(state.type);
  putVec3(f32, motion, state.motion.pose.position);
  putQuat(f32, motion + 3, state.motion.pose.rotation);
  putVec3(f32, motion + 7, state.motion.velocity);
  putVec3(f32, motion + 10, state.motion.angularVelocity);
  putVec3(f32, (address + at.centreOfMass) >>> 2, state.centreOfMass);
  f32[(address + at.mass) >>> 2] = state.mass;
  putVec3(f32, (address + at.inertia) >>> 2, state.inertia);
  putQuat(f32, (address + at.inertiaAxes) >>> 2, state.inertiaAxes);
  u32[(address + at.shapeVersion) >>> 2] = state.shapeVersion;
  u32[(address + at.shapeVersion + 4) >>> 2] = 0;
  heap.u8[address + at.hasFriction] = Number(state.friction !== undefined);
  f32[(address + at.friction) >>> 2] = state.friction ?? 0;
}

function putHandle({ heap }: Module, address: number, handle: Handle): void {
  heap.u32[address >>> 2] = handle;
  heap.u32[(address >>> 2) + 1] = 0;
}

function putHandles(module: Module, handles: readonly Handle[], address: number, room: number) {
  for (let i = 0; i < Math.min(handles.length, room); i++)
    putHandle(module, address + 8 * i, handles[i]);
  return handles.length;
}

// An exception must not unwind through C, which would leave a step half made.
function attempt(module: Module, error: number, work: () => void): number {
  try {
    work();
    return 0;
  } catch (cause) {
    module.cause = cause;
    if (error) module.heap.writeText(error, native.Error.size, messageOf(cause));
    return engineFailure;
  }
}

// The first argument of each is the port's `user`: an index into `engines`.
function bodyImports(module: Module, engines: readonly Engine[]) {
  const vector = (address: number) => Vec3.read(module.heap, address);
  return {
    add_body: (user: number, body: number, handle: number, error: number) =>
      attempt(module, error, () => {
        const desc = native.PortBody.read(module.heap, body);
        const shape = readShape(module, desc.shape);
        putHandle(module, handle, engines[user].addBody({ ...desc, shape }));
      }),
    remove_body: (user: number, body: bigint) => engines[user].removeBody(Number(body)),
    set_shape: (user: number, body: bigint, shape: number, error: number) =>
      attempt(module, error, () => engines[user].setShape(Number(body), readShape(module, shape))),
    set_motion_type: (user: number, body: bigint, type: number) =>
      engines[user].setMotionType(Number(body), MotionType.names[type]),
    set_gravity_scale: (user: number, body: bigint, scale: number) =>
      engines[user].setGravityScale(Number(body), scale),
    set_filter: (user: number, body: bigint, groups: number, collidesWith: number) =>
      engines[user].setFilter(Number(body), groups, collidesWith),
    set_hand_collides: (user: number, hand: bigint, body: bigint, collides: number) =>
      engines[user].setHandCollides(Number(hand), Number(body), collides !== 0),
    pose_hand_parts: (user: number, hand: bigint, poses: number, count: number) =>
      engines[user].poseHandParts(Number(hand), module.heap.floatsAt(poses, 7 * count)),
    wake: (user: number, body: bigint) => engines[user].wake(Number(body)),
    sleep: (user: number, body: bigint) => engines[user].sleep(Number(body)),
    get_state(user: number, body: number, address: number) {
      const state = engines[user].getState(body);
      if (state) putState(module, address, state);
      return state ? 1 : 0;
    },
    set_pose: (user: number, body: bigint, pose: number) =>
      engines[user].setPose(Number(body), Pose.read(module.heap, pose)),
    set_velocity: (user: number, body: bigint, velocity: number, angular: number) =>
      engines[user].setVelocity(Number(body), vector(velocity), vector(angular)),
    apply_impulse: (user: number, body: bigint, impulse: number, point: number) =>
      engines[user].applyImpulse(Number(body), vector(impulse), vector(point)),
  };
}

function jointImports(module: Module, engines: readonly Engine[]) {
  const optional = (address: number) => (address ? module.heap.u32[address >>> 2] : 0);
  return {
    add_drive: (user: number, base: number, body: bigint, drive: number, error: number) =>
      attempt(module, error, () =>
        putHandle(module, drive, engines[user].addDrive(optional(base), Number(body))),
      ),
    set_drive: (user: number, drive: bigint, setting: number) =>
      engines[user].setDrive(Number(drive), native.PortDrive.read(module.heap, setting)),
    remove_drive: (user: number, drive: bigint) => engines[user].removeDrive(Number(drive)),
    add_tether: (user: number, a: number, b: number, given: number, made: number, error: number) =>
      attempt(module, error, () => {
        const setting = native.PortTether.read(module.heap, given);
        putHandle(module, made, engines[user].addTether(optional(a), optional(b), setting));
      }),
    remove_tether: (user: number, tether: bigint) => engines[user].removeTether(Number(tether)),
    add_joint(user: number, base: number, body: bigint, ...addresses: number[]) {
      const [given, made, error] = addresses;
      return attempt(module, error, () => {
        const setting = native.PortJoint.read(module.heap, given);
        const joint = engines[user].addJoint(optional(base), Number(body), setting);
        putHandle(module, made, joint);
      });
    },
    set_joint: (user: number, joint: bigint, setting: number) =>
      engines[user].setJoint(Number(joint), native.PortJoint.read(module.heap, setting)),
    remove_joint: (user: number, joint: bigint) => engines[user].removeJoint(Number(joint)),
    set_pair_collides: (user: number, first: bigint, second: bigint, collides: number) =>
      engines[user].setPairCollides(Number(first), Number(second), collides !== 0),
  };
}

function worldImports(module: Module, engines: readonly Engine[]) {
  return {
    list_bodies: (user: number, box: number, bodies: number, room: number) =>
      putHandles(module, engines[user].listBodies(Bounds.read(module.heap, box)), bodies, room),
    list_awake_bodies: (user: number, bodies: number, room: number) =>
      putHandles(module, engines[user].listAwakeBodies(), bodies, room),
    describe_shape(user: number, body: bigint, ...addresses: number[]) {
      const [box, hooks, made, isWhole, error] = addresses;
      return attempt(module, error, () => {
        const found = engines[user].describeShape(Number(body), Bounds.read(module.heap, box));
        const shape = found.shape ? createShape(module, found.shape, hooks) : 0;
        module.heap.u32[made >>> 2] = shape;
        module.heap.u8[isWhole] = Number(found.isWhole);
      });
    },
    list_contacts(user: number, address: number, room: number, stride: number) {
      const contacts = engines[user].listContacts();
      const { f32 } = module.heap;
      const { at } = PortContact;
      for (let i = 0; i < Math.min(contacts.length, room); i++, address += stride) {
        putHandle(module, address + at.first, contacts[i].first);
        putHandle(module, address + at.second, contacts[i].second);
        putVec3(f32, (address + at.point) >>> 2, contacts[i].point);
        putVec3(f32, (address + at.normal) >>> 2, contacts[i].normal);
        f32[(address + at.depth) >>> 2] = contacts[i].depth;
        f32[(address + at.approachSpeed) >>> 2] = contacts[i].approachSpeed;
      }
      return contacts.length;
    },
    get_gravity: (user: number, gravity: number) =>
      putVec3(module.heap.f32, gravity >>> 2, engines[user].getGravity()),
    step: (user: number, seconds: number, error: number) =>
      attempt(module, error, () => engines[user].step(seconds)),
    next_warning(user: number, address: number) {
      const warning = engines[user].nextWarning?.();
      if (warning) native.Warning.write(module.heap, address, warning, 'warning');
      return warning ? 1 : 0;
    },
    warn: (_user: number, message: number) =>
      console.warn(`Palpa: ${module.heap.readText(message)}`),
  };
}

export function portImports(module: Module, engines: readonly Engine[]): WebAssembly.Imports {
  const groups = [bodyImports, jointImports, worldImports];
  return { port: Object.fromEntries(groups.flatMap((of) => Object.entries(of(module, engines)))) };
}
