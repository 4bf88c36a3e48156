import type { Collider, EventQueue, PhysicsHooks, World } from '@dimforge/rapier3d-compat';
import { group, mayCollide } from '../adapter/member.js';
import { radiusOf } from '../adapter/shapes.js';
import type {
  Engine,
  EngineBody,
  EngineDrive,
  EngineJoint,
  EngineTether,
  Handle,
} from '../engine.js';
import { expected, PalpaError } from '../error.js';
import type { Shape } from '../shape.js';
import * as v from '../vectors.js';
import type { Bounds, MotionType, Pose, Vec3, Warning } from '../wasm/native.generated.js';
import { BasicJoints } from './basic-joints.js';
import { divideStep, lookAhead, partsForClap } from './blows.js';
import { createBody, poseParts, reshape } from './bodies.js';
import { Contacts } from './contacts.js';
import { describeColliders } from './describe.js';
import { Joints } from './joints.js';
import { type Member, Members } from './members.js';
import { isBasic, type Rapier, type RapierBody } from './rapier.js';
import { isTuned, untunedMessage } from './tune.js';

export interface RapierOptions {
  /** Rapier collision groups for the hands, which touch and take only what these collide with. */
  handGroups?: number;
  /** The same for the other bodies that Palpa adds. Both default to all. */
  bodyGroups?: number;
  /** Yours, to be given to each step. */
  events?: EventQueue;
  hooks?: PhysicsHooks;
}

const everyLayer = 0xffffffff;

const layersMeet = (a: number, b: number) => ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

/** Palpa as a guest in your Rapier world. It changes none of the world's settings. */
export class RapierEngine implements Engine<RapierBody> {
  private readonly isBasic: boolean;
  private readonly members: Members;
  private readonly joints: Joints;
  private readonly contacts: Contacts;
  // Rapier's box queries know of a new or a moved body only after its next step.
  private readonly unindexed = new Set<Member>();
  // A body that Rapier wakes by a touch falls freely for that step, so those near a hand are
  // woken beforehand.
  private readonly nearHands = new Set<Member>();
  private ownEvents?: EventQueue;
  private hasWarned = false;
  private warning?: Warning;
  private character?: Member;
  private readonly hands = new Set<Member>();

  constructor(
    private readonly rapier: Rapier,
    readonly world: World,
    private readonly options: RapierOptions = {},
  ) {
    // @react-three/rapier's world is a proxy, which `instanceof` cannot see through.
    if (!((world as Partial<World> | undefined)?.bodies instanceof rapier.RigidBodySet))
      throw expected('world', 'a World of the given Rapier', world);
    this.members = new Members(world);
    this.isBasic = isBasic(rapier);
    this.joints = new (this.isBasic ? BasicJoints : Joints)(rapier, world, this.members);
    this.contacts = new Contacts(world, this.members);
  }

  /**
   * Takes the place of `world.step`, which would ignore Palpa's filters. `World.advance` calls it;
   * call it yourself only between `beginStep` and `endStep`.
   */
  step(seconds = this.world.timestep): void {
    const { world, options } = this;
    const { timestep } = world;
    this.warnIfUntuned();
    for (const member of this.nearHands)
      if (this.members.isInWorld(member) && member.body?.isSleeping()) member.body.wakeUp();
    this.nearHands.clear();
    const awake = this.awake();
    this.contacts.beforeStep(awake);
    const undo = [lookAhead(world, awake, seconds), ...this.joints.beforeStep(awake)];
    const loose = awake.filter((each) => each.isHandled && !each.passes);
    undo.push(divideStep(world, this.members, loose, seconds, this.shuns));
    // A host's queue may drain itself before each part, and lose that part's events.
    const parts = options.events || this.isBasic ? 1 : partsForClap(world, awake, seconds);
    this.contacts.dividedSeconds = world.maxCcdSubsteps > 1 || parts > 1 ? seconds : 0;
    // Rapier calls no hooks unless it has a queue too.
    const events = options.events ?? (this.ownEvents ??= new this.rapier.EventQueue(true));
    world.timestep = seconds / parts;
    try {
      for (let part = 0; part < parts; part++) world.step(events, this.hooks);
    } finally {
      for (const each of undo.reverse()) each();
      world.timestep = timestep;
      this.members.noteStep();
      this.unindexed.clear();
    }
  }

