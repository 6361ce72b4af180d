// Form controls that report a change at once.

import { h } from "./dom.js";

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change */
export const toggle = (label, checked, change) =>
  h(
    "label.field",
    {},
    h("span", {}, label),
    h("input.switch", { type: "checkbox", role: "switch", checked, onchange: () => change(!checked) }),
  );

/** @template T @param {string} label @param {[T, string][]} options @param {T} chosen @param {(value: T) => unknown} change */
export function choice(label, options, chosen, change) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = (event) => change(options[event.target.selectedIndex][0]);
  return h(
    "label.field",
    {},
    h("span", {}, label),
    h(
      "select",
      { value: String(chosen), onchange },
      options.map(([value, text]) => h("option", { value: String(value) }, text)),
    ),
  );
}

/** A row of radio buttons. @template T @param {string} label @param {[T, string][]} options @param {T} chosen @param {(value: T) => unknown} change */
export const segments = (label, options, chosen, change) =>
  h(
    "div.segments",
    { role: "radiogroup", "aria-label": label },
    options.map(([value, text]) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => change(value) }),
        h("span", {}, text),
      ),
    ),
  );
