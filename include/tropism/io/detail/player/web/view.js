// The camera, painting as Painter does, and picking. A 2D canvas works in every browser.

const stage = $('stage'), pen = stage.getContext('2d');
const view = {azimuth: 0, elevation: 0, zoom: 1, x: 0, y: 0, across: 1, along: 1};
const inQuanta = point => point.map((value, axis) => (value - film.anchor[axis]) / film.quantum);
const space = film.space?.map(inQuanta), ground = inQuanta([0, 0, 0])[2];
const paper = [24, 16, 8].map(shift => film.background >>> shift & 255);
const isDark = paper[0] + paper[1] + paper[2] < 384;
let right, down, towards, centre = [0, 0, 0], scale = 1, shiftX = 0, shiftY = 0;
let px = 0, py = 0, depth = 0;  // where the last point projected fell

function aim(size, x, y) {
  const [sa, ca] = [Math.sin(view.azimuth), Math.cos(view.azimuth)];
  const [se, ce] = [Math.sin(view.elevation), Math.cos(view.elevation)];
  right = is3d ? [ca, sa, 0] : [1, 0, 0];
  down = is3d ? [sa * se, -ca * se, -ce] : [0, -1, 0];
  towards = is3d ? [sa * ce, -ca * ce, se] : [0, 0, 1];
  [scale, shiftX, shiftY] = [size, x, y];
}

function project(x, y, z) {
  x -= centre[0], y -= centre[1], z -= centre[2];
  px = (x * right[0] + y * right[1]) * scale + shiftX;
  py = (x * down[0] + y * down[1] + z * down[2]) * scale + shiftY;
  depth = x * towards[0] + y * towards[1] + z * towards[2];
}

function projectPoint(layout, row, index) {
  const at = row + POINTS + index * layout.dimension;
  project(words[at], words[at + 1], layout.dimension === 3 ? words[at + 2] : ground);
}

// Bit n of `index` picks the second point's end of axis n.
function projectCorner(layout, row, index) {
  const at = row + POINTS, size = layout.dimension;
  project(words[at + (index & 1) * size], words[at + 1 + (index >> 1 & 1) * size],
          size === 3 ? words[at + 2 + (index >> 2) * size] : ground);
}
const projectSpace = index => project(...[0, 1, 2].map(axis => space[index >> axis & 1][axis]));

// Projects each point that bounds a figure, and calls `visit` with its radius on the screen.
function eachPoint(layout, row, visit) {
  const {form, dimension} = layout, at = row + POINTS + dimension;
  if (form === BOX || form === IMAGE) {
    for (let i = 0; i < 1 << dimension; ++i) projectCorner(layout, row, i), visit(0);
  } else if (form === ARROW) {
    projectPoint(layout, row, 0);
    visit(Math.hypot(words[at], words[at + 1], dimension === 3 ? words[at + 2] : 0) * scale / 2);
  } else {
    for (let i = 0; i < layout.points; ++i)
      projectPoint(layout, row, i), visit(form === SPHERE || form === TUBE ? words[row + layout.extra + i] * scale : 0);
  }
}

function boundsOf(list) {
  const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
  list(radius => {
    low[0] = Math.min(low[0], px - radius), high[0] = Math.max(high[0], px + radius);
    low[1] = Math.min(low[1], py - radius), high[1] = Math.max(high[1], py + radius);
    low[2] = Math.min(low[2], depth), high[2] = Math.max(high[2], depth);
  });
  return low[0] > high[0] ? [[0, 0, 0], [0, 0, 0]] : [low, high];
}

