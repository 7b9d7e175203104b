// Shows a card, and ties the parts of its name, here and in the text, to its atoms. Nothing here calls the server.

export default ({ data: { markup, grounding }, parentElement }) => {
  const root = parentElement.querySelector("div");
  root.listening?.abort();
  root.innerHTML = markup;
  if (!grounding) return;
  const { weights, places, extents, inText } = grounding;
  const discs = [...root.querySelectorAll(".atoms circle")];
  const parts = [...root.querySelectorAll("[data-part]")];
  const isWord = (part) => places[part][1] === extents[part][1];

  function light(part) {
    const [start, end] = extents[part] ?? [0, 0];
    discs.forEach((disc, atom) => disc.setAttribute("opacity", 0.8 * Math.sqrt(weights[part]?.[atom] ?? 0)));
    parts.forEach((span, at) => span.classList.toggle("lit", start <= places[at][0] && places[at][0] < end));
    window.dispatchEvent(new CustomEvent("chemlens-part", { detail: inText && extents[part] }));
  }

  function partOf(atom) {
    const looks = weights.map((row, part) => (isWord(part) ? row[atom] : 0));
    return Math.max(...looks) > 0.02 ? looks.indexOf(Math.max(...looks)) : -1;
  }

  // A closing bracket stands for the same as its opening one.
  function partAt(offset) {
    const word = places.findIndex(([start, end]) => start <= offset && offset < end);
    return word < 0 ? extents.findIndex(([, end], part) => !isWord(part) && end === offset + 1) : word;
  }

  const point = ({ target }) => light(discs.includes(target) ? partOf(discs.indexOf(target)) : parts.indexOf(target));
  const { signal } = (root.listening = new AbortController());
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, point, { signal });
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => light(-1), { signal });
  window.addEventListener("chemlens-name", ({ detail }) => light(inText && detail !== null ? partAt(detail) : -1), { signal });
  return () => root.listening.abort();
};
