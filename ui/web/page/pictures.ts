// Shows the engine's pictures, and passes on what the pointer and the keys do in them.
import type { Picture, Send } from "../protocol.ts";
import { find, make } from "./dom.ts";

const passedKeys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Delete", "+"];
const doubleTapMilliseconds = 400;
const doubleTapPixels = 14;

/** Where the readout goes; undefined while the pointer is outside all pictures. */
let pointer: { x: number; y: number } | undefined;
let gesture = 0;

export function showPicture({ name, svg, words, wide }: Picture): void {
  const place = document.querySelector<HTMLElement>(`.current [data-picture="${name}"]`);
  if (!place) return;
  // The engine has escaped every text in the SVG.
  if (svg) place.innerHTML = svg;
  else place.replaceChildren(make("pre", {}, words));
  place.role = svg ? "img" : null;
  place.ariaLabel = svg ? words : null;

  place.closest(".pane")?.classList.toggle("wide", wide);
}

export function showReadout(text: string): void {
  const box = find("#readout");
  box.hidden = !text || !pointer;
  if (!pointer) return;
  box.textContent = text;
  box.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = box;
  box.style.left = `${Math.max(0, Math.min(pointer.x + 14, innerWidth - width - 4))}px`;
  box.style.top = `${pointer.y > height + 24 ? pointer.y - height - 20 : pointer.y + 20}px`;
}

export function hideReadout(): void {
  pointer = undefined;
  showReadout("");
}

/** Sends the events of one picture to the worker that draws it. */
export function followEvents(place: HTMLElement, send: Send): void {
  const worker = place.dataset.worker ?? "session";
  let pressed = false;
  let lastPress: PointerEvent | undefined;

  function pass(action: string, event: PointerEvent, slot?: string): void {
    const box = place.getBoundingClientRect();
    pointer = { x: event.clientX, y: event.clientY };
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    send(worker, { type: "pointer", action, x, y, touch: event.pointerType !== "mouse" }, slot);
  }

  function isNear(event: PointerEvent, other: PointerEvent): boolean {
    return Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY) < doubleTapPixels;
  }

  place.tabIndex = 0;
  place.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary || !place.querySelector("svg")) return;
    hideReadout();
    // The browser reports no double click, because the picture is replaced between the two.
    const double =
      lastPress && event.timeStamp - lastPress.timeStamp < doubleTapMilliseconds && isNear(event, lastPress);
    lastPress = double ? undefined : event;
    if (double) return pass("double", event);
    pressed = true;
    ++gesture;
    place.setPointerCapture(event.pointerId);
    pass("down", event);
  };
  place.onpointermove = (event) => {
    if (lastPress && !isNear(event, lastPress)) lastPress = undefined;
    if (pressed && event.isPrimary) pass("move", event, `move ${gesture}`);
    else if (event.pointerType === "mouse") pass("hover", event, "hover");
  };
  place.onpointerup = place.onpointercancel = (event) => {
    if (pressed) pass("up", event);
    pressed = false;
  };
  place.onpointerleave = ({ pointerType }) => {
    if (pointerType === "mouse") hideReadout();
  };
  place.addEventListener(
    "touchstart",
    (event) => {
      // A finger on a grip drags, and anywhere else it may scroll.
      const { clientX = 0, clientY = 0 } = event.touches[0] ?? {};
      if (document.elementFromPoint(clientX, clientY)?.closest(".grips")) event.preventDefault();
    },
    { passive: false },
  );
  place.onkeydown = (event) => {
    const key = event.key === "Backspace" ? "Delete" : event.key;
    if (!passedKeys.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    send(worker, { type: "key", key });
  };
}