// Frames the whole film, and suits the lines to its last frame.
function fit() {
  Object.assign(view, {azimuth: film.azimuth, elevation: film.elevation, zoom: 1, x: 0, y: 0});
  centre = [0, 0, 0];
  aim(1, 0, 0);
  let ink = 0, inked = 0;
  const [low, high] = boundsOf(visit => {
    for (let i = 0; space && i < 8; ++i) projectSpace(i), visit(0);
    for (let track = 0; track < tracks.count; ++track) {
      const layout = tracks.layout[track], rows = tracks.rows[track];
      const last = tracks.start[track] + (rows - 1) * layout.width;
      for (let row = last; row >= tracks.start[track]; row -= layout.width * (1 + (rows >> 4)))
        eachPoint(layout, row, visit);
      if ((layout.form !== SEGMENT && layout.form !== POLYLINE) || tracks.end[track] < frameCount) continue;
      projectPoint(layout, last, 0);
      for (let i = 1; i < layout.points; ++i) {
        const [x, y] = [px, py];
        projectPoint(layout, last, i);
        ink += Math.hypot(px - x, py - y), ++inked;
      }
    }
  });
  const middle = low.map((value, axis) => (value + high[axis]) / 2);
  centre = centre.map((_, i) => middle[0] * right[i] + middle[1] * down[i] + middle[2] * towards[i]);
  view.across = high[0] - low[0] || high[1] - low[1] || 1024;
  view.along = high[1] - low[1] || view.across;
  const longer = Math.max(view.across, view.along);
  view.lineWidth = film.lineWidth * longer ||
      Math.min(inked > 100 ? 0.22 * view.across * view.along / ink : Infinity, longer / 550);
}

// The figures of a frame, in painting order.
const shown = {count: 0, track: new Uint32Array(tracks.count), row: new Int32Array(tracks.count),
               distance: new Float32Array(tracks.count), taper: new Float32Array(tracks.count).fill(1)};

// For each segment, the earlier one that ends where it starts, or -1.
const parents = (() => {
  const result = new Int32Array(film.taper ? tracks.count : 0).fill(-1), ends = new Map();
  for (let track = 0; track < result.length; ++track) {
    const {form, dimension} = tracks.layout[track], at = tracks.start[track] + POINTS;
    if (form !== SEGMENT) continue;
    const [start, end] = [at, at + dimension].map(from => words.subarray(from, from + dimension).join());
    result[track] = ends.get(start) ?? -1;
    if (!ends.has(end)) ends.set(end, track);
  }
  return result;
})();

// As TaperedScene.
function taper(segments) {
  const factors = shown.taper.fill(1);
  let mean = 0;
  for (const track of segments.reverse()) {
    if (parents[track] >= 0 && shown.row[parents[track]] >= 0) factors[parents[track]] += factors[track];
    mean += (factors[track] **= film.taper) / segments.length;
  }
  for (const track of segments) factors[track] /= mean;
}

function gather(frame) {
  const {row, distance} = shown, starts = new Uint32Array(4100), live = [];
  let back = Infinity, front = -Infinity;
  for (let track = 0; track < tracks.count; ++track) {
    if ((row[track] = rowAt(track, frame)) < 0) continue;
    live.push(track);
    if (!is3d) continue;
    const layout = tracks.layout[track], count = layout.form === ARROW ? 1 : layout.points;
    let sum = 0;
    for (let i = 0; i < count; ++i) {
      projectPoint(layout, row[track], i), sum += depth;
      if (layout.form === FACET || layout.form === POLYLINE) back = Math.min(back, depth), front = Math.max(front, depth);
    }
    distance[track] = sum / count;
    back = Math.min(back, distance[track]), front = Math.max(front, distance[track]);
  }
  if (film.taper) taper(live.filter(track => tracks.layout[track].form === SEGMENT));
  if (is3d) for (const track of live) distance[track] = (front - distance[track]) / (front - back || 1);
  const layerOf = track => tracks.layout[track].form === IMAGE ? 0
      : is3d ? 1 + Math.round(4095 * (1 - distance[track])) : 2 - tracks.layout[track].mark;
  for (const track of live) ++starts[layerOf(track) + 1];
  for (let i = 1; i < starts.length; ++i) starts[i] += starts[i - 1];
  for (const track of live) shown.track[starts[layerOf(track)]++] = track;
  shown.count = live.length;
  if (is3d) slice(live, back, front - back || 1);
}

