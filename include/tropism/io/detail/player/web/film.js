// The frames, each in a reel. A recording is one reel; a running model adds one for each frame.

const MOST_FRAMES = 1000, MOST_BYTES = 96e6;  // past either, the oldest reels are dropped
// `steps` and each series' `values` end with the newest frame, and outlast frames that are dropped for their bytes.
const film = {frames: [], steps: [], series: [], bytes: 0, added: 0, isLarge: false, look: ''};
let is3d = false;
const varied = new Set();  // series' names. They outlast a restart, so that the footer keeps its size.

const lastFrame = () => film.frames.length - 1;
const valueIn = (frame, {values}) => values.at(frame - film.frames.length);
const bytesOf = ({bytes, words, tracks}) => bytes.length + words.byteLength + 80 * tracks.count;

function clearFilm() {
  Object.assign(film, {frames: [], steps: [], series: [], bytes: 0, added: 0, isLarge: false, look: ''});
  is3d = false;
}

// Adds the reel in use, and returns the number of frames dropped. A series has a value or null for each step.
function extendFilm() {
  const first = film.frames.length, known = film.steps.length;
  reel.steps.forEach((step, index) => film.frames.push({reel, index, step}));
  film.steps = film.steps.concat(reel.steps);
  film.added += reel.steps.length;
  film.bytes += bytesOf(reel);
  is3d ||= reel.layouts.some(layout => layout.dimension === 3);
  for (const [list, isCensus] of [[reel.census, true], [reel.series, false]]) {
    for (const {name, values} of list) {
      let series = film.series.find(other => other.name === name && other.isCensus === isCensus);
      if (!series) film.series.push(series = {name, isCensus, varies: varied.has(name), values: Array(known).fill(null)});
      for (const value of values) {
        series.values.push(value);
        series.varies ||= value !== null && value !== (series.firstValue ??= value);
      }
      if (series.varies) varied.add(name);
    }
  }
  for (const {values} of film.series) while (values.length < film.steps.length) values.push(null);

  let dropped = 0;
  while (dropped < first && (film.frames.length - dropped > MOST_FRAMES || film.bytes > MOST_BYTES)) {
    film.bytes -= bytesOf(film.frames[dropped].reel);
    dropped += film.frames[dropped].reel.steps.length;
  }
  film.frames.splice(0, dropped);
  const excess = film.steps.length - Math.max(MOST_FRAMES, film.frames.length);
  for (const list of [film.steps, ...film.series.map(series => series.values)]) list.splice(0, excess);
  return dropped;
}

// Calls `read` with a frame's index in its reel, while that reel is in use.
function inFrame(frame, read) {
  const before = reel;
  useReel(film.frames[frame].reel);
  const result = read(film.frames[frame].index);
  useReel(before);
  return result;
}

// For each agent in a frame of the reel in use, its body: the first of its figures, which has its fields.
function bodiesIn(index) {
  const bodies = new Map();
  for (let track = 0; track < tracks.count; ++track) {
    const layout = tracks.layout[track];
    if (!isAgent(layout) || rowAt(track, index) < 0) continue;
    if (layout.fields.length > 0 || !bodies.has(memberOf(track))) bodies.set(memberOf(track), track);
  }
  return bodies;
}