  // A sweep holds a body back, into a hand that pushes it. Material takes a body through the step again,
  // as if its path were even. Rapier 0.19's sweeps would stop one at what it should pass through.
  private readonly shuns = (member: Member, other: Member): boolean =>
    mayCollide(member, other)
      ? Boolean(other.passes)
      : this.isBasic || Boolean(other.groups & group.material);

  /** Takes out the little that is left once Palpa's world has been disposed of. */
  dispose(): void {
    this.joints.dispose();
    for (const member of this.members.all())
      this.setFilter(member.handle, group.ordinary, group.all);
    this.ownEvents?.free();
    this.ownEvents = undefined;
  }

  /**
   * Names the player's own body, or its controller's collider. Hands, and the loose things that they
   * hold, then pass through it.
   */
  setCharacter(character: RapierBody | null): void {
    const handle = character && this.handleOf(character);
    if (this.character) this.setFilter(this.character.handle, group.ordinary, group.all);
    this.character = handle ? this.members.find(handle) : undefined;
    if (handle) this.setFilter(handle, group.ordinary, group.all & ~group.hand);
  }

  /** The predicate for `computeColliderMovement`, so that the player's own hands do not block it. */
  readonly blocksCharacter = (collider: Collider): boolean =>
    !this.isCarried(this.members.ofCollider(collider.handle));

  // A hand passes through what it holds, and what it has let go and not yet cleared.
  private isCarried(member: Member | undefined): boolean {
    if (!member || member.passes || member.groups & group.hand) return Boolean(member);
    return (
      member.state.type === 'dynamic' &&
      [...this.hands].some((hand) => hand.passes?.has(member.handle))
    );
  }

  private readonly hooks: PhysicsHooks = {
    filterContactPair: (first, second, firstBody, secondBody) => {
      const [a, b] = [this.members.ofCollider(first), this.members.ofCollider(second)];
      if (a && b && !mayCollide(a, b)) return null;
      const { character } = this;
      if (character && (a === character ? this.isCarried(b) : b === character && this.isCarried(a)))
        return null;
      const near = a?.passes ? b : b?.passes && a;
      if (near?.groups === group.ordinary) this.nearHands.add(near);
      const { hooks } = this.options;
      return !hooks || (a?.asksForHook === false && b?.asksForHook === false)
        ? this.rapier.SolverFlags.COMPUTE_IMPULSE
        : hooks.filterContactPair(first, second, firstBody, secondBody);
    },
    filterIntersectionPair: (...pair) =>
      this.options.hooks?.filterIntersectionPair(...pair) ?? true,
  };

  private warnIfUntuned(): void {
    if (this.hasWarned || isTuned(this.world)) return;
    this.hasWarned = true;
    this.warning = { code: 'engineTuning', count: 1, message: untunedMessage };
    console.warn(`Palpa: ${untunedMessage}`);
  }

  nextWarning(): Warning | undefined {
    const { warning } = this;
    this.warning = undefined;
    return warning;
  }

  refresh(): void {
    this.members.refresh();
  }

  handleOf(body: RapierBody): Handle {
    const isBody = typeof body === 'object' && 'isValid' in body && 'translation' in body;
    if (!isBody) throw expected('body', 'a Rapier RigidBody or Collider', body);
    const member = this.members.of(body);
    if (!this.members.isInWorld(member))
      throw new PalpaError('staleId', 'the body is not in this Rapier world');
    return member.handle;
  }

  nativeOf(body: Handle): RapierBody | undefined {
    return this.members.find(body)?.native;
  }

  // Whatever is done to the body next, its state must be read again.
  private change(handle: Handle): Member | undefined {
    const member = this.members.find(handle);
    if (member) member.readAt = -1;
    return member;
  }

