// Draws a report's arcs, unpacks its later pieces as they near the screen, and fits the arcs to paper.

const reportViews = [];

function goTo(root, procedure) {
  location.hash = root.closest("[id^='at-']").id.replace(/\d+$/, procedure);
}

function showViews(parent) {
  for (const root of parent.querySelectorAll(".arcs-view")) {
    root.replaceChildren();
    reportViews.push(new ArcsView(root, (action, exit) => action === "go" && goTo(root, exit.procedure)));
    reportViews.at(-1).show(JSON.parse(root.dataset.scene));
  }
}

async function unpack(holder) {
  const { packed } = holder.dataset;
  if (!packed) return;
  holder.dataset.packed = "";
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  holder.innerHTML = await new Response(stream).text();
  delete holder.dataset.packed;
  showViews(holder);
}

showViews(document);
const packedPieces = [...document.querySelectorAll("[data-packed]")];
const nearing = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && unpack(entry.target)),
  { rootMargin: "1200px" },
);
packedPieces.forEach((holder) => nearing.observe(holder));

const drawAll = document.getElementById("draw-all");
drawAll.hidden = !packedPieces.length;
drawAll.onclick = async () => {
  drawAll.disabled = true;
  for (const holder of packedPieces) await unpack(holder);
  drawAll.hidden = true;
};

for (const [event, isPrinting] of [["beforeprint", true], ["afterprint", false]]) {
  addEventListener(event, () => {
    document.body.classList.toggle("on-paper", isPrinting);
    reportViews.forEach((view) => view.draw());
  });
}
