import type { Engine } from '../engine.js';
import { compile, type WasmSource } from './compile.js';
import { Module } from './module.js';
import { portImports } from './port.js';

export type { WasmSource };

let usual: Promise<WebAssembly.Module> | undefined;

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
