import { PalpaError } from './error.js';
import type { Heap } from './wasm/heap.js';
import type { Module } from './wasm/module.js';
import { Surface as NativeSurface, Vertex } from './wasm/native.generated.js';

/** Triangles to draw. The arrays are views of Palpa's memory: use them before your next call. */
export interface Surface {
  /** `stride` floats for each vertex, of which the first six are its position and its normal. */
  vertices: Float32Array;
  stride: number;
  /** Three indices each, counter-clockwise from outside. */
  triangles: Uint32Array;
  /**
   * sRGB red, green and blue, every `colorStride` bytes. A fourth byte is the share of that to be
   * lit: 255, but on hot metal, where the rest is its own light.
   */
  colors?: Uint8Array;
  colorStride?: number;
}

export function readSurface(heap: Heap, address: number): Surface {
  if (!address) throw new PalpaError('memory', 'out of memory for a surface');
  const { vertices, vertexCount, triangles, triangleCount, colors } = NativeSurface.read(
    heap,
    address,
  );
  return {
    vertices: heap.floatsAt(vertices, 6 * vertexCount),
    stride: 6,
    triangles: heap.wordsAt(triangles, 3 * triangleCount),
    ...(colors ? { colors: heap.bytesAt(colors, 4 * vertexCount), colorStride: 4 } : {}),
  };
}

interface VertexArrays {
  vertices: number;
  vertexCount: number;
  triangles: number;
  triangleCount: number;
}

/** From arrays of `palpa_vertex` and `palpa_triangle`. */
export function coloredSurface(heap: Heap, arrays: VertexArrays): Surface {
  const { vertices, vertexCount, triangles, triangleCount } = arrays;
  return {
    vertices: heap.floatsAt(vertices, (vertexCount * Vertex.size) / 4),
    stride: Vertex.size / 4,
    triangles: heap.wordsAt(triangles, 3 * triangleCount),
    colors: heap.bytesAt(
      vertices + Vertex.at.color,
      Math.max(vertexCount * Vertex.size - Vertex.at.color, 0),
    ),
    colorStride: Vertex.size,
  };
}

export function createMesher(module: Module): number {
  const mesher = module.c.web_mesher_create();
  if (!mesher) throw new PalpaError('memory', 'out of memory for a surface');
  return mesher;
}
