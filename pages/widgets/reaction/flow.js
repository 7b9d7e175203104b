export default ({ data, parentElement }) => {
  const view = parentElement.querySelector(".flow-view");
  view.innerHTML = data.markup;
  const nodes = [...view.querySelectorAll(".node")];

  const select = (chosen) => {
    for (const node of nodes) node.setAttribute("aria-pressed", node === chosen);
    for (const sentence of view.querySelectorAll("p")) sentence.hidden = sentence.dataset.mention !== chosen.dataset.mention;
  };

  for (const node of nodes) {
    node.onclick = () => select(node);
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      select(node);
    };
  }
  select(view.querySelector(".stage"));
};
