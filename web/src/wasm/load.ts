import type { Engine } from '../engine.js';
import { messageOf, PalpaError } from '../error.js';
import { Module } from './module.js';
import { portImports } from './port.js';

/** Where `palpa.wasm` is, or its bytes. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

let usual: Promise<WebAssembly.Module> | undefined;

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

function compileUsual(): Promise<WebAssembly.Module> {
  usual ??= compile(new URL('./palpa.wasm', import.meta.url));
  usual.catch(() => (usual = undefined));
  return usual;
}

/** An instance with memory of its own, which the garbage collector frees. */
export async function load(engines: readonly Engine[], source?: WasmSource): Promise<Module> {
  const module = new Module();
  const compiled = await (source === undefined ? compileUsual() : compile(source));
  return module.start(compiled, portImports(module, engines));
}
