// The port's drives, tethers, hinges and slides, as Havok's constraints.
import { aimMotors, lockedFrames, type Aim } from '../adapter/motors.js';
import type { EngineDrive, EngineJoint, EngineState, EngineTether, Handle } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose } from '../wasm/native.generated.js';
import { axis, Constraint } from './constraint.js';
import type { Havok, Id } from './havok.js';
import { activation, type Member, type Members } from './members.js';
import { cancelBraking, cancelledShare } from './slow.js';

const unlimited = 1e9;
const [frictionStiffness, frictionDamping] = [1e7, 1e5];
const origin = v.poseOf({});

interface Link {
  /** Undefined for the world. */
  first: Member | undefined;
  second: Member | undefined;
  constraint?: Constraint;
  /** Of a hinge or a slide. An axis has one motor, so its friction is a second constraint. */
  friction?: Constraint;
  isTether?: boolean;
  drive?: EngineDrive;
  /** Of a drive's motors, in the last step. */
  aim?: Aim;
  joint?: EngineJoint;
  /** What Havok was last given. */
  written?: string;
}

const isWhole = ({ first, second }: Link) => (first?.exists ?? true) && (second?.exists ?? true);

// A joint's steady force, as a force at a point and a torque. Havok's hinge is soft, so a torque alone
// would spin the body about its centre for a moment. These turn it about the hinge.
function effortOf(state: EngineState, { bodyFrame, turns, force }: EngineJoint) {
  const { motion, centreOfMass, mass, inertia, inertiaAxes } = state;
  const pivot = v.toWorld(motion.pose, bodyFrame.position);
  const way = v.rotate(v.multiply(motion.pose.rotation, bodyFrame.rotation), v.vec3(1));
  if (!turns) return { point: pivot, linear: v.scale(way, force), angular: v.zero };
  const { x, y, z } = v.rotate(v.inverse(inertiaAxes), way);
  const moment = inertia.x * x * x + inertia.y * y * y + inertia.z * z * z;
  const travel = v.cross(way, v.subtract(centreOfMass, pivot));
  const rate = force / (moment + mass * v.dot(travel, travel));
  return {
    point: centreOfMass,
    linear: v.scale(travel, mass * rate),
    angular: v.scale(way, moment * rate),
  };
}

export class Joints {
  private readonly links = new Map<Handle, Link>();
  /** The bodies whose braking is cancelled, and by what share. */
  private readonly swinging = new Map<Member, number>();
  private lastHandle = 0;
  private ground?: Id;

  constructor(
    private readonly havok: Havok,
    private readonly members: Members,
  ) {}

  addDrive(base: Handle, body: Handle): Handle {
    return this.add({ first: this.end(base), second: this.end(body) });
  }

  setDrive(handle: Handle, setting: EngineDrive): void {
    const link = this.links.get(handle);
    if (!link) return;
    link.drive = setting.forceLimit > 0 || setting.torqueLimit > 0 ? setting : undefined;
    if (link.drive) this.wake(link);
    else this.unjoin(link);
  }

  addTether(first: Handle, second: Handle, setting: EngineTether): Handle {
    const link: Link = { first: this.end(first), second: this.end(second), isTether: true };
    link.constraint = this.join(link);
    link.constraint.setFrames(
      v.poseOf({ position: v.toLocal(this.poseOf(link.first), setting.firstAnchor) }),
      v.poseOf({ position: v.toLocal(this.poseOf(link.second), setting.secondAnchor) }),
    );
    link.constraint.limit(axis.distance, 0, setting.length);
    return this.add(link);
  }

  addJoint(base: Handle, body: Handle, setting: EngineJoint): Handle {
    const link: Link = { first: this.end(base), second: this.end(body) };
    link.friction = this.join(link);
    link.constraint = this.join(link);
    for (let index = 0; index < axis.count; index++)
      if (index !== (setting.turns ? axis.turn : axis.slide)) link.constraint.lock(index);
    const handle = this.add(link);
    this.setJoint(handle, setting);
    return handle;
  }

  setJoint(handle: Handle, setting: EngineJoint): void {
    const link = this.links.get(handle);
    if (!link?.constraint || !link.friction || !isWhole(link)) return;
    link.joint = setting;
    // Havok wakes a constraint's bodies whenever it is written to, so they would never fall asleep.
    const written = JSON.stringify({ ...setting, force: 0 });
    if (written === link.written) return;
    link.written = written;
    const free = setting.turns ? axis.turn : axis.slide;
    for (const each of [link.constraint, link.friction])
      each.setFrames(setting.baseFrame, setting.bodyFrame);
    link.constraint.limit(free, setting.lower, setting.upper);
    link.constraint.spring(free, setting.stiffness, setting.damping, unlimited);
    // Havok's motors are soft, so friction is a spring that takes back what it has let slip.
    const grip = setting.motorSpeed === 0 ? frictionStiffness : 0;
    link.friction.spring(free, grip, frictionDamping, setting.motorLimit, setting.motorSpeed);
  }

  remove(handle: Handle): void {
    const link = this.links.get(handle);
    if (link) this.unjoin(link);
    this.links.delete(handle);
  }

  /** Frees the constraints of a body that is about to go. Its links stay, and do nothing. */
  release(member: Member): void {
    for (const link of this.links.values())
      if (link.first === member || link.second === member) this.unjoin(link);
  }

