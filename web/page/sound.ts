// Web Audio behind the C mixer: a panner with an HRTF for each voice, and a reverb for each room.
import { rotate, vec3 } from '../src/vectors.js';
import { Pose, RoomPreset, Vec3 } from './native.generated.js';
import type { WorkshopModule } from './workshop.js';

const sampleRate = 48_000;
const smoothingSeconds = 0.01;
const decayToSixtyDecibels = Math.log(1000);

interface Voice {
  dry: GainNode;
  wet: GainNode;
  panner: PannerNode;
  source?: AudioBufferSourceNode;
  isNew: boolean;
}

// Noise that dies away, its treble sooner, after one early reflection.
function impulseOf(context: BaseAudioContext, room: RoomPreset): AudioBuffer {
  const rate = context.sampleRate;
  const buffer = context.createBuffer(
    2,
    Math.ceil((room.decaySeconds + room.lateDelaySeconds) * rate),
    rate,
  );
  const level = room.lateGain * Math.sqrt((6 * decayToSixtyDecibels) / (room.decaySeconds * rate));
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    const start = Math.floor(room.lateDelaySeconds * rate);
    for (let i = start, bass = 0; i < samples.length; i++) {
      const noise = 2 * Math.random() - 1;
      const age = (decayToSixtyDecibels * (i - start)) / (rate * room.decaySeconds);
      bass += 0.3 * (noise - bass);
      samples[i] =
        level *
        (bass * Math.exp(-age) +
          room.trebleGain * (noise - bass) * Math.exp(-age / room.trebleDecayShare));
    }
    samples[Math.floor(room.earlyDelaySeconds * rate * (1 + 0.13 * channel))] += room.earlyGain;
  }
  return buffer;
}

export class Sound {
  private context?: AudioContext;
  /** All that is heard goes through this. */
  output?: AudioNode;
  private send?: GainNode;
  private readonly buffers: AudioBuffer[] = [];
  private readonly rooms: GainNode[] = [];
  private readonly voices = new Map<number, Voice>();
  private room = -1;

  constructor(private readonly module: WorkshopModule) {}

  /** Browsers allow this only in answer to a click or a key. Until then, all is silent. */
  start(): void {
    if (this.context) {
      void this.context.resume();
      return;
    }
    const context = (this.context = new AudioContext({ latencyHint: 'interactive' }));
    const { c, heap } = this.module;
    const output = (this.output = new DynamicsCompressorNode(context, {
      threshold: -3,
      knee: 3,
      ratio: 20,
    }));
    output.connect(context.destination);
    this.send = new GainNode(context);
    // A browser loads its HRTF for the first panner, and all are silent until it has.
    this.addVoice(0, this.send, output);
    this.module.scoped(() => {
      const samples = this.module.temporary(4 * sampleRate);
      for (let count; (count = c.page_synthesise(this.buffers.length, samples));) {
        const buffer = context.createBuffer(1, count, sampleRate);
        buffer.getChannelData(0).set(heap.floatsAt(samples, count));
        this.buffers.push(buffer);
      }
    });
    for (let address; (address = c.page_room(this.rooms.length));) {
      const room = RoomPreset.read(heap, address);
      const share = new GainNode(context, { gain: 0 });
      this.rooms.push(share);
      if (room.decaySeconds === 0) continue;
      const reverb = new ConvolverNode(context, {
        buffer: impulseOf(context, room),
        disableNormalization: true,
      });
      this.send.connect(share).connect(reverb).connect(output);
    }
  }

  private addVoice(index: number, send: AudioNode, output: AudioNode): Voice {
    const { context } = output;
    // The mixer allows for distance itself.
    const panner = new PannerNode(context, { panningModel: 'HRTF', rolloffFactor: 0 });
    const voice = { dry: new GainNode(context), wet: new GainNode(context), panner, isNew: true };
    voice.dry.connect(panner).connect(output);
    voice.wet.connect(send);
    this.voices.set(index, voice);
    return voice;
  }

  private play(index: number, sound: number, loops: boolean): void {
    const { context, send, output } = this;
    if (!context || !send || !output) return;
    const voice = this.voices.get(index) ?? this.addVoice(index, send, output);
    voice.source?.stop();
    const source = new AudioBufferSourceNode(context, { buffer: this.buffers[sound], loop: loops });
    source.connect(voice.dry);
    source.connect(voice.wet);
    source.onended = () => {
      source.disconnect();
      if (voice.source === source) voice.source = undefined;
    };
    Object.assign(voice, { source, isNew: true });
  }

  private follow(index: number, position: Vec3, dry: number, wet: number, pitch: number): void {
    const voice = this.voices.get(index);
    if (!voice?.source) return;
    const { panner, source, isNew } = voice;
    const set = (parameter: AudioParam, value: number) => {
      if (isNew) parameter.cancelScheduledValues(0).setValueAtTime(value, 0);
      else parameter.setTargetAtTime(value, source.context.currentTime, smoothingSeconds);
    };
    set(voice.dry.gain, dry);
    set(voice.wet.gain, wet);
    set(source.playbackRate, pitch);
    panner.positionX.value = position.x;
    panner.positionY.value = position.y;
    panner.positionZ.value = position.z;
    if (isNew) source.start();
    voice.isNew = false;
  }

  /* eslint-disable @typescript-eslint/no-deprecated -- Firefox has no other way to move a listener */
  private listen({ position, rotation }: Pose): void {
    const [ahead, up] = [rotate(rotation, vec3(0, 0, -1)), rotate(rotation, vec3(0, 1, 0))];
    this.context?.listener.setPosition(position.x, position.y, position.z);
    this.context?.listener.setOrientation(ahead.x, ahead.y, ahead.z, up.x, up.y, up.z);
  }
  /* eslint-enable @typescript-eslint/no-deprecated */

  private enter(room: number, seconds: number): void {
    const now = this.context?.currentTime;
    if (now === undefined || room === this.room) return;
    const fade = this.room < 0 ? smoothingSeconds : seconds / 3;
    this.rooms.forEach(({ gain }, index) =>
      gain.setTargetAtTime(Number(index === room), now, fade),
    );
    this.room = room;
  }

  imports() {
    return {
      is_playing: (index: number) => this.voices.get(index)?.source !== undefined,
      start: (index: number, sound: number, loops: number) => this.play(index, sound, loops !== 0),
      stop: (index: number) => this.voices.get(index)?.source?.stop(),
      follow: (index: number, position: number, dry: number, wet: number, pitch: number) =>
        this.follow(index, Vec3.read(this.module.heap, position), dry, wet, pitch),
      listen: (head: number) => this.listen(Pose.read(this.module.heap, head)),
      enter: (room: number, seconds: number) => this.enter(room, seconds),
    };
  }
}
