"""Layout shift, for the browser tests and the benchmark."""

_SHIFT = """() => new Promise((done) => {
  let sum = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => (sum += shift.value)))
    .observe({ type: "layout-shift", buffered: true });
  setTimeout(() => done(sum), 500);
})"""


def layout_shift(page):
    """How much has moved since the page began to load. 0 is nothing."""
    return page.evaluate(_SHIFT)
