import { Body, motionOf, type BodyChanges, type Placement } from './body.js';
import { Material } from './material.js';
import { Core, setOrRemove } from './core.js';
import type { Engine } from './engine.js';
import { expected } from './error.js';
import { takeEvents, type WorldEvent } from './event.js';
import type { GrabOptions } from './grabbable.js';
import type { Hand } from './hand.js';
import { Recording, Simulator } from './kit.js';
import { Mechanism } from './mechanism.js';
import { Player, type NewPlayer, type PlayerState } from './player.js';
import { Rope } from './rope.js';
import { Scaffold, Socket } from './scaffold.js';
import type { Shape } from './shape.js';
import { refill, type Surface } from './surface.js';
import type { TrackerOptions } from './tracker.js';
import { poseOf } from './vectors.js';
import { takeWarnings } from './warning.js';
import { array, uint32 } from './wasm/codec.js';
import { load, type WasmSource } from './wasm/load.js';
import * as native from './wasm/native.generated.js';
import { Vec3, type Pose } from './wasm/native.generated.js';
import { readShape, withShape } from './wasm/shapes.js';

export interface WorldOptions extends Partial<
  Omit<native.WorldDesc, 'port' | 'hooks' | 'tracker' | 'threadCount'>
> {
  tracker?: TrackerOptions;
  /** By default, the file beside this module, which bundlers find by themselves. */
  wasm?: WasmSource;
}

export type NewBody = { shape: Shape } & Placement &
  BodyChanges &
  Partial<Omit<native.BodyDesc, 'shape' | 'motion'>>;

export type NewMechanism = {
  kind: native.MechanismKind;
  body: Body;
  base?: Body;
  detents?: readonly number[];
} & Partial<Omit<native.MechanismDesc, 'kind' | 'body' | 'base' | 'detents' | 'detentCount'>>;

export type NewScaffold = Partial<Pose & Omit<native.ScaffoldDesc, 'pose'>>;

export type NewSocket = { accepts: readonly Body[]; base?: Body } & Partial<
  Pose & Omit<native.SocketDesc, 'pose' | 'base' | 'accepts' | 'acceptCount'>
>;

export type NewRope = Partial<Omit<native.RopeDesc, 'hooks'> & GrabOptions>;

const fewestBeforeSweep = 256;

/** Players' hands, joined to one physics engine. Metres, kilograms, seconds and radians; +Y is up. */
export class World<Native = unknown> {
  /** These two are the first player's. */
  readonly left: Hand<Native>;
  readonly right: Hand<Native>;
  readonly material: Material;
  private readonly first: Player<Native>;
  private sweepAt = fewestBeforeSweep;

  private constructor(private readonly core: Core<Native>) {
    [this.first] = this.players;
    this.left = this.first.left;
    this.right = this.first.right;
    this.material = new Material(core);
  }

  static async create<Native>(
    engine: Engine<Native>,
    { wasm, tracker = {}, ...options }: WorldOptions = {},
  ): Promise<World<Native>> {
    if (typeof (engine as Partial<Engine> | undefined)?.addBody !== 'function')
      throw expected('engine', "an adapter, such as palpa/rapier's RapierEngine", engine);
    const module = await load([engine], wasm);
    const { c } = module;
    const address = module.get(uint32, (made) => {
      const port = module.temporary(native.Port.size);
      c.web_port_init(port, 0);
      const desc = {
        ...options,
        port,
        hooks: c.web_hooks(),
        tracker: module.putDesc(native.TrackerDesc, c.palpa_tracker_desc_init, tracker, 'tracker'),
      };
      module.check(
        c.palpa_world_create(
          module.putDesc(native.WorldDesc, c.palpa_world_desc_init, desc, 'world'),
          made,
          module.error,
        ),
      );
    });
    return new World(new Core(module, engine, address));
  }

  /** Runs fixed steps, the engine's too, until they cover `time`; and shows that time. */
  advance(time: number): void {
    this.core.call((c, world) => c.palpa_world_advance(world, time));
  }

