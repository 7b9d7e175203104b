// Wraps a scene's text into rows, and finds the stretch of each row that a chemical or a phrase covers.
// Offsets are code points, as in Python, so the text is held as an array of them.

const CHIP_PAD = 3;
const NEST_PAD = 3;
const EXIT_GAP = 4;
const LEANS_ON_NEXT = /\b(?:[Tt]he|[Aa]n?) |× |\d (?=[°×]|(?:[mμµk]?[gLlM]|m?mol|h|min|M?Hz)\b)/g;
const LINE_BREAK = /\r\n?|[\n\f\u2028\u2029]/;

const isBlank = (character) => /[\s\0-\x1f\x85\ufffe\uffff]/.test(character);
const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Every part of every mention, with `level` 1 where it holds no other and more for each layer inside it.
function nestedParts(mentions) {
  const parts = mentions.flatMap((mention, index) =>
    mention.spans.map(([start, end], order) => ({ start, end, order, mention: index })),
  );
  parts.sort((a, b) => a.end - a.start - (b.end - b.start));
  parts.forEach((part, index) => {
    const inside = parts.slice(0, index).filter((other) => holds(part, other));
    part.shared = inside.filter((other) => holds(other, part));
    part.shared.forEach((other) => other.shared.push(part));
    part.level = Math.max(1, ...inside.map((other) => other.level + (holds(other, part) ? 0 : 1)));
  });
  return parts;
}

// Stretches that stay on one row: words, and short names and phrases. Long names break after a hyphen or a bracket.
function findWords(characters, scene, parts, rowWidth, measure) {
  const reach = [0];
  for (const character of characters) reach.push(reach.at(-1) + (isBlank(character) ? 4 : measure.text(character)));
  const kept = new Set();
  for (const { start, end } of [...scene.chemicals, ...parts]) {
    const short = reach[end] - reach[start] <= clamp(0.33 * rowWidth, 170, 300);
    for (let at = start + 1; short && at < end; at++) kept.add(at);
  }
  // Nor is "the" left behind by its phrase, or a number by its unit.
  const text = characters.map((character) => (character.length > 1 ? "?" : character)).join("");
  for (const { index, 0: match } of text.matchAll(LEANS_ON_NEXT)) kept.add(index + match.length);
  // A section opens a row, unless it starts in the middle of a sentence.
  const sectionStarts = new Set(scene.sections.map(({ start }) => start).filter((at) => !/[a-z]/.test(characters[at])));
  const words = [];
  let [start, lineEnded] = [0, false];
  for (let at = 1; at <= characters.length; at++) {
    const previous = characters[at - 1];
    const joint = at - start > 5 && "-–/])".includes(previous) && !".,;:)]-".includes(characters[at]);
    const natural = (isBlank(previous) || joint) && !kept.has(at);
    const startsLine = isBlank(previous) && lineEnded;
    lineEnded = LINE_BREAK.test(characters[at]) || (lineEnded && isBlank(characters[at]));
    const forced = startsLine || sectionStarts.has(at) || reach[at] - reach[start] > 0.7 * rowWidth;
    if (at === characters.length || (!isBlank(characters[at]) && (forced || natural))) {
      const lineBreaks = characters.slice(start, at).join("").split(LINE_BREAK).length - 1;
      words.push({ start, end: at, lineBreaks, opensSection: sectionStarts.has(start) });
      start = at;
    }
  }
  return words;
}

const exitWords = (exit) => `${exit.label} ↗`;
const exitWidth = (exit, measure) => measure.label(exitWords(exit)) + 16;

// The room that chips and frames need before and after the characters at their edges.
function findPadding(characters, scene, parts, measure) {
  const chip = { before: new Map(), after: new Map() };
  const frame = { before: new Map(), after: new Map() };
  const widen = (sides, { start, end }, by) => {
    sides.before.set(start, Math.max(by, sides.before.get(start) ?? 0));
    sides.after.set(end, Math.max(by, sides.after.get(end) ?? 0));
  };
  for (const chemical of scene.chemicals) {
    const name = characters.slice(chemical.start, chemical.end).join("");
    const overhang = measure.caption(chemical.caption) - measure.text(name);
    widen(chip, chemical, CHIP_PAD + Math.max(0, overhang) / 2);
  }
  for (const part of parts) widen(frame, part, part.level * NEST_PAD);
  const exits = new Map(scene.exits.map((exit) => [exit.end, exitWidth(exit, measure) + 2 * EXIT_GAP]));
  return { chip, frame, exits };
}

