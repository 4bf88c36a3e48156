// A world with a table, and scripted hands for any number of players.
import {
  jointNames,
  World,
  type Hand,
  type Joint,
  type Player,
  type Vec3,
  type WorldEvent,
} from 'palpa';
import { RapierEngine } from 'palpa/rapier';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { at, stepSeconds } from './play.js';
import { RAPIER, tunedWorld } from './rapier.js';

export const openMetres = 0.07;
const fingersDown = new Quaternion().setFromEuler(new Euler(-0.5, 0, 0));

/** What a hand is told to do. Its wrist is in the world, and its rotation in tracking space. */
export interface Cue {
  wrist: Vector3;
  rotation: Quaternion;
  gap: number;
  /** Whether closing the gap makes a fist, and not a pinch. */
  isFist: boolean;
}

export function jointOf(hand: Hand, name: Joint): Vector3 {
  return new Vector3().fromArray(hand.state().pose.joints, 7 * jointNames.indexOf(name));
}

export class Party {
  time = 0;
  readonly events: WorldEvent[] = [];
  readonly cues = new Map<Hand, Cue>();

  private constructor(readonly world: World) {}

  static async create(): Promise<Party> {
    const physics = tunedWorld();
    physics.createCollider(RAPIER.ColliderDesc.cuboid(3, 0.02, 3).setTranslation(0, -0.02, 0));
    return new Party(await World.create(new RapierEngine(RAPIER, physics)));
  }

  /** A player who faces the first across the table. */
  addGuest(): Player {
    return this.world.addPlayer({
      origin: { position: at(0.4, 0, -1.5), rotation: { x: 0, y: 1, z: 0, w: 0 } },
    });
  }

  cue(hand: Hand): Cue {
    const cue = this.cues.get(hand) ?? {
      wrist: new Vector3(),
      rotation: fingersDown,
      gap: openMetres,
      isFist: false,
    };
    this.cues.set(hand, cue);
    return cue;
  }

  private track(hand: Hand, { wrist, rotation, gap, isFist }: Cue): void {
    const { origin } = hand.player.state();
    const { x, y, z, w } = origin.rotation;
    const position = wrist
      .clone()
      .sub(origin.position)
      .applyQuaternion(new Quaternion(x, y, z, w).invert());
    const posture = isFist
      ? { curl: Array<number>(5).fill(1 - (0.9 * gap) / openMetres) }
      : { pinch: 1, pinchGap: gap, curl: [0.2, 0.2, 0.1, 0.1, 0.1] };
    hand.track({ time: this.time, wrist: { position, rotation }, posture });
  }

  /** Moves these hands smoothly, and opens or closes them, while all others keep still. */
  glide(seconds: number, hands: Hand[] = [], by: Vec3 = at(0, 0, 0), gap?: number): void {
    const moves = hands
      .map((hand) => this.cue(hand))
      .map((cue) => ({ cue, from: cue.wrist.clone(), fromGap: cue.gap }));
    const steps = Math.round(seconds / stepSeconds);
    for (let step = 1; step <= steps; step++) {
      const share = (1 - Math.cos((Math.PI * step) / steps)) / 2;
      for (const { cue, from, fromGap } of moves) {
        cue.wrist = from.clone().addScaledVector(new Vector3().copy(by), share);
        cue.gap = MathUtils.lerp(fromGap, gap ?? fromGap, share);
      }
      this.time += stepSeconds;
      for (const [hand, cue] of this.cues) this.track(hand, cue);
      this.world.advance(this.time);
      this.events.push(...this.world.events());
    }
  }

  /** Brings an open pinch down on a point. A hand that is new appears well above it. */
  reach(hand: Hand, point: Vec3, gap = openMetres): void {
    if (!this.cues.has(hand)) this.cue(hand).wrist.set(point.x, point.y + 0.4, point.z);
    this.glide(0.2, [hand], undefined, gap);
    const middle = jointOf(hand, 'thumbTip').lerp(jointOf(hand, 'indexTip'), 0.5);
    const way = new Vector3().copy(point).sub(middle);
    this.glide(0.3, [hand], at(way.x, 0, way.z));
    this.glide(0.5, [hand], at(0, way.y, 0));
  }

  pinch(hand: Hand, point: Vec3, gap = openMetres): void {
    this.reach(hand, point, gap);
    this.glide(0.25, [hand], undefined, 0);
    this.glide(0.15);
  }

  letGo(hand: Hand): void {
    this.glide(0.2, [hand], undefined, openMetres);
    this.glide(0.4, [hand], at(0, 0.15, 0));
  }

  all(kind: WorldEvent['kind']): WorldEvent[] {
    return this.events.filter((event) => event.kind === kind);
  }
}
