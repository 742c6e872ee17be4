// The figures of the frame that is shown, and the order in which to paint them.

// `live` and `images` list tracks. `row`, `taper` and `distance` are by track. `order` is `live` from back to front.
let shown = {};

// For each segment, the earlier one that ends where it starts, or -1.
function findParents() {
  const parents = new Int32Array(tracks.count).fill(-1), ends = new Map();
  const hash = (at, dimension) => words[at] + 1048573 * words[at + 1] + (dimension === 3 ? 34359738337 * words[at + 2] : 0);
  for (let track = 0; track < tracks.count; ++track) {
    const {form, dimension} = tracks.layout[track], at = tracks.start[track] + POINTS;
    if (form !== SEGMENT) continue;
    parents[track] = ends.get(hash(at, dimension)) ?? -1;
    const end = hash(at + dimension, dimension);
    if (!ends.has(end)) ends.set(end, track);
  }
  return parents;
}

// As TaperedScene.
function taper(segments) {
  const factors = shown.taper, parents = reel.parents ??= findParents();
  let mean = 0;
  for (const track of segments.reverse()) {
    if (parents[track] >= 0 && shown.row[parents[track]] >= 0) factors[parents[track]] += factors[track];
    mean += (factors[track] **= reel.taper) / segments.length;
  }
  for (const track of segments) factors[track] /= mean;
}

function gather(frame) {
  useReel(frame.reel);
  if (shown.frame === frame) return;
  const row = new Int32Array(tracks.count), live = [];
  for (let track = 0; track < tracks.count; ++track) if ((row[track] = rowAt(track, frame.index)) >= 0) live.push(track);
  const images = live.filter(track => tracks.layout[track].form === IMAGE);
  shown = {frame, live, images, row, taper: new Float32Array(tracks.count).fill(1)};
  if (reel.taper) taper(live.filter(track => tracks.layout[track].form === SEGMENT));
}

const shownBodies = () => shown.bodies ??= bodiesIn(shown.frame.index);
const shownMiddle = track => middleOf(tracks.layout[track], shown.row[track]);

// Images come first. Then 3D figures come by depth, and flat marks before flat members.
// Returns the least depth and the range of depths.
function sortShown() {
  const {live, row} = shown, starts = new Uint32Array(4100);
  const distance = shown.distance ??= new Float32Array(tracks.count), order = shown.order ??= new Uint32Array(live.length);
  let back = Infinity, front = -Infinity;
  for (const track of is3d ? live : []) {
    const layout = tracks.layout[track], count = layout.form === ARROW ? 1 : layout.points;
    let sum = 0;
    for (let i = 0; i < count; ++i) {
      projectPoint(layout, row[track], i), sum += depth;
      if (layout.form === FACET || layout.form === POLYLINE) back = Math.min(back, depth), front = Math.max(front, depth);
    }
    distance[track] = sum / count;
    back = Math.min(back, distance[track]), front = Math.max(front, distance[track]);
  }
  if (is3d) for (const track of live) distance[track] = (front - distance[track]) / (front - back || 1);
  const layerOf = track => tracks.layout[track].form === IMAGE ? 0
      : is3d ? 1 + Math.round(4095 * (1 - distance[track])) : 2 - tracks.layout[track].mark;
  for (const track of live) ++starts[layerOf(track) + 1];
  for (let i = 1; i < starts.length; ++i) starts[i] += starts[i - 1];
  for (const track of live) order[starts[layerOf(track)]++] = track;
  return [back, front - back || 1];
}
