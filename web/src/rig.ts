import { PalpaError } from './error.js';
import type { Shape } from './shape.js';
import { array, uint32 } from './wasm/codec.js';
import type { Module } from './wasm/module.js';
import * as native from './wasm/native.generated.js';
import { HandPose, Joint, RigDesc, RigHand } from './wasm/native.generated.js';
import { createShape } from './wasm/shapes.js';

export type Bone = Omit<native.Bone, 'name'> & { name: string };

export interface RigOptions {
  /** In any order; a root's parent is -1. */
  bones: readonly Bone[];
  /** By default, whichever of the usual units makes a hand of about the usual size. */
  metresPerUnit?: number;
  /** Bones' names, for a hand that is not found by itself. */
  map?: Partial<Record<Joint, string>>;
  /** The character's surface at rest, to measure the fingers' thickness from. */
  skin?: Shape;
}

/** A hand among a character's bones. */
export class Rig {
  /** For each joint, the index of its bone, or -1. */
  readonly bones: readonly number[];
  /** The character's hand at rest, in the rig's space but in metres. */
  readonly rest: HandPose;
  readonly metresPerUnit: number;
  private address: number;
  private readonly locals: number;
  private readonly boneCount: number;

  /** @internal */
  constructor(
    private readonly module: Module,
    side: native.Side,
    { bones, metresPerUnit, map, skin }: RigOptions,
  ) {
    const { c, error } = module;
    const boneCount = (this.boneCount = bones.length);
    for (const joint of Object.keys(map ?? {})) Joint.indexOf(joint as Joint, 'a key of map');
    const shape = skin ? createShape(module, skin) : 0;
    try {
      this.address = module.get(uint32, (made) => {
        const named = bones.map((bone) => ({ ...bone, name: module.putText(bone.name) }));
        const names = Joint.names.map((joint) => (map?.[joint] ? module.putText(map[joint]) : 0));
        const desc = {
          side,
          hooks: c.web_hooks(),
          metresPerUnit,
          skin: shape,
          boneCount,
          bones: module.put(array(native.Bone, boneCount), named, 'bones'),
          map: map && module.putBytes(Uint32Array.from(names)),
        };
        module.check(
          c.palpa_rig_create(
            module.putDesc(RigDesc, c.palpa_rig_desc_init, desc, 'rig'),
            made,
            error,
          ),
        );
      });
    } finally {
      c.palpa_shape_release(shape);
    }
    const found = module.scoped(() => {
      const into = module.temporary(RigHand.size);
      module.check(c.palpa_rig_get_hand(this.address, into, RigHand.size, error));
      const { rest, ...others } = RigHand.read(module.heap, into);
      return { ...others, rest: { joints: rest.joints.slice(), radii: rest.radii.slice() } };
    });
    ({ bones: this.bones, rest: this.rest, metresPerUnit: this.metresPerUnit } = found);
    const poses = array(native.Pose, boneCount);
    this.locals = module.allocate(poses.size + HandPose.size);
    poses.write(
      module.heap,
      this.locals,
      bones.map((bone) => bone.rest),
      'bones',
    );
  }

  /**
   * Every bone's position and rotation in its parent's frame, seven floats each, with the fingers
   * posed as in `hand`. It is a view of Palpa's memory.
   */
  pose(hand: HandPose): Float32Array {
    const { module, locals, boneCount } = this;
    if (!this.address) throw new PalpaError('state', 'the rig has been disposed of');
    const given = locals + boneCount * native.Pose.size;
    HandPose.write(module.heap, given, hand, 'hand');
    module.check(module.c.palpa_rig_pose(this.address, given, locals, boneCount, module.error));
    return module.heap.floatsAt(locals, 7 * boneCount);
  }

  dispose(): void {
    if (!this.address) return;
    this.module.c.palpa_rig_destroy(this.address);
    this.module.c.free(this.locals);
    this.address = 0;
  }
}
