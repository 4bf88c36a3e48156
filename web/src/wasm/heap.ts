/** A module's memory. Growing replaces its buffer, so keep no view across a call into it. */
export class Heap {
  private bytes: Uint8Array = new Uint8Array(0);
  private words: Uint32Array = new Uint32Array(0);
  private floats: Float32Array = new Float32Array(0);
  private view: DataView = new DataView(new ArrayBuffer(0));

  constructor(private readonly memory: WebAssembly.Memory) {}

  // A view of a replaced buffer is empty, which is far quicker to notice than to ask the memory.
  private renew(): this {
    if (this.bytes.length > 0) return this;
    const { buffer } = this.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.view = new DataView(buffer);
    return this;
  }

  get u8(): Uint8Array {
    return this.renew().bytes;
  }

  get u32(): Uint32Array {
    return this.renew().words;
  }

  get f32(): Float32Array {
    return this.renew().floats;
  }

  get data(): DataView {
    return this.renew().view;
  }

  floatsAt(address: number, count: number): Float32Array {
    return this.f32.subarray(address >>> 2, (address >>> 2) + count);
  }

  wordsAt(address: number, count: number): Uint32Array {
    return this.u32.subarray(address >>> 2, (address >>> 2) + count);
  }

  bytesAt(address: number, count: number): Uint8Array {
    return this.u8.subarray(address >>> 0, (address >>> 0) + count);
  }

  readText(address: number): string {
    return new TextDecoder().decode(this.u8.subarray(address, this.u8.indexOf(0, address)));
  }

  /** Cuts the text short if it does not fit. */
  writeText(address: number, capacity: number, text: string): void {
    const { written } = new TextEncoder().encodeInto(text, this.bytesAt(address, capacity - 1));
    this.u8[address + written] = 0;
  }
}
