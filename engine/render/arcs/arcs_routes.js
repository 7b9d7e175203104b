// Routes arcs through the gaps between rows and down the margins, so that they never cover a word.
//
// Gap n lies above row n. Arcs that share an anaphor and a label form a bundle, which has one `run` (a level line)
// in each gap that it uses, a `port` on each mention, and one `trunk` in a margin if it has several runs.

const PORT_SPACING = 14;
const LABEL_HEIGHT = 16;
const LANE_HEIGHT = 9;
const TRUNK_CLEARANCE = 14;
const STEM = 9;
const ARROW_STEM = 16;

const centre = (box) => (box.left + box.right) / 2;
const hides = (x, width, line) => x - 8 < line.x && line.x < x + width + 8;
const mean = (numbers) => sum(numbers) / numbers.length;

function cheapest(choices, cost) {
  const costs = choices.map(cost);
  return choices[costs.indexOf(Math.min(...costs))];
}

function steps(from, to, by) {
  return Array.from({ length: Math.max(1, Math.floor((to - from) / by) + 1) }, (_, step) => from + step * by);
}

// Where an arc meets a mention: on a part that no other mention shares, in the row nearest its other end.
function anchor(parts, row) {
  const { fragments } = cheapest(parts, (part) => part.shared.length);
  return cheapest(fragments, (box) => Math.abs(box.row - row) + (box.right - box.left < 40 ? 1.5 : 0));
}

function gatherBundles(arcs, mentions) {
  const drawable = arcs.filter((arc) => mentions[arc.anaphor].length && mentions[arc.antecedent].length);
  return [...Map.groupBy(drawable, (arc) => `${arc.anaphor} ${arc.label}`).values()].map((members) => {
    const meanRow = mean(members.map((arc) => mentions[arc.antecedent][0].fragments[0].row));
    const hub = { box: anchor(mentions[members[0].anaphor], meanRow), arrow: !members[0].pointsBack };
    const ends = members.map((arc) => ({
      arc,
      box: anchor(mentions[arc.antecedent], hub.box.row),
      arrow: arc.pointsBack,
    }));
    return { hub, ends, label: members[0].label };
  });
}

// A run serves the rows on both sides of it, which halves the number of runs.
function chooseGaps(bundle) {
  const { hub, ends } = bundle;
  const rows = new Set(ends.map((end) => end.box.row));
  const looksDown = Math.min(...rows) >= hub.box.row && Math.max(...rows) > hub.box.row;
  bundle.runs = [];
  const attach = (port, gap) => {
    port.run = bundle.runs.find((run) => run.gap === gap) ?? { gap, bundle, ports: [] };
    port.above = gap > port.box.row;
    if (port.run.ports.push(port) === 1) bundle.runs.push(port.run);
  };
  attach(hub, hub.box.row + (looksDown ? 1 : 0));
  const distance = (end) => Math.abs(end.box.row - hub.box.row);
  for (const end of ends.toSorted((a, b) => distance(a) - distance(b))) {
    const { row } = end.box;
    const [near, far, beyond] = row < hub.box.row ? [row + 1, row, row - 1] : [row, row + 1, row + 1];
    const open = bundle.runs.find((run) => run.gap === near || run.gap === far);
    attach(end, open?.gap ?? (rows.has(beyond) ? far : near));
  }
}

