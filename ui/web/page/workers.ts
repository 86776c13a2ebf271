// Starts the workers, and carries the mail between them.
import type { FromWorker, ToPage, ToWorker } from "../protocol.ts";

/** A worker gets one message at a time, so that a waiting one can still be replaced by a newer one. */
class QueuedWorker {
  private readonly worker: Worker;
  private waiting: { message: ToWorker; slot: string }[] = [];
  busy = false;
  onMail: (message: Exclude<FromWorker, { kind: "idle" }>) => void = () => {};

  constructor(script: string) {
    this.worker = new Worker(script);
    this.worker.onerror = () => this.onMail({ kind: "crashed" });
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind !== "idle") return this.onMail(data);
      this.busy = false;
      this.sendNext();
    };
  }

  add(message: ToWorker, slot = ""): void {
    this.waiting = [...this.waiting.filter((other) => !slot || other.slot !== slot), { message, slot }];
    if (!this.busy) this.sendNext();
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }

  private sendNext(): void {
    const next = this.waiting.shift();
    this.busy = next !== undefined;
    if (next) this.worker.postMessage(next.message);
  }
}

export class Workers {
  private readonly named = new Map<string, QueuedWorker>();
  /** Started ahead of need, so that a helper that was ended is replaced at once. */
  private spare: QueuedWorker | undefined;

  constructor(
    private readonly script: string,
    private readonly engine: WebAssembly.Module,
    private readonly files: Map<string, Uint8Array>,
    private readonly toPage: (message: ToPage) => void,
    private readonly onCrash: (worker: string) => void,
  ) {}

  get busy(): boolean {
    return [...this.named.values()].some((worker) => worker.busy);
  }

  send(to: string, text: string, slot = ""): void {
    if (to === "page") return this.toPage(JSON.parse(text) as ToPage);
    (this.named.get(to) ?? this.begin(to)).add({ kind: "message", text }, slot);
  }

  stop(name: string): void {
    this.named.get(name)?.end();
    this.named.delete(name);
  }

  /** Gives the file to that worker. All others are ended, and have it when they start again. */
  addFile(path: string, bytes: Uint8Array, kept: string): void {
    this.files.set(path, bytes);
    this.spare?.end();
    this.spare = undefined;
    for (const name of [...this.named.keys()]) {
      if (name !== kept) this.stop(name);
    }
    this.named.get(kept)?.add({ kind: "file", path, bytes });
  }

  prepareSpare(): void {
    this.spare ??= this.started();
  }

  private started(): QueuedWorker {
    const worker = new QueuedWorker(this.script);
    worker.add({ kind: "begin", engine: this.engine, files: this.files });
    return worker;
  }

  private begin(name: string): QueuedWorker {
    const worker = this.spare ?? this.started();
    this.spare = undefined;
    worker.onMail = (message) => {
      if (message.kind === "mail") return this.send(message.to, message.text, message.slot);
      this.stop(name);
      this.onCrash(name);
    };
    this.named.set(name, worker);
    return worker;
  }
}
