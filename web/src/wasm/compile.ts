import { messageOf, PalpaError } from '../error.js';

/** Where `palpa.wasm` is, or its bytes. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

async function bytesAt(url: URL | string): Promise<BufferSource> {
  // Asked for in this way, Node's files trouble no bundler.
  if (String(url).startsWith('file:') && typeof process === 'object')
    return process.getBuiltinModule('node:fs/promises').readFile(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const isPlace = typeof source === 'string' || source instanceof URL;
  try {
    return await WebAssembly.compile(isPlace ? await bytesAt(source) : source);
  } catch (cause) {
    const from = isPlace ? ` from ${String(source)}` : '';
    const message = `cannot load Palpa's WebAssembly${from}, which needs SIMD: ${messageOf(cause)}`;
    throw new PalpaError('state', message, { cause });
  }
}
