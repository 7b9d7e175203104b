// Keeps a drawing fitted to its element and answers the pointer and keyboard, with no trip to the server.

const SAVED_STYLES = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap", "opacity",
  "font-size", "font-weight", "text-anchor",
];

const numbersIn = (list) => (list ? list.split(" ").map(Number) : []);

function element(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// The indexes of every arc that leads to a mention, however many steps back.
function chainTo(mention, arcs) {
  const reached = new Set([mention]);
  const chain = [];
  for (const anaphor of reached) {
    arcs.forEach((arc, index) => {
      if (arc.anaphor !== anaphor) return;
      chain.push(index);
      reached.add(arc.antecedent);
    });
  }
  return chain;
}

// The drawing as a file that needs no style sheet, and keeps its layout in whatever font the viewer has.
function standalone(svg) {
  const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const plain = (value) => {
    if (!value.startsWith("color(")) return value;
    pixel.fillStyle = value;
    pixel.fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
  };
  const copy = svg.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((original, index) => {
    const [node, style] = [copies[index], getComputedStyle(original)];
    for (const name of ["style", "tabindex", "data-tip"]) node.removeAttribute(name);
    for (const name of original.matches("g") ? ["opacity"] : SAVED_STYLES) {
      node.setAttribute(name, plain(style.getPropertyValue(name)));
    }
    if (original.matches("tspan, text:not(:has(tspan))")) {
      node.setAttribute("textLength", original.getComputedTextLength().toFixed(1));
      node.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    if (original.matches("g[data-tip]")) add(node, "title", {}, original.dataset.tip);
  });
  copy.querySelectorAll(".reach").forEach((node) => node.remove());
  const { fontFamily, backgroundColor } = getComputedStyle(svg);
  copy.prepend(add(null, "rect", { width: "100%", height: "100%", fill: backgroundColor }));
  copy.setAttribute("font-family", fontFamily);
  copy.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return new XMLSerializer().serializeToString(copy);
}

class ArcsView {
  // `send(action, [start, end])` reports a chemical that was clicked ("select") or words to mark as one ("add");
  // `send("go", exit)`, a chip that leads out of the text on show.
  constructor(root, send = () => {}) {
    Object.assign(this, { root, send, pinned: null, width: 0 });
    this.canvas = Object.assign(element(root, "div", "canvas"), { tabIndex: -1 }); // a click gives it the keyboard
    this.tooltip = Object.assign(element(root, "div", "tooltip"), { hidden: true, role: "tooltip" });
    this.marker = Object.assign(element(root, "button", "marker"), { hidden: true, textContent: "Mark as a chemical" });

    const on = (type, listener) => this.canvas.addEventListener(type, listener);
    on("pointerover", (event) => this.point(event.target));
    on("pointermove", (event) => this.explain(event));
    on("pointerleave", (event) => (this.point(this.canvas), this.explain(event)));
    on("focusin", (event) => event.target.matches(":focus-visible") && this.point(event.target));
    on("focusout", () => this.point(this.canvas));
    on("click", (event) => this.offerMark(event) || this.press(event.target));
    on("keydown", (event) => {
      if (!["Enter", " ", "Escape"].includes(event.key)) return;
      event.preventDefault();
      this.press(event.key === "Escape" ? this.canvas : event.target);
    });
    new ResizeObserver(() => this.width !== root.clientWidth && requestAnimationFrame(() => this.draw())).observe(root);
    if (document.fonts.status === "loading") document.fonts.ready.then(() => this.draw());
  }

  show(scene, selected = null) {
    this.selected = selected;
    if (JSON.stringify(scene) !== JSON.stringify(this.scene)) {
      if (JSON.stringify(scene.mentions) !== JSON.stringify(this.scene?.mentions)) this.pinned = null;
      this.scene = scene;
      this.draw();
    }
    this.markSelected();
  }

  draw() {
    this.width = this.root.clientWidth;
    if (!this.scene || !this.width) return;
    this.svg = drawScene(this.scene, this.width, getComputedStyle(this.root).fontFamily);
    this.canvas.replaceChildren(this.svg);
    this.marker.hidden = this.tooltip.hidden = true;
    this.markSelected();
    this.point(this.canvas);
  }

  markSelected() {
    for (const chip of this.canvas.querySelectorAll(".chemical")) {
      chip.classList.toggle("selected", this.scene.chemicals[chip.dataset.chemical].start === this.selected);
    }
  }

  // Lights the links of whatever is under the pointer, or else the pinned chain.
  point(target) {
    const { arcs } = this.scene;
    const pointed = target.closest("[data-mention], [data-arcs]")?.dataset ?? {};
    const [mention] = numbersIn(pointed.mention);
    const lit = { arcs: numbersIn(pointed.arcs), mentions: [] };
    if (this.pinned !== null) {
      lit.arcs.push(...chainTo(this.pinned, arcs));
      lit.mentions.push(this.pinned);
    }
    if (mention !== undefined && mention !== this.pinned) {
      lit.arcs.push(...arcs.keys().filter((at) => [arcs[at].anaphor, arcs[at].antecedent].includes(mention)));
      lit.mentions.push(mention);
    }
    lit.mentions.push(...lit.arcs.flatMap((at) => [arcs[at].anaphor, arcs[at].antecedent]));
    this.light(new Set(lit.arcs), new Set(lit.mentions));
  }

  light(arcs, mentions) {
    this.svg.classList.toggle("focused", mentions.size > 0);
    for (const node of this.svg.querySelectorAll("[data-mention]")) {
      const { within, mention } = node.dataset;
      node.classList.toggle("lit", numbersIn(within ?? mention).some((index) => mentions.has(index)));
      node.classList.toggle("pinned", Number(mention) === this.pinned);
    }
    // Arcs of a bundle overlap, so the lit ones are copied to a layer above the dimmed ones.
    const lit = [...this.svg.querySelectorAll(".arcs [data-arcs]")].filter((node) =>
      numbersIn(node.dataset.arcs).some((index) => arcs.has(index)),
    );
    this.svg.querySelector(".lit-arcs").replaceChildren(...lit.map((node) => node.cloneNode(true)));
  }

  // Shows where a chip leads, if that is in this text.
  leave(exit) {
    const words = [...this.svg.querySelectorAll("tspan")];
    const isHere = exit.target >= 0 && exit.target < Array.from(this.scene.text).length;
    if (!isHere) return this.send("go", exit);
    const word = words.findLast((candidate) => Number(candidate.dataset.start) <= exit.target);
    const { x, y, width, height } = word.getBBox();
    const flash = add(this.svg, "rect", { class: "arrival", x, y, width, height, rx: 4 });
    flash.scrollIntoView({ block: "center", behavior: "smooth" });
    flash.animate({ fillOpacity: [0.5, 0.5, 0] }, 2000).onfinish = () => flash.remove();
  }

  press(target) {
    const exit = target.closest("[data-exit]");
    if (exit) return this.leave(this.scene.exits[exit.dataset.exit]);
    const { chemical, mention } = target.closest("[data-chemical], [data-mention]")?.dataset ?? {};
    if (chemical !== undefined && this.scene.selectable) {
      const { start, end } = this.scene.chemicals[chemical];
      this.show(this.scene, start);
      this.send("select", [start, end]);
    } else {
      this.pinned = mention === undefined || Number(mention) === this.pinned ? null : Number(mention);
      this.point(target);
    }
  }

  explain(event) {
    const tip = event.target.closest("[data-tip]")?.dataset.tip;
    this.tooltip.hidden = !tip || event.buttons > 0;
    this.tooltip.textContent = tip ?? "";
    if (tip) this.placeNear(this.tooltip, event);
  }

  placeNear(box, { clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    box.style.left = `${clamp(clientX - left + 10, 0, this.width - box.offsetWidth - 1)}px`;
    box.style.top = `${clientY - top + 20}px`;
  }

  // Offers to mark the words that the user has dragged over, and says whether there are any.
  offerMark(event) {
    const shadowRoots = [this.root.getRootNode()].filter((root) => root.host);
    const [range] = getSelection().getComposedRanges({ shadowRoots });
    const offset = (node, units) =>
      Number(node.parentElement?.dataset.start) + Array.from(node.textContent.slice(0, units)).length;
    const span = ["start", "end"].map((side) => range && offset(range[`${side}Container`], range[`${side}Offset`]));
    const dragged = span[0] < span[1] && !event.target.closest("[data-exit]");
    this.marker.hidden = !(dragged && this.scene.selectable);
    this.marker.onclick = () => ((this.marker.hidden = true), this.send("add", span));
    this.placeNear(this.marker, event);
    return dragged;
  }

  save(fileName) {
    const href = URL.createObjectURL(new Blob([standalone(this.svg)], { type: "image/svg+xml" }));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }
}
