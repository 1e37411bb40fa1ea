// Follows a drag by looking up the HTML that was worked out for each stop. No figure is computed here.
function fairgap(root, choose = () => {}, packedBy = (packed) => packed) {
  const KEYS_SETTLE = 300, SERVER_ANSWERS = 4000; // milliseconds
  const FINGER = 24; // pixels
  const SET_IN_THE_BROWSER = { max: "input", open: "details", style: ".fg-live" }; // attributes, and whose
  const panels = new WeakMap();
  let moving = null; // the panel under the hand, or whose choice the server has not yet answered
  let waiting = null; // HTML from the server that would have pulled the handle back

  const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const placeOf = (element) => Number(element.querySelector(".fg-rail")?.dataset.place);

  // Changes only what differs, so that focus, open folds and unchanged drawings stay.
  function morph(old, next) {
    let following = old.firstChild;
    for (let node = next.firstChild; node; node = node.nextSibling) {
      const there = following;
      following = there?.nextSibling;
      if (!there) old.append(node.cloneNode(true));
      else if (there.isEqualNode(node)) continue;
      else if (there.nodeName !== node.nodeName) there.replaceWith(node.cloneNode(true));
      else if (node.nodeType !== Node.ELEMENT_NODE) there.nodeValue = node.nodeValue;
      else {
        if (there.hasAttributes() || node.hasAttributes()) copyAttributes(there, node);
        morph(there, node);
      }
    }
    while (following?.parentNode) old.lastChild.remove();
  }

  function copyAttributes(old, next) {
    for (const name of old.getAttributeNames())
      if (!next.hasAttribute(name) && !(name in SET_IN_THE_BROWSER && old.matches(SET_IN_THE_BROWSER[name]))) old.removeAttribute(name);
    for (const name of next.getAttributeNames())
      if (old.getAttribute(name) !== next.getAttribute(name)) old.setAttribute(name, next.getAttribute(name));
  }

  async function unpacked(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  // What is on show is a stop too: a typed threshold may lie between the others.
  async function prepare(element) {
    const packed = element.dataset.stops, html = element.innerHTML, place = placeOf(element);
    const earlier = panels.get(element);
    if (earlier?.packed !== packed) {
      panels.delete(element);
      element.querySelector("input")?.removeAttribute("max");
    }
    const content = panels.has(element) ? earlier.content : await unpacked(await packedBy(packed));
    if (element.dataset.stops !== packed || placeOf(element) !== place) return;
    const stops = content.stops.map((stop) => ({ ...stop, html: () => stop.pieces.map((n) => content.pieces[n]).join("\n") }));
    const same = stops.find((stop) => stop.place === place);
    if (same) same.html = () => html;
    else stops.push({ place, html: () => html });
    stops.sort((first, second) => first.place - second.place);
    const at = stops.findIndex((stop) => stop.place === place);
    panels.set(element, { element, packed, content, stops, at, chosen: at });
    if (content !== earlier?.content) keepRoom(element);
    label(panels.get(element));
  }

  // The words above the handle get the height of their tallest stop, so that it never moves under the hand.
  function keepRoom(element) {
    const { content } = panels.get(element) ?? {};
    if (!content || !element.querySelector("input")) return;
    const leads = new Set(content.stops.map((stop) => content.pieces[stop.pieces[0]]));
    const trial = Object.assign(document.createElement("div"), { className: "fg-trial", innerHTML: [...leads].join("") });
    element.style.setProperty("--tallest", `${element.appendChild(trial).getBoundingClientRect().height}px`);
    trial.remove();
    if (document.fonts.status === "loading") document.fonts.ready.then(() => keepRoom(element));
  }

  function label({ element, stops, at }) {
    const input = element.querySelector("input") ?? {}, max = String(stops.length - 1);
    Object.assign(input, input.max === max ? {} : { max }, { value: at }); // setting it would restyle the whole panel
  }

  function move(panel, to) {
    moving = panel;
    clearTimeout(panel.timer);
    if (to === panel.at) return;
    panel.at = to;
    const focused = document.activeElement === panel.element.querySelector("input");
    morph(panel.element, (panel.stops[to].parsed ??= parsed(panel.stops[to].html())));
    label(panel);
    if (focused) panel.element.querySelector("input")?.focus({ preventScroll: true });
  }

  function release(panel) {
    clearTimeout(panel.timer);
    const { settings } = panel.stops[panel.at], moved = panel.at !== panel.chosen && settings;
    panel.chosen = panel.at;
    if (moved) choose({ settings });
    panel.timer = setTimeout(letGo, moved || waiting ? SERVER_ANSWERS : 0);
  }

  function letGo() {
    moving = null;
    if (waiting) show(waiting);
  }

  function show(html, knowsLastMove) {
    const next = parsed(html);
    const answered = knowsLastMove && moving && !moving.held && moving.chosen === moving.at;
    waiting = moving && !answered && next.querySelector(".fg-live") ? html : null;
    if (waiting) return;
    clearTimeout(moving?.timer);
    moving = null;
    morph(root, next);
    root.querySelectorAll(".fg-live").forEach(prepare);
  }

  const panelOf = (event) => panels.get(event.target.closest(".fg-live"));

  root.addEventListener("pointerdown", (event) => {
    const panel = panelOf(event), grip = event.target.closest(".fg-grip");
    const onRail = event.target.closest(".fg-rail:has(input)");
    if (!panel || event.button || !(onRail || event.target.closest(".fg-lanes:has(input) .fg-piles"))) return;
    const { left, width } = panel.element.querySelector(".fg-rail").getBoundingClientRect();
    const offset = (event.clientX - left) / width - panel.stops[panel.at].place, start = panel.at;
    // A finger on the people scrolls the page, unless it is on the line.
    const onLine = !onRail && event.pointerType === "touch";
    if (onLine && Math.abs(offset) * width > FINGER) return;
    event.preventDefault();
    const grabbed = grip || onLine ? offset : 0, ends = grip?.getBoundingClientRect();
    const arrow = grip ? (event.clientX > ends.right - FINGER) - (event.clientX < ends.left + FINGER) : 0;
    const follow = ({ clientX }) => {
      // Near either end the grip's own offset fades, so that both ends can be reached on a phone.
      const pointer = (clientX - left) / width, place = pointer - grabbed * Math.max(0, Math.min(1, 8 * pointer, 8 - 8 * pointer));
      const distances = panel.stops.map((stop) => Math.abs(stop.place - place));
      move(panel, distances.indexOf(Math.min(...distances)));
    };
    panel.held = true;
    panel.element.querySelector("input").focus({ preventScroll: true, focusVisible: false });
    root.setPointerCapture(event.pointerId);
    root.onpointermove = follow;
    root.onpointerup = root.onpointercancel = ({ clientX }) => {
      root.onpointermove = root.onpointerup = root.onpointercancel = null;
      if (Math.abs(clientX - event.clientX) < 4 && panel.stops[start + arrow] && arrow) move(panel, start + arrow);
      panel.held = false;
      release(panel);
    };
    if (grip || onLine) move(panel, panel.at);
    else follow(event);
  });
  root.addEventListener("input", (event) => {
    const panel = panelOf(event);
    if (!panel) return;
    move(panel, event.target.valueAsNumber);
    panel.timer = setTimeout(release, KEYS_SETTLE, panel);
  });
  root.addEventListener("focusout", () => moving && !moving.held && moving.at !== moving.chosen && release(moving));
  root.addEventListener("click", ({ target }) => target.dataset.offer && choose(JSON.parse(target.dataset.offer)));

  // A new width, or styles that arrive late, break the lines elsewhere.
  const keepAllRoom = () => moving?.held || root.querySelectorAll(".fg-live").forEach(keepRoom);
  new ResizeObserver(() => requestAnimationFrame(keepAllRoom)).observe(root);

  root.classList.add("fg-scripted");
  root.querySelectorAll(".fg-live").forEach(prepare);
  return show;
}
