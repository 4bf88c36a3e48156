import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import { group } from '../adapter/member.js';
import { patchOf } from '../adapter/shapes.js';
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
import type { Bounds, MotionType, Pose, Vec3 } from '../wasm/native.generated.js';
import { addBody, poseParts, removeBody, reshape } from './bodies.js';
import { Contacts } from './contacts.js';
import { describeLeaves, type Leaf } from './describe.js';
import { Exemptions } from './exemptions.js';
import { Havok, type Id } from './havok.js';
import { Joints } from './joints.js';
import { activation, Members, motionTypes, overlap, type Member } from './members.js';
import { keepAwake } from './slow.js';
import { followsItsNode, Targets } from './targets.js';

/** As a PhysicsShape's `filterMembershipMask` and `filterCollideMask`. Both default to all. */
export interface HavokLayers {
  membership?: number;
  collidesWith?: number;
}

export interface HavokOptions {
  /** For the hands, which touch and take only what these collide with. */
  handLayers?: HavokLayers;
  /** For the other bodies that Palpa adds. */
  bodyLayers?: HavokLayers;
}

// Havok's solver has a fixed number of passes, so it needs short steps to be stiff.
const substepsASecond = 720;
// Twice as many keep a load still on a mechanism that is this many times lighter.
const heavyLoadRatio = 10;
// Told that the ideal step is this share of the real one, Havok makes its solver as stiff as it can.
const idealShare = 0.6;
// Havok adds gravity in four parts of a substep. An impulse that is to balance it, and not make a body
// creep, must come this much before the substep, and the rest after.
const leadingShare = 5 / 8;
const neighbourMetres = 0.02;

function pluginOf(scene: Scene): HavokPlugin {
  if (typeof (scene as Partial<Scene> | undefined)?.render !== 'function')
    throw expected('scene', 'a Babylon.js Scene', scene);
  const plugin = (scene as Partial<Scene>).getPhysicsEngine?.()?.getPhysicsPlugin();
  if (plugin?.name !== 'HavokPlugin')
    throw new PalpaError(
      'state',
      'the scene has no Havok: give a HavokPlugin to enablePhysics first',
    );
  if (scene.floatingOriginMode)
    throw new PalpaError('engine', 'Palpa cannot work in a scene with a floating origin');
  return plugin as HavokPlugin;
}

/**
 * Palpa as a guest in a Babylon.js scene's Havok physics. Until it is disposed of, Palpa's world steps
 * that physics and the scene does not. Palpa's axes are right-handed, so in a left-handed scene its Z is
 * the opposite of the scene's.
 */
export class HavokEngine implements Engine<PhysicsBody> {
  private readonly plugin: HavokPlugin;
  private readonly physics: PhysicsEngine;
  private readonly havok: Havok;
  private readonly members: Members;
  private readonly joints: Joints;
  private readonly contacts: Contacts;
  private readonly exemptions: Exemptions;
  private readonly targets: Targets;
  private readonly sceneStepped: boolean;
  private isDisposed = false;

  constructor(
    readonly scene: Scene,
    private readonly options: HavokOptions = {},
  ) {
    this.plugin = pluginOf(scene);
    this.physics = scene.getPhysicsEngine() as PhysicsEngine;
    const module = this.plugin._hknp as HavokPhysicsWithBindings;
    const [world] = this.plugin.world as [Id];
    const sources = Reflect.get(this.plugin, '_shapes') as Map<Id, PhysicsShape>;
    this.havok = new Havok(module, world, scene.useRightHandedSystem ? 1 : -1);
    this.members = new Members(this.havok, this.physics, sources);
    this.joints = new Joints(this.havok, this.members);
    this.contacts = new Contacts(this.havok, this.members);
    this.exemptions = new Exemptions(this.havok);
    this.targets = new Targets(scene, this.plugin);
    this.plugin.onCollisionObservable.add(this.contacts.note);
    this.sceneStepped = scene.physicsEnabled;
    scene.physicsEnabled = false;
  }

