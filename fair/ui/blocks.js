
const mounted = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  const { html, dragsCount } = JSON.parse(new TextDecoder().decode(data));
  if (!mounted.has(parentElement)) {
    const root = Object.assign(document.createElement("div"), { className: "fg" }), element = {};
    element.show = fairgap(parentElement.appendChild(root), (choice) => element.send(choice));
    mounted.set(parentElement, element);
  }
  const element = mounted.get(parentElement);
  // An offer names its page, if only as null. A drag does not.
  element.send = (choice) => (dragsCount || "page" in choice) && setTriggerValue("message", choice);
  element.show(html);
}
