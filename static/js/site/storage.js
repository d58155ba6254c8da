// What the browser keeps. It may refuse, or be full; the page then works from memory.

function store(area) {
  const unstored = new Map();
  const attempt = (work) => {
    try {
      return work(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => unstored.get(name) ?? attempt((stored) => JSON.parse(stored.getItem(name))),
    set(name, value) {
      unstored.set(name, value);
      attempt((stored) => {
        stored.setItem(name, JSON.stringify(value));
        unstored.delete(name);
      });
    },
    remove(name) {
      unstored.delete(name);
      attempt((stored) => stored.removeItem(name));
    },
    clear() {
      unstored.clear();
      attempt((stored) => stored.clear());
    },
    names(prefix) {
      const names = new Set([...(attempt(Object.keys) ?? []), ...unstored.keys()]);
      return [...names].filter((name) => name.startsWith(prefix));
    },
    isInMemoryOnly: (name) => unstored.has(name),
  };
}

export const tabStore = store("sessionStorage");
export const browserStore = store("localStorage");