  /**
   * Steps the scene's physics, with its observables, and moves its meshes. `World.advance` calls it;
   * call it yourself only between `beginStep` and `endStep`.
   */
  step(seconds: number): void {
    const { scene, plugin, members, joints, contacts } = this;
    scene.onBeforePhysicsObservable.notifyObservers(scene);
    this.targets.beforeStep(this.physics.getBodies(), seconds);
    members.refresh();
    this.exemptions.update(members.all(), seconds);
    keepAwake(this.havok, members.all(), seconds);
    const rate = (this.hasHeavyLoad() ? 2 : 1) * substepsASecond;
    contacts.beforeStep(members.all());
    joints.beforeStep(seconds);
    const count = Math.max(Math.ceil(seconds * rate - 1e-3), 1);
    const substep = seconds / count;
    // Babylon moves the mesh of each body that it is given, which most need only once.
    const bodies = this.physics.getBodies().filter((body) => !followsItsNode(body));
    const led = bodies.filter((body) => !body.disablePreStep);
    const usual = plugin.getTimeStep();
    plugin.setTimeStep(substep);
    // Babylon sets the ideal step again before each one.
    const { module } = this.havok;
    const setIdeal = Reflect.get(module, 'HP_World_SetIdealStepTime');
    module.HP_World_SetIdealStepTime = (world, step) => setIdeal(world, idealShare * step);
    try {
      for (let i = 0; i < count; i++) {
        joints.exert(i === 0 ? leadingShare * substep : substep);
        joints.cancelBraking(substep);
        contacts.beforeSubstep(i * substep);
        plugin.executeStep(substep, i === count - 1 ? bodies : led.filter((b) => !b.isDisposed));
      }
      joints.exert((1 - leadingShare) * substep);
    } finally {
      module.HP_World_SetIdealStepTime = setIdeal;
      plugin.setTimeStep(usual);
      members.refresh();
    }
    scene.onAfterPhysicsObservable.notifyObservers(scene);
  }

  // By the contacts of the last step.
  private hasHeavyLoad(): boolean {
    const bears = (bearer: Member | undefined, load: Member | undefined) =>
      bearer &&
      load &&
      !load.passes &&
      load.state.mass > heavyLoadRatio * bearer.state.mass &&
      this.joints.isJointed(bearer);
    return this.contacts.list().some(({ first, second }) => {
      const [a, b] = [this.members.find(first), this.members.find(second)];
      return bears(a, b) === true || bears(b, a) === true;
    });
  }

