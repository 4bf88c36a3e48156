import {
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
  type BufferGeometry,
  type Object3D,
  type WebGLRenderer,
} from 'three';
import { jointNames, type Body, type Rope, type Scaffold, type World } from '../index.js';
import { disposeTree, setPose } from './geometry.js';
import { HandObject } from './hand.js';
import { XRHandInput } from './input.js';
import { PiecesObject } from './pieces.js';
import { RopeObject } from './rope.js';
import { cueColors, ScaffoldObject } from './scaffold.js';

const tips = jointNames.flatMap((name, joint) => (name.endsWith('Tip') ? joint : []));

/**
 * All that Palpa has to show: hands, scaffolds, ropes, clay, metal, wood, and the ghosts of held
 * blocks. Add it to a parent that is at the world's origin.
 */
export class WorldObject extends Group {
  readonly left: HandObject;
  readonly right: HandObject;
  readonly pieces: PiecesObject;
  readonly scaffolds = new Map<Scaffold, ScaffoldObject>();
  readonly ropes = new Map<Rope, RopeObject>();
  /** Tracking space. Put the camera in it if you move the player. */
  readonly origin = new Group();
  private readonly input: XRHandInput;
  private readonly followers = new Map<Body, Object3D>();
  private readonly ghosts = [0, 1].map(
    () =>
      new Mesh(
        undefined,
        new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false }),
      ),
  );

  constructor(readonly world: World) {
    super();
    this.left = new HandObject(world.left);
    this.right = new HandObject(world.right);
    this.input = new XRHandInput(world);
    this.pieces = new PiecesObject(world.material);
    this.add(this.left, this.right, this.pieces, this.origin, ...this.ghosts);
  }

  /** Keeps `object` where the body is shown, for as long as the body exists. */
  follow(body: Body, object: Object3D): void {
    this.followers.set(body, object);
  }

  /**
   * A whole frame but for drawing: reads WebXR, steps the world and its engine, and shows it.
   * `milliseconds` is what the animation loop was given.
   */
  advance(renderer: WebGLRenderer, milliseconds: number): void {
    this.world.advance(this.input.update(renderer, milliseconds / 1000));
    this.update();
  }

  /** Shows the world as it is at its display time. */
  update(): void {
    const { world } = this;
    const { shownOrigin, scale } = world.player();
    setPose(this.origin, shownOrigin);
    this.origin.scale.setScalar(scale);
    for (const [body, object] of this.followers)
      if (body.exists) setPose(object, body.state().shownPose);
      else this.followers.delete(body);

    const fingertips: Vector3[] = [];
    [this.left, this.right].forEach((object, side) => {
      object.update(scale);
      const { shownPose, held } = object.hand.state();
      if (object.visible)
        fingertips.push(...tips.map((tip) => new Vector3().fromArray(shownPose.joints, 7 * tip)));
      this.showGhost(this.ghosts[side], held);
    });
    this.pieces.update();
    this.match(this.scaffolds, world.scaffolds, (scaffold) => new ScaffoldObject(world, scaffold));
    for (const object of this.scaffolds.values()) object.update(fingertips);
    this.match(this.ropes, world.ropes, (rope) => new RopeObject(rope));
    for (const object of this.ropes.values()) object.update();
  }

  private showGhost(ghost: Mesh<BufferGeometry, MeshBasicMaterial>, held: Body | undefined): void {
    const shown = held?.exists
      ? (this.followers.get(held) as Partial<Mesh> | undefined)
      : undefined;
    const block = shown && held?.block();
    ghost.visible = false;
    if (!shown?.geometry || (block?.status !== 'fits' && block?.status !== 'refused')) return;
    ghost.visible = true;
    ghost.geometry = shown.geometry;
    ghost.scale.copy(shown.scale ?? ghost.scale);
    ghost.material.color.set(cueColors[block.status]);
    setPose(ghost, block.pose);
  }

  private match<Key, Shown extends Object3D>(
    shown: Map<Key, Shown>,
    keys: Key[],
    make: (key: Key) => Shown,
  ): void {
    for (const [key, object] of shown)
      if (!keys.includes(key) && shown.delete(key)) disposeTree(object);
    for (const key of keys.filter((found) => !shown.has(found))) {
      const object = make(key);
      shown.set(key, object);
      this.add(object);
    }
  }

  /** Frees what it made. The world, and the objects that followed bodies, are left alone. */
  override dispose(): void {
    this.remove(this.origin, ...this.ghosts);
    for (const ghost of this.ghosts) ghost.material.dispose();
    disposeTree(this);
  }
}
