// Shades the atoms for the word that is pointed at, and the words for the atom. Nothing here calls the server.

const OTHER = { word: "atom", atom: "word" };
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const percent = (share) => `${(100 * share).toFixed(share < 0.095 ? 1 : 0)}%`;
const marks = (root, side) => [...root.querySelectorAll(`[data-${side}]`)];
const parseFigure = (scene) => new DOMParser().parseFromString(scene.figure, "image/svg+xml").documentElement;

// One scale for every picture, as in attention_figure.py. An atom lights its words, not the brackets round them.
function shadingFor(scene, { side, number }) {
  const weights = side === "word" ? scene.weights[number] : scene.weights.map((row, at) => (scene.isBracket[at] ? 0 : row[number]));
  return { weights, shades: weights.map((weight) => Math.sqrt(Math.min(1, weight))) };
}

// Paints the live view or the figure to be saved: both mark their parts with the same attributes.
function paint(root, scene, focus) {
  const { weights, shades } = shadingFor(scene, focus);
  for (const side of Object.keys(OTHER)) {
    marks(root, side).forEach((mark, number) => {
      const opacity = side === focus.side ? 0 : scene.strongest * shades[number];
      const focused = side === focus.side && (side === "word" ? scene.extents[focus.number].includes(number) : number === focus.number);
      if (mark instanceof SVGElement) {
        mark.setAttribute("fill-opacity", opacity.toFixed(2));
        mark.setAttribute("stroke", focused ? "currentColor" : "none");
      } else {
        mark.style.setProperty("--shade", `${(100 * opacity).toFixed(0)}%`);
        mark.classList.toggle("focused", focused);
      }
    });
  }
  const name = scene.names[focus.side][focus.number];
  const strongest = scene.names[OTHER[focus.side]][weights.indexOf(Math.max(...weights))];
  root.querySelector("[data-caption]").textContent = scene.captions[focus.side].replace("{}", () => name);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const summary = root.querySelector("[data-peak]");
  if (!summary) return;
  const peak = `most on ${strongest} (${percent(Math.max(...weights))})`;
  summary.textContent = focus.side === "atom" || !scene.wordsLook ? peak : total < 0.2 ? `Only ${percent(total)} on atoms` : `${percent(Math.min(1, total))} on atoms, ${peak}`;
}

function build(view, scene) {
  const structure = parseFigure(scene).querySelector("svg");
  for (const name of ["x", "y", "width", "height"]) structure.removeAttribute(name);
  view.querySelector(".structure").replaceChildren(structure);
  const pieces = scene.segments.map(([text, number]) => {
    if (number === null) return text;
    const word = Object.assign(document.createElement("span"), { textContent: text });
    word.dataset.word = number;
    return word;
  });
  view.querySelector(".description").replaceChildren(...pieces);
  for (const side of Object.keys(OTHER)) {
    marks(view, side).forEach((mark, number) => {
      mark.setAttribute("role", "button");
      mark.setAttribute("aria-label", scene.names[side][number]);
      mark.setAttribute("tabindex", number === (side === "word" ? scene.opening : 0) ? 0 : -1);
    });
  }
  view.style.setProperty("--hue", scene.colour);
  view.style.setProperty("--strongest", `${100 * scene.strongest}%`);
}

function focusOf(element) {
  const side = Object.keys(OTHER).find((name) => element.dataset?.[name] !== undefined);
  return side && { side, number: Number(element.dataset[side]) };
}

function save(scene, focus) {
  const figure = parseFigure(scene);
  paint(figure, scene, focus);
  const file = new Blob([new XMLSerializer().serializeToString(figure)], { type: "image/svg+xml" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "attention.svg" });
  link.click();
  URL.revokeObjectURL(link.href);
}

export default ({ data: scene, parentElement }) => {
  const view = parentElement.querySelector(".attention");
  const subject = JSON.stringify(scene.subject);
  // A new head or direction keeps the word that the user chose.
  if (view.subject !== subject) {
    Object.assign(view, { subject, pinned: { side: "word", number: scene.opening } });
    build(view, scene);
  }

  function show(focus) {
    paint(view, scene, focus);
    const atoms = focus.side === "word" ? shadingFor(scene, focus).shades : scene.names.atom.map((_, at) => +(at === focus.number));
    // The 3D view is another component, and may be mounted later.
    window.chemlensShading = { atoms, colour: scene.colour };
    window.dispatchEvent(new Event("chemlens-shading"));
  }
  const pin = (focus) => focus && show((view.pinned = focus));
  const pinFrom3d = ({ detail: number }) => number < scene.names.atom.length && pin({ side: "atom", number });
  const listeners = {
    pointerover: ({ target }) => focusOf(target) && show(focusOf(target)),
    click: ({ target }) => (target.matches("button") ? save(scene, view.pinned) : pin(focusOf(target))),
    focusin: ({ target }) => pin(focusOf(target)),
    keydown: (event) => {
      const focus = focusOf(event.target);
      if (!focus || !STEPS[event.key]) return;
      event.preventDefault();
      const all = marks(view, focus.side);
      const next = all.at((focus.number + STEPS[event.key]) % all.length);
      for (const mark of all) mark.setAttribute("tabindex", mark === next ? 0 : -1);
      next.focus();
    },
  };

  view.listening?.abort();
  const { signal } = (view.listening = new AbortController());
  for (const [type, listener] of Object.entries(listeners)) view.addEventListener(type, listener, { signal });
  for (const part of view.querySelectorAll(".structure, .description")) {
    part.addEventListener("pointerleave", () => show(view.pinned), { signal });
  }
  window.addEventListener("chemlens-atom", pinFrom3d, { signal });
  show(view.pinned);
  return () => view.listening.abort();
};
