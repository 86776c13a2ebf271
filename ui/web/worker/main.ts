// A worker: it starts one copy of the engine, and hands it each message.
import type { FromWorker, ToWorker } from "../protocol.ts";

interface Core {
  receive(message: string, post: (to: string, text: string, slot: string) => void): void;
  FS: {
    chdir(folder: string): void;
    mkdirTree(folder: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
}

/** Emscripten writes this function. pack.mts puts it before this script. */
declare function startCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<Core>;

function tell(message: FromWorker): void {
  postMessage(message);
}

function writeFile(core: Core, path: string, bytes: Uint8Array): void {
  core.FS.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
  core.FS.writeFile(path, bytes);
}

function start(engine: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    startCore({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(engine, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

let core: Core;

async function handle(message: ToWorker): Promise<void> {
  if (message.kind === "begin") {
    core = await start(message.engine);
    // A path may start with "..", so there must be folders above the working one.
    const home = "/folder".repeat(30);
    core.FS.mkdirTree(home);
    core.FS.chdir(home);
    for (const [path, bytes] of message.files) writeFile(core, path, bytes);
  } else if (message.kind === "file") {
    writeFile(core, message.path, message.bytes);
  } else {
    core.receive(message.text, (to, text, slot) => tell({ kind: "mail", to, text, slot }));
  }
}

onmessage = (event: MessageEvent<ToWorker>) => {
  handle(event.data).then(
    () => tell({ kind: "idle" }),
    () => tell({ kind: "crashed" }),
  );
};
