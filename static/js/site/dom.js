// Short ways to find, make and listen to elements.

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A pane that is out of sight may keep its boxes, so having a size does not tell.
export const isShown = (element) => element?.checkVisibility?.() ?? Boolean(element?.offsetParent);

// Listens on the document, so that it also serves elements that are swapped in later.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// Acts in the next frame: a layout that changes while sizes are being reported is a script error,
// and in WebKit merely asking for the window's width can change it.
export function onResize(elements, handle) {
  const observer = new ResizeObserver(() => requestAnimationFrame(handle));
  for (const element of elements) observer.observe(element);
}

// For work that follows from a tap, but that its first frame need not wait for.
export const afterFrame = (act) => requestAnimationFrame(() => setTimeout(act));

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Lets a module tell others what happened without importing them.
export function signal() {
  const listeners = [];
  return {
    listen: (listener) => listeners.push(listener),
    tell(...news) {
      for (const listener of listeners) listener(...news);
    },
  };
}
