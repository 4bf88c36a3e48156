import { motionOf, type Placement } from './body.js';
import { Thing, type Core } from './core.js';
import { PalpaError } from './error.js';
import type { Shape } from './shape.js';
import type { Surface } from './surface.js';
import { uint64 } from './wasm/codec.js';
import type { Module } from './wasm/module.js';
import * as native from './wasm/native.generated.js';
import { LumpDesc, PieceState, Vertex } from './wasm/native.generated.js';
import { withShape } from './wasm/shapes.js';

/** A preset, soft clay by default, and changes to it. */
export type Substance = Partial<native.Substance & { preset: native.Preset }>;

export interface NewLump extends Placement, Partial<Pick<LumpDesc, 'spacing'>> {
  /** A mesh must be closed. */
  shape: Shape;
  /** sRGB, as 0xRRGGBB. */
  color?: number;
  substance?: Substance;
}

/** A connected piece of clay. Its surface is in its own frame. */
export type Piece = Omit<
  PieceState,
  'lump' | 'vertices' | 'triangles' | 'vertexCount' | 'triangleCount'
> & { lump: Lump; surface: Surface };

function putSubstance(module: Module, { preset = 'softClay', ...changes }: Substance): number {
  const index = native.Preset.indexOf(preset, 'preset');
  const init = (at: number, size: number) => module.c.palpa_substance_init(at, size, index);
  return module.putDesc(native.Substance, init, changes, 'substance');
}

function change(core: Core, work: (material: number, error: number) => number): void {
  const { module } = core;
  const material = module.c.palpa_world_material(core.address);
  module.check(module.scoped(() => work(material, module.error)));
}

function readPieces(core: Core): PieceState[] {
  const { c } = core.module;
  const length = c.palpa_material_piece_count(c.palpa_world_material(core.address));
  return Array.from({ length }, (_, index) =>
    core.module.get(PieceState, (into, size) =>
      change(core, (material, error) =>
        c.palpa_material_get_piece(material, index, into, size, error),
      ),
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

  remove(): void {
    const { c } = this.core.module;
    change(this.core, (material, error) => c.palpa_material_remove_lump(material, this.id, error));
  }
}

/** All of a world's clay. */
export class Clay {
  /** @internal */
  constructor(private readonly core: Core) {}

  add(given: NewLump): Lump {
    const { core } = this;
    const { module } = core;
    const { shape, color, substance = {}, ...rest } = given;
    const { position, rotation, velocity, angularVelocity, ...options } = rest;
    const id = withShape(module, shape, (made) => {
      const fields = {
        ...options,
        shape: made,
        motion: motionOf({ position, rotation, velocity, angularVelocity }),
        substance: putSubstance(module, substance),
        color:
          color === undefined
            ? undefined
            : { red: color >> 16, green: (color >> 8) & 255, blue: color & 255, alpha: 255 },
      };
      const desc = module.putDesc(LumpDesc, module.c.palpa_lump_desc_init, fields, 'lump');
      return module.get(uint64, (into) =>
        change(core, (material, error) =>
          module.c.palpa_material_add_lump(material, desc, into, error),
        ),
      );
    });
    return core.thing(Lump, id);
  }

  /** A step may change their order; their ids last. */
  pieces(): Piece[] {
    const { core } = this;
    const { heap } = core.module;
    return readPieces(core).map(
      ({ vertices, vertexCount, triangles, triangleCount, ...piece }) => ({
        ...piece,
        lump: core.thing(Lump, piece.lump),
        surface: {
          vertices: heap.floatsAt(vertices, (vertexCount * Vertex.size) / 4),
          stride: Vertex.size / 4,
          triangles: heap.wordsAt(triangles, 3 * triangleCount),
          colors: heap.bytesAt(
            vertices + Vertex.at.color,
            Math.max(vertexCount * Vertex.size - Vertex.at.color, 0),
          ),
          colorStride: Vertex.size,
        },
      }),
    );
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
