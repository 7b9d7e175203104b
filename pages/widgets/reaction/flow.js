export default ({ data, parentElement }) => {
  const view = parentElement.querySelector(".flow-view");
  view.innerHTML = data.markup;
  const items = [...view.querySelectorAll(".node, .operation")];
  const overlap = ({ dataset: one }, { dataset: other }) => +one.start < +other.end && +other.start < +one.end;

  const select = (chosen) => {
    for (const item of items) {
      item.setAttribute("aria-pressed", item === chosen);
      item.classList.toggle("related", item.tagName !== chosen.tagName && overlap(item, chosen));
    }
    for (const sentence of view.querySelectorAll("p")) sentence.hidden = sentence.dataset.quote !== chosen.dataset.quote;
  };

  for (const item of items) {
    item.onclick = () => select(item);
    item.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      select(item);
    };
  }
  select(items[0]);
};