const styles = new Map();
function styleOf(rgba) {
  if (styles.size > 50000) styles.clear();
  if (!styles.has(rgba)) styles.set(rgba, '#' + (rgba >>> 0).toString(16).padStart(8, '0'));
  return styles.get(rgba);
}

// Darker by `shade`, whiter by `gleam`, and then nearer the background by `haze`.
function tinted(rgba, haze, shade, gleam = 0) {
  if (haze === 0 && shade === 0 && gleam === 0) return rgba;
  let result = rgba & 255;
  for (let i = 0, shift = 24; i < 3; ++i, shift -= 8)
    result |= ((rgba >>> shift & 255) * (1 - shade) * (1 - gleam) + 255 * gleam) * (1 - haze) +
        paper[i] * haze + 0.5 << shift;
  return result;
}

const shading = Object.assign(document.createElement('canvas'), {width: 256, height: 256});
{
  const ball = shading.getContext('2d'), light = ball.createRadialGradient(92, 77, 0, 92, 77, 192);
  for (const stop of [[0, '#fff9'], [0.4, '#8888880a'], [1, '#1029']]) light.addColorStop(...stop);
  ball.fillStyle = light;
  ball.arc(128, 128, 128, 0, 7);
  ball.fill();
}

// Lines of one style in a row share a path.
const path = {lines: 0, colour: 0, width: 0};
function endPath() {
  if (path.lines > 0) pen.stroke();
  path.lines = 0;
}
function startLine(colour, width) {
  if (colour !== path.colour || width !== path.width || path.lines > 200) endPath();
  if (path.lines++ > 0) return;
  pen.beginPath();
  pen.strokeStyle = styleOf(path.colour = colour);
  pen.lineWidth = path.width = width;
}
function fill(colour) {
  pen.fillStyle = styleOf(colour);
  pen.fill();
}

// Strokes or fills the path.
function endShape(layout, colour, width) {
  if (layout.form !== POLYLINE) pen.closePath();
  if (layout.form !== POLYLINE && !layout.outlined) return fill(colour);
  pen.strokeStyle = styleOf(colour);
  pen.lineWidth = Math.max(width, 0.01);
  pen.stroke();
}

// Those of a box, without the ones that meet at the corner `spared`.
function traceEdges(count, spared, projectAt) {
  for (let corner = 0; corner < count; ++corner) {
    for (let bit = 1; bit < count; bit *= 2) {
      if (corner & bit || corner === spared || (corner | bit) === spared) continue;
      projectAt(corner), pen.moveTo(px, py);
      projectAt(corner | bit), pen.lineTo(px, py);
    }
  }
}

function paintSphere(layout, x, y, radius, colour, haze, width) {
  pen.arc(x, y, radius, 0, 7);
  endShape(layout, colour, width);
  if (layout.outlined || layout.dimension === 2) return;
  pen.globalAlpha = (1 - haze) * (colour & 255) / 255;
  pen.drawImage(shading, x - radius, y - radius, 2 * radius, 2 * radius);
  pen.globalAlpha = 1;
}

