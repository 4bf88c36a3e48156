// What the scene reader imports: the bundled scene files, and JSON.
import { BufferAttribute, Mesh } from 'three';
import { zipSync } from 'three/addons/libs/fflate.module.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { messageOf } from '../src/error.js';
import type { Shape } from '../src/shape.js';
import type { Module } from '../src/wasm/module.js';
import { Error as NativeError } from '../src/wasm/native.generated.js';
import { createShape } from '../src/wasm/shapes.js';

const bundled = import.meta.glob<string>('../../scenes/**/*.{json,obj}', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const jsonFaultText = { at: 8, size: 160 };

/** Gives the text of a scene, or of a file that a scene names. */
export type FileReader = (path: string) => string;

export function readBundled(path: string): string {
  const key = `../../scenes${decodeURI(new URL(path, 'file:///').pathname)}`;
  if (!(key in bundled)) throw new Error(`${path}: this page has no such file`);
  return bundled[key];
}

function meshOf(text: string): Shape {
  const points: number[] = [];
  const triangles: number[] = [];
  for (const { geometry } of new OBJLoader().parse(text).children as Mesh[]) {
    geometry.attributes = { position: geometry.attributes.position };
    const { attributes, index } = mergeVertices(geometry, 1e-6);
    const first = points.length / 3;
    for (const value of (attributes.position as BufferAttribute).array) points.push(value);
    for (const corner of index?.array ?? []) triangles.push(first + corner);
  }
  return { kind: 'mesh', points, triangles };
}

/** For the C to free. */
function giveText(module: Module, text: string): number {
  const bytes = new TextEncoder().encode(text);
  const address = module.allocate(bytes.length + 1);
  module.heap.u8.set(bytes, address);
  return address;
}

export function fileImports(
  module: Module,
  readFile: FileReader,
  written: Uint8Array<ArrayBuffer>[],
) {
  const read = (make: (text: string) => number) => (path: number, error: number) => {
    try {
      return make(readFile(module.heap.readText(path)));
    } catch (cause) {
      module.heap.writeText(error, NativeError.size, messageOf(cause));
      return 0;
    }
  };
  return {
    read_text: read((text) => giveText(module, text)),
    read_mesh: read((text) => createShape(module, meshOf(text))),
    write: (bytes: number, count: number) =>
      written.push(module.heap.bytesAt(bytes, count).slice()),
    // Each part is three words: its name, its bytes and their count.
    write_zip: (parts: number, count: number) => {
      const { heap } = module;
      const entries = Array.from({ length: count }, (_, index) => {
        const [name, bytes, size] = heap.wordsAt(parts + 12 * index, 3);
        return [heap.readText(name), heap.bytesAt(bytes, size)] as const;
      });
      written.push(zipSync(Object.fromEntries(entries)).slice());
    },
  };
}

type Json = Record<string, unknown>;
const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The values behind native/page/jansson.h. Number 0 is null, and means absent. */
export class JsonValues {
  private values: unknown[] = [undefined];
  private readonly texts = new Map<string, number>();

  constructor(private readonly module: Module) {}

  forget(): void {
    for (const address of this.texts.values()) this.module.c.free(address);
    this.texts.clear();
    this.values = [undefined];
  }

  private add(value: unknown): number {
    return value === undefined ? 0 : this.values.push(value) - 1;
  }

  private lend(text: unknown): number {
    if (typeof text !== 'string') return 0;
    const address = this.texts.get(text) ?? giveText(this.module, text);
    this.texts.set(text, address);
    return address;
  }

  private parse(text: number, fault: number): number {
    const { heap } = this.module;
    try {
      return this.add(JSON.parse(heap.readText(text)));
    } catch (cause) {
      heap.wordsAt(fault, 2).fill(0);
      heap.writeText(fault + jsonFaultText.at, jsonFaultText.size, messageOf(cause));
      return 0;
    }
  }

  imports() {
    const of = (id: number) => this.values[id];
    const list = (id: number): unknown[] => (Array.isArray(of(id)) ? (of(id) as unknown[]) : []);
    const record = (id: number) => [of(id)].find(isObject) ?? {};
    const text = (address: number) => this.module.heap.readText(address);
    // A place in an object is the keys from there on.
    const place = (keys: unknown[]) => (keys.length ? this.add(keys) : 0);
    return {
      loads: (address: number, _flags: number, fault: number) => this.parse(address, fault),
      dumps: (id: number) => (id ? giveText(this.module, JSON.stringify(of(id))) : 0),
      object: () => this.add(Object.create(null)),
      null: () => this.add(null),
      integer: (value: number) => this.add(value),
      real: (value: number) => this.add(value),
      is_array: (id: number) => Array.isArray(of(id)),
      is_boolean: (id: number) => typeof of(id) === 'boolean',
      is_number: (id: number) => typeof of(id) === 'number',
      is_object: (id: number) => isObject(of(id)),
      is_string: (id: number) => typeof of(id) === 'string',
      is_true: (id: number) => of(id) === true,
      number_value: (id: number) => (typeof of(id) === 'number' ? of(id) : 0),
      string_value: (id: number) => this.lend(of(id)),
      string_length: (id: number) =>
        typeof of(id) === 'string' ? new TextEncoder().encode(of(id) as string).length : 0,
      array_size: (id: number) => list(id).length,
      array_get: (id: number, index: number) => this.add(list(id)[index]),
      array_append_new(id: number, value: number) {
        list(id).push(of(value));
        return id && value ? 0 : -1;
      },
      object_size: (id: number) => Object.keys(record(id)).length,
      object_get: (id: number, key: number) =>
        Object.hasOwn(record(id), text(key)) ? this.add(record(id)[text(key)]) : 0,
      object_set_new(id: number, key: number, value: number) {
        record(id)[text(key)] = of(value);
        return id && value ? 0 : -1;
      },
      object_iter: (id: number) => place(Object.keys(record(id))),
      object_iter_next: (_id: number, at: number) => place(list(at).slice(1)),
      object_iter_key: (at: number) => this.lend(list(at)[0]),
    };
  }
}
