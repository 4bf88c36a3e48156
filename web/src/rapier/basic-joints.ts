// The port's drives, hinges and slides on Rapier 0.19, whose motors have no limit of force, and
// whose joints have anchors but no frames that can be turned.
//
// A drive becomes dampers, which basic-drives.ts sets. A hinge or a slide becomes several joints that
// each hold one point.
import type { ImpulseJoint, JointAxesMask } from '@dimforge/rapier3d-compat';
import { lockedFrames, velocityAt } from '../adapter/motors.js';
import type { EngineDrive, EngineJoint, EngineState } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose, Vec3 } from '../wasm/native.generated.js';
import { Damper, foreseeBlows } from './basic-drives.js';
import { forceBased, Joints, leastDamping, noAxes, type Link } from './joints.js';
import type { Member } from './members.js';

// A drive's dampers are never stiffer than give its limits at these speeds.
const leastMetresASecond = 0.02;
const leastRadiansASecond = 0.2;
// Friction is a spring until it has been stretched this far, and then it slips.
const slack = { metres: 0.0001, radians: 0.0004 };
const stickingDamping = 0.2; // in steps, times the stiffness
const slowestSlipMetresASecond = 1e-4;
// Stops that are further than this cannot be reached in a step.
const farthestStopRadians = 1;
const shortestArmMetres = 0.005;
const longestArmRadii = 4;
const wholePoint = 0b111 as JointAxesMask;
const acrossX = 0b110 as JointAxesMask;

interface Drive {
  setting: EngineDrive;
  moves: Damper;
  turns: Damper;
}

/** A hinge or a slide, whose travel is measured along X at a point that is `arm` from its axis. */
interface Pins {
  joints: ImpulseJoint[];
  friction: ImpulseJoint;
  setting: EngineJoint;
  /** The point, in the body's frame; and the way that it travels, in the base's. */
  point: Vec3;
  way: Vec3;
  /** Metres of that travel for a unit of the joint's. */
  arm: number;
  /** Where the point is in the base's frame, and how far friction's spring is stretched. */
  place: Vec3;
  stretch: number;
  /** How far the point went since it was last written. */
  travel: number;
  written?: string;
}

// Joints that are solved one by one settle at once if a push on each does not move the others. That is
// so for two points a radius of gyration either side of the centre of mass, and for a hinge's centre of
// percussion. These are in the joint's frame.
function pointsOf(state: EngineState, { bodyFrame, turns }: EngineJoint) {
  const { x, y, z } = state.inertia;
  const radius = Math.max(Math.sqrt(Math.max(x, y, z) / state.mass) || 0, shortestArmMetres);
  const centre = v.toLocal(bodyFrame, v.toLocal(state.motion.pose, state.centreOfMass));
  const middle = turns ? v.vec3(centre.x) : centre;
  const held = [-radius, radius].map((along) => v.add(middle, v.vec3(along)));
  if (!turns)
    return {
      held: [...held, v.add(middle, v.vec3(0, radius))],
      point: centre,
      way: v.vec3(1),
      arm: 1,
    };
  const frame = v.multiply(state.motion.pose.rotation, bodyFrame.rotation);
  const axis = v.rotate(v.multiply(v.inverse(state.inertiaAxes), frame), v.vec3(1));
  const spread = (x * axis.x ** 2 + y * axis.y ** 2 + z * axis.z ** 2) / state.mass;
  const distance = Math.hypot(centre.y, centre.z);
  const arm = Math.min(
    distance + spread / distance || Infinity,
    distance + longestArmRadii * radius,
  );
  const outward =
    distance > 1e-6 ? v.vec3(0, centre.y / distance, centre.z / distance) : v.vec3(0, 1);
  return { held, point: v.add(middle, outward, arm), way: v.cross(v.vec3(1), outward), arm };
}

const slackOf = ({ turns }: EngineJoint, arm: number) =>
  turns ? arm * slack.radians : slack.metres;

export class BasicJoints extends Joints {
  private readonly pins = new Map<Link, Pins>();
  private readonly drives = new Map<Link, Drive>();
  protected override readonly hasPasses = false;

  override beforeStep(awake: readonly Member[]): (() => void)[] {
    const drives = [...this.drives].filter(([link]) => this.isWhole(link));
    const { undo, speeds } = foreseeBlows(
      this.world,
      this.members,
      awake,
      (member) => drives.find(([{ second }]) => second === member)?.[1].setting,
      this.findHolders(),
    );
    for (const [{ joint, second }, drive] of drives)
      if (joint && second) this.setDampers(joint, second, drive, speeds.get(second));
    for (const [link, pins] of this.pins)
      if (link.second && awake.includes(link.second) && this.isWhole(link))
        this.setFriction(link, link.second, pins);
    return [...undo, ...super.beforeStep(awake)];
  }

  protected override setLock(link: Link, base: Member, driven: Member, setting: EngineDrive): void {
    const [basePose, pose] = [this.poseOf(base), this.poseOf(driven)];
    const { inBase: a, inDriven: b } = lockedFrames(
      basePose,
      pose,
      setting,
      this.strideOf(base, setting),
    );
    this.unjoin(link);
    this.join(link, this.rapier.JointData.fixed(a.position, a.rotation, b.position, b.rotation));
  }

  protected override setMotors(link: Link, driven: Member, setting: EngineDrive): void {
    if (!link.joint) this.pin(link, v.zero, v.zero, v.vec3(1), noAxes);
    driven.wanted = { ...setting.velocity };
    const dampers = this.drives.get(link) ?? {
      moves: new Damper(leastMetresASecond),
      turns: new Damper(leastRadiansASecond),
    };
    this.drives.set(link, { ...dampers, setting });
  }

