// The port's drives, tethers, hinges and slides, as Rapier's joints.
import type {
  ImpulseJoint,
  JointAxesMask,
  JointData,
  RigidBody,
  World,
} from '@dimforge/rapier3d-compat';
import { aimMotors, lockedFrames, type Aim } from '../adapter/motors.js';
import type { EngineDrive, EngineJoint, EngineTether, Handle } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose, Vec3 } from '../wasm/native.generated.js';
import { predictFurther, swingOf } from './blows.js';
import { isInContact } from './contacts.js';
import { loadOn, refine, refinementFor } from './loads.js';
import type { Member, Members } from './members.js';
import type { Rapier } from './rapier.js';

// With this gain a motor is exact until it meets its limit.
const motorGain = 1e9;
export const noAxes = 0 as JointAxesMask;
// A joint's axes are numbered from X, with the three turns last, and a mask has a bit for each.
const slidingAxis = 0;
const turningAxis = 3;
const allAxes = 0b111111;
export const forceBased = 1; // MotorModel.ForceBased
// Rapier takes a motor with neither stiffness nor damping for a rigid one.
export const leastDamping = 1e-9;
// Contacts are solved after joints, so a weight on a flap gets past its friction. The friction takes
// back what it has let slip, in this time.
const stickingSeconds = 0.001;
// More passes of the solver, without which a jar that stands on its light lid shakes itself over.
const assemblyPasses = 23;
const backedStrideMetres = 0.004;
const handMetres = 0.1;
const origin = v.poseOf({});

export interface Link {
  /** Undefined for the world, or for a collider alone. */
  first: Member | undefined;
  second: Member | undefined;
  joint?: ImpulseJoint;
  /** Of a hinge or a slide. An axis has one motor, so its friction is a second joint. */
  friction?: ImpulseJoint;
  /** A base that is a collider alone, for which the world stands in. */
  fixedBase?: Member;
  /** Of a drive's motors, in the last step. */
  aim?: Aim;
  /** What Rapier was last given. */
  written?: string;
  /** The additional passes that `second` had, if the joint has raised them. */
  passesBefore?: number;
  /** The steady force at a point, or with no point the torque, that `second` gets from `first`. */
  push?: { effort: Vec3; point: Vec3 | undefined };
}

function addPush({ first, second, push }: Link, sign: number): void {
  if (!push) return;
  for (const [end, way] of [
    [first, -sign],
    [second, sign],
  ] as const) {
    const effort = v.scale(push.effort, way);
    if (push.point) end?.body?.addForceAtPoint(effort, push.point, false);
    else end?.body?.addTorque(effort, false);
  }
}

export class Joints {
  protected readonly links = new Map<Handle, Link>();
  /** Whether a body can be given more passes. If not, a loose base counts as its body's load. */
  protected readonly hasPasses: boolean = true;
  private lastHandle = 0;
  private ground?: RigidBody;

  constructor(
    protected readonly rapier: Rapier,
    protected readonly world: World,
    protected readonly members: Members,
  ) {}

  addDrive(base: Handle, body: Handle): Handle {
    this.links.set(++this.lastHandle, { first: this.end(base), second: this.end(body) });
    return this.lastHandle;
  }

  addTether(first: Handle, second: Handle, setting: EngineTether): Handle {
    const link = { first: this.end(first), second: this.end(second) };
    const rope = this.rapier.JointData.rope(
      setting.length,
      v.toLocal(this.poseOf(link.first), setting.firstAnchor),
      v.toLocal(this.poseOf(link.second), setting.secondAnchor),
    );
    this.join(link, rope);
    this.links.set(++this.lastHandle, link);
    return this.lastHandle;
  }

  addJoint(base: Handle, body: Handle, setting: EngineJoint): Handle {
    const link: Link = { first: this.end(base), second: this.end(body) };
    if (!link.first) link.fixedBase = this.members.find(base);
    this.makeJoint(link, setting);
    this.links.set(++this.lastHandle, link);
    this.setJoint(this.lastHandle, setting);
    if (link.second) link.second.isHandled = true;
    return this.lastHandle;
  }

  protected makeJoint(link: Link, setting: EngineJoint): void {
    const locking = (axes: JointAxesMask) =>
      this.rapier.JointData.generic(v.zero, v.zero, v.vec3(1), axes);
    // Rapier solves the friction last when it is made first. Otherwise a loaded hinge creeps.
    link.friction = this.join(link, locking(noAxes));
    this.join(link, locking(allAxes & ~(1 << (setting.turns ? turningAxis : slidingAxis))));
    const moved = link.second?.body;
    if (moved && link.first?.body?.isDynamic()) {
      link.passesBefore = moved.additionalPgsIterations();
      moved.setAdditionalPgsIterations(Math.max(link.passesBefore, assemblyPasses));
    }
  }

