// The rows that Fill in the rest adds can push its account of them out of sight.

import { byId } from "./dom.js";
import { accepted } from "./outbox.js";

accepted.listen(({ verb }) => {
  if (verb !== "fill_in") return;
  requestAnimationFrame(() => {
    // The account takes the button's place.
    byId("filled")?.focus({ preventScroll: true });
    byId("filled")?.scrollIntoView({ block: "center" });
  });
});
