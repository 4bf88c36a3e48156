// The bodies that Palpa adds. Each is a PhysicsBody, since Babylon's casts, events and character
// controller expect one behind every body that Havok reports.
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { FilterInfo } from '@babylonjs/havok';
import { handCentre, followPart } from '../adapter/hand.js';
import type { EngineBody } from '../engine.js';
import type { Shape } from '../shape.js';
import * as v from '../vectors.js';
import type { Havok, Id, MassProperties } from './havok.js';
import { motionTypes, type Member, type Members } from './members.js';
import { contain, createShape, type Finish } from './shapes.js';

// Havok throws a thing out of an overlap harder than Rapier does.
const easing = { tremorMetres: 0.003, share: 0.1 };
const spinDamping = 0.05;
const alwaysActive = 1; // ActivationControl.ALWAYS_ACTIVE

function massOf(havok: Havok, given: EngineBody, shape: Id): MassProperties {
  const mass = given.mass || 1;
  if (given.isHand) {
    const moment = given.handInertia / mass;
    return { centre: handCentre, mass, inertia: v.vec3(moment, moment, moment), axes: v.unturned };
  }
  if (given.inertia.x > 0) {
    const inertia = v.scale(given.inertia, 1 / mass);
    return { centre: given.centreOfMass, mass, inertia, axes: given.inertiaAxes };
  }
  // A body with no mass may be an open mesh, whose centre could be found anywhere.
  if (given.mass === 0) return { centre: v.zero, mass, inertia: v.vec3(1, 1, 1), axes: v.unturned };
  return { ...havok.ask(havok.c.Shape_BuildMassProperties, shape).mass(), mass };
}

export function addBody(
  havok: Havok,
  scene: Scene,
  members: Members,
  given: EngineBody,
  filter: FilterInfo,
): Member {
  const { c } = havok;
  const { GEOMETRIC_MEAN, MAXIMUM } = havok.module.MaterialCombine;
  const { friction, restitution, shape, motion } = given;
  const finish: Finish = {
    material: [friction, friction, restitution, GEOMETRIC_MEAN, MAXIMUM],
    filter,
  };
  const made = createShape(havok, shape, given.type === 'dynamic', finish);
  const node = new TransformNode(given.isHand ? 'Palpa hand' : 'Palpa body', scene);
  node.doNotSerialize = true;
  const member = members.of(new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene));
  const { id } = member;
  member.own = { shape, finish, ...made };
  member.isKnown = true;
  member.state.friction = friction;
  c.Body_SetQTransform(id, havok.putPose(0, motion.pose));
  c.Body_SetShape(id, made.whole);
  c.Body_SetMassProperties(id, havok.putMass(massOf(havok, given, made.whole)));
  c.Body_SetMotionType(id, motionTypes[given.type]);
  c.Body_SetLinearVelocity(id, havok.putVector(0, motion.velocity));
  c.Body_SetAngularVelocity(id, havok.putTurn(0, motion.angularVelocity));
  c.Body_SetAngularDamping(id, given.isHand ? 0 : spinDamping);
  (scene.getPhysicsEngine()?.getPhysicsPlugin() as HavokPlugin).sync(member.native);
  if (given.isHand) {
    member.passes = new Set();
    c.Body_SetActivationControl(id, alwaysActive);
  }
  return member;
}

function releaseShapes({ c }: Havok, { own }: Member): void {
  for (const id of own ? [own.whole, ...own.parts] : []) c.Shape_Release(id);
}

export function removeBody(havok: Havok, member: Member): void {
  member.native.transformNode.dispose(true);
  releaseShapes(havok, member);
}

export function reshape(havok: Havok, member: Member, shape: Shape): void {
  if (!member.own) return;
  const made = createShape(havok, shape, member.state.type === 'dynamic', member.own.finish);
  havok.c.Body_SetShape(member.id, made.whole);
  releaseShapes(havok, member);
  Object.assign(member.own, { shape, ...made });
  member.shapeKey = undefined;
}

/** Havok cannot move a part of a container, so a hand whose fingers have moved gets a new one. */
export function poseParts(havok: Havok, hand: Member, poses: Float32Array): void {
  const { own } = hand;
  if (!own) return;
  const posed = (own.partPoses ??= new Float32Array(poses.length));
  if (!own.parts.filter((_, part) => followPart(poses, posed, part, easing)).length) return;
  const whole = contain(havok, own.parts, (part) => {
    const [x, y, z, ...turn] = posed.subarray(7 * part, 7 * part + 7);
    return { position: v.vec3(x, y, z), rotation: v.quat(...turn) };
  });
  havok.c.Body_SetShape(hand.id, whole);
  havok.c.Shape_Release(own.whole);
  own.whole = whole;
  hand.shapeKey = undefined;
}