  /** To step the engine yourself, do so between this and `endStep`. `time` is when the step ends. */
  beginStep(time: number, seconds: number): void {
    this.core.call((c, world) => c.palpa_world_begin_step(world, time, seconds));
  }

  endStep(): void {
    this.core.call((c, world) => c.palpa_world_end_step(world));
  }

  /** Sets the display time, within the last step, that shown poses are interpolated to. */
  showAt(time: number): void {
    this.core.call((c, world) => c.palpa_world_show_at(world, time));
  }

  /** All of the world's state, as bytes that only this version of the package can restore. */
  save(): Uint8Array<ArrayBuffer> {
    const { core } = this;
    const { module } = core;
    const size = core.get(uint32, (c, world, into) => c.palpa_world_save(world, 0, 0, into));
    return module.scoped(() => {
      const bytes = module.temporary(size);
      core.get(uint32, (c, world, into) => c.palpa_world_save(world, bytes, size, into));
      return module.heap.u8.slice(bytes, bytes + size);
    });
  }

  /**
   * Goes back to a saved state and its time. Your own bodies are yours to put back. Bytes that are
   * damaged throw, and change nothing.
   */
  restore(bytes: Uint8Array): void {
    const { core } = this;
    core.call((c, world) =>
      c.palpa_world_restore(world, core.module.putBytes(bytes), bytes.length),
    );
  }

  /** Takes all that has happened since the last call, oldest first. */
  events(): WorldEvent<Native>[] {
    const { core } = this;
    const events = takeEvents(core);
    if (core.thingCount > this.sweepAt) {
      core.sweep();
      this.sweepAt = Math.max(2 * core.thingCount, fewestBeforeSweep);
    }
    return events;
  }

  /**
   * Takes the problems that made no call fail: one for each code that has arisen since the last
   * call. They are written to the console too.
   */
  warnings(): native.Warning[] {
    return takeWarnings(this.core);
  }

  /** One of the host's bodies. Hands collide with those whether or not you ask for it. */
  body(body: Native): Body<Native> {
    const { core } = this;
    const handle = BigInt(core.engine.handleOf(body));
    return core.thing(
      Body<Native>,
      core.make((c, world, id) => c.palpa_world_find_body(world, handle, id)),
    );
  }

  /** The shape with its meshes replaced by convex parts, as `addBody` does for a dynamic body. */
  decompose(shape: Shape): Shape {
    const { module } = this.core;
    const convex = withShape(module, shape, (given) =>
      module.get(uint32, (made) => module.check(module.c.web_decompose(given, made, module.error))),
    );
    try {
      return readShape(module, convex);
    } finally {
      module.c.palpa_shape_release(convex);
    }
  }

  addBody(given: NewBody): Body<Native> {
    const { core } = this;
    const { shape, type, mass, density, friction, restitution, ...rest } = given;
    const { position, rotation, velocity, angularVelocity, ...options } = rest;
    const motion = motionOf({ position, rotation, velocity, angularVelocity });
    const id = withShape(core.module, shape, (made) => {
      const fields = { shape: made, motion, type, mass, density, friction, restitution };
      const desc = core.module.putDesc(
        native.BodyDesc,
        core.module.c.palpa_body_desc_init,
        fields,
        'body',
      );
      return core.make((c, world, into) => c.palpa_world_add_body(world, desc, into));
    });
    return setOrRemove(core.thing(Body<Native>, id), options);
  }

  addMechanism({ kind, body, base, detents = [], ...options }: NewMechanism): Mechanism {
    const { core } = this;
    const { module } = core;
    const index = native.MechanismKind.indexOf(kind, 'mechanism.kind');
    const id = core.make((c, world, into) => {
      const fields = {
        ...options,
        body: core.idOf(Body, body, 'body'),
        base: core.idOf(Body, base, 'base'),
        detents: module.putBytes(Float32Array.from(detents)),
        detentCount: detents.length,
      };
      const init = (at: number, size: number) => c.palpa_mechanism_desc_init(at, size, index);
      return c.palpa_world_add_mechanism(
        world,
        module.putDesc(native.MechanismDesc, init, fields, 'mechanism'),
        into,
      );
    });
    return core.thing(Mechanism, id);
  }