  addBody(body: EngineBody): Handle {
    const layers = (body.isHand ? this.options.handGroups : this.options.bodyGroups) ?? everyLayer;
    const member = this.members.of(createBody(this.rapier, this.world, body, layers));
    member.radius = radiusOf(body.shape);
    member.state.friction = body.friction;
    member.parts = member.colliders;
    member.isHandled = true;
    member.asksForHook = false;
    if (body.isHand) {
      member.passes = new Set();
      this.hands.add(member);
    }
    this.hook(member);
    this.unindexed.add(member);
    return member.handle;
  }

  removeBody(handle: Handle): void {
    const member = this.members.find(handle);
    if (!member?.body) return;
    this.world.removeRigidBody(member.body);
    this.members.forget(member);
    this.hands.delete(member);
    this.unindexed.delete(member);
  }

  setShape(handle: Handle, shape: Shape): void {
    const member = this.change(handle);
    if (!member?.body) return;
    this.wakeNeighbours(member);
    member.parts = reshape(this.rapier, this.world, member.body, shape);
    member.radius = radiusOf(shape);
    this.hook(member);
    this.unindexed.add(member);
  }

  setMotionType(handle: Handle, type: MotionType): void {
    const { Dynamic, Fixed, KinematicVelocityBased } = this.rapier.RigidBodyType;
    const types = { static: Fixed, kinematic: KinematicVelocityBased, dynamic: Dynamic };
    const member = this.change(handle);
    member?.body?.setBodyType(types[type], true);
    if (!member) return;
    member.inspectedAt = -1;
    this.hook(member);
  }

  setGravityScale(handle: Handle, scale: number): void {
    this.members.find(handle)?.body?.setGravityScale(scale, false);
  }

  setFilter(handle: Handle, groups: number, collidesWith: number): void {
    const member = this.members.find(handle);
    if (!member || (member.groups === groups && member.collidesWith === (collidesWith | 0))) return;
    member.groups = groups;
    member.collidesWith = collidesWith | 0;
    this.hook(member);
    if (!member.passes) this.wakeNeighbours(member);
  }

  // A hook also stops Rapier from reusing old contacts, which let things slip on a turning cart.
  private hook(member: Member): void {
    const flag = this.rapier.ActiveHooks.FILTER_CONTACT_PAIRS;
    for (const collider of member.hooked)
      if (collider.isValid()) collider.setActiveHooks(collider.activeHooks() & ~flag);
    const isFiltered =
      member.groups !== group.ordinary ||
      member.collidesWith !== group.all ||
      Boolean(member.exemptFrom?.size);
    const isCart = member.radius !== undefined && member.body?.isKinematic();
    member.hooked =
      isFiltered || isCart ? member.colliders.filter((c) => !(c.activeHooks() & flag)) : [];
    for (const collider of member.hooked) collider.setActiveHooks(collider.activeHooks() | flag);
  }

  // Rapier does not wake what rests on a body that stops colliding, or jumps.
  private wakeNeighbours(member: Member): void {
    // A collider that has been removed since the step, as a reshaped piece's is, comes as null.
    const others: (Collider | null)[] = [];
    for (const collider of member.colliders)
      this.world.contactPairsWith(collider, (other) => others.push(other));
    for (const other of others) other?.parent()?.wakeUp();
  }

  setHandCollides(hand: Handle, body: Handle, collides: boolean): void {
    this.members.find(hand)?.setHandCollides(body, collides);
  }

  poseHandParts(hand: Handle, poses: Float32Array): void {
    const member = this.members.find(hand);
    if (member) poseParts(this.world, member, poses, !this.isBasic);
  }

  wake(handle: Handle): void {
    this.members.find(handle)?.body?.wakeUp();
  }

  sleep(handle: Handle): void {
    const member = this.members.find(handle);
    // Only a new contact wakes a body, so it would be a fixed one to whatever is already at it.
    if (member?.body?.isSleeping() === false && !this.contacts.isApproached(member))
      this.change(handle)?.body?.sleep();
  }

