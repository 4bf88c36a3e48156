// What a step needs when something is fast. Rapier looks for contacts once a step, and a thing that
// lands on one corner at 3 m/s has swung the next one 15 mm deep before it looks again.
import type { ColliderShapeCastHit, RigidBodyType, World } from '@dimforge/rapier3d-compat';
import { mayCollide } from '../adapter/member.js';
import * as v from '../vectors.js';
import type { Pose, Vec3 } from '../wasm/native.generated.js';
import type { Member, Members } from './members.js';

// Contacts are looked for along this much of a step's travel, so that a fast body stops at a
// surface and not in it.
export const lookAheadMetres = 0.5;
export const fastMetresAStep = 0.005;
const meetingMetres = 0.25; // between the centres of two hands that touch, at most
// A body that goes further than this in a step has Rapier cut the step short where it strikes.
const sweptMetresAStep = 0.012;
const metresAPart = 0.004;
const mostParts = 8;
// Two hands that close by more than this in a step have it taken in parts.
const clapMetresAPart = 0.025;
const mostClapParts = 4;
const longestSwingMetres = 0.03;
// Taken for a host's body, whose colliders are not measured.
const usualRadiusMetres = 0.1;
// A body that closes on a surface at less than this share of its speed only slides along it.
const grazingShare = 0.1;
const unmoved = 1e-6;
const ledByPose = 2 as RigidBodyType; // KinematicPositionBased
const excludeSensors = 8; // QueryFilterFlags.EXCLUDE_SENSORS

/** Rapier lets a thin, fast body through a table unless it looks ahead, and towers lean if they do. */
function lookAheadIfFast(member: Member, metresAStep: number): void {
  const isFast = metresAStep > fastMetresAStep;
  const { body } = member;
  if (!body || isFast === member.looksAhead || (isFast && body.softCcdPrediction() > 0)) return;
  member.looksAhead = isFast;
  body.setSoftCcdPrediction(isFast ? lookAheadMetres : 0);
}

/**
 * The furthest that any two hands which may meet in this step can close on each other. Rapier's own
 * look-ahead misses many such meetings, and the hands would then sink a centimetre into each other.
 */
function closingOf(hands: readonly Member[], seconds: number): number {
  let most = 0;
  hands.forEach((a, index) => {
    for (const b of hands.slice(0, index)) {
      if (a.passes?.has(b.handle)) continue;
      const between = v.subtract(b.state.centreOfMass, a.state.centreOfMass);
      for (const velocity of [
        v.subtract(a.before.velocity, b.before.velocity),
        v.subtract(a.wanted, b.wanted),
      ]) {
        const travel = seconds * v.length(velocity);
        const mayMeet = v.dot(velocity, between) > 0 && v.length(between) < meetingMetres + travel;
        if (mayMeet && travel > fastMetresAStep) most = Math.max(most, travel);
      }
    }
  });
  return most;
}

/** How far any part of a body goes in a step, at most. */
export function travelOf({ before, radius = usualRadiusMetres }: Member, seconds: number): number {
  return seconds * (v.length(before.velocity) + v.length(before.angularVelocity) * radius);
}

/** How far a fast turn takes a lever's end in a step. Soft CCD looks ahead only for its centre. */
export function swingOf({ before, radius = usualRadiusMetres }: Member, seconds: number): number {
  const swing = seconds * v.length(before.angularVelocity) * radius;
  return swing > fastMetresAStep ? Math.min(swing, longestSwingMetres) : 0;
}

/** Has Rapier look for contacts as far ahead as fast bodies go, and returns what undoes that. */
export function lookAhead(world: World, awake: readonly Member[], seconds: number): () => void {
  for (const member of awake)
    if (member.isHandled) lookAheadIfFast(member, seconds * v.length(member.before.velocity));
  const hands = awake.filter((member) => member.passes);
  return predictFurther(world, closingOf(hands, seconds));
}