// `piece` is one of `slices`, if the figure is painted in those.
function paintFigure(track, lineWidth, piece) {
  const layout = tracks.layout[track], row = shown.row[track], {form, dimension} = layout;
  let distance = is3d ? piece?.distance ?? shown.distance[track] : 0;
  if (layout.outlined || (form !== FACET && form !== TUBE)) distance = Math.round(24 * distance) / 24;
  const haze = distance * distance *
      (form === FACET || form === REGION ? 0.25 : form === SPHERE || form === BOX || form === TUBE ? 0.5 : 0.85);
  const colour = tinted(words[row + COLOUR], haze, 0);
  const width = lineWidth * realOf(words[row + WEIGHT]) * shown.taper[track] * (is3d ? 1.7 - 1.1 * distance : 1);
  const start = piece?.start ?? 0;
  projectPoint(layout, row, start);
  const x = px, y = py;
  if (form === SEGMENT || (form === POLYLINE && (piece || layout.points === 1))) {
    projectPoint(layout, row, Math.min(start + 1, layout.points - 1));
    if (Math.max(x, px) < -width || Math.min(x, px) > stage.width + width ||
        Math.max(y, py) < -width || Math.min(y, py) > stage.height + width) return;
    startLine(colour, Math.max(width, 0.01));
    pen.moveTo(x, y);
    return pen.lineTo(px, py);
  }
  endPath();
  pen.beginPath();
  if (form === POINT) {
    pen.arc(x, y, 1.5 * Math.abs(width), 0, 7);
    fill(colour);
  } else if (form === SPHERE) {
    paintSphere(layout, x, y, words[row + layout.extra] * scale, colour, haze, width);
  } else if (form === TUBE) {
    paintTube(layout, row, colour, haze, width);
  } else if (form === FACET && !layout.outlined) {
    paintFacet(layout, row, haze, piece?.corners);
  } else if (form === ARROW) {
    const at = row + POINTS + dimension, z = dimension === 3 ? words[at + 2] : 0;
    const dx = (words[at] * right[0] + words[at + 1] * right[1]) * scale;
    const dy = (words[at] * down[0] + words[at + 1] * down[1] + z * down[2]) * scale;
    if (dx * dx + dy * dy < 0.01) pen.arc(x, y, Math.abs(width), 0, 7);
    else for (const [along, across] of dart) pen.lineTo(x + dx * along - dy * across, y + dy * along + dx * across);
    endShape(layout, colour, width);
  } else if (form === POLYGON || form > TUBE) {
    for (let i = 0, loop = 0; i < layout.points; ++i) {
      projectPoint(layout, row, i);
      if (i === layout.loops[loop]) ++loop, pen.closePath(), pen.moveTo(px, py); else pen.lineTo(px, py);
    }
    endShape(layout, colour, width);
  } else if (form === BOX && layout.outlined && dimension === 3) {
    startLine(colour, Math.max(width, 0.01));
    traceEdges(8, -1, corner => projectCorner(layout, row, corner));
  } else if (form === BOX) {
    for (let axis = dimension === 3 ? 0 : 2; axis < 3; ++axis) {
      const base = towards[axis] > 0 ? 1 << axis : 0, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
      pen.beginPath();
      for (const corner of [0, u, u | v, v]) projectCorner(layout, row, base | corner), pen.lineTo(px, py);
      endShape(layout, tinted(words[row + COLOUR], haze, 0.19 * (2 - axis)), width);
    }
  } else {
    const image = imageOf(track, words[row + layout.extra]);
    const [a, b] = [1, 2].map(corner => (projectCorner(layout, row, corner), [px - x, py - y]));
    pen.save();
    pen.imageSmoothingEnabled = Math.hypot(...a) < image.width;
    pen.setTransform(...a, ...b, x, y);
    pen.drawImage(image, 0, 0, 1, 1);
    pen.restore();
  }
}
const dart = [[0.5, 0], [-0.5, 0.28], [-0.28, 0], [-0.5, -0.28]];

// Where an agent has been in the last `length` frames. A long jump is a wrap, and breaks the line.
function paintTrail(track, frame, length, opacity, width) {
  const layout = tracks.layout[track], jump = Math.min(view.across, view.along) * scale / 3;
  if (tracks.rows[track] === 1 || ![POINT, ARROW, SPHERE, BOX].includes(layout.form)) return;
  startLine(words[shown.row[track] + COLOUR] & ~255 | opacity, width);
  for (let row = shown.row[track], x = NaN, y = NaN; row >= tracks.start[track]; row -= layout.width) {
    projectPoint(layout, row, 0);
    if (layout.form === BOX) {
      const [lowX, lowY] = [px, py];
      projectPoint(layout, row, 1);
      px = (px + lowX) / 2, py = (py + lowY) / 2;
    }
    if (Math.abs(px - x) < jump && Math.abs(py - y) < jump) pen.lineTo(px, py); else pen.moveTo(px, py);
    x = px, y = py;
    if (words[row] <= frame - length) break;
  }
}

