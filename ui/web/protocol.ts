// The messages between the page and its workers. core/web/messages.hpp has the engine's side.

/** What the page sends a worker. */
export type ToWorker =
  | { kind: "begin"; engine: WebAssembly.Module; files: Map<string, Uint8Array> }
  | { kind: "file"; path: string; bytes: Uint8Array }
  | { kind: "message"; text: string };

/** What a worker sends the page. It says "idle" after each message that it has handled. */
export type FromWorker =
  { kind: "mail"; to: string; text: string; slot: string } | { kind: "idle" } | { kind: "crashed" };

interface Common {
  id: string;
  label: string;
  help: string;
  enabled: boolean;
}

export interface Entry {
  key: string;
  name: string;
  group: string;
}

export type Widget = Common &
  (
    | { kind: "heading" | "note" | "warning" | "files" | "picture" }
    | { kind: "button"; pressed?: boolean }
    | { kind: "tick"; on: boolean }
    | { kind: "text"; text: string }
    | { kind: "list"; entries: Entry[]; key: string }
    | { kind: "slider"; position: number; last: number; text: string; typed: boolean }
  );

/** A picture as SVG. Without that, its words are shown in its place. */
export interface Picture {
  name: string;
  svg?: string;
  words: string;
  wide: boolean;
}

/** The mail that is addressed to the page itself. */
export type ToPage =
  | { type: "wake"; name: string; milliseconds: number }
  | { type: "stop"; worker: string }
  | { type: "step"; index: number }
  | { type: "widgets"; areas: Record<string, Widget[]>; concealed: boolean; stale: boolean; described: boolean }
  | ({ type: "picture" } & Picture)
  | { type: "readout"; text: string }
  | { type: "status"; text: string; busy: boolean; fitting: boolean }
  | { type: "link"; link: string }
  | { type: "download"; name: string; kind: string; text: string }
  | { type: "keep"; name: string; path: string }
  | { type: "csv"; worker: string; text?: string; error?: string }
  | { type: "failed"; text: string };

/** A message with a `slot` replaces an earlier one with the same slot, if that still waits for its worker. */
export type Send = (worker: string, message: object, slot?: string) => void;
