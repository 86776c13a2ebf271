// The running page. It does what the engine's messages say, and tells the session what the reader does.
import type { Send, ToPage } from "../protocol.ts";
import { download, find } from "./dom.ts";
import { keepFile } from "./files.ts";
import { followEvents, hideReadout, showPicture, showReadout } from "./pictures.ts";
import { type Actions, showWidgets } from "./widgets.ts";
import { Workers } from "./workers.ts";

const largestFile = 500e6;

/** Shows all steps as they were exported, below a message. */
export function giveUp(text: string): void {
  document.documentElement.classList.remove("live");
  find("#starting").hidden = true;
  Object.assign(find("#failure"), { hidden: false, textContent: text });
}

export class Page implements Actions {
  private readonly workers: Workers;
  private readonly timers = new Map<string, number>();
  /** The reader's files, by name, until the session has said where each belongs. */
  private readonly offered = new Map<string, Uint8Array>();
  private readonly runs = new Map<string, (answer: ToPage & { type: "csv" }) => void>();
  private readonly sizes = new ResizeObserver(() => this.sendRooms());
  private runCount = 0;
  private computing = true;
  private filesBeingRead = 0;

  private readonly send: Send = (worker, message, slot) => this.workers.send(worker, JSON.stringify(message), slot);

  constructor(script: string, engine: WebAssembly.Module, files: Map<string, Uint8Array>, contents: string) {
    this.workers = new Workers(
      script,
      engine,
      files,
      (message) => this.receive(message),
      (worker) => this.reportCrash(worker),
    );
    this.send("session", {
      type: "start",
      contents,
      link: location.hash.slice(1),
      cores: navigator.hardwareConcurrency,
    });
    for (const place of document.querySelectorAll<HTMLElement>("[data-picture]")) this.watch(place);
    addEventListener("themechange", () => this.sendRooms());
    addEventListener("hashchange", () => this.send("session", { type: "link", link: location.hash.slice(1) }));
    addEventListener("scroll", hideReadout);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.takeFiles([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** Whether everything that was asked for has been computed and shown. */
  get idle(): boolean {
    return !this.computing && !this.workers.busy && this.timers.size + this.filesBeingRead === 0;
  }

  use(id: string, value: string | number | boolean | null, passing = false): void {
    this.send("session", { type: "control", id, value }, passing ? `control ${id}` : "");
  }

  watch(place: HTMLElement): void {
    followEvents(place, this.send);
    this.sizes.observe(place);
  }

  takeFiles(files: File[]): void {
    const refuse = (text: string): void => this.send("session", { type: "notice", text });
    for (const file of files) {
      if (file.size > largestFile) {
        refuse(`${file.name} is too large for a browser: use the desktop program.`);
        continue;
      }
      ++this.filesBeingRead;
      file
        .arrayBuffer()
        .then((bytes) => {
          this.offered.set(file.name, new Uint8Array(bytes));
          this.send("session", { type: "file", name: file.name });
        })
        .catch(() => refuse(`${file.name} cannot be read.`))
        .finally(() => --this.filesBeingRead);
    }
  }

  /** Computes a study in a worker of its own, and returns a row of CSV for every run. */
  run(text: string): Promise<string> {
    const worker = `run ${++this.runCount}`;
    return new Promise((resolve, reject) => {
      this.runs.set(worker, (answer) => (answer.error ? reject(new Error(answer.error)) : resolve(answer.text ?? "")));
      this.send(worker, { type: "csv", worker, text });
    });
  }

  private sendRooms(): void {
    const dark = document.documentElement.dataset.theme === "dark";
    const tops = [...document.querySelectorAll<HTMLElement>(".current .pane")]
      .filter((pane) => pane.clientWidth > 0)
      .map((pane) => pane.offsetTop);
    const screen = { screenHeight: innerHeight, dark, stacked: new Set(tops).size > 1 };
    for (const { dataset, clientWidth } of document.querySelectorAll<HTMLElement>(".current [data-picture]")) {
      const room = { type: "room", picture: dataset.picture, width: clientWidth, ...screen };
      this.send("session", room, `room ${dataset.picture}`);
    }
  }

  private reportCrash(worker: string): void {
    if (worker === "session")
      giveUp("The page has run out of memory and stopped. Reload it, or use the desktop program.");
    else if (this.runs.has(worker)) this.receive({ type: "csv", worker, error: "The engine has run out of memory." });
    else this.send("session", { type: "crashed", worker });
  }

  private showStep(index: number): void {
    const steps = [...document.querySelectorAll(".step")];
    if (!steps[index]?.classList.contains("current")) scrollTo(0, 0);
    steps.forEach((step, place) => step.classList.toggle("current", place === index));
    this.sendRooms();
  }

  private wakeLater(name: string, milliseconds: number): void {
    clearTimeout(this.timers.get(name));
    const wake = (): void => {
      this.timers.delete(name);
      this.send("session", { type: "wake", name }, `wake ${name}`);
    };
    this.timers.set(name, window.setTimeout(wake, milliseconds));
  }

  private keep(name: string, path: string): void {
    const bytes = this.offered.get(name);
    if (!bytes) return;
    this.offered.delete(name);
    keepFile(path, bytes);
    this.workers.addFile(path, bytes, "session");
    this.send("session", { type: "files" });
  }

  private receive(message: ToPage): void {
    switch (message.type) {
      case "wake":
        return this.wakeLater(message.name, message.milliseconds);
      case "stop":
        return this.workers.stop(message.worker);
      case "step":
        return this.showStep(message.index);
      case "widgets":
        find(".current").classList.toggle("concealed", message.concealed);
        find(".current").classList.toggle("stale", message.stale);
        find(".current").classList.toggle("undescribed", !message.described);
        for (const [name, widgets] of Object.entries(message.areas)) {
          const area = document.querySelector(`:is(header, .current) [data-area="${name}"]`);
          if (area) showWidgets(area, widgets, this);
        }
        return;
      case "picture":
        return showPicture(message);
      case "readout":
        return showReadout(message.text);
      case "status":
        this.computing = message.busy;
        find("#status").textContent = message.text;
        find(".current").classList.toggle("fitting", message.fitting);
        if (!message.busy) this.workers.prepareSpare();
        return;
      case "link":
        return history.replaceState(history.state, "", message.link ? `#${message.link}` : location.href.split("#")[0]);
      case "download":
        return download(message.name, message.kind, message.text);
      case "keep":
        return this.keep(message.name, message.path);
      case "csv":
        this.workers.stop(message.worker);
        this.runs.get(message.worker)?.(message);
        this.runs.delete(message.worker);
        return;
      case "failed":
        return giveUp(`The page has stopped computing: ${message.text}`);
    }
  }
}
