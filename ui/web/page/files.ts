// The data files of a page: those that it carries, and those that the reader has dropped on it. The browser keeps the
// latter for this page, so that they are still there after a reload.
import { unpack } from "./dom.ts";

type Files = Map<string, Uint8Array>;

function answerTo<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(request.error?.message));
  });
}

async function store(): Promise<IDBObjectStore> {
  const opening = indexedDB.open("descent-lab");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await answerTo(opening)).transaction("files", "readwrite").objectStore("files");
}

/** Empty in a browser that stores nothing, as some do in a private window. */
async function dropped(): Promise<Files> {
  const kept = store().then((files) => answerTo(files.get(location.pathname) as IDBRequest<Files | undefined>));
  return (await kept.catch(() => undefined)) ?? new Map<string, Uint8Array>();
}

export async function filesAtStart(): Promise<Files> {
  const files = await dropped();
  for (const element of document.querySelectorAll<HTMLElement>("[data-file]"))
    files.set(element.dataset.file ?? "", new Uint8Array(await unpack(element).arrayBuffer()));
  return files;
}

let keeping: Promise<unknown> = Promise.resolve();

export function keepFile(path: string, bytes: Uint8Array): void {
  keeping = keeping
    .then(dropped)
    .then(async (files) => answerTo((await store()).put(files.set(path, bytes), location.pathname)))
    .catch(() => undefined);
}