  /** `position` is the grid's corner. */
  addScaffold({ position, rotation, ...options }: NewScaffold = {}): Scaffold {
    const { core } = this;
    const fields = { ...options, pose: poseOf({ position, rotation }) };
    const id = core.make((c, world, into) =>
      c.palpa_world_add_scaffold(
        world,
        core.module.putDesc(native.ScaffoldDesc, c.palpa_scaffold_desc_init, fields, 'scaffold'),
        into,
      ),
    );
    return core.thing(Scaffold, id);
  }

  addSocket({ position, rotation, base, accepts, ...options }: NewSocket): Socket {
    const { core } = this;
    const ids = BigUint64Array.from(accepts, (body) => core.idOf(Body, body, 'each of accepts'));
    const id = core.make((c, world, into) => {
      const fields = {
        ...options,
        pose: poseOf({ position, rotation }),
        base: core.idOf(Body, base, 'base'),
        accepts: core.module.putBytes(ids),
        acceptCount: ids.length,
      };
      return c.palpa_world_add_socket(
        world,
        core.module.putDesc(native.SocketDesc, c.palpa_socket_desc_init, fields, 'socket'),
        into,
      );
    });
    return Object.assign(core.thing(Socket, id), { base });
  }

  /** The defaults make a whip. */
  addRope({ grabbable, ...options }: NewRope = {}): Rope {
    const { core } = this;
    const id = core.make((c, world, into) =>
      c.palpa_world_add_rope(
        world,
        core.module.putDesc(native.RopeDesc, c.palpa_rope_desc_init, options, 'rope'),
        into,
      ),
    );
    return setOrRemove(core.thing(Rope, id), { grabbable });
  }

  /** Those that you added, the scaffolds' handles, and the host's that Palpa has met. */
  get bodies(): Body<Native>[] {
    return this.core.all(Body<Native>, this.core.module.c.palpa_world_list_bodies);
  }

  get mechanisms(): Mechanism[] {
    return this.core.all(Mechanism, this.core.module.c.palpa_world_list_mechanisms);
  }

  get scaffolds(): Scaffold[] {
    return this.core.all(Scaffold, this.core.module.c.palpa_world_list_scaffolds);
  }

  get sockets(): Socket[] {
    return this.core.all(Socket, this.core.module.c.palpa_world_list_sockets);
  }

  get ropes(): Rope[] {
    return this.core.all(Rope, this.core.module.c.palpa_world_list_ropes);
  }

  /** Lines that show each hand's three versions and reach, the grips near it, and contacts. */
  debugLines(kinds: readonly native.DebugKind[] = native.DebugKind.names): native.DebugLine[] {
    const { c } = this.core.module;
    const bits = kinds.reduce(
      (all, kind) => all | (1 << native.DebugKind.indexOf(kind, 'each of kinds')),
      0,
    );
    return this.core.list(native.DebugLine, (world, into, capacity) =>
      c.palpa_world_list_debug_lines(world, bits, into, capacity),
    );
  }

  /** Casts a sphere, or a ray, against every body but the hands. */
  cast(
    start: Vec3,
    end: Vec3,
    radius = 0,
  ): (native.SurfacePoint & { body: Body<Native> }) | undefined {
    const { core } = this;
    const put = (point: Vec3, name: string) => core.module.put(Vec3, point, name);
    let id = 0n;
    const hit = core.module.get(native.SurfacePoint, (into) => {
      id = core.make((c, world, body) =>
        c.palpa_world_cast(world, put(start, 'start'), put(end, 'end'), radius, body, into),
      );
    });
    return id ? { ...hit, body: core.thing(Body<Native>, id) } : undefined;
  }

