// Tells the card which character of the selected name is pointed at, and marks the part that the card answers with.

function followNameParts(view) {
  const selected = () => view.scene?.chemicals.findIndex(({ start }) => start === view.selected) ?? -1;
  const runs = () => [...view.canvas.querySelectorAll(`tspan[data-chemical="${selected()}"]`)];
  const offsetOf = (run, unit) => Number(run.dataset.start) - view.selected + Array.from(run.textContent.slice(0, unit)).length;
  let last = null;

  function tell({ target, clientX, clientY }) {
    let offset = null;
    if (runs().includes(target)) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(target.getScreenCTM().inverse());
      const unit = target.getCharNumAtPosition(Object.assign(view.svg.createSVGPoint(), { x, y }));
      offset = unit < 0 ? last : offsetOf(target, unit);
    }
    if (offset !== last) window.dispatchEvent(new CustomEvent("chemlens-name", { detail: (last = offset) }));
  }

  function mark({ detail: extent }) {
    view.canvas.querySelectorAll(".name-part").forEach((node) => node.remove());
    for (const run of extent ? runs() : []) {
      const units = [...Array(run.getNumberOfChars()).keys()];
      const inside = units.filter((unit) => extent[0] <= offsetOf(run, unit) && offsetOf(run, unit) < extent[1]);
      if (!inside.length) continue;
      const [first, final] = [inside[0], inside.at(-1)].map((unit) => run.getExtentOfChar(unit));
      const box = { x: first.x, y: first.y + 1, width: final.x + final.width - first.x, height: first.height - 2, rx: 3 };
      add(view.svg.querySelector(".chips"), "rect", { class: "name-part", ...box });
    }
  }

  const stop = new AbortController();
  for (const type of ["pointermove", "pointerleave"]) view.canvas.addEventListener(type, tell, stop);
  window.addEventListener("chemlens-part", mark, stop);
  return stop;
}
