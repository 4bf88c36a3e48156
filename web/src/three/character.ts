import { Matrix4, Quaternion, Vector3, type Object3D, type SkinnedMesh } from 'three';
import {
  jointNames,
  type Bone,
  type Hand,
  type Joint,
  type Rig,
  type RigOptions,
  type Shape,
} from '../index.js';

const wrist = jointNames.indexOf('wrist');

export interface CharacterOptions extends Pick<RigOptions, 'map'> {
  /** Default true. Clear it if your own inverse kinematics brings the arm to the wrist. */
  movesWrist?: boolean;
  /** Default true: the solid hand takes the character's proportions, so what is seen touches. */
  setsProportions?: boolean;
}

// With the nodes above, between and beyond them: a fingertip is often not one of the skeleton's.
function nodesOf(mesh: SkinnedMesh): Object3D[] {
  const nodes = new Set<Object3D>();
  for (const bone of mesh.skeleton.bones)
    if (!nodes.has(bone)) bone.traverse((node) => nodes.add(node));
  for (const bone of mesh.skeleton.bones) bone.traverseAncestors((node) => nodes.add(node));
  return [...nodes];
}

function isBelow(node: Object3D, others: readonly Object3D[]): boolean {
  return node.parent !== null && (others.includes(node.parent) || isBelow(node.parent, others));
}

function describe(node: Object3D, nodes: Object3D[]): Bone {
  const parent = node.parent ? nodes.indexOf(node.parent) : -1;
  node.updateWorldMatrix(true, false);
  const rest = { position: node.position.clone(), rotation: node.quaternion.clone() };
  return { name: node.name, parent, rest, scale: node.scale.clone() };
}

function skinOf(mesh: SkinnedMesh): Shape | undefined {
  const { index, attributes } = mesh.geometry;
  if (!('skinIndex' in attributes)) return undefined;
  const { count } = attributes.position;
  const points = new Float32Array(3 * count);
  const point = new Vector3();
  mesh.updateWorldMatrix(true, false);
  mesh.updateMatrixWorld();
  for (let i = 0; i < count; i++)
    mesh.localToWorld(mesh.getVertexPosition(i, point)).toArray(points, 3 * i);
  return {
    kind: 'mesh',
    points,
    triangles: index?.array ?? Array.from({ length: count }, (_, i) => i),
  };
}

/** Poses one hand of any skinned character. Make it while the character is at rest. */
export class CharacterHand {
  readonly rig: Rig;
  private readonly nodes: Object3D[];
  private readonly wristBone: Object3D | undefined;
  /** From the wrist joint's axes to its bone's. */
  private readonly twist = new Quaternion();
  /** Finger bones that do not hang from the wrist, as in WebXR's own hands. */
  private readonly strays: Object3D[];
  private readonly wristAtRest = new Matrix4();
  private readonly scratch = {
    matrix: new Matrix4(),
    moved: new Matrix4(),
    turn: new Quaternion(),
  };

  constructor(
    readonly hand: Hand,
    mesh: SkinnedMesh,
    private readonly options: CharacterOptions = {},
  ) {
    const nodes = (this.nodes = nodesOf(mesh));
    const bones = nodes.map((node) => describe(node, nodes));
    this.rig = hand.createRig({ bones, map: options.map, skin: skinOf(mesh) });
    this.wristBone = this.boneOf('wrist');
    this.twist.fromArray(this.rig.rest.joints, 7 * wrist + 3).invert();
    if (this.wristBone) this.twist.multiply(this.wristBone.getWorldQuaternion(new Quaternion()));
    const found = this.rig.bones.slice(wrist).flatMap((bone) => (bone < 0 ? [] : nodes[bone]));
    this.strays = found.filter((bone) => bone !== this.wristBone && !isBelow(bone, found));
    if (this.wristBone) this.wristAtRest.copy(this.wristBone.matrix);
    if (options.setsProportions ?? true) hand.setProportions(this.rig.rest);
  }

  boneOf(joint: Joint): Object3D | undefined {
    return this.nodes[this.rig.bones[jointNames.indexOf(joint)]];
  }

  /** After the world has advanced, and after any animation of your own. */
  update(): void {
    const { seen, shownPose } = this.hand.state();
    if (!seen) return;
    if (this.wristBone && (this.options.movesWrist ?? true))
      this.placeWrist(this.wristBone, shownPose.joints);
    const locals = this.rig.pose(shownPose);
    for (const bone of this.rig.bones.slice(wrist + 1)) {
      if (bone < 0) continue;
      this.nodes[bone].position.fromArray(locals, 7 * bone);
      this.nodes[bone].quaternion.fromArray(locals, 7 * bone + 3);
    }
    if (this.wristBone?.parent && this.strays.length)
      this.carryStrays(this.wristBone, this.wristBone.parent);
  }

  private carryStrays(wristBone: Object3D, arm: Object3D): void {
    const { matrix, moved } = this.scratch;
    wristBone.updateWorldMatrix(true, false);
    moved
      .multiplyMatrices(arm.matrixWorld, this.wristAtRest)
      .invert()
      .premultiply(wristBone.matrixWorld);
    for (const bone of this.strays) {
      bone.updateWorldMatrix(true, false);
      matrix.copy(bone.parent?.matrixWorld ?? matrix.identity()).invert();
      matrix
        .multiply(moved)
        .multiply(bone.matrixWorld)
        .decompose(bone.position, bone.quaternion, bone.scale);
    }
  }

  private placeWrist(bone: Object3D, joints: Float32Array): void {
    const { matrix, turn } = this.scratch;
    bone.position.fromArray(joints, 7 * wrist);
    bone.quaternion.fromArray(joints, 7 * wrist + 3).multiply(this.twist);
    if (!bone.parent) return;
    bone.quaternion.premultiply(bone.parent.getWorldQuaternion(turn).invert());
    bone.position.applyMatrix4(matrix.copy(bone.parent.matrixWorld).invert());
  }

  dispose(): void {
    if (this.options.setsProportions ?? true) this.hand.setProportions(null);
    this.rig.dispose();
  }
}
