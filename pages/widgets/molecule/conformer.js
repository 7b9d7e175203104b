// Holds the 3D viewer in a sandboxed frame, which cannot read the page, and passes it the attention's colours.

const FAULTS = {
  "no-script": "There is no 3D view, because its script could not be loaded; offline, point CHEMLENS_3DMOL at a copy of 3Dmol-min.js.",
  "no-webgl": "There is no 3D view, because this browser has WebGL turned off.",
};
const UNSHADED = [196, 200, 206];
const FAINTEST = 0.1;
const PATIENCE_MS = 20000;

function mixed(colour, shade) {
  const channel = (grey, at) => Math.round(grey + shade * (parseInt(colour.substr(1 + 2 * at, 2), 16) - grey));
  return `#${UNSHADED.map((grey, at) => channel(grey, at).toString(16).padStart(2, "0")).join("")}`;
}

export default ({ data, parentElement }) => {
  const holder = parentElement.querySelector("div");
  const message = holder.querySelector("p");
  const say = (text) => Object.assign(message, { textContent: text, hidden: !text });
  if (holder.page !== data.page) {
    holder.page = data.page;
    holder.querySelector("iframe")?.remove();
    holder.prepend(Object.assign(document.createElement("iframe"), { title: "3D conformer", sandbox: "allow-scripts", srcdoc: data.page }));
    say("Loading the 3D viewer");
    clearTimeout(holder.waiting);
    holder.waiting = setTimeout(() => say(FAULTS["no-script"]), PATIENCE_MS);
  }
  const frame = holder.querySelector("iframe").contentWindow;

  function colour() {
    const shading = window.chemlensShading;
    const colours = shading?.atoms.map((shade) => (shade < FAINTEST ? null : mixed(shading.colour, shade))) ?? [];
    const background = getComputedStyle(holder).getPropertyValue("--st-background-color").trim();
    frame.postMessage({ background, colours }, "*");
  }

  function hear({ source, data: { status, atom } }) {
    if (source !== frame) return;
    if (!status) return window.dispatchEvent(new CustomEvent("chemlens-atom", { detail: atom }));
    clearTimeout(holder.waiting);
    say(FAULTS[status] ?? "");
    colour();
  }

  holder.listening?.abort();
  const { signal } = (holder.listening = new AbortController());
  window.addEventListener("message", hear, { signal });
  window.addEventListener("chemlens-shading", colour, { signal });
  colour();
  return () => holder.listening.abort();
};
