// Runs in the 3D frame: tells the page whether the viewer started, and takes its colours from the page.

function bridge(currentViewer) {
  const tell = (message) => parent.postMessage(message, "*");
  const STICK = { radius: 0.13, colorscheme: "Jmol" };

  function paint({ background, colours }) {
    const viewer = currentViewer();
    viewer.setBackgroundColor(background);
    viewer.setStyle({}, { stick: STICK, sphere: { radius: 0.24, colorscheme: "Jmol" } });
    viewer.setStyle({ elem: "H" }, { stick: { radius: 0.07, color: "#c4c8ce" } });
    colours.forEach((color, index) => {
      if (color) viewer.setStyle({ index }, { stick: STICK, sphere: { radius: 0.55, color } });
    });
    viewer.render();
  }

  function fit() {
    if (!innerWidth || !innerHeight) return;
    const viewer = currentViewer();
    viewer.resize();
    viewer.zoomTo(); // to the height alone
    viewer.zoom(Math.min(1.3, (0.88 * innerWidth) / innerHeight));
  }

  function start() {
    if (typeof $3Dmol === "undefined") return tell({ status: "no-script" });
    if (!document.createElement("canvas").getContext("webgl2")) return tell({ status: "no-webgl" });
    // The frame may have no size yet, so this waits for one.
    new ResizeObserver(fit).observe(document.body);
    currentViewer().setClickable({}, true, (atom) => tell({ atom: atom.index }));
    addEventListener("message", (event) => event.source === parent && paint(event.data));
    tell({ status: "ready" });
  }

  // py3Dmol's promise never settles when the script fails, but the window's load event waits for it either way.
  addEventListener("load", start);
}
