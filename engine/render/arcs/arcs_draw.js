// Draws a scene as one SVG. The user's words reach it only as text nodes and attribute values.

const GUTTER = 40;
const CAPTION_HEIGHT = 11;
const CORNER = 9;
const ARROW = 8;

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "colour") element.style.setProperty("--hue", value);
    else if (value !== undefined) element.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
  }
  element.textContent = text;
  parent?.append(element);
  return element;
}

// The sizes and weights here are those of arcs.css.
function measurer(family, size) {
  const inFont = (font) => {
    const context = document.createElement("canvas").getContext("2d");
    Object.assign(context, { font: `${font} ${family}`, textRendering: "geometricPrecision" });
    const known = new Map();
    return (text) => known.get(text) ?? known.set(text, context.measureText(text).width).get(text);
  };
  return { text: inFont(`${size}px`), label: inFont("600 13px"), caption: inFont("600 11px") };
}

function roundedPath(corners) {
  const towards = ([x, y], [toX, toY]) => {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const share = Math.min(CORNER, length / 2) / length;
    return [x + (toX - x) * share, y + (toY - y) * share].map((value) => value.toFixed(1));
  };
  const bends = corners
    .slice(1, -1)
    .map((corner, index) => `L${towards(corner, corners[index])}Q${corner} ${towards(corner, corners[index + 2])}`);
  return `M${corners[0]}${bends.join("")}L${corners.at(-1)}`;
}

function drawTip(parent, [x, y], port) {
  const back = port.above ? ARROW : -ARROW;
  if (port.arrow) add(parent, "path", { class: "arrowhead", d: `M${x},${y}l-4.5,${back}h9z` });
  else add(parent, "circle", { class: "tail", cx: x, cy: y, r: 2.4 });
}

function drawArcs(layer, bundles) {
  const labels = add(null, "g");
  for (const bundle of bundles) {
    const { hub, ends } = bundle;
    const casing = add(layer, "g", { class: "casing" });
    for (const end of ends) {
      const { index, type, colour, faint } = end.arc;
      const tip = `${end.arc.sentence}\n${end.arc.grounds}`;
      const corners = arcCorners(bundle, end);
      const group = add(layer, "g", { class: `arc ${type}`, colour, "data-arcs": index, "data-tip": tip });
      group.classList.toggle("faint", faint);
      const short = (port, [x, y]) => [x, y + (port.above ? 1 : -1) * (port.arrow ? ARROW - 2 : 2)];
      const d = roundedPath([short(hub, corners[0]), ...corners.slice(1, -1), short(end, corners.at(-1))]);
      add(casing, "path", { d });
      add(group, "path", { class: "line", d });
      add(group, "path", { class: "reach", d });
      drawTip(group, corners[0], hub);
      drawTip(group, corners.at(-1), end);
    }
    const { x, width } = hub.run.label;
    const { colour, faint } = ends[0].arc;
    const indexes = ends.map((end) => end.arc.index).join(" ");
    const tip = [...new Set(ends.map((end) => end.arc.grounds))].join("\n");
    const label = add(labels, "g", { class: "label", colour, "data-arcs": indexes, "data-tip": tip });
    label.classList.toggle("faint", faint);
    add(label, "rect", { x, y: hub.run.y - 7, width, height: 14, rx: 7 });
    add(label, "text", { x: x + width / 2, y: hub.run.y + 4 }, bundle.label);
  }
  layer.append(labels);
}

