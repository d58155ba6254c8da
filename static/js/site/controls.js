// Reads data-do="verb?values" off a button, a form or a field.

// What a control is called, for messages about a change that is still waiting.
export function labelOf(control) {
  const label = control.labels?.[0];
  const words =
    control.ariaLabel ?? (label?.firstChild.textContent.trim() || (label ?? control).textContent);
  return words.replace(/\s+/g, " ").trim();
}

export function actionOf(control, more = []) {
  const [verb, fixed] = control.dataset.do.split("?");
  const values = new URLSearchParams(fixed);
  for (const [name, value] of more) values.append(name, value);
  return { verb, values: values.toString() };
}
