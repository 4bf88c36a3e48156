// What touched in a step, and how fast it closed. Rapier keeps no speeds from before its solver, so
// they are noted first.
import type { Collider, TempContactManifold, World } from '@dimforge/rapier3d-compat';
import { group } from '../adapter/member.js';
import { velocityAt } from '../adapter/motors.js';
import type { EngineContact } from '../engine.js';
import * as v from '../vectors.js';
import type { Pose, Vec3 } from '../wasm/native.generated.js';
import { firstHit } from './blows.js';
import type { Member, Members } from './members.js';

const touchingMetres = 0.0005;
// Rapier reuses a contact, with its old distance, until the two have moved this far.
const staleMetres = 0.005;
// Each contact read costs a few microseconds, and bodies slower than this make no impact.
const stillMetresASecond = 0.06;
const stillRadiansASecond = 0.5;
const restingSteps = 16;
// A slower body, or one whose speed changes by less, is still at what it struck when the step ends.
const reboundMetresASecond = 0.25;
const reboundMarginMetres = 0.001;

function inOrder(contact: EngineContact): EngineContact {
  const { first, second, normal } = contact;
  return first < second
    ? contact
    : { ...contact, first: second, second: first, normal: v.scale(normal, -1) };
}

/** Whether the solver had a contact of the body's in the last step, even one across a gap. */
export function isInContact(
  world: World,
  member: Member,
  counts: (other: Collider) => boolean = () => true,
): boolean {
  return member.colliders.some((collider) => {
    // A collider that has been removed since the step comes as null.
    const others: (Collider | null)[] = [];
    world.contactPairsWith(collider, (other) => others.push(other));
    let count = 0;
    for (const other of others)
      if (other && counts(other))
        world.contactPair(collider, other, (manifold) => (count += manifold.numSolverContacts()));
    return count > 0;
  });
}

export class Contacts {
  /** The length of the last step if Rapier may have divided it, and otherwise 0. */
  dividedSeconds = 0;
  private step = 0;
  private readonly moving: Member[] = [];
  private readonly still: Member[] = [];
  private readonly poses = new Map<Collider, Pose>();
  private listed?: EngineContact[] = [];

  constructor(
    private readonly world: World,
    private readonly members: Members,
  ) {}

  beforeStep(awake: readonly Member[]): void {
    this.step++;
    this.listed = undefined;
    this.moving.length = this.still.length = 0;
    for (const member of awake) {
      const { body, before, isListed } = member;
      member.isListed = false;
      if (!body) continue;
      const speed = v.length((before.velocity = body.linvel(before.velocity)));
      const spin = v.length((before.angularVelocity = body.angvel(before.angularVelocity)));
      const isMoving = speed > stillMetresASecond || spin > stillRadiansASecond;
      if (isMoving || member.groups & group.suspended) {
        before.step = this.step;
        before.centreOfMass = body.worldCom(before.centreOfMass);
        before.pose =
          speed > reboundMetresASecond && !member.passes
            ? { position: body.translation(), rotation: body.rotation() }
            : undefined;
        member.resting = undefined;
        this.moving.push(member);
      } else if (isListed) {
        this.still.push(member);
      }
    }
  }

  list(): EngineContact[] {
    if (this.listed) return this.listed;
    const isThere = (member: Member) => this.members.isInWorld(member);
    const moving = this.moving.filter(isThere);
    const found = moving.flatMap((member) => this.contactsOf(member));
    if (this.dividedSeconds)
      found.push(...moving.flatMap((member) => this.reboundOf(member, found) ?? []));
    for (const member of this.still.filter(isThere)) {
      if (!member.resting || member.resting.until <= this.step)
        member.resting = { contacts: this.contactsOf(member), until: this.step + restingSteps };
      found.push(...member.resting.contacts);
    }
    this.poses.clear();
    found.sort(
      (a, b) => a.first - b.first || a.second - b.second || b.approachSpeed - a.approachSpeed,
    );
    return (this.listed = found.filter(
      ({ first, second }, i) =>
        i === 0 || first !== found[i - 1].first || second !== found[i - 1].second,
    ));
  }

