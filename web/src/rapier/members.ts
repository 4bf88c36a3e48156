// The Rapier bodies that Palpa knows of, each under a handle that is never used again.
import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { EngineState, Handle } from '../engine.js';
import { multiply, quat, vec3 } from '../vectors.js';
import type { RapierBody } from './rapier.js';

export const group = { ordinary: 1, hand: 2, suspended: 8, all: -1 } as const;

// Stands for the mass or inertia of an axis that the host has locked.
const immovable = 1e9;
const contactHook = 1; // ActiveHooks.FILTER_CONTACT_PAIRS

export class Member {
  groups: number = group.ordinary;
  collidesWith: number = group.all;
  /** Of a hand: the bodies that it passes through, and its parts. */
  passes?: Set<Handle>;
  parts?: Collider[];
  partPoses?: Float32Array;
  /** Of a body that Palpa added: how far it reaches from its origin. */
  radius?: number;
  /** Of a host's body: what its colliders were, to notice a change by. */
  shapeKey?: unknown[];
  /** Colliders on which Palpa switched on the contact hook. */
  hooked: Collider[] = [];
  /** Whether the host has done so on any. Rapier cannot be asked during a step. */
  asksForHook = true;
  /** Palpa added it, or has driven it. */
  isHandled = false;
  looksAhead = false;
  /** A box query has listed it since the last step. */
  isListed = false;
  /** The `Members.epoch` at which `state` was read. */
  readAt = -1;
  readonly state: EngineState = {
    type: 'static',
    motion: {
      pose: { position: vec3(), rotation: quat() },
      velocity: vec3(),
      angularVelocity: vec3(),
    },
    centreOfMass: vec3(),
    mass: 0,
    inertia: vec3(),
    inertiaAxes: quat(),
    shapeVersion: 0,
  };
  /** Its motion as the step numbered `step` began. */
  readonly before = { step: -1, velocity: vec3(), angularVelocity: vec3(), centreOfMass: vec3() };

  constructor(
    readonly handle: Handle,
    readonly native: RapierBody,
    /** Undefined for a collider alone. */
    readonly body: RigidBody | undefined,
  ) {}

  get colliders(): Collider[] {
    const { body } = this;
    if (!body) return [this.native as Collider];
    return this.parts ?? Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));
  }
}

function noteHostChanges(member: Member): void {
  const { colliders, hooked } = member;
  member.asksForHook = colliders.some(
    (collider) => collider.activeHooks() & contactHook && !hooked.includes(collider),
  );
  const key = colliders.flatMap((collider): unknown[] => {
    const { shape } = collider;
    const offset = member.body && collider.translationWrtParent();
    // A mesh's volume takes as long to find as the mesh is big.
    const volume = 'vertices' in shape || 'heights' in shape ? 0 : collider.volume();
    const isSolid = collider.isEnabled() && !collider.isSensor();
    return [
      collider,
      isSolid,
      volume || shape,
      offset ? offset.x + 1.3 * offset.y + 1.7 * offset.z : 0,
    ];
  });
  const old = member.shapeKey;
  if (old && (old.length !== key.length || old.some((item, i) => item !== key[i]))) {
    member.state.shapeVersion++;
    for (const collider of member.colliders) collider.clearShapeCache();
  }
  member.shapeKey = key;
}

function readState(member: Member): void {
  const { body, native, state } = member;
  const { pose, velocity, angularVelocity } = state.motion;
  native.translation(pose.position);
  native.rotation(pose.rotation);
  if (member.radius === undefined) noteHostChanges(member);
  if (!body) {
    Object.assign(state.centreOfMass, pose.position);
    return;
  }
  state.type = body.isDynamic() ? 'dynamic' : body.isFixed() ? 'static' : 'kinematic';
  body.linvel(velocity);
  body.angvel(angularVelocity);
  body.worldCom(state.centreOfMass);
  state.mass = 0;
  if (state.type !== 'dynamic') return;
  state.mass = body.mass() || immovable;
  const inertia = body.principalInertia(state.inertia);
  inertia.x ||= immovable;
  inertia.y ||= immovable;
  inertia.z ||= immovable;
  state.inertiaAxes = multiply(pose.rotation, body.principalInertiaLocalFrame(state.inertiaAxes));
}

export class Members {
  private readonly byHandle = new Map<Handle, Member>();
  private readonly byNative = new WeakMap<RapierBody, Member>();
  private lastHandle = 0;
  private epoch = 0;

  constructor(private readonly world: World) {}

  /** Forgets every state that has been read. */
  refresh(): void {
    this.epoch++;
  }

  find(handle: Handle): Member | undefined {
    const member = this.byHandle.get(handle);
    if (!member || member.readAt === this.epoch || this.isInWorld(member)) return member;
    this.byHandle.delete(handle);
    return undefined;
  }

  isInWorld({ body, native }: Member): boolean {
    const { bodies, colliders } = this.world;
    return (body ? bodies.get(body.handle) : colliders.get(native.handle)) === native;
  }

  of(native: RapierBody): Member {
    const body = 'numColliders' in native ? native : (native.parent() ?? undefined);
    const whole = body ?? native;
    let member = this.byNative.get(whole);
    if (!member) {
      member = new Member(++this.lastHandle, whole, body);
      this.byNative.set(whole, member);
      this.byHandle.set(member.handle, member);
    }
    return member;
  }

  /** Calls nothing in Rapier's module, so it is safe during a step. */
  ofCollider(handle: number): Member | undefined {
    const collider = this.world.colliders.get(handle);
    return collider ? this.of(collider) : undefined;
  }

  forget(member: Member): void {
    this.byHandle.delete(member.handle);
  }

  stateOf(member: Member): EngineState {
    if (member.readAt !== this.epoch) readState(member);
    member.readAt = this.epoch;
    return member.state;
  }

  /** Drops those that the host has destroyed, and returns the rest. */
  all(): Member[] {
    return [...this.byHandle.keys()].flatMap((handle) => this.find(handle) ?? []);
  }
}
