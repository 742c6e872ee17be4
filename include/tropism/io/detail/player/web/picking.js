// What the user has picked. An agent is known by its key in every frame. Anything else, such as a mark
// or a cell of a lattice, is known by its place.

let picked = null;

// Whether the line of sight through a pixel meets a box.
function meetsBox(row, x, y) {
  const eye = inQuanta(unproject(x, y));
  let enters = -Infinity, leaves = Infinity;
  for (let axis = 0; axis < 3; ++axis) {
    const ends = [0, 3].map(end => (words[row + POINTS + end + axis] - eye[axis]) / towards[axis]);
    enters = Math.max(enters, Math.min(...ends)), leaves = Math.min(leaves, Math.max(...ends));
  }
  return enters <= leaves;
}

// How far a pixel is from a figure; 0 inside it.
function gapTo(track, x, y) {
  const layout = tracks.layout[track], outline = [];
  eachPoint(layout, shown.row[track], radius => outline.push([px - x, py - y, radius]));
  if (layout.form === BOX) {
    const gap = axis => Math.max(0, Math.min(...outline.map(p => p[axis])), -Math.max(...outline.map(p => p[axis])));
    const outside = Math.hypot(gap(0), gap(1));
    return layout.dimension === 2 || (outside === 0 && meetsBox(shown.row[track], x, y)) ? outside : outside + 1;
  }
  const hasInside = !layout.outlined && [POLYGON, REGION, FACET].includes(layout.form);
  let gap = Infinity, inside = false, loop = 0;
  outline.forEach(([ax, ay, radiusA], i) => {
    const next = i + 1 < layout.loops[loop] ? i + 1 : layout.form === POLYLINE ? i : layout.loops[loop++ - 1] ?? 0;
    const [bx, by, radiusB] = outline[layout.form === ARROW ? 0 : next], dx = bx - ax, dy = by - ay;
    const along = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
    const radius = radiusA + along * (radiusB - radiusA);
    gap = Math.min(gap, Math.max(0, Math.hypot(ax + along * dx, ay + along * dy) - radius));
    if (hasInside && ay > 0 !== by > 0 && ax - ay * dx / dy > 0) inside = !inside;
  });
  return inside ? 0 : gap;
}

// The cell of an image at a place in the world: its indices, colour, middle and side. Null if it has none there.
function cellAt(track, place) {
  const at = shown.row[track] + POINTS, point = inQuanta(place);
  const {width, height, data} = imageOf(track, words[shown.row[track] + tracks.layout[track].extra]).pixels;
  const sides = [width, height].map((count, axis) => (words[at + 2 + axis] - words[at + axis]) / count);
  const [x, y] = sides.map((side, axis) => Math.floor((point[axis] - words[at + axis]) / side));
  if (!(x >= 0 && x < width && y >= 0 && y < height)) return null;
  return {x, y, colour: new DataView(data.buffer).getInt32(4 * (y * width + x)), side: Math.max(...sides),
          middle: [words[at] + (x + 0.5) * sides[0], words[at + 1] + (y + 0.5) * sides[1], ground]};
}

// Where the line of sight through a pixel meets the plane of flat figures.
function groundAt(x, y) {
  const point = unproject(x, y);
  return shifted(point, 0, 0, -point[2] / towards[2]);
}

function pickTrack(track, place = inWorld(shownMiddle(track))) {
  const layout = tracks.layout[track], name = reel.kinds[layout.kind] + (layout.mark ? ' (a mark)' : '');
  picked = isAgent(layout) && layout.form !== IMAGE
      ? {name, member: memberOf(track), key: BigInt(tracks.keyHigh[track]) << 32n | BigInt(tracks.keyLow[track])}
      : {name, place, layout, tracks, track};
}

// Picks the nearest figure within reach of a pixel, and the topmost of equals; or else a cell of an image.
// Over an image the reach is shorter, or no cell in a crowd could be picked.
function pickAt(x, y, reach) {
  sortShown();
  const image = shown.images.findLast(track => cellAt(track, groundAt(x, y)));
  if (image !== undefined) reach /= 6;
  let best = -1;
  for (let i = shown.order.length - 1; i >= 0 && reach > 0; --i) {
    const track = shown.order[i], gap = tracks.layout[track].form === IMAGE ? Infinity : gapTo(track, x, y);
    if (gap < reach) [best, reach] = [track, gap];
  }
  if (best >= 0) pickTrack(best);
  else if (image !== undefined) pickTrack(image, groundAt(x, y));
  else picked = null;
}

// Steps through the agents in sight, or if there are none, through the other figures in sight.
function pickNext(direction) {
  const isInSight = track => {
    project(...shownMiddle(track));
    return px >= 0 && px <= stage.width && py >= 0 && py <= stage.height;
  };
  let choices = [...shownBodies().values()].filter(isInSight);
  if (choices.length === 0) choices = shown.live.filter(track => !isAgent(tracks.layout[track]) && isInSight(track));
  const from = choices.indexOf(findPicked()?.track);
  if (choices.length > 0) pickTrack(choices.at(from < 0 && direction < 0 ? -1 : (from + direction) % choices.length));
}

// The picked thing in the shown frame: its track, and its cell if that is an image. Null if it is not there.
function findPicked() {
  if (!picked) return null;
  if (!picked.place) return shownBodies().has(picked.member) ? {track: shownBodies().get(picked.member)} : null;
  const {kind, form, mark} = picked.layout, point = inQuanta(picked.place);
  if (picked.tracks === tracks && form !== BOX && form !== IMAGE) return shown.row[picked.track] < 0 ? null : {track: picked.track};
  for (const track of shown.live) {
    const layout = tracks.layout[track];
    if (layout.kind !== kind || layout.form !== form || layout.mark !== mark) continue;
    const cell = form === IMAGE ? cellAt(track, picked.place) : null;
    if (cell || (form !== IMAGE && shownMiddle(track).every((value, axis) => Math.abs(value - point[axis]) < 4)))
      return {track, cell};
  }
  return null;
}

// The circle around it, in pixels.
function ringOf({track, cell}) {
  const [low, high] = boundsOf(visit => {
    if (cell) project(...cell.middle), visit(cell.side * scale / 2);
    else eachPoint(tracks.layout[track], shown.row[track], visit);
  });
  return {x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2, radius: Math.max(high[0] - low[0], high[1] - low[1]) / 2};
}

// Once the view is no longer whole, it moves as the picked agent does.
function follow(found) {
  if (!found || picked.place) return;
  const place = inWorld(shownMiddle(found.track)), last = picked.lastPlace ?? place;
  picked.lastPlace = place;
  if (view.isWhole || !state.follows) return;
  view.centre = view.centre.map((value, axis) => value + place[axis] - last[axis]);
  aim();
}
