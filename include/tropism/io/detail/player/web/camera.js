// The camera: projecting, framing and moving.

const stage = $('stage');
// In the world's units. At a zoom of 1 the stage holds `across` by `along`, around `centre`.
// A view is whole until it is panned or zoomed, and so long it widens to keep everything in sight.
const view = {azimuth: 0, elevation: 0, zoom: 1, centre: [0, 0, 0], across: 1, along: 1, lineWidth: 1,
              isWhole: true, hasSize: false};
let right, down, towards;
let centre, ground, space, scale, shiftX, shiftY;  // in the quanta of the reel in use, and pixels
let px = 0, py = 0, depth = 0;                     // where the last point projected fell

const pixelsAUnit = () => 0.92 * view.zoom * Math.min(stage.width / view.across, stage.height / view.along);
const shifted = (point, x, y, z = 0) => point.map((value, i) => value + x * right[i] + y * down[i] + z * towards[i]);

// Call when the view, the stage or the reel in use has changed.
function aim() {
  const [sa, ca] = [Math.sin(view.azimuth), Math.cos(view.azimuth)];
  const [se, ce] = [Math.sin(view.elevation), Math.cos(view.elevation)];
  right = is3d ? [ca, sa, 0] : [1, 0, 0];
  down = is3d ? [sa * se, -ca * se, -ce] : [0, -1, 0];
  towards = is3d ? [sa * ce, -ca * ce, se] : [0, 0, 1];
  [centre, ground, space] = [inQuanta(view.centre), inQuanta([0, 0, 0])[2], reel.space?.map(inQuanta)];
  [scale, shiftX, shiftY] = [pixelsAUnit() * reel.quantum, stage.width / 2, stage.height / 2];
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

// The point of the world under a pixel, as deep as the centre.
const unproject = (x, y) => shifted(view.centre, (x - shiftX) / pixelsAUnit(), (y - shiftY) / pixelsAUnit());

// The bounds of the whole reel as it is seen now, in the world's units from the centre.
// They are those of at most `most` of its tracks, evenly chosen.
function measureReel(most = Infinity) {
  aim();
  const bounds = boundsOf(visit => {
    for (let i = 0; space && i < 8; ++i) projectSpace(i), visit(0);
    for (let track = tracks.count - 1; track >= 0; track -= 1 + Math.floor(tracks.count / most)) {
      const layout = tracks.layout[track], rows = tracks.rows[track], start = tracks.start[track];
      for (let row = start + (rows - 1) * layout.width; row >= start; row -= layout.width * (1 + (rows >> 4)))
        eachPoint(layout, row, visit);
    }
  });
  return bounds.map(([x, y, z]) => [(x - shiftX) / pixelsAUnit(), (y - shiftY) / pixelsAUnit(), z * reel.quantum]);
}

function frameBounds(low, high) {
  view.centre = shifted(view.centre, ...low.map((value, axis) => (value + high[axis]) / 2));
  view.across = high[0] - low[0] || high[1] - low[1] || 1;
  view.along = high[1] - low[1] || view.across;
  aim();
}

// Suits the lines to the reel's last frame.
function chooseLineWidth() {
  let length = 0, count = 0;
  for (let track = 0; track < tracks.count; ++track) {
    const layout = tracks.layout[track], last = tracks.start[track] + (tracks.rows[track] - 1) * layout.width;
    if ((layout.form !== SEGMENT && layout.form !== POLYLINE) || tracks.end[track] < reel.steps.length) continue;
    projectPoint(layout, last, 0);
    for (let i = 1; i < layout.points; ++i) {
      const x = px, y = py;
      projectPoint(layout, last, i);
      length += Math.sqrt((px - x) ** 2 + (py - y) ** 2), ++count;
    }
  }
  const longer = Math.max(view.across, view.along);
  view.lineWidth = reel.lineWidth * longer ||
      Math.min(count > 100 ? 0.22 * view.across * view.along * pixelsAUnit() / length : Infinity, longer / 550);
}

// Frames the whole reel, from the present angle.
function fit() {
  Object.assign(view, {zoom: 1, isWhole: true, centre: reel.anchor});
  const [low, high] = measureReel();
  view.hasSize = high[0] > low[0] || high[1] > low[1];
  frameBounds(low, high);
  chooseLineWidth();
}

// After a turn, or a new frame. It never narrows, so that the picture does not pulse.
function keepWhole() {
  if (!view.isWhole) return;
  const [low, high] = measureReel(20000);
  [view.across, view.along].forEach((side, axis) => {
    if (high[axis] - low[axis] > side) return;
    const slide = Math.max(0, high[axis] - side / 2) + Math.min(0, low[axis] + side / 2);
    [low[axis], high[axis]] = [slide - side / 2, slide + side / 2];
  });
  frameBounds(low, high);
}

// Distances are in the stage's pixels.
function pan(x, y) {
  view.centre = shifted(view.centre, -x / pixelsAUnit(), -y / pixelsAUnit());
  view.isWhole = false;
}

function orbit(x, y) {
  view.azimuth -= x / 160 / devicePixelRatio;
  view.elevation = clamp(view.elevation + y / 160 / devicePixelRatio, -Math.PI / 2, Math.PI / 2);
}

// What is at the pixel stays there.
function zoom(factor, x = shiftX, y = shiftY) {
  factor = clamp(view.zoom * factor, 0.2, 500) / view.zoom;
  pan((x - shiftX) * (1 / factor - 1), (y - shiftY) * (1 / factor - 1));
  view.zoom *= factor;
}