// Cuts a word wherever a chip or a frame starts or ends.
function cutWord(word, characters, { chip, frame, exits }, measure) {
  const edges = [chip.before, chip.after, frame.before, frame.after, exits];
  const pieces = [];
  let start = word.start;
  for (let end = start + 1; end <= word.end; end++) {
    const blank = isBlank(characters[start]);
    const atEdge = edges.some((edge) => edge.has(end));
    if (end < word.end && !atEdge && blank === isBlank(characters[end])) continue;
    const text = blank ? " ".repeat(end - start) : characters.slice(start, end).join("");
    const [chipBefore, chipAfter] = [chip.before.get(start) ?? 0, chip.after.get(end) ?? 0];
    const before = chipBefore + (frame.before.get(start) ?? 0);
    const after = chipAfter + (frame.after.get(end) ?? 0) + (exits.get(end) ?? 0);
    const width = measure.text(blank ? text.slice(0, 4) : text);
    const endsRun = atEdge || (blank && text.length > 4);
    pieces.push({ start, end, text, blank, endsRun, width, before, after, chipBefore, chipAfter });
    start = end;
  }
  return pieces;
}

function fillRows(words, left, right, cut) {
  const rows = [];
  let [x, lineBreaks] = [left, 1];
  for (const word of words) {
    const pieces = cut(word);
    const needed = sum(pieces.map((piece) => (piece.blank ? 0 : piece.before + piece.width + piece.after)));
    if (lineBreaks || word.opensSection || (x > left && x + needed > right)) {
      rows.push({ start: word.start, pieces: [], fragments: [], right: left, opensParagraph: lineBreaks > 1 });
      x = left;
    }
    for (const piece of pieces) {
      piece.x = x + piece.before;
      x = piece.x + piece.width + piece.after;
      if (!piece.blank) rows.at(-1).right = x + NEST_PAD;
    }
    rows.at(-1).pieces.push(...pieces);
    rows.at(-1).end = word.end;
    lineBreaks = word.lineBreaks;
  }
  return rows;
}

// One fragment for each row that the range touches, reaching `pad` beyond any chip at its ends.
function findFragments(rows, range, pad) {
  return rows.flatMap((row, index) => {
    if (row.end <= range.start || range.end <= row.start) return [];
    const inside = row.pieces.filter((piece) => !piece.blank && holds(range, piece));
    if (!inside.length) return [];
    const [first, last] = [inside[0], inside.at(-1)];
    const fragment = {
      row: index,
      pad,
      continued: first.start > range.start,
      continues: last.end < range.end,
      left: first.x - Math.max(first.chipBefore, first.start > range.start ? CHIP_PAD : 0) - pad,
      right: last.x + last.width + Math.max(last.chipAfter, last.end < range.end ? CHIP_PAD : 0) + pad,
    };
    row.fragments.push(fragment);
    return fragment;
  });
}

function wrapText(scene, left, right, measure) {
  const characters = Array.from(scene.text);
  const parts = nestedParts(scene.mentions);
  const padding = findPadding(characters, scene, parts, measure);
  const words = findWords(characters, scene, parts, right - left, measure);
  const rows = fillRows(words, left, right, (word) => cutWord(word, characters, padding, measure));
  const mentions = scene.mentions.map(() => []);
  for (const part of parts) {
    part.fragments = findFragments(rows, part, part.level * NEST_PAD);
    if (part.fragments.length) mentions[part.mention].push(part);
  }
  mentions.forEach((own) => own.sort((a, b) => a.order - b.order));
  const chips = scene.chemicals.map((chemical) => findFragments(rows, chemical, 0));
  // A caption goes under the widest piece of its name, and deepens every box around that piece.
  for (const boxes of chips.filter((boxes, index) => boxes.length && scene.chemicals[index].caption)) {
    const widest = boxes.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
    for (const box of rows[widest.row].fragments) box.captioned ||= box.left < widest.right && widest.left < box.right;
  }
  return { rows, parts, mentions, chips };
}
