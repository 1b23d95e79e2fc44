/** Plays DOSBox's samples as they come. */

/** DOSBox's own rate: with another, each piece would be resampled alone, and click. */
const RATE = 44_100;
/** Seconds of sound in hand after a gap, and the most that sound may lag behind the picture. */
const CUSHION = 0.06;
const LONGEST_LAG = 0.25;

export class Speaker {
  readonly #context = new AudioContext({ sampleRate: RATE });
  readonly #volume = new GainNode(this.#context);
  /** When the samples queued so far will have been played. */
  #end = 0;

  constructor() {
    this.#volume.connect(this.#context.destination);
  }

  /** Browsers start sound only during a tap or a key press, and a phone stops it again for a call. */
  resume(): void {
    if (!["running", "closed"].includes(this.#context.state)) this.#context.resume().catch(() => undefined);
  }

  mute(muted: boolean): void {
    this.#volume.gain.value = muted ? 0 : 1;
  }

  play(samples: Float32Array, sampleRate: number): void {
    const now = this.#context.currentTime;
    if (samples.length === 0 || this.#end > now + LONGEST_LAG || this.#context.state === "closed") return;
    if (this.#end <= now) this.#end = now + CUSHION;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#volume);
    source.start(this.#end);
    this.#end += buffer.duration;
  }

  close(): void {
    if (this.#context.state !== "closed") void this.#context.close();
  }
}
