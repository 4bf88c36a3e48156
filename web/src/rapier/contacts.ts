// What touched in a step, and how fast it closed. Rapier keeps no speeds from before its solver, so
// they are noted first.
import type { Collider, TempContactManifold, World } from '@dimforge/rapier3d-compat';
import type { EngineContact } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose, Vec3 } from '../wasm/native.generated.js';
import { group, type Member, type Members } from './members.js';

const touchingMetres = 0.0005;
// Each contact read costs a few microseconds, and bodies slower than this make no impact.
const stillMetresASecond = 0.04;
const stillRadiansASecond = 0.4;

const poseOf = (collider: Collider): Pose => ({
  position: collider.translation(),
  rotation: collider.rotation(),
});

export class Contacts {
  private step = 0;
  private readonly watched: Member[] = [];
  private listed?: EngineContact[] = [];

  constructor(
    private readonly world: World,
    private readonly members: Members,
  ) {}

  beforeStep(awake: readonly Member[]): void {
    this.step++;
    this.listed = undefined;
    this.watched.length = 0;
    for (const member of awake) {
      const { motion, centreOfMass } = this.members.stateOf(member);
      const isMoving =
        v.length(motion.velocity) > stillMetresASecond ||
        v.length(motion.angularVelocity) > stillRadiansASecond;
      const { isListed } = member;
      member.isListed = false;
      if (!isMoving && !isListed && !(member.groups & group.suspended)) continue;
      const { before } = member;
      before.step = this.step;
      Object.assign(before.velocity, motion.velocity);
      Object.assign(before.angularVelocity, motion.angularVelocity);
      Object.assign(before.centreOfMass, centreOfMass);
      this.watched.push(member);
    }
  }

  list(): EngineContact[] {
    if (this.listed) return this.listed;
    const found: EngineContact[] = [];
    for (const member of this.watched)
      if (this.members.isInWorld(member)) found.push(...this.contactsOf(member).values());
    return (this.listed = found.sort((a, b) => a.first - b.first || a.second - b.second));
  }

  private contactsOf(member: Member): Map<Member, EngineContact> {
    const fastest = new Map<Member, EngineContact>();
    const others: Collider[] = [];
    for (const collider of member.colliders) {
      others.length = 0;
      this.world.contactPairsWith(collider, (other) => others.push(other));
      for (const otherCollider of others) {
        const other = this.members.of(otherCollider);
        // A pair of watched bodies is read from one side.
        if (other.before.step === this.step && other.handle <= member.handle) continue;
        this.world.contactPair(collider, otherCollider, (manifold, flipped) => {
          const [first, second] = flipped ? [otherCollider, collider] : [collider, otherCollider];
          const contact = this.fastestOf(manifold, first, second);
          if (contact && contact.approachSpeed > (fastest.get(other)?.approachSpeed ?? -Infinity))
            fastest.set(other, contact);
        });
      }
    }
    return fastest;
  }

  private velocityBefore({ before }: Member, point: Vec3): Vec3 {
    if (before.step !== this.step) return v.zero;
    const arm = v.subtract(point, v.add(before.centreOfMass, before.velocity, this.world.timestep));
    return v.add(before.velocity, v.cross(before.angularVelocity, arm));
  }

  private fastestOf(manifold: TempContactManifold, a: Collider, b: Collider) {
    const count = manifold.numContacts();
    if (count === 0) return undefined;
    const [first, second] = [this.members.of(a), this.members.of(b)];
    const [poseA, poseB] = [poseOf(a), poseOf(b)];
    const normal = v.rotate(poseA.rotation, manifold.localNormal1());
    let fastest: EngineContact | undefined;
    for (let i = 0; i < count; i++) {
      const point = v.toWorld(poseA, manifold.localContactPoint1(i) ?? v.zero);
      const across = v.toWorld(poseB, manifold.localContactPoint2(i) ?? v.zero);
      const depth = v.dot(v.subtract(point, across), normal);
      if (depth < -touchingMetres && manifold.contactImpulse(i) <= 0) continue;
      const closing = v.subtract(
        this.velocityBefore(first, point),
        this.velocityBefore(second, point),
      );
      const approachSpeed = v.dot(closing, normal);
      if (fastest && approachSpeed <= fastest.approachSpeed) continue;
      fastest = { first: first.handle, second: second.handle, point, normal, depth, approachSpeed };
    }
    if (!fastest || first.handle < second.handle) return fastest;
    return { ...fastest, first: second.handle, second: first.handle, normal: v.scale(normal, -1) };
  }
}