  /** A shape's triangles, with its edges slightly rounded. */
  surfaceOf(shape: Shape): Surface {
    const { module, mesh } = this.core;
    const origin = () => module.put(native.Pose, poseOf({}), 'pose');
    return withShape(module, shape, (made) =>
      refill(module, mesh, (error) => module.c.palpa_mesh_add_shape(mesh, made, origin(), error)),
    );
  }

  /** A rod with round ends, as for a debug line or a distance grab's ray. */
  rodSurface(start: Vec3, end: Vec3, radius: number): Surface {
    const { module, mesh } = this.core;
    const put = (point: Vec3, name: string) => module.put(Vec3, point, name);
    return refill(module, mesh, (error) =>
      module.c.palpa_mesh_add_rod(mesh, put(start, 'start'), put(end, 'end'), radius, error),
    );
  }

  /** A thin hoop about the pose's Y, as for a cursor or a teleport's landing. */
  hoopSurface(pose: Partial<Pose>, radius: number, wireRadius: number): Surface {
    const { module, mesh } = this.core;
    const put = () => module.put(native.Pose, poseOf(pose), 'pose');
    return refill(module, mesh, (error) =>
      module.c.palpa_mesh_add_hoop(mesh, put(), radius, wireRadius, error),
    );
  }

  /** The convex pieces that a shape breaks into, each with its place and its share of the mass. */
  shardsOf(shape: Shape, seed = 1): { shape: Shape; centre: native.Vec3; share: number }[] {
    const { module } = this.core;
    const mostShards = 16;
    const shards = module.get(array(native.Shard, mostShards), (into) =>
      withShape(module, shape, (made) => module.c.palpa_shards_cut(made, seed, into)),
    );
    return shards
      .filter((shard) => shard.shape)
      .map((shard) => {
        const read = readShape(module, shard.shape);
        module.c.palpa_shape_release(shard.shape);
        return { ...shard, shape: read };
      });
  }

  /** A hand for the mouse, as one of the first player's. */
  simulator(side: native.Side = 'right'): Simulator {
    return new Simulator(this.core, side);
  }

  /** An empty recording, or one from CSV, as the palpa program reads it. */
  recording(text = ''): Recording {
    return new Recording(this.core, text);
  }

  /** Adds a player with two hands, which appear at their first samples. */
  addPlayer({ origin = {}, tracker, ...options }: NewPlayer = {}): Player<Native> {
    const { core } = this;
    const { module } = core;
    const id = core.make((c, world, into) => {
      const fields = {
        ...options,
        origin: poseOf(origin),
        tracker:
          tracker &&
          module.putDesc(native.TrackerDesc, c.palpa_tracker_desc_init, tracker, 'tracker'),
      };
      const desc = module.putDesc(native.PlayerDesc, c.palpa_player_desc_init, fields, 'player');
      return c.palpa_world_add_player(world, desc, into);
    });
    return core.thing(Player<Native>, id);
  }

  /** In the order in which they were added. A world starts with the first. */
  get players(): Player<Native>[] {
    const { core } = this;
    const { c } = core.module;
    return Array.from({ length: c.palpa_world_player_count(core.address) }, (_, index) =>
      core.thing(Player<Native>, c.palpa_world_player_at(core.address, index)),
    );
  }

  /** The first player's `state`. */
  player(): PlayerState {
    return this.first.state();
  }

  /** The first player's `move`. */
  movePlayer(origin: Partial<Pose>, time: number): void {
    this.first.move(origin, time);
  }

  /** The first player's `teleport`. */
  teleportPlayer(origin: Partial<Pose>, scale?: number): void {
    this.first.teleport(origin, scale);
  }

  /** The first player's `turn`. */
  turnPlayer(pivot: Vec3, radians: number): void {
    this.first.turn(pivot, radians);
  }

  /** The first player's `recentre`. `XRHandInput` calls it. */
  recentrePlayer(origin?: Partial<Pose>): void {
    this.first.recentre(origin);
  }

  /** Takes the hands, and the bodies that Palpa added, out of the engine. */
  dispose(): void {
    this.core.dispose();
  }
}
