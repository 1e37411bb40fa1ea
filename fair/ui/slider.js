// Looks up and shows figures that slider.py computed. Names go in as text nodes, never as markup.

const SHAPES = {
  circle: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  square: "M-.9-.9H.9V.9H-.9z",
  "triangle-up": "M0-1L1.1 .9H-1.1z",
  diamond: "M0-1.15L1.15 0L0 1.15L-1.15 0z",
  cross: "M-.4-1h.8v.6H1v.8H.4V1h-.8V.4H-1v-.8h.6z",
  "triangle-down": "M0 1L1.1-.9H-1.1z",
  "triangle-right": "M1 0L-.9 1.1V-1.1z",
};
const DOTS_ACROSS = 25;
const DOT_STEP = 3;
const MOST_TICKS = 12;
const ECHO_MS = 1500;
const whole = new Intl.NumberFormat("en-US").format;
const mounted = new WeakMap();

function add(parent, tag, className, text) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  if (text !== undefined) element.textContent = text;
  return element;
}

function addSvg(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Each builder returns a function that shows the figures of one stop.

function buildCounters(parent, counters) {
  const values = counters.map(({ title, after }) => {
    const counter = add(parent, "div", "counter");
    add(counter, "span", "title", title);
    const value = add(counter, "b", "count");
    if (after) add(counter, "span", "after", after);
    return value;
  });
  return (data, at) => values.forEach((value, i) => (value.textContent = whole(data.counters[i].counts[at])));
}

function buildCell(parent, group, cell, sides) {
  const figures = add(parent, "div", "figures");
  const [inside, outside] = sides.map((side) => add(add(figures, "span", "", `${side} `), "b"));
  const rows = Math.max(1, Math.ceil(cell.dots / DOTS_ACROSS));
  const viewBox = `0 0 ${DOTS_ACROSS * DOT_STEP} ${rows * DOT_STEP}`;
  const svg = addSvg(parent, "svg", { viewBox, color: group.colour, "aria-hidden": true });
  const dots = Array.from({ length: cell.dots }, (_, i) => {
    const [x, y] = [i % DOTS_ACROSS, Math.floor(i / DOTS_ACROSS)].map((place) => (place + 0.5) * DOT_STEP);
    return addSvg(svg, "path", { d: SHAPES[group.shape], transform: `translate(${x} ${y})` });
  });
  return (current, at) => {
    inside.textContent = whole(current.inside[at]);
    outside.textContent = whole(current.outside[at]);
    dots.forEach((dot, i) => dot.classList.toggle("filled", i < current.filled[at]));
  };
}

function buildPicture(parent, picture) {
  const table = add(parent, "table");
  add(table, "caption", "", picture.key);
  const header = add(add(table, "thead"), "tr");
  add(header, "td");
  picture.columns.forEach((title) => (add(header, "th", "", title).scope = "col"));
  const body = add(table, "tbody");
  const cells = picture.groups.map((group) => {
    const row = add(body, "tr");
    add(row, "th", "", group.name).scope = "row";
    return group.cells.map((cell, i) => buildCell(add(row, "td"), group, cell, picture.sides[i]));
  });
  return (data, at) =>
    cells.forEach((row, g) => row.forEach((show, c) => show(data.picture.groups[g].cells[c], at)));
}

function buildTicks(parent, labels) {
  const last = labels.length - 1;
  const ticks = add(parent, "div", labels.length > 5 ? "ticks many" : "ticks");
  ticks.ariaHidden = true;
  labels.forEach((label, i) => {
    if (labels.length <= MOST_TICKS || i === 0 || i === last) {
      add(ticks, "span", "", label).style.setProperty("--at", i / last);
    }
  });
}

function build(root, data) {
  root.replaceChildren();
  root.className = data.picture ? "large" : "small";
  const top = add(root, "div", "counters");
  const chosen = add(top, "div", "counter chosen");
  add(chosen, "span", "title", data.title);
  const label = add(chosen, "b");
  const showCounters = buildCounters(top, data.counters);
  const track = add(root, "div", "track");
  const input = Object.assign(add(track, "input"), { type: "range", min: 0, step: 1, ariaLabel: data.title });
  if (data.picture) buildTicks(track, data.labels);
  const showPicture = data.picture ? buildPicture(root, data.picture) : () => {};
  const show = (current) => {
    const at = input.valueAsNumber;
    const spoken = current.counters.map(({ title, counts }) => `${title}: ${whole(counts[at])}`);
    input.style.setProperty("--at", at / input.max);
    label.textContent = current.labels[at];
    input.setAttribute("aria-valuetext", [current.labels[at], ...spoken].join(". "));
    showCounters(current, at);
    showPicture(current, at);
  };
  return { input, show };
}

// What the elements depend on. While it is the same they are kept, and with them the focus and a drag.
function layoutOf({ title, counters, labels, picture }) {
  const groups = picture?.groups.map((group) => ({ ...group, cells: group.cells.map((cell) => cell.dots) }));
  const ticks = labels.length <= MOST_TICKS ? labels : [labels[0], labels.at(-1)];
  const titles = counters.map((counter) => [counter.title, counter.after]);
  return JSON.stringify([title, titles, picture && [ticks, { ...picture, groups }]]);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const layout = layoutOf(data);
  if (mounted.get(parentElement)?.layout !== layout) {
    mounted.set(parentElement, { layout, ...build(parentElement.querySelector("section"), data) });
  }
  const slider = mounted.get(parentElement);
  const { input, show } = slider;

  // The answer to an earlier key press must not pull the handle back from a later one.
  const awaited = slider.sent && slider.sent !== data.values[data.at] && Date.now() - slider.sentAt < ECHO_MS;
  if (slider.moving || awaited) return;
  slider.sent = null;
  input.max = data.values.length - 1;
  input.value = data.at;
  show(data);

  input.oninput = () => show(data);
  input.onpointerdown = () => (slider.moving = true);
  input.onpointerup = input.onpointercancel = input.onblur = () => (slider.moving = false);
  input.onchange = () => {
    Object.assign(slider, { moving: false, sent: data.values[input.valueAsNumber], sentAt: Date.now() });
    setTriggerValue("released", slider.sent);
  };
}
