import { Thing } from './core.js';
import { Hand } from './hand.js';
import type { TrackerOptions } from './tracker.js';
import { poseOf } from './vectors.js';
import * as native from './wasm/native.generated.js';
import { Pose, Vec3 } from './wasm/native.generated.js';

export interface NewPlayer {
  /** Where the player's tracking space is in the world. */
  origin?: Partial<Pose>;
  /** From 0.01 to 100; the default is 1. */
  scale?: number;
  /** For both hands, in place of the world's. A remote player's samples may need other settings. */
  tracker?: TrackerOptions;
}

export type PlayerState = Omit<native.PlayerState, 'id' | 'hands'>;

/** A person in a world: two hands, and the tracking space that their samples are in. */
export class Player<Native = unknown> extends Thing<Native> {
  static readonly kind = 'player';
  readonly left: Hand<Native> = new Hand(this, 'left');
  readonly right: Hand<Native> = new Hand(this, 'right');

  protected probe(): native.PlayerState {
    return this.core.get(native.PlayerState, (c, world, into, size) =>
      c.palpa_player_get_state(world, this.id, into, size),
    );
  }

  /** @internal */
  handId(side: number): bigint {
    return this.probe().hands[side];
  }

  /** Where the player's tracking space is in the world. */
  state(): PlayerState {
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- objects stand for these ids
    const { id, hands, ...state } = this.probe();
    return state;
  }

  private putOrigin(origin: Partial<Pose>): number {
    return this.core.module.put(Pose, poseOf(origin), 'origin');
  }

  /** Smooth travel: the origin gets there at `time`. Call it every frame while it moves. */
  move(origin: Partial<Pose>, time: number): void {
    this.core.call((c, world) => c.palpa_player_move(world, this.id, this.putOrigin(origin), time));
  }

  /**
   * A jump, with what the hands hold, through anything in the way. The player lets go of what
   * another player also holds.
   */
  teleport(origin: Partial<Pose>, scale = this.state().scale): void {
    this.core.call((c, world) =>
      c.palpa_player_teleport(world, this.id, this.putOrigin(origin), scale),
    );
  }

  /** A snap turn about the vertical through `pivot`, which is the head's place in the world. */
  turn(pivot: Vec3, radians: number): void {
    const { core } = this;
    core.call((c, world) =>
      c.palpa_player_turn(world, this.id, core.module.put(Vec3, pivot, 'pivot'), radians),
    );
  }

  /**
   * For when the runtime moves tracking space, which is now at `origin` in the world. Each hand jumps
   * to its next sample with what it holds.
   */
  recentre(origin: Partial<Pose> = this.state().origin): void {
    this.core.call((c, world) => c.palpa_player_recentre(world, this.id, this.putOrigin(origin)));
  }

  /** The player's hands let go and leave the engine. The first player cannot be removed. */
  remove(): void {
    this.core.call((c, world) => c.palpa_world_remove_player(world, this.id));
    this.left.freeMemory();
    this.right.freeMemory();
  }
}
