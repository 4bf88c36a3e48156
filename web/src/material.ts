import { Body, motionOf, type Placement } from './body.js';
import { setOrRemove, Thing, type Core } from './core.js';
import { expected, PalpaError } from './error.js';
import { grabbableOf, nativeChanges, type GrabOptions } from './grabbable.js';
import { History } from './history.js';
import type { Shape } from './shape.js';
import { gather } from './kit.js';
import { coloredSurface, refill, type Surface } from './surface.js';
import { poseOf } from './vectors.js';
import { float32, uint32, uint64 } from './wasm/codec.js';
import type { Module } from './wasm/module.js';
import * as native from './wasm/native.generated.js';
import { LumpDesc, PieceState } from './wasm/native.generated.js';
import { withShape } from './wasm/shapes.js';

/** A preset, soft clay by default, and changes to it. */
export type Substance = Partial<native.Substance & { preset: native.SubstancePreset }>;

export interface NewLump
  extends
    Placement,
    Partial<GrabOptions>,
    Partial<Pick<LumpDesc, 'spacing' | 'temperature' | 'grain'>> {
  /** A mesh must be closed. */
  shape: Shape;
  /** sRGB, as 0xRRGGBB. */
  color?: number;
  substance?: Substance;
}

export type Brush = Pick<native.Brush, 'kind' | 'point'> &
  Partial<Omit<native.Brush, 'color'> & { color: number }>;

export type SculptTool = Pick<native.SculptTool, 'kind'> &
  Partial<Omit<native.SculptTool, 'color'> & { color: number }>;

/** A connected piece. Its surface is in its own frame. */
export type Piece = Omit<
  PieceState,
  'lump' | 'vertices' | 'triangles' | 'vertexCount' | 'triangleCount'
> & { lump: Lump; surface: Surface };

function putSubstance(module: Module, { preset = 'softClay', ...changes }: Substance): number {
  const index = native.SubstancePreset.indexOf(preset, 'preset');
  const init = (at: number, size: number) => module.c.palpa_substance_init(at, size, index);
  return module.putDesc(native.Substance, init, changes, 'substance');
}

const colorOf = (color: number | undefined) =>
  color === undefined
    ? undefined
    : { red: color >> 16, green: (color >> 8) & 255, blue: color & 255, alpha: 255 };

const materialOf = (core: Core) => core.material;

function change(core: Core, work: (material: number, error: number) => number): void {
  const { module } = core;
  const material = materialOf(core);
  module.check(module.scoped(() => work(material, module.error)));
}

function readPieces(core: Core): PieceState[] {
  const { c } = core.module;
  const length = c.palpa_material_piece_count(materialOf(core));
  return Array.from({ length }, (_, index) =>
    core.module.get(PieceState, (into, size) =>
      change(core, (material, error) =>
        c.palpa_material_get_piece(material, index, into, size, error),
      ),
    ),
  );
}

/** The lump that a piece belongs to; undefined for an id of 0. */
export function lumpOfPiece(core: Core, piece: bigint): Lump | undefined {
  const found = piece ? readPieces(core).find(({ id }) => id === piece) : undefined;
  return found && core.thing(Lump, found.lump);
}

function saveMaterial(module: Module, material: number): Uint8Array<ArrayBuffer> {
  const save = (bytes: number, capacity: number) =>
    module.get(uint32, (size) =>
      module.check(module.c.palpa_material_save(material, bytes, capacity, size, module.error)),
    );
  return module.scoped(() => {
    const size = save(0, 0);
    const bytes = module.temporary(size);
    return module.heap.bytesAt(bytes, save(bytes, size)).slice();
  });
}

export function loadMaterial(module: Module, material: number, bytes: Uint8Array): void {
  if (!ArrayBuffer.isView(bytes)) throw expected('bytes', 'a Uint8Array', bytes);
  const { byteLength } = bytes;
  module.check(
    module.scoped(() =>
      module.c.palpa_material_load(material, module.putBytes(bytes), byteLength, module.error),
    ),
  );
}

/** What was added as one lump, however many pieces it has since become. */
export class Lump extends Thing {
  static readonly kind = 'lump';