function drawBox(parent, { left, right, top, bottom, pad }) {
  add(parent, "rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 4 + pad });
}

// The frame stays open on a side where the phrase runs on to another row.
function drawFrame(parent, box) {
  const [top, bottom, radius] = [box.top, box.bottom, 4 + box.pad];
  const side = (x, open, from, to, inward) => {
    const bend = Math.sign(to - from) * radius;
    if (open) return `H${x}M${x},${to}`;
    return `H${x + inward}Q${x},${from} ${x},${from + bend}V${to - bend}Q${x},${to} ${x + inward},${to}`;
  };
  const rightSide = side(box.right, box.continues, top, bottom, -radius);
  const leftSide = side(box.left, box.continued, bottom, top, radius);
  drawBox(parent, box);
  add(parent, "path", { d: `M${centre(box)},${top}${rightSide}${leftSide}H${centre(box)}` });
}

// A dotted thread under the words between two parts of one mention, and the same letter on both.
function drawThread(group, from, to, rows, frame, letter) {
  const level = (row) => rows[row].bottom + 1;
  for (const row of steps(from.row, to.row, 1)) {
    const left = row === from.row ? from.right : frame.left;
    const right = row === to.row ? to.left : rows[row].right;
    add(group, "path", { class: "thread", d: `M${left},${level(row)}H${Math.max(left, right)}` });
  }
  for (const [x, box] of [[from.right, from], [to.left, to]]) {
    add(group, "path", { class: "thread", d: `M${x},${level(box.row)}V${box.bottom}` });
    add(group, "circle", { class: "knot", cx: x, cy: box.bottom, r: 5.5 });
    add(group, "text", { class: "letter", x, y: box.bottom + 3 }, letter);
  }
}

function drawMentions(layer, threads, scene, { rows, mentions }, frame) {
  let split = 0;
  mentions.forEach((parts, index) => {
    const group = add(layer, "g", {
      class: "mention",
      tabindex: 0,
      role: "button",
      "aria-label": scene.mentions[index].words,
      "data-mention": index,
    });
    parts.forEach((part) => part.fragments.forEach((box) => drawFrame(group, box)));
    if (parts.length < 2) return;
    const letter = String.fromCharCode(97 + (split++ % 26));
    const thread = add(threads, "g", { class: "join", "data-mention": index });
    parts.slice(1).forEach((part, before) => {
      drawThread(thread, parts[before].fragments.at(-1), part.fragments[0], rows, frame, letter);
    });
  });
}

const innermost = (parts, range) => parts.find((part) => holds(part, range))?.mention;
const holders = (parts, range) => parts.filter((part) => holds(part, range)).map((part) => part.mention).join(" ");

function drawChips(layer, scene, { chips, parts }) {
  scene.chemicals.forEach((chemical, index) => {
    if (!chips[index].length) return;
    const group = add(layer, "g", {
      class: "chemical",
      colour: chemical.colour,
      "data-chemical": index,
      "data-mention": innermost(parts, chemical),
      "data-within": holders(parts, chemical),
      "data-tip": chemical.tip,
      ...(scene.selectable && { tabindex: 0, role: "button", "aria-label": chemical.words }),
    });
    chips[index].forEach((box) => drawBox(group, box));
    const captioned = chips[index].find((box) => box.captioned);
    if (captioned) add(group, "text", { x: centre(captioned), y: captioned.bottom - 3.5 }, chemical.caption);
  });
}

function drawWords(layer, scene, { rows, parts }, size) {
  for (const row of rows) {
    const line = add(layer, "text", { y: row.top + size * 1.02, "font-size": size });
    let span;
    row.pieces.forEach((piece, index) => {
      const previous = row.pieces[index - 1];
      if (previous && !previous.endsRun) {
        span.textContent += piece.text;
        return;
      }
      const chemical = scene.chemicals.findIndex((candidate) => holds(candidate, piece));
      const attributes = {
        x: piece.x,
        "data-start": piece.start,
        "data-mention": innermost(parts, piece),
        "data-within": holders(parts, piece),
        "data-chemical": chemical < 0 ? undefined : chemical,
        "data-tip": scene.chemicals[chemical]?.tip,
      };
      span = add(line, "tspan", attributes, piece.text);
    });
  }
}

// A chip after the words whose link leaves the procedure.
function drawExits(layer, exits, rows, measure, size) {
  exits.forEach((exit, index) => {
    const row = rows.find(({ end }) => exit.end <= end);
    const piece = row?.pieces.find(({ end }) => end === exit.end);
    if (!piece) return;
    const width = exitWidth(exit, measure);
    const [x, y] = [piece.x + piece.width + piece.after - EXIT_GAP - width, row.top + size * 0.69];
    const attributes = { tabindex: 0, role: "link", "aria-label": exit.tip, "data-exit": index, "data-tip": exit.tip };
    const group = add(layer, "g", { class: "exit", ...attributes });
    add(group, "rect", { x, y: y - 10, width, height: 20, rx: 10 });
    add(group, "text", { x: x + width / 2, y: y + 4.5 }, exitWords(exit));
  });
}

function drawSections(layer, sections, rows, x, size) {
  for (const section of sections) {
    const own = rows.filter((row) => section === sections.findLast(({ start }) => start < row.end));
    if (!own.length) continue;
    const group = add(layer, "g", { class: "section" });
    add(group, "path", { d: `M${x},${own[0].top}V${own.at(-1).bottom}` });
    add(group, "text", { x: x - 8, y: own[0].top + size * 0.92 }, section.label);
  }
}

// Returns the height that the key takes.
function drawKey(layer, families, top, frame, measure) {
  let [x, y] = [frame.left, top + 18];
  for (const { name, colour } of families) {
    const width = measure.label(name) + 32;
    if (x > frame.left && x + width > frame.right) [x, y] = [frame.left, y + 22];
    const entry = add(layer, "g", { class: "key", colour });
    add(entry, "rect", { x, y, width: 12, height: 12, rx: 3 });
    add(entry, "text", { x: x + 17, y: y + 10.5 }, name);
    x += width;
  }
  return families.length ? y + 18 - top : 0;
}

function drawScene(scene, shownWidth, family) {
  const zoom = clamp(innerWidth / 1500, 1, 1.3); // a wide window gets larger type, not longer rows
  const width = Math.floor(shownWidth / zoom);
  const size = width < 620 ? 17 : 19;
  const measure = measurer(family, size);
  const gutter = scene.mentions.length ? GUTTER - (width < 620 ? 10 : 0) : 14;
  const sectionsWidth = Math.max(0, ...scene.sections.map((section) => Math.ceil(measure.label(section.label)) + 16));
  const frame = { left: gutter + sectionsWidth, right: width - gutter, gutter };
  const text = wrapText(scene, frame.left, frame.right, measure);
  const { bundles, gaps } = routeArcs(scene.arcs.map((arc, index) => ({ ...arc, index })), text, frame, measure);
  const bottom = stackRows(text.rows, gaps, Math.round(size * 1.38), CAPTION_HEIGHT);

  const svg = add(null, "svg", { width: shownWidth, role: "group", "aria-label": "The text and its links" });
  svg.classList.toggle("selectable", Boolean(scene.selectable));
  const layers = ["margin", "mentions", "chips", "arcs", "threads", "words", "exits", "lit-arcs"];
  const [margin, mentions, chips, arcs, threads, words, exits] = layers.map((name) => add(svg, "g", { class: name }));
  drawSections(margin, scene.sections, text.rows, sectionsWidth - 6, size);
  drawMentions(mentions, threads, scene, text, frame);
  drawChips(chips, scene, text);
  drawArcs(arcs, bundles);
  drawWords(words, scene, text, size);
  drawExits(exits, scene.exits, text.rows, measure, size);
  const height = bottom + drawKey(margin, scene.families, bottom, frame, measure);
  svg.setAttribute("height", Math.ceil(height * zoom));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return svg;
}
