// A panel and its stops come as two elements, in either order. Here they meet, by name.
function stopsOf(name) {
  const MOST_KEPT = 8, known = (window.fairgapStops ??= new Map());
  if (!known.has(name)) {
    const entry = {};
    entry.arrived = new Promise((resolve) => (entry.resolve = resolve));
    known.set(name, entry);
    if (known.size > MOST_KEPT) known.delete(known.keys().next().value);
  }
  return known.get(name);
}

const handOver = ({ name, packed }) => stopsOf(name).resolve(packed);
