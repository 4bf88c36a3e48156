// One instance of the C library: its memory, its functions, and its failures as exceptions.
import { PalpaError, type ErrorCode } from '../error.js';
import type { Codec, Sized } from './codec.js';
import { Heap } from './heap.js';
import * as native from './native.generated.js';

export interface Allocator {
  malloc: (bytes: number) => number;
  free: (address: number) => void;
}

const codes: readonly ErrorCode[] = ['argument', 'staleId', 'state', 'memory', 'engine'];
const notSupported = 52; // WASI's ENOSYS

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it types `c`
export class Module<Exports extends native.Functions = native.Functions> {
  // These three are set by `start`, which comes after the imports that refer to them are made.
  heap!: Heap;
  c!: Exports & Allocator;
  /** A `palpa_error`, for the calls that take one. */
  error!: number;
  /** What JavaScript threw during the current call, to be given as the failure's cause. */
  cause: unknown;
  private readonly temporaries: number[] = [];

  async start(compiled: WebAssembly.Module, imports: WebAssembly.Imports): Promise<this> {
    // The C library's formatter links in file calls that Palpa never makes.
    const system = WebAssembly.Module.imports(compiled)
      .filter(({ module }) => module === 'wasi_snapshot_preview1')
      .map(({ name }) => [name, () => notSupported] as const);
    const readClock = (_clock: number, _precision: bigint, nanoseconds: number) => {
      const now = BigInt(Math.round(1e6 * performance.now()));
      new DataView(this.heap.u8.buffer).setBigUint64(nanoseconds, now, true);
      return 0;
    };
    const instance = await WebAssembly.instantiate(compiled, {
      wasi_snapshot_preview1: { ...Object.fromEntries(system), clock_time_get: readClock },
      ...imports,
    });
    this.adopt(instance);
    (instance.exports._initialize as () => void)();
    this.error = this.allocate(native.Error.size);
    return this;
  }

  adopt(instance: WebAssembly.Instance): void {
    this.heap = new Heap(instance.exports.memory as WebAssembly.Memory);
    this.c = instance.exports as unknown as typeof this.c;
  }

  /** Zeroed memory, for the caller to free. */
  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.c.malloc(Math.max(bytes, 1)) : 0;
    if (!address) throw new PalpaError('memory', `out of memory for ${bytes} bytes`);
    this.heap.u8.fill(0, address, address + bytes);
    return address;
  }

  /** Runs `work`, then frees what it took with `temporary` and the `put` calls. */
  scoped<T>(work: () => T): T {
    const mark = this.temporaries.length;
    try {
      return work();
    } finally {
      while (this.temporaries.length > mark) this.c.free(this.temporaries.pop() ?? 0);
    }
  }

  temporary(bytes: number): number {
    const address = this.allocate(bytes);
    this.temporaries.push(address);
    return address;
  }

  put<T>(codec: Codec<T>, value: T, name: string): number {
    const address = this.temporary(codec.size);
    codec.write(this.heap, address, value, name);
    return address;
  }

  /** The defaults that `init` writes, with `changes` over them. */
  putDesc<T>(
    codec: Sized<T>,
    init: (address: number, size: number) => void,
    changes: NoInfer<Partial<T>>,
    name: string,
  ): number {
    const address = this.temporary(codec.size);
    init(address, codec.size);
    codec.write(this.heap, address, changes, name);
    return address;
  }

  putBytes(view: ArrayBufferView): number {
    const bytes = view.byteLength;
    // A view of this very memory would be emptied if the allocation made it grow.
    const isOwn = view.buffer === this.heap.u8.buffer;
    const start = view.byteOffset;
    const address = this.temporary(bytes);
    if (isOwn) this.heap.u8.copyWithin(address, start, start + bytes);
    else this.heap.u8.set(new Uint8Array(view.buffer, start, bytes), address);
    return address;
  }

  putText(text: string): number {
    return this.putBytes(new TextEncoder().encode(`${text}\0`));
  }

  /** What `fill` writes to the address that it is given. It must hold no array of floats. */
  get<T>(codec: Pick<Codec<T>, 'size' | 'read'>, fill: (address: number, size: number) => void): T {
    return this.scoped(() => {
      const address = this.temporary(codec.size);
      fill(address, codec.size);
      return codec.read(this.heap, address);
    });
  }

  /** Throws unless `result` is PALPA_OK, with the message at `message`. */
  check(result: number, message = this.error): void {
    if (result === 0) return;
    const { cause } = this;
    this.cause = undefined;
    const options = cause === undefined ? undefined : { cause };
    throw new PalpaError(codes[result - 1], this.heap.readText(message), options);
  }
}
