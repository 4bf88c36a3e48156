// Reads and writes C values in a module's memory. Writers check types; the C checks ranges.
import { expected, PalpaError } from '../error.js';
import type { Heap } from './heap.js';

export interface Codec<T> {
  readonly size: number;
  read(heap: Heap, address: number): T;
  write(heap: Heap, address: number, value: T, name: string): void;
}

export interface Struct<T> extends Codec<T> {
  /** Each field's offset in bytes. */
  readonly at: Readonly<Record<keyof T, number>>;
}

/** A struct that starts with its size, and whose fields have defaults. */
export interface Sized<T> extends Struct<T> {
  write(heap: Heap, address: number, value: Partial<T>, name: string): void;
}

export interface Choice<T> extends Codec<T> {
  readonly names: readonly T[];
  indexOf(value: T, name: string): number;
}

type Fields<T> = { [Key in keyof T]: readonly [number, Codec<T[Key]>] };

function scalar<T>(
  size: number,
  [what, accepts]: readonly [string, (value: unknown) => boolean],
  read: (data: DataView, address: number) => T,
  write: (data: DataView, address: number, value: T) => void,
): Codec<T> {
  return {
    size,
    read: (heap, address) => read(heap.data, address),
    write(heap, address, value, name) {
      if (!accepts(value)) throw expected(name, what, value);
      write(heap.data, address, value);
    },
  };
}

const real = ['a number', (value: unknown) => typeof value === 'number'] as const;
const whole = (lowest: number, highest: number) =>
  [
    `a whole number from ${lowest} to ${highest}`,
    (value: unknown) =>
      Number.isInteger(value) && Number(value) >= lowest && Number(value) <= highest,
  ] as const;

export const float32 = scalar(
  4,
  real,
  (data, at) => data.getFloat32(at, true),
  (data, at, value) => data.setFloat32(at, value, true),
);
export const float64 = scalar(
  8,
  real,
  (data, at) => data.getFloat64(at, true),
  (data, at, value) => data.setFloat64(at, value, true),
);
export const uint8 = scalar(
  1,
  whole(0, 255),
  (data, at) => data.getUint8(at),
  (data, at, value) => data.setUint8(at, value),
);
export const int32 = scalar(
  4,
  whole(-(2 ** 31), 2 ** 31 - 1),
  (data, at) => data.getInt32(at, true),
  (data, at, value) => data.setInt32(at, value, true),
);
export const uint32 = scalar(
  4,
  whole(0, 2 ** 32 - 1),
  (data, at) => data.getUint32(at, true),
  (data, at, value) => data.setUint32(at, value, true),
);
export const uint64 = scalar(
  8,
  ['an id', (value) => typeof value === 'bigint'],
  (data, at) => data.getBigUint64(at, true),
  (data, at, value) => data.setBigUint64(at, value, true),
);
export const bool = scalar(
  1,
  ['true or false', (value) => typeof value === 'boolean'],
  (data, at) => data.getUint8(at) !== 0,
  (data, at, value) => data.setUint8(at, Number(value)),
);

export function choice<T extends string>(names: readonly T[]): Choice<T> {
  const indexOf = (value: T, name: string) => {
    const index = names.indexOf(value);
    if (index < 0) throw expected(name, `one of ${names.join(', ')}`, value);
    return index;
  };
  return {
    size: 4,
    names,
    indexOf,
    read: (heap, address) => names[heap.u32[address >>> 2]],
    write: (heap, address, value, name) => uint32.write(heap, address, indexOf(value, name), name),
  };
}

export function text(size: number): Codec<string> {
  return {
    size,
    read: (heap, address) => heap.readText(address),
    write: (heap, address, value) => heap.writeText(address, size, value),
  };
}

function checkLength(value: unknown, count: number, name: string): void {
  const length = (value as ArrayLike<unknown> | undefined)?.length;
  if (length !== count) throw expected(`${name}.length`, String(count), length);
}

/** Read as a view, not a copy. */
export function floats(count: number): Codec<Float32Array> {
  return {
    size: 4 * count,
    read: (heap, address) => heap.floatsAt(address, count),
    write(heap, address, value, name) {
      checkLength(value, count, name);
      heap.f32.set(value, address >>> 2);
    },
  };
}

export function array<T>(item: Codec<T>, count: number): Codec<T[]> {
  return {
    size: item.size * count,
    read: (heap, address) =>
      Array.from({ length: count }, (_, i) => item.read(heap, address + i * item.size)),
    write(heap, address, value, name) {
      checkLength(value, count, name);
      for (let i = 0; i < count; i++)
        item.write(heap, address + i * item.size, value[i], `${name}[${i}]`);
    },
  };
}

/** Every field is required and other keys are ignored, so that a three.js vector will do. */
export function struct<T>(size: number, fields: Fields<T>): Struct<T> {
  const keys = Object.keys(fields) as (keyof T & string)[];
  return {
    size,
    at: Object.fromEntries(keys.map((key) => [key, fields[key][0]])) as Record<keyof T, number>,
    read(heap, address) {
      const value = {} as T;
      for (const key of keys) value[key] = fields[key][1].read(heap, address + fields[key][0]);
      return value;
    },
    write(heap, address, value, name) {
      if (typeof value !== 'object' || value === null || Array.isArray(value))
        throw expected(name, `{ ${keys.join(', ')} }`, value);
      for (const key of keys)
        fields[key][1].write(heap, address + fields[key][0], value[key], `${name}.${key}`);
    },
  };
}

/** Fields that are not given are left alone, and an unknown key is an error. */
export function sized<T>(size: number, fields: Fields<T>): Sized<T> {
  return {
    ...struct(size, fields),
    write(heap, address, value: Partial<T>, name) {
      heap.u32[address >>> 2] = size;
      for (const key of Object.keys(value) as (keyof T & string)[]) {
        if (!Object.hasOwn(fields, key))
          throw new PalpaError('argument', `${name} has no option "${key}"`);
        const given = value[key];
        if (given !== undefined)
          fields[key][1].write(heap, address + fields[key][0], given, `${name}.${key}`);
      }
    },
  };
}