// A trunk passes its rows on the left or just past their ends, whichever makes its runs shorter.
// Short trunks are placed first, so they lie nearest the text.
function placeTrunks(bundles, rows, { left, right, gutter }) {
  const trunks = bundles
    .filter((bundle) => bundle.runs.length > 1)
    .map((bundle) => {
      const gaps = bundle.runs.map((run) => run.gap);
      return (bundle.trunk = { runs: bundle.runs, top: Math.min(...gaps), bottom: Math.max(...gaps) });
    })
    .sort((a, b) => a.bottom - a.top - (b.bottom - b.top));
  trunks.forEach((trunk, index) => {
    const beside = trunks.slice(0, index).filter((other) => other.top <= trunk.bottom && trunk.top <= other.bottom);
    const firstFree = (x, by) =>
      beside.some((other) => Math.abs(other.x - x) < LANE_HEIGHT) ? firstFree(x + by, by) : x;
    const stops = trunk.runs.map((run) => run.ports.map((port) => centre(port.box)));
    const rowsEnd = Math.max(...rows.slice(trunk.top, trunk.bottom).map((row) => row.right)) + TRUNK_CLEARANCE;
    const nearestRun = Math.min(...stops.map((xs) => Math.max(...xs)));
    const choices = [
      firstFree(left - TRUNK_CLEARANCE, -LANE_HEIGHT),
      firstFree(Math.round(Math.max(rowsEnd, nearestRun)), LANE_HEIGHT),
    ];
    const length = (x) => sum(stops.map((xs) => Math.max(x, ...xs) - Math.min(x, ...xs)));
    trunk.x = cheapest(choices, (x) => length(x) + 12 * Math.max(0, left - x, x - right));
  });
  // Too many for a margin are squeezed into it.
  for (const [edge, outward] of [[left - TRUNK_CLEARANCE, -1], [right + TRUNK_CLEARANCE, 1]]) {
    const outside = trunks.filter((trunk) => (trunk.x - edge) * outward > 0);
    const furthest = Math.max(...outside.map((trunk) => Math.abs(trunk.x - edge)));
    const scale = Math.min(1, (gutter - TRUNK_CLEARANCE - 2) / furthest);
    for (const trunk of outside) trunk.x = edge + (trunk.x - edge) * scale;
  }
  return trunks;
}

const trunksThrough = (gap, trunks) => trunks.filter((trunk) => trunk.top <= gap && gap <= trunk.bottom);

// A port lines up with where its line is going, or else leans that way, and keeps clear of other upright lines.
function placePort(port, towards, placed, trunks) {
  const { run, box } = port;
  const inLine = box.left + 8 <= towards && towards <= box.right - 8;
  const inset = Math.min(0.35 * (box.right - box.left), 36);
  const wanted = Math.round(inLine ? towards : clamp(towards, box.left + inset, box.right - inset));
  const rivals = [
    ...placed.filter((other) => other.run.gap === run.gap && (other.run !== run || other.above === port.above)),
    ...trunksThrough(run.gap, trunks).filter((trunk) => trunk !== run.bundle.trunk),
  ];
  const crowding = (x) => sum(rivals.map((other) => Math.max(0, PORT_SPACING - Math.abs(other.x - x))));
  const choices = [wanted, ...steps(Math.round(box.left) + 5, box.right - 5, 2)];
  port.x = cheapest(choices, (x) => 100 * crowding(x) + Math.abs(x - wanted) + 0.4 * Math.abs(x - towards));
  placed.push(port);
}

// A run's extent. The anaphor's run carries the label: on the line if that is long enough, else beside it.
function measureRun(run, { left, right }, measure) {
  const { hub, trunk, label } = run.bundle;
  const stops = [...run.ports.map((port) => port.x), ...(trunk ? [trunk.x] : [])];
  Object.assign(run, { left: Math.min(...stops), right: Math.max(...stops), height: LANE_HEIGHT });
  if (run !== hub.run) return;
  const width = measure.label(label) + 10;
  const [from, to] = [Math.max(left, run.left + 9), Math.min(right, run.right - 9) - width];
  let places = steps(from, to, 4).filter((x) => x <= to && !run.ports.some((port) => hides(x, width, port)));
  if (!places.length) {
    const [before, after] = [run.left - width - 3, run.right + 3];
    places = [after + width > right || (hub.x < centre(run) && before > left) ? Math.max(left, before) : after];
  }
  run.label = { width, places };
  run.height = LABEL_HEIGHT;
  run.left = Math.min(run.left, places[0]);
  run.right = Math.max(run.right, places.at(-1) + width);
}

function crossings(upper, lower) {
  const through = (run, ports) => ports.filter((port) => run.left <= port.x && port.x <= run.right).length;
  const rising = lower.ports.filter((port) => port.above);
  const falling = upper.ports.filter((port) => !port.above);
  return through(upper, rising) + through(lower, falling);
}