  dispose(): void {
    for (const handle of this.links.keys()) this.remove(handle);
    if (this.ground === undefined) return;
    this.havok.module.HP_World_RemoveBody([this.havok.world], [this.ground]);
    this.havok.module.HP_Body_Release([this.ground]);
    this.ground = undefined;
  }

  /** Gives Havok the drives' settings, for a step of this length. */
  beforeStep(seconds: number): void {
    this.swinging.clear();
    for (const link of this.links.values()) {
      const { first, second, drive } = link;
      for (const end of link.isTether ? [first, second] : [link.joint && second])
        if (end?.isAwake && !end.passes)
          this.swinging.set(end, link.isTether ? cancelledShare.tethered : cancelledShare.jointed);
      if (!isWhole(link)) this.unjoin(link);
      else if (drive && second && first) this.setLock(link, drive, seconds);
      else if (drive && second) this.setMotors(link, second, drive, seconds);
    }
  }

  /** Whether a hinge or a slide moves it. */
  isJointed(member: Member): boolean {
    return [...this.links.values()].some(({ second, joint }) => joint && second === member);
  }

  /** For a substep, on the bodies of hinges, slides and tethers. */
  cancelBraking(seconds: number): void {
    for (const [member, share] of this.swinging)
      if (member.exists) cancelBraking(this.havok, member, share * seconds);
  }

  /** Gives awake bodies the steady forces of their hinges and slides, for this long. */
  exert(seconds: number): void {
    const { havok } = this;
    for (const link of this.links.values()) {
      const { first, second, joint } = link;
      if (!joint?.force || !second?.isAwake || !isWhole(link)) continue;
      const { point, linear, angular } = effortOf(second.state, joint);
      for (const end of [first, second]) {
        if (end?.state.type !== 'dynamic') continue;
        const share = end === second ? seconds : -seconds;
        havok.c.Body_ApplyImpulse(
          end.id,
          havok.putVector(0, point),
          havok.putVector(3, v.scale(linear, share)),
        );
        if (joint.turns)
          havok.c.Body_ApplyAngularImpulse(end.id, havok.putTurn(0, v.scale(angular, share)));
      }
    }
  }

  // A drive between two bodies is far stronger than anything that acts on them, so it is a lock.
  private setLock(link: Link, drive: EngineDrive, seconds: number): void {
    if (!link.constraint) {
      link.constraint = this.join(link);
      for (let index = 0; index < axis.count; index++) link.constraint.lock(index);
    }
    const frames = lockedFrames(this.poseOf(link.first), this.poseOf(link.second), drive, seconds);
    link.constraint.setFrames(frames.inBase, frames.inDriven);
  }

  private setMotors(link: Link, driven: Member, drive: EngineDrive, seconds: number): void {
    const { havok } = this;
    const constraint = (link.constraint ??= this.join(link));
    const state = this.members.stateOf(driven);
    const { pose } = state.motion;
    const share = havok.ask(havok.c.Body_GetGravityFactor, driven.id).float();
    const gravity = v.scale(havok.ask(havok.c.World_GetGravity, havok.world).vector(), share);
    const held = [...this.links.values()].filter((each) => each.first === driven && each.drive);
    const mass = held.reduce((sum, { second }) => sum + (second?.state.mass ?? 0), state.mass);
    // Other drives, such as those by which clay bears a body, ask for speeds that they never reach.
    const last = driven.passes && link.aim;
    link.aim = aimMotors(state, drive, gravity, seconds, mass, last);
    const { frame, speeds, limits } = link.aim;
    constraint.setFrames(
      { position: drive.anchor, rotation: frame },
      {
        position: v.toLocal(pose, drive.anchor),
        rotation: v.multiply(v.inverse(pose.rotation), frame),
      },
    );
    for (let index = 0; index < axis.count; index++)
      constraint.drive(index, speeds[index], limits[index]);
  }

  private add(link: Link): Handle {
    this.links.set(++this.lastHandle, link);
    return this.lastHandle;
  }

  private end(handle: Handle): Member | undefined {
    const member = this.members.find(handle);
    if (handle && !member) throw new Error("a joint's body is not in the scene");
    return member;
  }

  private poseOf(member: Member | undefined): Pose {
    return member ? this.members.stateOf(member).motion.pose : origin;
  }

  private join({ first, second }: Link): Constraint {
    return new Constraint(this.havok, first?.id ?? this.world(), second?.id ?? this.world(), true);
  }

  // A fixed body with no shape, which nothing can touch or find.
  private world(): Id {
    if (this.ground !== undefined) return this.ground;
    const { module, world } = this.havok;
    const body = module.HP_Body_Create()[1];
    module.HP_Body_SetMotionType(body, module.MotionType.STATIC);
    module.HP_World_AddBody([world], body, false);
    return (this.ground = body[0]);
  }

  private wake({ first, second }: Link): void {
    for (const end of [first, second])
      if (end?.exists) this.havok.c.Body_SetActivationState(end.id, activation.awake);
  }

  private unjoin(link: Link): void {
    if (!link.constraint) return;
    link.constraint.dispose(isWhole(link));
    link.friction?.dispose(isWhole(link));
    link.constraint = link.friction = link.aim = undefined;
    this.wake(link);
  }
}