// Paints every `skip`th figure. `picked` is a track, or -1.
function paint(frame, trails, picked, skip) {
  const ratio = devicePixelRatio, lowest = Math.min(stage.width / view.across, stage.height / view.along);
  const size = 0.92 * lowest * view.zoom;
  aim(size, stage.width / 2 + view.x * size, stage.height / 2 + view.y * size);
  gather(frame);
  pen.clearRect(0, 0, stage.width, stage.height);
  pen.fillStyle = styleOf(film.background);
  pen.fillRect(0, 0, stage.width, stage.height);
  pen.lineCap = pen.lineJoin = 'round';
  const nearest = towards.reduce((bits, part, axis) => bits | (part > 0) << axis, 0);
  if (space) startLine(0x88888866 | 0, ratio), traceEdges(is3d ? 8 : 4, nearest, projectSpace);
  const lineWidth = Math.max(view.lineWidth * size / Math.sqrt(view.zoom), 0.3);
  let first = 0;
  while (first < shown.count && tracks.layout[shown.track[first]].form === IMAGE)
    paintFigure(shown.track[first++], lineWidth);
  for (const length of trails ? [30, 12] : [])
    for (let i = first; i < shown.count; i += skip) paintTrail(shown.track[i], frame, length, 48, ratio);
  let next = 0;
  const paintSlices = until => {
    for (; next < slices.length && slices[next].distance >= until; next += skip)
      paintFigure(slices[next].track, lineWidth, slices[next]);
  };
  for (let i = first; i < shown.count; i += skip) {
    const track = shown.track[i];
    paintSlices(shown.distance[track]);
    if (!isSliced[track]) paintFigure(track, lineWidth);
  }
  paintSlices(-Infinity);
  if (picked >= 0) {
    paintTrail(picked, frame, trails ? Infinity : 0, 255, 2 * ratio);
    const [low, high] = boundsOf(visit => eachPoint(tracks.layout[picked], shown.row[picked], visit));
    const radius = Math.max(high[0] - low[0], high[1] - low[1]) / 2 + 6 * ratio;
    for (const [colour, width] of [[film.background | 255, 5], [isDark ? -1 : 0x1f2933ff, 2]]) {
      startLine(colour, width * ratio);
      pen.arc((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, radius, 0, 7);
    }
  }
  endPath();
}

// How far a pixel is from a figure; 0 inside it.
function gapTo(track, x, y) {
  const layout = tracks.layout[track], outline = [];
  eachPoint(layout, shown.row[track], radius => outline.push([px - x, py - y, radius]));
  if (layout.form === BOX || layout.form === IMAGE) {
    const gap = axis => Math.max(0, Math.min(...outline.map(p => p[axis])), -Math.max(...outline.map(p => p[axis])));
    return Math.hypot(gap(0), gap(1));
  }
  const hasInside = !layout.outlined && [POLYGON, REGION, FACET].includes(layout.form);
  let gap = Infinity, inside = false, loop = 0;
  outline.forEach(([ax, ay, radiusA], i) => {
    const next = i + 1 < layout.loops[loop] ? i + 1 : layout.form === POLYLINE ? i : layout.loops[loop++ - 1] ?? 0;
    const [bx, by, radiusB] = outline[next], dx = bx - ax, dy = by - ay;
    const along = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
    const radius = radiusA + along * (radiusB - radiusA);
    gap = Math.min(gap, Math.max(0, Math.hypot(ax + along * dx, ay + along * dy) - radius));
    if (hasInside && ay > 0 !== by > 0 && ax - ay * dx / dy > 0) inside = !inside;
  });
  return inside ? 0 : gap;
}

// The nearest track within reach of a pixel, and the topmost of equals; or -1. An image is the last resort.
function pick(x, y) {
  let best = -1, least = 12 * devicePixelRatio;
  for (let i = shown.count - 1; i >= 0 && least > 0; --i) {
    const track = shown.track[i], gap = gapTo(track, x, y);
    if (gap < least && (best < 0 || tracks.layout[track].form !== IMAGE)) [best, least] = [track, gap];
  }
  return best;
}
