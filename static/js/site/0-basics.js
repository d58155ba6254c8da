// The files of this folder are joined in alphabetical order, and share one scope.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const csrfToken = () => document.cookie.match(/(?:^|; )traitsheet_csrf=([^;]*)/)?.[1] ?? "";

// Listens on the document, so that it also serves elements that are swapped in later.
function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// What a tab keeps across a reload. A browser may refuse; the page then works from memory.
function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

// A page from the back-forward cache would show old numbers and reuse its one-shot keys.
addEventListener("pageshow", (event) => event.persisted && location.reload());
