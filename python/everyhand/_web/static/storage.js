// What this browser keeps between visits. A global, since theme.js cannot import.

/** stored((storage) => storage.getItem("theme")) */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage may be switched off, and nothing then outlasts a reload.
  }
}
