// Runs the C scenarios of tests/scenarios, compiled to WebAssembly, on an engine in JavaScript.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { WASI } from 'node:wasi';
import type { Engine } from 'palpa';
import { fileImports, JsonValues, readBundled } from '../../page/host.js';
import { Module } from '../../src/wasm/module.js';
import type { Functions } from '../../src/wasm/native.generated.js';
import { portImports } from '../../src/wasm/port.js';
import type { Trial } from './engines.js';

const sources = new URL('../../../tests/scenarios/', import.meta.url);
const binaries = new URL('../../../build-wasm/bin/', import.meta.url);

// Those that play real recordings read files, and are not compiled to WebAssembly.
export const suites = readdirSync(sources)
  .flatMap((file) => /^test_(\w+)\.c$/.exec(file)?.[1] ?? [])
  .filter((suite) => !suite.includes('recordings'));

export const compileSuite = (suite: string) =>
  WebAssembly.compile(readFileSync(new URL(`test_${suite}.wasm`, binaries)));

/** Runs the tests whose names are chosen, and returns what they printed. Throws at a failure. */
export async function runSuite(
  compiled: WebAssembly.Module,
  isChosen: (name: string) => boolean,
  create: () => Trial,
  excuses: (expression: string, value: number) => boolean = () => false,
) {
  const module = new Module<Functions & { scenario_main: () => number }>();
  const engines: Engine[] = [];
  const trials: Trial[] = [];
  const printed: string[] = [];
  const wasi = new WASI({ version: 'preview1', env: process.env });
  const instance = await WebAssembly.instantiate(compiled, {
    ...portImports(module, engines),
    files: fileImports(module, readBundled, []),
    json: new JsonValues(module).imports(),
    wasi_snapshot_preview1: wasi.wasiImport,
    test: {
      is_chosen: (name: number) => isChosen(module.heap.readText(name)),
      print: (text: number) => printed.push(module.heap.readText(text).trim()),
      fail(file: number, line: number) {
        const place = `${basename(module.heap.readText(file))}:${line}`;
        throw new Error(`${place}: ${printed.slice(-10).join('\n')}`, { cause: module.cause });
      },
      excuses: (expression: number, value: number) =>
        excuses(module.heap.readText(expression), value),
      create_engine() {
        const trial = create();
        trials.push(trial);
        return engines.push(trial.engine) - 1;
      },
      destroy_engine: (index: number) => trials[index].destroy(),
    },
  });
  module.adopt(instance);
  wasi.initialize(instance);
  module.c.scenario_main();
  return printed;
}

export async function testNames(compiled: WebAssembly.Module): Promise<string[]> {
  const names: string[] = [];
  await runSuite(
    compiled,
    (name) => names.push(name) === 0,
    () => {
      throw new Error('no scenario was chosen');
    },
  );
  return names;
}