// Stacks one gap's runs from the bottom, in the order that crosses fewest stems. Gives the height that they need.
function stackRuns(runs) {
  const stem = (run, above) => (run.ports.some((port) => port.arrow && port.above === above) ? ARROW_STEM : STEM);
  const waiting = runs.toSorted((a, b) => a.right - a.left - (b.right - b.left));
  const placed = [];
  while (waiting.length) {
    const run = cheapest(waiting, (low) => sum(waiting.map((high) => crossings(high, low) - crossings(low, high))));
    waiting.splice(waiting.indexOf(run), 1);
    const beneath = placed.filter((other) => other.left < run.right + 10 && run.left < other.right + 10);
    const clearances = beneath.map((other) => other.rise + (other.height + run.height) / 2);
    run.rise = Math.ceil(Math.max(stem(run, false), run.height / 2 + 3, ...clearances));
    placed.push(run);
  }
  return Math.max(0, ...runs.map((run) => run.rise + Math.max(stem(run, true), run.height / 2 + 3)));
}

// Slides a label along its run, away from the anaphor, until no stem passes behind it.
function placeLabel(run, neighbours, trunks) {
  const stems = neighbours.flatMap((other) =>
    other.ports.filter((port) => other === run || (port.above ? other.rise <= run.rise : other.rise >= run.rise)),
  );
  const { width, places } = run.label;
  const hidden = (x) => [...stems, ...trunks].filter((line) => hides(x, width, line)).length;
  run.label.x = cheapest(places, (x) => 1000 * hidden(x) + Math.abs(x + width / 2 - run.bundle.hub.x));
}

function routeArcs(arcs, { rows, mentions }, frame, measure) {
  const bundles = gatherBundles(arcs, mentions);
  bundles.forEach(chooseGaps);
  const trunks = placeTrunks(bundles, rows, frame);
  const ports = [];
  for (const { hub, ends, trunk } of bundles) {
    placePort(hub, trunk?.x ?? mean(ends.map((end) => centre(end.box))), ports, trunks);
    for (const end of ends) placePort(end, end.run === hub.run ? hub.x : trunk.x, ports, trunks);
  }
  const runs = bundles.flatMap((bundle) => bundle.runs);
  runs.forEach((run) => measureRun(run, frame, measure));
  const gaps = steps(0, rows.length, 1).map((gap) => {
    const own = runs.filter((run) => run.gap === gap);
    const height = stackRuns(own);
    own.filter((run) => run.label).forEach((run) => placeLabel(run, own, trunksThrough(gap, trunks)));
    return { runs: own, height };
  });
  return { bundles, gaps };
}

// Gives each row, box and run its place down the page, and returns the whole height.
function stackRows(rows, gaps, lineHeight, captionHeight) {
  let y = 2;
  gaps.forEach((gap, index) => {
    const row = rows[index];
    y += Math.max(gap.height, row && index ? 9 : 0) + (row?.opensParagraph ? 18 : 0);
    gap.runs.forEach((run) => (run.y = y - run.rise));
    if (!row) return;
    const pad = Math.max(0, ...row.fragments.map((fragment) => fragment.pad));
    row.top = y + pad;
    for (const box of row.fragments) {
      box.top = row.top - box.pad;
      box.bottom = row.top + lineHeight + (box.captioned ? captionHeight : 0) + box.pad;
    }
    y = row.bottom = Math.max(row.top + lineHeight, ...row.fragments.map((box) => box.bottom));
  });
  return y + 6;
}

// The corners of one arc, from its anaphor to its antecedent.
function arcCorners({ hub, trunk }, end) {
  const foot = ({ x, box, above }) => [x, above ? box.bottom : box.top];
  const detour = end.run === hub.run ? [] : [[trunk.x, hub.run.y], [trunk.x, end.run.y]];
  return [foot(hub), [hub.x, hub.run.y], ...detour, [end.x, end.run.y], foot(end)];
}
