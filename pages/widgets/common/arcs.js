// Follows the scripts of engine/render, and runs again whenever the data changes.
export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector(".arcs-view");
  root.view ??= new ArcsView(root);
  root.view.send = setTriggerValue;
  root.view.show(data.scene, data.selected);
  if (data.save && data.save.ticket !== root.savedTicket) root.view.save(data.save.name);
  root.savedTicket = data.save?.ticket;
  root.following?.abort();
  root.following = followNameParts(root.view);
  return () => root.following.abort();
};
