// Pages are described afresh on each change and patched in place, so focus, scroll and typing survive.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {(listener: (event: Event) => unknown, event: Event) => void} Runner */
/** @type {WeakMap<Node, { id: string, props: Sketch["props"] }>} */
const drawn = new WeakMap();

/**
 * Describes an element: `h("button.primary", { onclick }, "Join")`. Text is only ever text.
 * `key` tells siblings apart, `class` adds classes, and `vars` sets CSS variables.
 * @param {string} selector @param {Sketch["props"]} props @param {Child[]} children @returns {Sketch}
 */
export const h = (selector, props = {}, ...children) => ({ selector, props, children });

/** @param {Child} child @returns {(Sketch | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** Makes the children of `parent` match. @param {Element} parent @param {Child} children @param {Runner} run */
export function render(parent, children, run) {
  /** @type {Record<string, number>} */
  const counts = {};
  const wanted = new Map(
    flatten(children).map((child) => {
      const kind = typeof child === "string" ? "" : `${child.selector}/${child.props.key}`;
      counts[kind] = (counts[kind] ?? 0) + 1;
      return [`${kind}/${counts[kind]}`, child];
    }),
  );
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const id = drawn.get(node)?.id ?? "";
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = kept.get(id) ?? create(parent, child);
    if (typeof child !== "string") patch(node, child, run);
    else if (node.data !== child) node.data = child;
    drawn.set(node, { id, props: typeof child === "string" ? {} : child.props });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element} parent @param {Sketch | string} child */
function create(parent, child) {
  if (typeof child === "string") return new Text(child);
  const [tag] = child.selector.split(".");
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {HTMLElement} element @param {Sketch} sketch @param {Runner} run */
function patch(element, { selector, props, children }, run) {
  const before = drawn.get(element)?.props ?? {};
  const classes = [...selector.split(".").slice(1), props.class].flat().filter(Boolean).join(" ");
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
  render(element, children, run);
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (name === "checked") Object.assign(element, { checked: value });
    else if (name === "key" || name === "class" || value === before[name]) continue;
    else if (name === "value") fill(/** @type {HTMLInputElement} */ (element), value);
    else if (name === "vars") for (const v in value) element.style.setProperty(`--${v}`, value[v]);
    else if (name.startsWith("on")) {
      /** @param {Event} event */
      const listener = (event) => run(value, event);
      Object.assign(element, { [name]: value ? listener : null });
    } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/** Setting a field to what it holds would break off a word that is being composed. @param {HTMLInputElement} field @param {string} value */
function fill(field, value) {
  if (field.value !== value || field.tagName === "OPTION") field.value = value;
}