  setJoint(handle: Handle, setting: EngineJoint): void {
    const link = this.links.get(handle);
    if (!link || !this.isWhole(link)) return;
    const { bodyFrame, force } = setting;
    const pose = this.poseOf(link.second);
    const effort = v.rotate(v.multiply(pose.rotation, bodyFrame.rotation), v.vec3(force));
    const point = setting.turns ? undefined : v.toWorld(pose, bodyFrame.position);
    link.push = force === 0 ? undefined : { effort, point };
    const standIn = this.poseOf(link.fixedBase);
    // Rapier wakes a joint's bodies whenever it is written to, so they would never fall asleep.
    const written = JSON.stringify([{ ...setting, force: 0 }, standIn]);
    if (written === link.written) return;
    link.written = written;
    this.writeJoint(link, setting, standIn);
  }

  /** `standIn` is the pose of the base, if the world stands in for it. */
  protected writeJoint({ joint, friction }: Link, setting: EngineJoint, standIn: Pose): void {
    if (!joint || !friction) return;
    const { baseFrame, bodyFrame, stiffness } = setting;
    const axis = setting.turns ? turningAxis : slidingAxis;
    const { raw } = this.world.impulseJoints;
    for (const each of [joint, friction]) {
      each.setLocalFrame1(
        v.toWorld(standIn, baseFrame.position),
        v.multiply(standIn.rotation, baseFrame.rotation),
      );
      each.setLocalFrame2(bodyFrame.position, bodyFrame.rotation);
      raw.jointConfigureMotorModel(each.handle, axis, forceBased);
    }
    raw.jointSetLimits(joint.handle, axis, setting.lower, setting.upper);
    const grip = setting.motorSpeed === 0 ? motorGain / stickingSeconds : 0;
    raw.jointConfigureMotor(friction.handle, axis, 0, setting.motorSpeed, grip, motorGain);
    raw.jointSetMotorMaxForce(friction.handle, axis, setting.motorLimit);
    raw.jointConfigureMotor(
      joint.handle,
      axis,
      0,
      0,
      stiffness,
      Math.max(setting.damping, leastDamping),
    );
  }

  /** Readies the hinges and slides of awake bodies for a step, and returns what undoes that. */
  beforeStep(awake: readonly Member[]): (() => void)[] {
    const holdersOf = this.findHolders();
    // A hand, and what it holds, weigh on nothing.
    const isLoose = (member: Member) => !member.passes && !holdersOf(member).length;
    const undo: (() => void)[] = [];
    let swing = 0;
    for (const link of this.links.values()) {
      const { second } = link;
      if (!link.written || !second || !awake.includes(second) || !this.isWhole(link)) continue;
      // As a motor's, a steady force would be solved apart from the friction, and make the joint creep.
      addPush(link, 1);
      undo.push(() => addPush(link, -1));
      const base = this.hasPasses ? 0 : (link.first?.state.mass ?? 0);
      const load = base + loadOn(this.world, this.members, second, isLoose);
      const { mass } = second.state;
      if (mass > 0) undo.push(refine(this.world, second, refinementFor(mass, load)));
      swing = Math.max(swing, swingOf(second, this.world.timestep));
    }
    return [...undo, predictFurther(this.world, swing)];
  }

  /** Returns what gives the hands that hold a body now. */
  protected findHolders(): (body: Member) => Member[] {
    const grips = [...this.links.values()].filter(({ first, joint }) => first?.passes && joint);
    return (body) => grips.flatMap(({ first, second }) => (first && second === body ? first : []));
  }

  setDrive(handle: Handle, setting: EngineDrive): void {
    const link = this.links.get(handle);
    if (!link?.second || !this.isWhole(link)) return;
    if (setting.forceLimit <= 0 && setting.torqueLimit <= 0) {
      this.unjoin(link);
      return;
    }
    if (link.first) this.setLock(link, link.first, link.second, setting);
    else this.setMotors(link, link.second, setting);
    link.second.isHandled = true;
    link.first?.body?.wakeUp();
    link.second.body?.wakeUp();
  }

  remove(handle: Handle): void {
    const link = this.links.get(handle);
    if (link) this.unjoin(link);
    if (link?.passesBefore !== undefined && link.second && this.members.isInWorld(link.second))
      link.second.body?.setAdditionalPgsIterations(link.passesBefore);
    this.links.delete(handle);
  }