  getState(handle: Handle) {
    const member = this.members.find(handle);
    return member && this.members.stateOf(member);
  }

  setPose(handle: Handle, { position, rotation }: Pose): void {
    const member = this.change(handle);
    if (!member) return;
    this.wakeNeighbours(member);
    member.native.setTranslation(position, true);
    member.native.setRotation(rotation, true);
    this.unindexed.add(member);
  }

  setVelocity(handle: Handle, velocity: Vec3, angularVelocity: Vec3): void {
    const body = this.change(handle)?.body;
    body?.setLinvel(velocity, true);
    body?.setAngvel(angularVelocity, true);
  }

  applyImpulse(handle: Handle, impulse: Vec3, point: Vec3): void {
    // Waking one that is awake would restart its wait for sleep.
    const body = this.change(handle)?.body;
    body?.applyImpulseAtPoint(impulse, point, body.isSleeping());
  }

  addDrive(base: Handle, body: Handle): Handle {
    return this.joints.addDrive(base, body);
  }

  setDrive(drive: Handle, setting: EngineDrive): void {
    this.joints.setDrive(drive, setting);
  }

  removeDrive(drive: Handle): void {
    this.joints.remove(drive);
  }

  addTether(first: Handle, second: Handle, setting: EngineTether): Handle {
    return this.joints.addTether(first, second, setting);
  }

  removeTether(tether: Handle): void {
    this.joints.remove(tether);
  }

  addJoint(base: Handle, body: Handle, setting: EngineJoint): Handle {
    return this.joints.addJoint(base, body, setting);
  }

  setJoint(joint: Handle, setting: EngineJoint): void {
    this.joints.setJoint(joint, setting);
  }

  removeJoint(joint: Handle): void {
    this.joints.remove(joint);
  }

  setPairCollides(first: Handle, second: Handle, collides: boolean): void {
    const member = this.members.find(first);
    if (!member) return;
    member.setPairCollides(second, collides);
    this.hook(member);
  }

  private isSolid(collider: Collider): boolean {
    const layers = this.options.handGroups ?? everyLayer;
    return (
      !collider.isSensor() && collider.isEnabled() && layersMeet(layers, collider.collisionGroups())
    );
  }

  listBodies(box: Bounds): Handle[] {
    const half = v.scale(v.subtract(box.upper, box.lower), 0.5);
    const centre = v.add(box.lower, half);
    const colliders: Collider[] = [];
    this.world.collidersWithAabbIntersectingAabb(
      centre,
      half,
      (found) => colliders.push(found) > 0,
    );
    for (const member of this.unindexed) {
      if (!this.members.isInWorld(member)) continue;
      const { position } = this.members.stateOf(member).motion.pose;
      if (v.length(v.subtract(position, centre)) <= (member.radius ?? Infinity) + v.length(half))
        colliders.push(...member.colliders);
    }
    const handles = new Set<Handle>();
    for (const collider of colliders) {
      const member = this.members.of(collider);
      if (
        !(member.collidesWith & group.hand) ||
        handles.has(member.handle) ||
        !this.isSolid(collider)
      )
        continue;
      handles.add(member.handle);
      this.members.inspect(member);
      member.isListed = !member.passes;
    }
    return [...handles];
  }

  private awake(): Member[] {
    const { members, unindexed } = this;
    const awake = [...unindexed].filter((member) => members.isInWorld(member));
    this.world.forEachActiveRigidBody((body) => {
      const member = members.of(body);
      if (!unindexed.has(member)) awake.push(member);
    });
    return awake;
  }

  listAwakeBodies(): Handle[] {
    return this.awake().map((member) => member.handle);
  }

  describeShape(handle: Handle, box: Bounds) {
    const member = this.members.find(handle);
    if (!member) return { isWhole: true };
    const solid = member.colliders.filter((collider) => this.isSolid(collider));
    return describeColliders(this.rapier, solid, this.members.stateOf(member).motion.pose, box);
  }

  listContacts() {
    return this.contacts.list();
  }

  getGravity(): Vec3 {
    return this.world.gravity;
  }
}
