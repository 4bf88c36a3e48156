// What touched in a step, and how fast it closed, from Havok's collision events. They have no speeds,
// so those are noted before each substep.
import type { IPhysicsCollisionEvent } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { EngineContact } from '../engine.js';
import * as v from '../vectors.js';
import type { Vec3 } from '../wasm/native.generated.js';
import type { Havok } from './havok.js';
import type { Member, Members } from './members.js';

const touchingMetres = 0.0005;
const started = 1;
const continued = 2;
const pairsAHandle = 2 ** 26;

export class Contacts {
  private readonly fastest = new Map<number, EngineContact>();
  private moving: Member[] = [];
  private elapsed = 0;

  constructor(
    private readonly havok: Havok,
    private readonly members: Members,
  ) {}

  beforeStep(all: readonly Member[]): void {
    const { havok } = this;
    this.fastest.clear();
    this.moving = all.filter(({ isAwake, state }) => isAwake && state.type !== 'static');
    for (const member of all) {
      Object.assign(member.before.velocity, v.zero);
      Object.assign(member.before.angularVelocity, v.zero);
      if (!member.isKnown || member.state.type === 'static') continue;
      const mask = havok.ask(havok.c.Body_GetEventMask, member.id).integer();
      const lacking = (started | continued) & ~mask;
      member.addedEvents |= lacking;
      if (lacking) havok.c.Body_SetEventMask(member.id, mask | lacking);
    }
  }

  /** Switches off the events that Palpa switched on. */
  dispose(all: readonly Member[]): void {
    const { havok } = this;
    for (const { id, addedEvents } of all.filter((member) => member.addedEvents))
      havok.c.Body_SetEventMask(
        id,
        havok.ask(havok.c.Body_GetEventMask, id).integer() & ~addedEvents,
      );
  }

  /** `elapsed` is the seconds from the start of the step. */
  beforeSubstep(elapsed: number): void {
    const { havok } = this;
    this.elapsed = elapsed;
    for (const { id, before, exists } of this.moving) {
      if (!exists) continue;
      havok.ask(havok.c.Body_GetLinearVelocity, id).vector(0, before.velocity);
      havok.ask(havok.c.Body_GetAngularVelocity, id).turn(0, before.angularVelocity);
    }
  }

  list(): EngineContact[] {
    return [...this.fastest.values()].sort((a, b) => a.first - b.first || a.second - b.second);
  }

  readonly note = (event: IPhysicsCollisionEvent): void => {
    const { elapsed, members } = this;
    const { collider, collidedAgainst, distance } = event;
    if (!event.point || !event.normal || (distance > touchingMetres && event.impulse <= 0)) return;
    if (collider.isDisposed || collidedAgainst.isDisposed) return;
    const a = members.of(collider, event.colliderIndex);
    const b = members.of(collidedAgainst, event.collidedAgainstIndex);
    const { z } = this.havok;
    const point = v.vec3(event.point.x, event.point.y, z * event.point.z);
    const normal = v.vec3(event.normal.x, event.normal.y, z * event.normal.z);
    const approachSpeed = speedOf(a, point, normal, elapsed) - speedOf(b, point, normal, elapsed);
    const [first, second] = [Math.min(a.handle, b.handle), Math.max(a.handle, b.handle)];
    const key = first * pairsAHandle + second;
    if (approachSpeed <= (this.fastest.get(key)?.approachSpeed ?? -Infinity)) return;
    this.fastest.set(key, {
      first,
      second,
      point: v.add(point, normal, distance / 2),
      normal: v.scale(normal, first === a.handle ? 1 : -1),
      depth: -distance,
      approachSpeed,
    });
  };
}

function speedOf({ before, state }: Member, point: Vec3, normal: Vec3, elapsed: number): number {
  const arm = v.subtract(point, v.add(state.centreOfMass, before.velocity, elapsed));
  return v.dot(before.velocity, normal) + v.dot(v.cross(before.angularVelocity, arm), normal);
}