  protected probe(): void {
    if (!readPieces(this.core).some(({ lump }) => lump === this.id))
      throw new PalpaError('staleId', 'the lump has no pieces left');
  }

  options(): GrabOptions {
    const { grabbableBy } = this.core.get(native.LumpOptions, (c, world, into, size) =>
      c.palpa_world_get_lump_options(world, this.id, into, size),
    );
    return { grabbable: grabbableOf(grabbableBy) };
  }

  /** Changes the options that are given. */
  set(changes: Partial<GrabOptions>): this {
    const { core, id } = this;
    core.call((c, world) => {
      const read = (into: number, size: number) =>
        c.palpa_world_get_lump_options(world, id, into, size);
      const options = core.module.putDesc(native.LumpOptions, read, nativeChanges(changes), 'lump');
      return c.palpa_world_set_lump_options(world, id, options);
    });
    return this;
  }

  setSubstance(substance: Substance): void {
    const { module } = this.core;
    change(this.core, (material, error) =>
      module.c.palpa_material_set_substance(
        material,
        this.id,
        putSubstance(module, substance),
        error,
      ),
    );
  }

  /** Makes it `factor` times as large about a point, to work on its details. */
  zoom(about: native.Vec3, factor: number): void {
    const { module } = this.core;
    const point = () => module.put(native.Vec3, about, 'about');
    change(this.core, (material, error) =>
      module.c.palpa_material_zoom(material, this.id, point(), factor, error),
    );
  }

  remove(): void {
    const { c } = this.core.module;
    change(this.core, (material, error) => c.palpa_material_remove_lump(material, this.id, error));
  }
}

/** All of a world's clay, metal and wood. */
export class Material {
  /** @internal */
  constructor(protected readonly core: Core) {}

  private withLump<T>(given: NewLump, work: (desc: number) => T): T {
    const { module } = this.core;
    const { shape, color, substance = {}, ...rest } = given;
    const { position, rotation, velocity, angularVelocity, ...options } = rest;
    return withShape(module, shape, (made) => {
      const motion = motionOf({ position, rotation, velocity, angularVelocity });
      const fields = {
        ...options,
        shape: made,
        motion,
        color: colorOf(color),
        substance: putSubstance(module, substance),
      };
      return work(module.putDesc(LumpDesc, module.c.palpa_lump_desc_init, fields, 'lump'));
    });
  }

  add({ grabbable, ...lump }: NewLump): Lump {
    const { core } = this;
    const { module } = core;
    const id = this.withLump(lump, (desc) =>
      module.get(uint64, (into) =>
        change(core, (material, error) =>
          module.c.palpa_material_add_lump(material, desc, into, error),
        ),
      ),
    );
    const made = core.thing(Lump, id);
    return grabbable === undefined ? made : setOrRemove(made, { grabbable });
  }

  /** Adds to a piece, with the piece's own spacing and substance. */
  addOnto(piece: Pick<Piece, 'id'>, lump: Omit<NewLump, 'grabbable'>): void {
    const { c } = this.core.module;
    this.withLump(lump, (desc) =>
      change(this.core, (material, error) =>
        c.palpa_material_add_onto(material, piece.id, desc, error),
      ),
    );
  }

  /** One dab, on every piece within its reach. */
  brush({ kind, color, ...options }: Brush): void {
    const { module } = this.core;
    const index = native.BrushKind.indexOf(kind, 'brush.kind');
    const init = (at: number, size: number) => module.c.palpa_brush_init(at, size, index);
    const brush = () =>
      module.putDesc(native.Brush, init, { ...options, color: colorOf(color) }, 'brush');
    change(this.core, (material, error) => module.c.palpa_material_brush(material, brush(), error));
  }

