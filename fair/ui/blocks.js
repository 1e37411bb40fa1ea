
const mounted = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  const { html, dragsCount, lastMove } = JSON.parse(new TextDecoder().decode(data));
  if (!mounted.has(parentElement)) {
    const root = Object.assign(document.createElement("div"), { className: "fg" }), element = { lastMove: 0 };
    element.show = fairgap(parentElement.appendChild(root), (choice) => element.send(choice), (name) => stopsOf(name).arrived);
    mounted.set(parentElement, element);
  }
  const element = mounted.get(parentElement);
  // An offer names its page, if only as null. A drag does not.
  element.send = (choice) => {
    if ("page" in choice) setTriggerValue("message", choice);
    else if (dragsCount) setTriggerValue("message", { ...choice, move: (element.lastMove = Date.now()) });
  };
  // The server does not redraw after every drag, so HTML that comes a second time is out of date.
  if (element.shown !== (element.shown = lastMove + html)) element.show(html, lastMove >= element.lastMove);
}