  private setDampers(joint: ImpulseJoint, driven: Member, drive: Drive, blow?: number): void {
    const state = this.members.stateOf(driven);
    const { anchor, velocity, angularVelocity, forceLimit, torqueLimit } = drive.setting;
    joint.setAnchor1(anchor);
    joint.setAnchor2(v.toLocal(state.motion.pose, anchor));
    // A body that would fall without the motor lacks that speed too.
    const fall = v.scale(
      this.world.gravity,
      (driven.body?.gravityScale() ?? 0) * this.world.timestep,
    );
    const toFrame = v.inverse(joint.frameX1());
    const damp = (first: number, wanted: Vec3, damping: number) => {
      const { x, y, z } = v.rotate(toFrame, wanted);
      for (const [i, speed] of [x, y, z].entries()) this.setMotor(joint, first + i, speed, damping);
    };
    const [now, spin] = [v.add(velocityAt(state, anchor), fall), state.motion.angularVelocity];
    const { timestep } = this.world;
    const reach = (forceLimit * timestep) / this.massOf(driven);
    damp(0, velocity, drive.moves.next(velocity, now, forceLimit, reach, blow));
    const { x, y, z } = state.inertia;
    const turningReach = (torqueLimit * timestep) / Math.max(x, y, z);
    // The blow's speed says nothing of how it will turn the body.
    damp(
      3,
      angularVelocity,
      drive.turns.next(angularVelocity, spin, torqueLimit, turningReach, blow && 0),
    );
  }

  protected override makeJoint(): void {
    // `writeJoint` makes its joints afresh whenever their axes change.
  }

  protected override writeJoint(link: Link, setting: EngineJoint, standIn: Pose): void {
    if (!link.second) return;
    const old = this.pins.get(link);
    this.unjoin(link);
    const { baseFrame, bodyFrame, turns } = setting;
    const { held, point, way, arm } = pointsOf(this.members.stateOf(link.second), setting);
    const inBase = (point: Vec3) => v.toWorld(standIn, v.toWorld(baseFrame, point));
    const pin = (point: Vec3, way: Vec3, locked: JointAxesMask) => {
      const axis = v.subtract(inBase(way), inBase(v.zero));
      return this.pin(link, inBase(point), v.toWorld(bodyFrame, point), axis, locked);
    };
    const friction = pin(point, way, noAxes);
    const joints = held.map((each) => pin(each, v.vec3(1), turns ? wholePoint : acrossX));
    const stops = pin(point, way, noAxes);
    const travel = (offset: number) =>
      turns
        ? arm * Math.sin(Math.min(Math.max(offset, -farthestStopRadians), farthestStopRadians))
        : offset;
    const { raw } = this.world.impulseJoints;
    raw.jointSetLimits(stops.handle, 0, travel(setting.lower), travel(setting.upper));
    this.setMotor(stops, 0, 0, setting.damping / arm ** 2, setting.stiffness / arm ** 2);
    const wayInBase = v.subtract(inBase(way), inBase(v.zero));
    const moved = old ? v.dot(v.subtract(inBase(point), old.place), wayInBase) : 0;
    const most = slackOf(setting, arm);
    this.pins.set(link, {
      joints: [friction, ...joints, stops],
      friction,
      setting,
      point: v.toWorld(bodyFrame, point),
      way: wayInBase,
      arm,
      place: inBase(point),
      stretch: Math.min(Math.max((old?.stretch ?? 0) + moved, -most), most),
      travel: moved,
    });
  }

  protected override unjoin(link: Link): void {
    for (const joint of this.pins.get(link)?.joints ?? [])
      if (joint.isValid()) this.world.removeImpulseJoint(joint, true);
    this.pins.delete(link);
    this.drives.delete(link);
    super.unjoin(link);
  }

  private setFriction({ first }: Link, second: Member, pins: Pins): void {
    const { arm, setting } = pins;
    const state = this.members.stateOf(second);
    const point = v.toWorld(state.motion.pose, pins.point);
    const carried = first ? velocityAt(this.members.stateOf(first), point) : v.zero;
    const way = v.rotate(this.poseOf(first).rotation, pins.way);
    const wanted = setting.motorSpeed * arm;
    const speed = v.dot(v.subtract(velocityAt(state, point), carried), way);
    const lacking = Math.abs(wanted - speed);
    const [limit, most, seconds] = [
      setting.motorLimit / arm,
      slackOf(setting, arm),
      this.world.timestep,
    ];
    // A motor has taken it where it is, or it has been put there.
    if (wanted !== 0 || Math.abs(pins.travel) > 2 * (most + Math.abs(speed) * seconds))
      pins.stretch = 0;
    const sticks = wanted === 0 && Math.abs(pins.stretch + speed * seconds) <= most;
    const stiffness = sticks ? limit / most : 0;
    const damping = sticks
      ? stiffness * seconds * stickingDamping
      : limit / Math.max(lacking, slowestSlipMetresASecond);
    const written = `${stiffness} ${damping}`;
    if (written !== pins.written)
      this.setMotor(pins.friction, 0, wanted, damping, stiffness, -pins.stretch);
    pins.written = written;
  }

  private pin(link: Link, first: Vec3, second: Vec3, axis: Vec3, locked: JointAxesMask) {
    return this.join(link, this.rapier.JointData.generic(first, second, axis, locked));
  }

  private setMotor(
    { handle }: ImpulseJoint,
    axis: number,
    speed: number,
    damping: number,
    stiffness = 0,
    position = 0,
  ): void {
    const { raw } = this.world.impulseJoints;
    raw.jointConfigureMotorModel(handle, axis, forceBased);
    raw.jointConfigureMotor(
      handle,
      axis,
      position,
      speed,
      stiffness,
      Math.max(damping, leastDamping),
    );
  }
}