  /** Gives the physics back to the scene. Dispose of Palpa's world first, and of the scene after. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.refresh();
    this.targets.dispose();
    this.joints.dispose();
    this.exemptions.release();
    this.contacts.dispose(this.members.all());
    this.plugin.onCollisionObservable.removeCallback(this.contacts.note);
    this.havok.dispose();
    this.scene.physicsEnabled = this.sceneStepped;
  }

  refresh(): void {
    this.members.refresh();
  }

  handleOf(body: PhysicsBody): Handle {
    if (!(body instanceof PhysicsBody)) throw expected('body', 'a Babylon.js PhysicsBody', body);
    if (!this.physics.getBodies().includes(body))
      throw new PalpaError('staleId', 'the body is not in this scene');
    const member = this.members.of(body);
    member.isKnown = true;
    return member.handle;
  }

  nativeOf(body: Handle): PhysicsBody | undefined {
    return this.members.find(body)?.native;
  }

  addBody(body: EngineBody): Handle {
    const layers = body.isHand ? this.options.handLayers : this.options.bodyLayers;
    const { membership = -1, collidesWith = -1 } = layers ?? {};
    const { havok, scene, members } = this;
    return addBody(havok, scene, members, body, [membership | 0, collidesWith | 0]).handle;
  }

  removeBody(handle: Handle): void {
    const member = this.members.find(handle);
    if (!member) return;
    this.wakeNeighbours(member);
    this.exemptions.release(member);
    this.joints.release(member);
    removeBody(this.havok, member);
    this.members.dropDestroyed();
  }

  setShape(handle: Handle, shape: Shape): void {
    this.moveAbout(handle, (member) => reshape(this.havok, member, shape));
  }

  setPose(handle: Handle, pose: Pose): void {
    const { havok } = this;
    this.moveAbout(handle, ({ id }) => havok.c.Body_SetQTransform(id, havok.putPose(0, pose)));
  }

  // Havok does not wake what rests on a body that jumps, or stops colliding.
  private moveAbout(handle: Handle, move: (member: Member) => void): void {
    const member = this.members.find(handle);
    if (!member) return;
    this.wakeNeighbours(member);
    move(member);
    this.wake(handle);
    this.wakeNeighbours(member);
  }

  private wakeNeighbours(member: Member): void {
    if (member.collidesWith === 0) return;
    for (const other of this.members.all())
      if (!other.isAwake && other.state.type === 'dynamic')
        if (overlap(member.bounds, other.bounds, neighbourMetres)) this.wake(other.handle);
  }

  setMotionType(handle: Handle, type: MotionType): void {
    this.moveAbout(handle, ({ id }) => this.havok.c.Body_SetMotionType(id, motionTypes[type]));
  }

  setGravityScale(handle: Handle, scale: number): void {
    const member = this.members.find(handle);
    if (member) this.havok.c.Body_SetGravityFactor(member.id, scale);
  }

  setFilter(handle: Handle, groups: number, collidesWith: number): void {
    const member = this.members.find(handle);
    if (!member || (member.groups === groups && member.collidesWith === (collidesWith | 0))) return;
    this.moveAbout(handle, () => Object.assign(member, { groups, collidesWith: collidesWith | 0 }));
  }

  setHandCollides(hand: Handle, body: Handle, collides: boolean): void {
    this.members.find(hand)?.setHandCollides(body, collides);
  }

  setPairCollides(first: Handle, second: Handle, collides: boolean): void {
    this.members.find(first)?.setPairCollides(second, collides);
  }

  poseHandParts(hand: Handle, poses: Float32Array): void {
    const member = this.members.change(hand);
    if (member) poseParts(this.havok, member, poses);
  }

  wake(handle: Handle): void {
    const member = this.members.change(handle);
    if (member) this.havok.c.Body_SetActivationState(member.id, activation.awake);
  }

  sleep(handle: Handle): void {
    const member = this.members.change(handle);
    if (member) this.havok.c.Body_SetActivationState(member.id, activation.asleep);
  }

  getState(handle: Handle) {
    const member = this.members.find(handle);
    return member && this.members.stateOf(member);
  }

  setVelocity(handle: Handle, velocity: Vec3, angularVelocity: Vec3): void {
    const { havok } = this;
    const member = this.members.change(handle);
    if (!member) return;
    this.wake(handle);
    havok.c.Body_SetLinearVelocity(member.id, havok.putVector(0, velocity));
    havok.c.Body_SetAngularVelocity(member.id, havok.putTurn(0, angularVelocity));
  }

  applyImpulse(handle: Handle, impulse: Vec3, point: Vec3): void {
    const { havok } = this;
    const member = this.members.change(handle);
    if (member)
      havok.c.Body_ApplyImpulse(member.id, havok.putVector(0, point), havok.putVector(3, impulse));
  }

  addDrive(base: Handle, body: Handle): Handle {
    return this.joints.addDrive(base, body);
  }

  setDrive(drive: Handle, setting: EngineDrive): void {
    this.joints.setDrive(drive, setting);
  }

  removeDrive = (link: Handle): void => this.joints.remove(link);
  removeTether = this.removeDrive;
  removeJoint = this.removeDrive;

  addTether(first: Handle, second: Handle, setting: EngineTether): Handle {
    return this.joints.addTether(first, second, setting);
  }

  addJoint(base: Handle, body: Handle, setting: EngineJoint): Handle {
    return this.joints.addJoint(base, body, setting);
  }

  setJoint(joint: Handle, setting: EngineJoint): void {
    this.joints.setJoint(joint, setting);
  }

  // Those of a host's body that a hand would touch.
  private solidLeaves(member: Member): Leaf[] {
    const { havok } = this;
    const { membership = -1, collidesWith = -1 } = this.options.handLayers ?? {};
    return this.members.leavesOf(member).filter(({ id, source }) => {
      havok.ask(havok.c.Shape_GetFilterInfo, id);
      return !source?.isTrigger && havok.integer(0) & collidesWith && havok.integer(1) & membership;
    });
  }

  listBodies(box: Bounds): Handle[] {
    const found = this.members
      .all()
      .filter((member) => member.collidesWith & group.hand && overlap(member.bounds, box))
      .filter((member) => member.own ?? this.solidLeaves(member).length);
    for (const member of found) member.isKnown = true;
    return found.map((member) => member.handle);
  }

  listAwakeBodies(): Handle[] {
    return this.members.all().flatMap((member) => (member.isAwake ? member.handle : []));
  }

  describeShape(handle: Handle, box: Bounds) {
    const member = this.members.find(handle);
    if (!member || member.own) return { shape: member?.own?.shape, isWhole: true };
    const patch = patchOf(box, this.members.stateOf(member).motion.pose);
    return describeLeaves(this.havok, this.solidLeaves(member), patch);
  }

  listContacts() {
    return this.contacts.list();
  }

  getGravity(): Vec3 {
    const { havok } = this;
    return havok.ask(havok.c.World_GetGravity, havok.world).vector();
  }
}
