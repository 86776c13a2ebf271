// Draws the controls that the session lists. A control that stays in the list keeps its element, and so its focus.
import type { Entry, Widget } from "../protocol.ts";
import { make } from "./dom.ts";

export interface Actions {
  /** A `passing` value is one of many in a drag, and a later one may replace it. */
  use(id: string, value: string | number | boolean | null, passing?: boolean): void;
  takeFiles(files: File[]): void;
  /** Passes on the events and the size of a picture's place. */
  watch(place: HTMLElement): void;
}

type Of<Kind extends Widget["kind"]> = Widget & { kind: Kind };

interface Drawn<Shown = Widget> {
  element: HTMLElement;
  show(widget: Shown): void;
}

function drawWords({ kind }: Widget): Drawn {
  const element = make(kind === "heading" ? "h3" : "p", { role: kind === "warning" ? "alert" : null });
  return { element, show: ({ label }) => (element.textContent = label) };
}

function drawButton(press: () => void): Drawn {
  const element = make("button", { onclick: press });
  return {
    element,
    show(widget) {
      element.textContent = widget.label;
      element.ariaPressed = "pressed" in widget ? String(widget.pressed) : null;
    },
  };
}

function drawFiles(actions: Actions): Drawn {
  const chooser = make("input", { type: "file", multiple: true, hidden: true });
  chooser.onchange = () => {
    actions.takeFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  const button = drawButton(() => chooser.click());
  return { element: make("span", {}, button.element, chooser), show: (widget) => button.show(widget) };
}

function drawPicturePlace(id: string, actions: Actions): Drawn {
  const element = make("div");
  element.dataset.picture = element.dataset.worker = id;
  actions.watch(element);
  return { element, show: () => {} };
}

/** Puts the widget's label before the control. */
function labelled<Shown extends Widget>(control: HTMLElement, show: (widget: Shown) => void): Drawn<Shown> {
  const name = make("span");
  return {
    element: make("label", {}, name, control),
    show(widget) {
      name.textContent = widget.label;
      show(widget);
    },
  };
}

function drawTick(id: string, actions: Actions): Drawn<Of<"tick">> {
  const box = make("input", { type: "checkbox", onchange: () => actions.use(id, box.checked) });
  return labelled(box, ({ on }) => (box.checked = on));
}

/** A field whose text is left alone while the reader is typing in it. */
function field(id: string, actions: Actions): [HTMLInputElement, (text: string) => void] {
  const input = make("input", { type: "text", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  let typing = false;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  input.onchange = () => {
    typing = false;
    actions.use(id, input.value);
  };
  return [input, (text) => (input.value = typing ? input.value : text)];
}

function drawText(id: string, actions: Actions): Drawn<Of<"text">> {
  const [input, showText] = field(id, actions);
  return labelled(input, ({ text }) => showText(text));
}

function optionsOf(entries: Entry[]): HTMLElement[] {
  const parts: HTMLElement[] = [];
  for (const { key, name, group } of entries) {
    const option = make("option", { value: key }, name);
    const last = parts.at(-1);
    if (last instanceof HTMLOptGroupElement && last.label === group) last.append(option);
    else parts.push(group ? make("optgroup", { label: group }, option) : option);
  }
  return parts;
}

function drawList(id: string, actions: Actions): Drawn<Of<"list">> {
  const list = make("select", { onchange: () => actions.use(id, list.value) });
  let listed = "";
  return labelled(list, ({ entries, key }) => {
    if (listed !== JSON.stringify(entries)) list.replaceChildren(...optionsOf(entries));
    listed = JSON.stringify(entries);
    list.value = key;
  });
}

function drawSlider(id: string, actions: Actions): Drawn<Of<"slider">> {
  const range = make("input", { type: "range", oninput: () => actions.use(id, range.valueAsNumber, true) });
  const [input, showText] = field(id, actions);
  const name = make("span");
  // While the reader moves it, the session's answers lag behind. They would pull it back.
  let held = false;
  range.onpointerdown = range.onkeydown = () => (held = true);
  range.onblur = input.onfocus = () => (held = false);
  addEventListener("pointerdown", ({ target }) => (held &&= target === range), true);
  return {
    element: make("div", {}, name, input, range),
    show({ label, position, last, text, typed }) {
      name.textContent = range.ariaLabel = input.ariaLabel = label;
      range.max = String(last);
      range.ariaValueText = text;
      if (!held) range.valueAsNumber = position;
      input.readOnly = !typed;
      showText(text);
    },
  };
}

function draw(widget: Widget, actions: Actions): Drawn {
  const { id, kind } = widget;
  if (kind === "button") return drawButton(() => actions.use(id, null));
  if (kind === "files") return drawFiles(actions);
  if (kind === "picture") return drawPicturePlace(id, actions);
  if (kind === "tick") return drawTick(id, actions);
  if (kind === "text") return drawText(id, actions);
  if (kind === "list") return drawList(id, actions);
  if (kind === "slider") return drawSlider(id, actions);
  return drawWords(widget);
}

const drawnIn = new WeakMap<Element, Map<string, Drawn>>();

export function showWidgets(area: Element, widgets: Widget[], actions: Actions): void {
  const before = drawnIn.get(area) ?? new Map<string, Drawn>();
  const now = new Map<string, Drawn>();
  for (const widget of widgets) {
    const key = `${widget.kind} ${widget.id}`;
    const drawn = before.get(key) ?? draw(widget, actions);
    const { element } = drawn;
    drawn.show(widget);
    element.className = widget.kind;
    element.title = widget.help;
    element.dataset.id = widget.id;
    for (const control of [element, ...element.children]) {
      if ("disabled" in control) control.disabled = !widget.enabled;
    }
    now.set(key, drawn);
  }
  for (const [key, { element }] of before) {
    if (!now.has(key)) element.remove();
  }
  [...now.values()].forEach(({ element }, place) => {
    if (area.children[place] !== element) area.insertBefore(element, area.children[place] ?? null);
  });
  drawnIn.set(area, now);
}