/** Adds to the gap across which Rapier finds contacts, and returns what undoes that. */
export function predictFurther(world: World, metres: number): () => void {
  const settings = world.integrationParameters;
  const before = settings.normalizedPredictionDistance;
  settings.normalizedPredictionDistance += metres / world.lengthUnit;
  return () => (settings.normalizedPredictionDistance = before);
}

function isNearAny(
  world: World,
  members: Members,
  member: Member,
  travel: number,
  isOne: (other: Member) => boolean,
): boolean {
  const reach = (member.radius ?? usualRadiusMetres) + travel;
  let isNear = false;
  world.collidersWithAabbIntersectingAabb(
    member.native.translation(),
    v.vec3(reach, reach, reach),
    (found) => !(isNear ||= isOne(members.of(found))),
  );
  return isNear;
}

// Rapier would take such a body all the way in a step's first part, and fling what rides on it.
function isAnyLedByPose(world: World): boolean {
  return world.bodies.getAll().some((body) => {
    if (body.bodyType() !== ledByPose) return false;
    const turn = v.multiply(body.nextRotation(), v.inverse(body.rotation()));
    const move = v.subtract(body.nextTranslation(), body.translation());
    return v.length(move) + v.length(turn) > unmoved;
  });
}

/**
 * The parts to take a step in. Palms that clap swing about their first touch, and sink in elsewhere
 * unless Rapier looks again. It would not divide the step itself, since it sweeps no hand against another.
 */
export function partsForClap(world: World, awake: readonly Member[], seconds: number): number {
  const hands = awake.filter((member) => member.passes);
  const parts = Math.min(Math.ceil(closingOf(hands, seconds) / clapMetresAPart), mostClapParts);
  return parts > 1 && !isAnyLedByPose(world) ? parts : 1;
}

/**
 * Has Rapier sweep those bodies that go far enough, and look for contacts again within the step when
 * one strikes something. A body is left alone near anything that it `shuns`. Returns what undoes that.
 */
export function divideStep(
  world: World,
  members: Members,
  bodies: readonly Member[],
  seconds: number,
  shuns: (member: Member, other: Member) => boolean,
): () => void {
  const settings = world.integrationParameters;
  const before = settings.maxCcdSubsteps;
  const fast = bodies.filter((member) => {
    const travel = travelOf(member, seconds);
    if (travel <= sweptMetresAStep || !member.body?.isDynamic()) return false;
    const isShunned = (other: Member) => other !== member && shuns(member, other);
    return !isNearAny(world, members, member, travel, isShunned);
  });
  // A host that allows no parts has turned sweeps off.
  if (!fast.length || before === 0 || isAnyLedByPose(world)) return () => undefined;
  const swept = fast.flatMap(({ body }) => (body && !body.isCcdEnabled() ? body : []));
  for (const body of swept) body.enableCcd(true);
  const furthest = fast.reduce((most, member) => Math.max(most, travelOf(member, seconds)), 0);
  const parts = Math.min(Math.ceil(furthest / metresAPart), mostParts);
  settings.maxCcdSubsteps = Math.max(parts, before);
  return () => {
    for (const body of swept) body.enableCcd(false);
    settings.maxCcdSubsteps = before;
  };
}

/** The first thing that comes within `margin` of a body, as it goes `travel` from `from`. */
export function firstHit(
  world: World,
  members: Members,
  member: Member,
  from: Pose,
  travel: Vec3,
  margin: number,
): ColliderShapeCastHit | undefined {
  let first: ColliderShapeCastHit | undefined;
  for (const collider of member.colliders) {
    if (collider.isSensor()) continue;
    const hit = world.castShape(
      v.toWorld(from, collider.translationWrtParent() ?? v.zero),
      v.multiply(from.rotation, collider.rotationWrtParent() ?? v.unturned),
      travel,
      collider.shape,
      margin,
      first?.time_of_impact ?? 1,
      false,
      excludeSensors,
      collider.collisionGroups(),
      undefined,
      member.body,
      (found) => mayCollide(member, members.of(found)),
    );
    if (hit && v.dot(hit.normal1, travel) < -grazingShare * v.length(travel)) first = hit;
  }
  return first;
}
