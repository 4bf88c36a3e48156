// Palpa's bodies, as Rapier's.
import type { Collider, ColliderDesc, RigidBody, World } from '@dimforge/rapier3d-compat';
import { followPart, handCentre } from '../adapter/hand.js';
import { flatten, type Simple } from '../adapter/shapes.js';
import type { EngineBody } from '../engine.js';
import type { Shape } from '../shape.js';
import { unturned, vec3 } from '../vectors.js';
import { lookAheadMetres } from './blows.js';
import type { Member } from './members.js';
import { isBasic, type Rapier } from './rapier.js';

// More passes of the solver, for whatever a hand presses on or holds.
const handPasses = 7;
const edgeRadiusMetres = 0.001;
const easing = { tremorMetres: 0.002, share: 0.15 };
// For 0.19, whose hands hold less still when their fingers lag.
const atOnce = { tremorMetres: 0, share: 1 };
const spinDamping = 0.05;
const fixInternalEdges = 144; // TriMeshFlags.FIX_INTERNAL_EDGES

function colliderFor(rapier: Rapier, shape: Simple, isDynamic: boolean): ColliderDesc {
  const make = rapier.ColliderDesc;
  switch (shape.kind) {
    case 'sphere':
      return make.ball(shape.radius);
    case 'box':
      return make.cuboid(shape.size.x / 2, shape.size.y / 2, shape.size.z / 2);
    case 'capsule':
      return shape.height > 0
        ? make.capsule(shape.height / 2, shape.radius)
        : make.ball(shape.radius);
    case 'cylinder': {
      // Rapier's contacts are surer between cores that do not overlap.
      const edge = Math.min(edgeRadiusMetres, shape.height / 4, shape.radius / 2);
      return make.roundCylinder(shape.height / 2 - edge, shape.radius - edge, edge);
    }
    case 'hull':
    case 'mesh': {
      const points = Float32Array.from(shape.points);
      const made =
        shape.kind === 'mesh' && !isDynamic
          ? make.trimesh(points, Uint32Array.from(shape.triangles), fixInternalEdges)
          : make.convexHull(points);
      if (!made) throw new Error('Rapier refused the shape: its points have no hull');
      return made;
    }
  }
}

const hasOwnInertia = (body: EngineBody) => body.isHand || body.inertia.x > 0;

function descFor(rapier: Rapier, given: EngineBody) {
  const { type, motion, isHand, mass, handInertia } = given;
  const make = rapier.RigidBodyDesc;
  const { position, rotation } = motion.pose;
  const desc =
    type === 'dynamic'
      ? make.dynamic()
      : type === 'static'
        ? make.fixed()
        : make.kinematicVelocityBased();
  desc.setTranslation(position.x, position.y, position.z).setRotation(rotation);
  desc.setLinvel(motion.velocity.x, motion.velocity.y, motion.velocity.z);
  desc.setAngvel(motion.angularVelocity);
  if (given.inertia.x > 0)
    desc.setAdditionalMassProperties(mass, given.centreOfMass, given.inertia, given.inertiaAxes);
  if (!isHand) return desc.setAngularDamping(spinDamping);
  const inertia = vec3(handInertia, handInertia, handInertia);
  // Rapier 0.19's sweeps ignore the contact hook, and would stop a hand at what it holds. Its soft CCD
  // drops the contacts of a hand that has rebounded, so a hand has that only while it is fast.
  if (!isBasic(rapier))
    desc
      .setCcdEnabled(true)
      .setSoftCcdPrediction(lookAheadMetres)
      .setAdditionalPgsIterations(handPasses);
  return desc.setCanSleep(false).setAdditionalMassProperties(mass, handCentre, inertia, unturned);
}

/** Moves those that have changed: Rapier works out a moved collider's contacts afresh. */
export function poseParts(world: World, hand: Member, poses: Float32Array, eases: boolean): void {
  const { raw } = world.colliders;
  const posed = (hand.partPoses ??= new Float32Array(poses.length));
  hand.colliders.forEach(({ handle }, part) => {
    const i = 7 * part;
    if (!followPart(poses, posed, part, eases ? easing : atOnce)) return;
    raw.coSetTranslationWrtParent(handle, posed[i], posed[i + 1], posed[i + 2]);
    raw.coSetRotationWrtParent(handle, posed[i + 3], posed[i + 4], posed[i + 5], posed[i + 6]);
  });
}

function collidersFor(rapier: Rapier, whole: Shape, isDynamic: boolean): ColliderDesc[] {
  return flatten(whole).map(({ shape, pose: { position, rotation } }) =>
    colliderFor(rapier, shape, isDynamic)
      .setTranslation(position.x, position.y, position.z)
      .setRotation(rotation)
      .setRestitutionCombineRule(rapier.CoefficientCombineRule.Max),
  );
}

/** Replaces a body's colliders, and returns the new ones. The body itself takes over their mass. */
export function reshape(rapier: Rapier, world: World, body: RigidBody, shape: Shape): Collider[] {
  const old = Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));
  const [mass, centre] = [body.mass(), body.localCom()];
  const [inertia, axes] = [body.principalInertia(), body.principalInertiaLocalFrame()];
  const made: Collider[] = [];
  try {
    for (const part of collidersFor(rapier, shape, body.isDynamic())) {
      part.setDensity(0).setFriction(old[0].friction()).setRestitution(old[0].restitution());
      made.push(world.createCollider(part.setCollisionGroups(old[0].collisionGroups()), body));
    }
  } catch (cause) {
    for (const collider of made) world.removeCollider(collider, false);
    throw new Error('Rapier refused the shape', { cause });
  }
  for (const collider of old) world.removeCollider(collider, true);
  body.setAdditionalMassProperties(mass, centre, inertia, axes, true);
  body.recomputeMassPropertiesFromColliders();
  return made;
}

/** `layers` is the host's collision groups for it. */
export function createBody(
  rapier: Rapier,
  world: World,
  given: EngineBody,
  layers: number,
): RigidBody {
  // A kinematic body with no mass may be an open mesh, whose centre could be found anywhere.
  const hasMass = given.type === 'dynamic' || (given.type === 'kinematic' && given.mass > 0);
  const parts = collidersFor(rapier, given.shape, given.type === 'dynamic').map((part) =>
    part
      .setDensity(hasMass && !hasOwnInertia(given) ? 1 : 0)
      .setFriction(given.friction)
      .setRestitution(given.restitution)
      .setCollisionGroups(layers),
  );
  const body = world.createRigidBody(descFor(rapier, given));
  try {
    const colliders = parts.map((part) => world.createCollider(part, body));
    if (!hasOwnInertia(given) && given.mass > 0) {
      const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
      for (const collider of colliders) collider.setDensity(given.mass / volume);
    }
  } catch (cause) {
    world.removeRigidBody(body);
    throw new Error('Rapier refused the shape', { cause });
  }
  body.recomputeMassPropertiesFromColliders();
  return body;
}
