// The C workshop on Rapier. It knows no renderer, and runs in Node too.
import { PalpaError } from '../src/error.js';
import { putSample, type HandInput } from '../src/input.js';
import { RapierEngine, tuneRapier, type Rapier } from '../src/rapier/index.js';
import { coloredSurface, type Surface } from '../src/surface.js';
import { Module } from '../src/wasm/module.js';
import { Side, type Functions as Library } from '../src/wasm/native.generated.js';
import { portImports } from '../src/wasm/port.js';
import { fileImports, JsonValues, readBundled } from './host.js';
import * as native from './native.generated.js';
import { Sound } from './sound.js';

export type WorkshopModule = Module<Library & native.Functions>;

/** Work that is to be written, and why. */
export interface Save {
  number: number;
  reason: native.SaveReason;
  station: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export class Workshop {
  readonly module: WorkshopModule = new Module();
  readonly sound = new Sound(this.module);
  /** Metres between the clay's particles, at the finest. */
  spacing = 0;
  private readonly engines: RapierEngine[] = [];
  private readonly json = new JsonValues(this.module);
  private readonly written: Uint8Array<ArrayBuffer>[] = [];

  private constructor(private readonly rapier: Rapier) {}

  static async create(
    rapier: Rapier,
    compiled: WebAssembly.Module,
    readFile = readBundled,
  ): Promise<Workshop> {
    const workshop = new Workshop(rapier);
    const { module, engines, json, written, sound } = workshop;
    await module.start(compiled, {
      ...portImports(module, engines),
      files: fileImports(module, readFile, written),
      json: json.imports(),
      audio: sound.imports(),
    });
    return workshop;
  }

  /** Makes a call that says in `error` why it failed. */
  private must(work: (c: WorkshopModule['c'], error: number) => number): number {
    const { module } = this;
    const result = module.scoped(() => work(module.c, module.error));
    if (result) return result;
    throw new PalpaError('state', module.heap.readText(module.error), { cause: module.cause });
  }

  /** One of the files in scenes/. */
  open(path: string): void {
    try {
      this.must((c, error) => c.page_read_scene(this.module.putText(path), error));
    } finally {
      this.json.forget();
    }
    this.restart();
  }

  restart(): void {
    this.module.c.page_stop();
    const old = this.engines.pop();
    old?.dispose();
    old?.world.free();
    const physics = new this.rapier.World(this.view().gravity);
    tuneRapier(this.rapier, physics);
    this.engines.push(new RapierEngine(this.rapier, physics));
    this.must((c, error) => c.page_start(0, this.spacing, error));
  }

  view(): native.PageView {
    return this.module.get(native.PageView, this.module.c.page_get_view);
  }

  stations(): { name: string; instructions: string }[] {
    const { c, heap } = this.module;
    return Array.from({ length: this.view().stationCount }, (_, i) => ({
      name: heap.readText(c.page_station_name(i)),
      instructions: heap.readText(c.page_station_instructions(i)),
    }));
  }

  body(name: string): native.SnapshotBody | undefined {
    const { module } = this;
    const address = module.scoped(() => module.c.page_body(module.putText(name)));
    return address ? native.SnapshotBody.read(module.heap, address) : undefined;
  }

  track(side: Side, input: HandInput): void {
    const { module } = this;
    const { world } = this.view();
    const index = Side.indexOf(side, 'side');
    const result = module.scoped(() =>
      module.c.palpa_world_set_hand(world, index, putSample(module, index, input)),
    );
    module.check(result, module.c.palpa_world_error(world));
  }

  advance(seconds: number): native.LocalPlayerRequest {
    this.must((c, error) => c.page_advance(seconds, error));
    return native.LocalPlayerRequest.names[this.module.c.page_take_request()];
  }

  /** Its arrays are addresses, which last until the next call. */
  show(
    camera: native.SceneCamera,
    ears: native.Pose,
    seconds: number,
    isPaused: boolean,
  ): native.Drawing {
    const { module } = this;
    const address = module.scoped(() =>
      module.c.page_show(
        module.put(native.SceneCamera, camera, 'camera'),
        module.put(native.Pose, ears, 'ears'),
        seconds,
        Number(isPaused),
      ),
    );
    if (!address) throw new PalpaError('memory', 'out of memory for the drawing');
    return native.Drawing.read(module.heap, address);
  }

  /** Shows for a few seconds as the caption, and at the top of the palm menu. */
  tell(text: string): void {
    this.module.scoped(() => this.module.c.page_tell(this.module.putText(text)));
  }

  /** The last that the workshop has had to say, while it still shows. */
  notice(): string {
    return this.module.heap.readText(this.module.c.page_notice());
  }

  caption(): string {
    return this.module.heap.readText(this.module.c.page_caption());
  }

  /** The keys that work here, and their meanings. */
  hints(): [string, string][] {
    const { c, heap } = this.module;
    const hints: [string, string][] = [];
    for (let address; (address = c.page_hint(hints.length));) {
      const { keys, meaning } = native.DrawingHint.read(heap, address);
      hints.push([heap.readText(keys), heap.readText(meaning)]);
    }
    return hints;
  }

  /** Lets go of the mouse, and carries out the strokes that it has made. */
  finishStrokes(): void {
    this.must((c, error) => c.page_finish_strokes(error));
  }

  queueSave(): void {
    this.must((c, error) => c.page_queue_save(error));
  }

  /** Before the work is replaced. Throws if it must not be. */
  keepCopy(reason: native.SaveReason): void {
    this.must((c, error) => c.page_keep_copy(native.SaveReason.indexOf(reason, 'reason'), error));
  }

  takeSaves(isUrgent: boolean): Save[] {
    const { c, heap } = this.module;
    const saves: Save[] = [];
    for (let address = c.page_take_saves(Number(isUrgent)); address;) {
      const { next, number, reason, station, bytes, size } = native.QueuedSave.read(heap, address);
      saves.push({
        number,
        reason,
        station: heap.readText(station),
        bytes: heap.bytesAt(bytes, size).slice(),
      });
      address = next;
    }
    return saves;
  }

  answerSaves(written: number, failure?: string): void {
    const { module } = this;
    module.scoped(() => module.c.page_answer_saves(written, failure ? module.putText(failure) : 0));
  }

  /** On a scene that has just been started. */
  openWork(bytes: Uint8Array, isAutosave: boolean): void {
    this.must((c, error) =>
      c.page_open_work(this.module.putBytes(bytes), bytes.length, Number(isAutosave), error),
    );
  }

  /** Throws if the bytes cannot be opened here. Its arrays last until the next call. */
  preview(bytes: Uint8Array): { station: string; surface: Surface } {
    const { heap } = this.module;
    const address = this.must((c, error) =>
      c.page_preview_work(this.module.putBytes(bytes), bytes.length, error),
    );
    const { model, station } = native.PagePreview.read(heap, address);
    return { station: heap.readText(station), surface: coloredSurface(heap, model) };
  }

  /** All the work as a .palpa file, or the station's as OBJ, PLY, GLB, STL or 3MF. */
  export(name: string): { file: Blob; leftOut: string } {
    this.written.length = 0;
    const words = this.must((c, error) => c.page_export(this.module.putText(name), error));
    return { file: new Blob(this.written.splice(0)), leftOut: this.module.heap.readText(words) };
  }
}