  /** Works a tool whose tip has gone from `start` to `end` in this many seconds. */
  sculpt(
    { kind, color, ...options }: SculptTool,
    start: native.Vec3,
    end = start,
    seconds = 1 / 90,
  ): void {
    const { module } = this.core;
    const index = native.SculptKind.indexOf(kind, 'tool.kind');
    const init = (at: number, size: number) => module.c.palpa_sculpt_tool_init(at, size, index);
    change(this.core, (material, error) =>
      module.c.palpa_sculpt_stroke(
        material,
        module.putDesc(native.SculptTool, init, { ...options, color: colorOf(color) }, 'tool'),
        module.put(native.Vec3, start, 'start'),
        module.put(native.Vec3, end, 'end'),
        seconds,
        error,
      ),
    );
  }

  /** A mesh file of one lump or piece, or of them all. */
  export(
    format: native.MeshFormat,
    part?: Lump | Pick<Piece, 'id' | 'lump'>,
  ): Uint8Array<ArrayBuffer> {
    const { core } = this;
    const { module, mesh } = core;
    const { c, error } = module;
    const index = native.MeshFormat.indexOf(format, 'format');
    refill(module, mesh, () =>
      part && 'lump' in part
        ? c.palpa_mesh_add_piece(mesh, materialOf(core), part.id, error)
        : c.palpa_mesh_add_lump(mesh, materialOf(core), core.idOf(Lump, part, 'lump'), error),
    );
    return gather(module, (sink, user) => c.palpa_mesh_write(mesh, index, sink, user, error));
  }

  /** Hands and brushes also act as their images in this pose's plane x = 0. Null turns that off. */
  setMirror(plane: Partial<native.Pose> | null): void {
    const { module } = this.core;
    const pose = () => (plane ? module.put(native.Pose, poseOf(plane), 'plane') : 0);
    change(this.core, (material, error) =>
      module.c.palpa_material_set_mirror(material, pose(), error),
    );
  }

  /** Every piece as it lies, in the format that the program saves. */
  save(): Uint8Array<ArrayBuffer> {
    return saveMaterial(this.core.module, materialOf(this.core));
  }

  /** Replaces every piece. Bytes that are damaged throw, and change nothing. */
  load(bytes: Uint8Array): void {
    loadMaterial(this.core.module, materialOf(this.core), bytes);
  }

  /** Undo and redo, from the material as it is now. Beyond `mostBytes` the oldest strokes go. */
  createHistory(mostBytes = 64e6): History {
    return new History(this.core, mostBytes);
  }

  /** A step may change their order; their ids last. */
  pieces(): Piece[] {
    const { core } = this;
    const { heap } = core.module;
    return readPieces(core).map(
      ({ vertices, vertexCount, triangles, triangleCount, ...piece }) => ({
        ...piece,
        lump: core.thing(Lump, piece.lump),
        surface: coloredSurface(heap, { vertices, vertexCount, triangles, triangleCount }),
      }),
    );
  }

  /** In °C, at a point of the world; or the piece's mean, if the point is not in it or on it. */
  temperatureAt(piece: Pick<Piece, 'id'>, point: native.Vec3): number {
    const { module } = this.core;
    const at = () => module.put(native.Vec3, point, 'point');
    return module.get(float32, (into) =>
      change(this.core, (material, error) =>
        module.c.palpa_material_get_temperature(material, piece.id, at(), into, error),
      ),
    );
  }

  /** The body that follows a piece in the engine, to tie a rope to. A shaving has none. */
  bodyOf(piece: Pick<Piece, 'id'>): Body | undefined {
    const { core } = this;
    const id = core.make((c, world, body) => c.palpa_world_find_piece_body(world, piece.id, body));
    return id ? core.thing(Body, id) : undefined;
  }

  /** The piece that a body follows, such as one that a cast has hit. */
  pieceOf(body: Body): Piece | undefined {
    const found = this.core.make((c, world, piece) =>
      c.palpa_world_find_body_piece(world, body.id, piece),
    );
    return found ? this.pieces().find(({ id }) => id === found) : undefined;
  }

  /** Puts a piece there at once. */
  place(piece: Pick<Piece, 'id'>, placement: Placement): void {
    const { module } = this.core;
    const motion = () => module.put(native.Motion, motionOf(placement), 'placement');
    change(this.core, (material, error) =>
      module.c.palpa_material_set_piece_motion(material, piece.id, motion(), error),
    );
  }
}