  /** Whether a body that moved in the last step has a contact with it. */
  isApproached(member: Member): boolean {
    const isMoving = (other: Collider) => this.members.of(other).before.step === this.step;
    return isInContact(this.world, member, isMoving);
  }

  private contactsOf(member: Member): EngineContact[] {
    const found: EngineContact[] = [];
    const others: Collider[] = [];
    const isMoving = member.before.step === this.step;
    const note = (other: Collider) => others.push(other);
    for (const collider of member.colliders) {
      others.length = 0;
      this.world.contactPairsWith(collider, note);
      for (const otherCollider of others) {
        const other = this.members.of(otherCollider);
        // A pair is read from the side that moves, or from one of two that do.
        if (other.before.step === this.step && (!isMoving || other.handle <= member.handle))
          continue;
        this.world.contactPair(collider, otherCollider, (manifold, flipped) => {
          const contact = flipped
            ? this.fastestOf(manifold, otherCollider, collider)
            : this.fastestOf(manifold, collider, otherCollider);
          if (contact) found.push(contact);
        });
      }
    }
    return found;
  }

  // Rapier keeps only the contacts of a step's last part, and a body may have bounced off before that.
  private reboundOf(member: Member, found: EngineContact[]): EngineContact | undefined {
    const { world, members } = this;
    const { before, handle } = member;
    if (!before.pose) return undefined;
    const change = v.length(v.subtract(members.stateOf(member).motion.velocity, before.velocity));
    const explains = ({ first, second, approachSpeed }: EngineContact) =>
      (first === handle || second === handle) && approachSpeed > change / 3;
    if (change < reboundMetresASecond || found.some(explains)) return undefined;
    const path = v.scale(before.velocity, this.dividedSeconds);
    const hit = firstHit(world, members, member, before.pose, path, reboundMarginMetres);
    if (!hit) return undefined;
    const [other, point, normal] = [members.of(hit.collider), hit.witness1, hit.normal1];
    const approachSpeed = this.speedOf(other, point, normal) - this.speedOf(member, point, normal);
    const parting = v.subtract(
      velocityAt(member.state, point),
      velocityAt(members.stateOf(other), point),
    );
    if (approachSpeed <= 0 || v.dot(parting, normal) < 0) return undefined;
    return inOrder({ first: other.handle, second: handle, point, normal, depth: 0, approachSpeed });
  }

  private poseOf(collider: Collider): Pose {
    let pose = this.poses.get(collider);
    if (!pose)
      this.poses.set(
        collider,
        (pose = { position: collider.translation(), rotation: collider.rotation() }),
      );
    return pose;
  }

  // Along `normal`, as the step began.
  private speedOf({ before }: Member, point: Vec3, normal: Vec3): number {
    if (before.step !== this.step) return 0;
    const arm = v.subtract(point, v.add(before.centreOfMass, before.velocity, this.world.timestep));
    return v.dot(before.velocity, normal) + v.dot(v.cross(before.angularVelocity, arm), normal);
  }

  private fastestOf(manifold: TempContactManifold, a: Collider, b: Collider) {
    const count = manifold.numContacts();
    if (count === 0) return undefined;
    const [first, second] = [this.members.of(a), this.members.of(b)];
    const pose = this.poseOf(a);
    const normal = v.rotate(pose.rotation, manifold.localNormal1());
    let fastest: EngineContact | undefined;
    for (let i = 0; i < count; i++) {
      const point = v.toWorld(pose, manifold.localContactPoint1(i) ?? v.zero);
      const approachSpeed =
        this.speedOf(first, point, normal) - this.speedOf(second, point, normal);
      if (fastest && approachSpeed <= fastest.approachSpeed) continue;
      let depth = -manifold.contactDist(i);
      if (depth < -touchingMetres && manifold.contactImpulse(i) <= 0) {
        // That was the gap as the step began.
        if (depth + approachSpeed * this.world.timestep < -staleMetres) continue;
        const across = v.toWorld(this.poseOf(b), manifold.localContactPoint2(i) ?? v.zero);
        depth = v.dot(v.subtract(point, across), normal);
        if (depth < -touchingMetres) continue;
      }
      fastest = { first: first.handle, second: second.handle, point, normal, depth, approachSpeed };
    }
    return fastest && inOrder(fastest);
  }
}