  dispose(): void {
    for (const handle of this.links.keys()) this.remove(handle);
    if (this.ground?.isValid()) this.world.removeRigidBody(this.ground);
  }

  // A drive between two bodies is far stronger than anything that acts on them. Rapier solves a
  // locked joint's six axes together, and a motor's one by one, which is too slow to converge.
  protected setLock(link: Link, base: Member, driven: Member, setting: EngineDrive): void {
    const { JointData } = this.rapier;
    const joint =
      link.joint ?? this.join(link, JointData.fixed(v.zero, v.unturned, v.zero, v.unturned));
    const [basePose, pose] = [this.poseOf(base), this.poseOf(driven)];
    const { inBase, inDriven } = lockedFrames(
      basePose,
      pose,
      setting,
      this.strideOf(base, setting),
    );
    joint.setLocalFrame1(inBase.position, inBase.rotation);
    joint.setAnchor2(inDriven.position);
  }

  /**
   * The seconds of a drive's motion that its lock is moved by. A lock gets there in a substep or two,
   * and if a table backs its base, the hand keeps that speed and is flung away.
   */
  protected strideOf(base: Member, { velocity, angularVelocity }: EngineDrive): number {
    const { timestep } = this.world;
    const speed = v.length(velocity) + handMetres * v.length(angularVelocity);
    const isBacked =
      speed * timestep > backedStrideMetres &&
      base.state.type === 'dynamic' &&
      isInContact(this.world, base);
    return isBacked ? backedStrideMetres / speed : timestep;
  }

  protected setMotors(link: Link, driven: Member, setting: EngineDrive): void {
    const { JointData } = this.rapier;
    const joint =
      link.joint ?? this.join(link, JointData.generic(v.zero, v.zero, v.vec3(1), noAxes));
    const state = this.members.stateOf(driven);
    const { pose } = state.motion;
    driven.wanted = { ...setting.velocity };
    const gravity = v.scale(this.world.gravity, driven.body?.gravityScale() ?? 0);
    // Other drives, such as those by which clay bears a body, ask for speeds that they never reach.
    const last = driven.passes && link.aim;
    link.aim = aimMotors(state, setting, gravity, this.world.timestep, this.massOf(driven), last);
    const { frame, speeds, limits } = link.aim;
    const basePose = this.poseOf(link.first);
    joint.setLocalFrame1(
      v.toLocal(basePose, setting.anchor),
      v.multiply(v.inverse(basePose.rotation), frame),
    );
    joint.setLocalFrame2(
      v.toLocal(pose, setting.anchor),
      v.multiply(v.inverse(pose.rotation), frame),
    );
    // Only the raw set reaches a generic joint's motors.
    const { raw } = this.world.impulseJoints;
    for (let axis = 0; axis < 6; axis++) {
      raw.jointConfigureMotorVelocity(joint.handle, axis, speeds[axis], motorGain);
      raw.jointSetMotorMaxForce(joint.handle, axis, limits[axis]);
    }
  }

  /** With what it holds. */
  protected massOf(member: Member): number {
    const held = [...this.links.values()].filter((link) => link.first === member && link.joint);
    return held.reduce((sum, { second }) => sum + (second?.state.mass ?? 0), member.state.mass);
  }

  private end(handle: Handle): Member | undefined {
    const member = this.members.find(handle);
    if (handle && !member) throw new Error("a joint's body is not in the Rapier world");
    return member?.body ? member : undefined;
  }

  protected poseOf(member: Member | undefined): Pose {
    return member ? this.members.stateOf(member).motion.pose : origin;
  }

  protected isWhole({ first, second }: Link): boolean {
    return [first, second].every((end) => !end || this.members.isInWorld(end));
  }

  private bodyOf(member: Member | undefined): RigidBody {
    if (member?.body) return member.body;
    if (!this.ground?.isValid())
      this.ground = this.world.createRigidBody(this.rapier.RigidBodyDesc.fixed());
    return this.ground;
  }

  protected join(link: Link, data: JointData): ImpulseJoint {
    link.joint = this.world.createImpulseJoint(
      data,
      this.bodyOf(link.first),
      this.bodyOf(link.second),
      true,
    );
    return link.joint;
  }

  protected unjoin(link: Link): void {
    for (const joint of [link.joint, link.friction])
      if (joint?.isValid()) this.world.removeImpulseJoint(joint, true);
    link.joint = link.friction = link.aim = undefined;
  }
}
