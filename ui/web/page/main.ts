// Starts the page: its theme, its engine, and `descentLab` for scripts.
import { find, unpack } from "./dom.ts";
import { filesAtStart } from "./files.ts";
import { giveUp, Page } from "./page.ts";

function startTheme(): void {
  const root = document.documentElement.dataset;
  const button = find("#theme");
  const show = (dark: boolean): void => {
    root.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light" : "Dark";
    dispatchEvent(new Event("themechange"));
  };
  const chosen = (history.state as { dark: boolean } | null)?.dark;
  show(chosen ?? (root.theme === "dark" || matchMedia("(prefers-color-scheme: dark)").matches));
  button.onclick = () => {
    show(root.theme !== "dark");
    history.replaceState({ dark: root.theme === "dark" }, "");
  };
}

async function startPage(): Promise<Page> {
  const [engine, script, files, contents] = await Promise.all([
    unpack(find("#engine"))
      .arrayBuffer()
      .then((bytes) => WebAssembly.compile(bytes)),
    unpack(find("#worker")).text(),
    filesAtStart(),
    unpack(find("#contents")).text(),
  ]);
  return new Page(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), engine, files, contents);
}

startTheme();
find("#starting").hidden = false;
const started = startPage();
started.catch(() =>
  giveUp("This browser cannot run the experiments, so the pictures are static. Use a browser from 2023 or later."),
);

const descentLab = {
  /** Returns what `descent-lab run --csv -` prints for the study, which is an object or the text of a file. */
  async run(study: object | string): Promise<string> {
    return (await started).run(typeof study === "string" ? study : JSON.stringify(study));
  },
  /** Resolves once all that the reader has asked for is computed and shown. */
  async idle(): Promise<void> {
    const page = await started;
    do await new Promise((resolve) => setTimeout(resolve, 30));
    while (!page.idle);
  },
};
Object.assign(window, { descentLab });
