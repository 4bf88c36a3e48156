import {
  type Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { jointNames, type Body, type Player } from '../index.js';
import { disposeTree, setPose } from './geometry.js';
import { HandObject } from './hand.js';
import { cueColors } from './scaffold.js';

type Ghost = Mesh<BufferGeometry, MeshBasicMaterial>;

const tips = jointNames.flatMap((name, joint) => (name.endsWith('Tip') ? joint : []));

/** A player's two hands, and the ghosts of the blocks that they hold. */
export class PlayerObject {
  readonly player: Player;
  readonly left: HandObject;
  readonly right: HandObject;
  private readonly ghosts: Ghost[] = [0, 1].map(
    () =>
      new Mesh(
        undefined,
        new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false }),
      ),
  );

  /** @internal */
  constructor(player: Player, parent: Group) {
    this.player = player;
    this.left = new HandObject(player.left);
    this.right = new HandObject(player.right);
    parent.add(this.left, this.right, ...this.ghosts);
  }

  /**
   * Returns the fingertips that are shown.
   * @internal
   */
  update(followers: ReadonlyMap<Body, Object3D>): Vector3[] {
    const { scale } = this.player.state();
    return [this.left, this.right].flatMap((object, side) => {
      object.update(scale);
      const { shownPose, held } = object.hand.state();
      const fingertips = tips.map((tip) => new Vector3().fromArray(shownPose.joints, 7 * tip));
      showGhost(this.ghosts[side], held, followers);
      return object.visible ? fingertips : [];
    });
  }

  /** @internal */
  dispose(): void {
    // A ghost's geometry is the host's.
    for (const ghost of this.ghosts) ghost.removeFromParent().material.dispose();
    disposeTree(this.left);
    disposeTree(this.right);
  }
}

function showGhost(
  ghost: Ghost,
  held: Body | undefined,
  followers: ReadonlyMap<Body, Object3D>,
): void {
  const shown = held?.exists ? (followers.get(held) as Partial<Mesh> | undefined) : undefined;
  const block = shown && held?.block();
  ghost.visible = false;
  if (!shown?.geometry || (block?.status !== 'fits' && block?.status !== 'refused')) return;
  ghost.visible = true;
  ghost.geometry = shown.geometry;
  ghost.scale.copy(shown.scale ?? ghost.scale);
  ghost.material.color.set(cueColors[block.status]);
  setPose(ghost, block.pose);
}
