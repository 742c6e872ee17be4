// The clock, the plot, the agent's card, and input. Users' text only ever becomes textContent.

const FRAMES_A_SECOND = 30;
const state = {time: frameCount - 1, playing: false, trails: false, picked: -1};
const frameNow = () => Math.floor(state.time);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const inks = ['#d9532c', '#1f8a8a', '#7a5cc7', '#c99700', '#3b7dd8', '#c2458f', '#5b9a2d', '#8a8f98'];
const ink = isDark ? '#eef0f2' : '#1f2933';

function add(parent, tag, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
}

function resize(canvas) {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
}

// Each series has its own scale, which includes 0.
function showSeries(frame) {
  const canvas = $('plot'), chart = canvas.getContext('2d'), ratio = devicePixelRatio;
  resize(canvas);
  const xOf = i => 8 * ratio + (canvas.width - 16 * ratio) * i / (frameCount - 1);
  chart.clearRect(0, 0, canvas.width, canvas.height);
  chart.lineWidth = 1.5 * ratio;
  chart.lineJoin = 'round';
  for (const {values, low, high, colour, label} of film.series) {
    chart.beginPath();
    values.forEach((value, i) => {
      if (value !== null)
        chart.lineTo(xOf(i), canvas.height - 3 * ratio - (canvas.height - 8 * ratio) * (value - low) / (high - low || 1));
    });
    chart.strokeStyle = colour;
    chart.stroke();
    label.textContent = values[frame] == null ? '–' : short(values[frame]);
  }
  chart.fillStyle = ink + '88';
  chart.fillRect(xOf(frame) - ratio / 2, 0, ratio, canvas.height);
}

// The track of the picked agent in this frame, with its fields if it has any; or -1.
function follow(frame) {
  const {picked} = state;
  if (picked < 0) return -1;
  let found = rowAt(picked, frame) < 0 ? -1 : picked;
  if (tracks.layout[picked].mark || (found >= 0 && tracks.layout[picked].fields.length > 0)) return found;
  for (let track = 0; track < tracks.count; ++track) {
    if (tracks.keyLow[track] !== tracks.keyLow[picked] || tracks.keyHigh[track] !== tracks.keyHigh[picked] ||
        tracks.layout[track].mark || rowAt(track, frame) < 0) continue;
    if (found < 0 || tracks.layout[track].fields.length > 0) found = track;
  }
  return found;
}

function showAgent(track) {
  $('agent').hidden = state.picked < 0;
  if (state.picked < 0) return;
  const layout = tracks.layout[track < 0 ? state.picked : track], table = $('values');
  table.replaceChildren();
  add(table, 'caption', film.kinds[layout.kind] + (layout.mark ? ' (a mark)' : ''));
  const lines = track < 0 ? [['not in this frame', '']] : fieldsOf(layout, shown.row[track]);
  if (lines.length === 0)
    for (let axis = 0; axis < layout.dimension; ++axis)
      lines.push(['xyz'[axis], short(film.anchor[axis] + words[shown.row[track] + POINTS + axis] * film.quantum)]);
  if (!layout.mark)
    lines.push(['key', String(BigInt(tracks.keyHigh[state.picked]) << 32n | BigInt(tracks.keyLow[state.picked]))]);
  for (const [name, value] of lines) {
    const line = add(table, 'tr');
    add(line, 'th', name);
    add(line, 'td', value);
  }
}

// While the camera moves, a heavy frame is painted in part, and then whole when it rests.
let requested = false, moving = false, restTimer = 0, fullCost = 0, lastTick = 0;

function render() {
  const frame = frameNow(), track = follow(frame), start = performance.now();
  const skip = moving && shown.count > 5000 ? clamp(Math.round(fullCost / 25), 1, 32) : 1;
  resize(stage);
  paint(frame, state.trails, track, skip);
  if (skip === 1) fullCost = performance.now() - start;
  showSeries(frame);
  showAgent(track);
  $('scrub').value = frame;
  $('step').textContent = `step ${film.steps[frame]} · ${shown.count.toLocaleString('en')} shape${shown.count === 1 ? '' : 's'}`;
  $('scrub').setAttribute('aria-valuetext', 'step ' + film.steps[frame]);
  $('play').textContent = state.playing ? 'Pause' : 'Play';
  $('trails').setAttribute('aria-pressed', state.trails);
  $('keys').setAttribute('aria-pressed', !$('help').hidden);
}

function tick(now) {
  if (state.playing) {
    const before = frameNow();
    state.time += clamp((now - lastTick) / 1000, 0, 0.25) * FRAMES_A_SECOND * $('speed').value;
    lastTick = now;
    if (state.time >= frameCount - 1) Object.assign(state, {time: frameCount - 1, playing: false});
    requested ||= frameNow() !== before;
  }
  if (requested) render();
  requested = false;
  tick.pending = state.playing && requestAnimationFrame(tick);
}

function update() {
  requested = true;
  tick.pending ||= requestAnimationFrame(tick);
}

function cameraMoved() {
  moving = true;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => { moving = false; update(); }, 200);
  update();
}

// Distances are in CSS pixels.
function drag(x, y, pans) {
  if (is3d && !pans) {
    view.azimuth -= x / 160;
    view.elevation = clamp(view.elevation + y / 160, -Math.PI / 2, Math.PI / 2);
  } else {
    view.x += x * devicePixelRatio / scale;
    view.y += y * devicePixelRatio / scale;
  }
  cameraMoved();
}

// The point at (x, y) from the middle of the stage stays where it is.
function zoom(factor, x = 0, y = 0) {
  factor = clamp(view.zoom * factor, 0.2, 500) / view.zoom;
  view.x += x * devicePixelRatio / scale * (1 / factor - 1);
  view.y += y * devicePixelRatio / scale * (1 / factor - 1);
  view.zoom *= factor;
  scale *= factor;
  cameraMoved();
}

function seek(frame) {
  Object.assign(state, {time: clamp(frame, 0, frameCount - 1), playing: false});
  update();
}

function togglePlay() {
  state.playing = !state.playing && frameCount > 1;
  if (state.playing && frameNow() === frameCount - 1) state.time = 0;
  lastTick = performance.now();
}

function pickNext(direction) {
  const from = state.picked >= 0 ? state.picked : direction > 0 ? -1 : 0;
  for (let i = 1; i <= tracks.count; ++i) {
    const track = (from + direction * i + tracks.count) % tracks.count;
    if (rowAt(track, frameNow()) >= 0) return state.picked = track;
  }
}

function changeSpeed(by) {
  $('speed').selectedIndex = clamp($('speed').selectedIndex + by, 0, $('speed').length - 1);
}

function save() {
  paint(frameNow(), state.trails, -1, 1);
  const name = `${film.title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60) || 'frame'}-${film.steps[frameNow()]}.png`;
  stage.toBlob(blob => {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement('a'), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

const buttons = {play: togglePlay, fit, save, trails: () => state.trails = !state.trails,
                 keys: () => $('help').hidden = !$('help').hidden};
for (const [id, act] of Object.entries(buttons)) $(id).onclick = () => { act(); update(); };
$('scrub').oninput = () => seek(+$('scrub').value);
$('plot').onpointerdown = $('plot').onpointermove = event => {
  if (event.buttons) seek(Math.round((event.offsetX - 8) / ($('plot').clientWidth - 16) * (frameCount - 1)));
};

const keys = {
  ' ': togglePlay, t: buttons.trails, f: fit, i: save, '?': buttons.keys,
  arrowleft: () => seek(frameNow() - 1), arrowright: () => seek(frameNow() + 1),
  pageup: () => seek(frameNow() - 10), pagedown: () => seek(frameNow() + 10),
  home: () => seek(0), end: () => seek(frameCount - 1),
  '[': () => changeSpeed(-1), ']': () => changeSpeed(1),
  '+': () => zoom(1.25), '=': () => zoom(1.25), '-': () => zoom(0.8),
  w: pans => drag(0, 30, pans), a: pans => drag(30, 0, pans),
  s: pans => drag(0, -30, pans), d: pans => drag(-30, 0, pans),
  n: () => pickNext(1), p: () => pickNext(-1),
  escape: () => { state.picked = -1; $('help').hidden = true; },
};
addEventListener('keydown', event => {
  const key = event.key.toLowerCase(), tag = event.target.tagName;
  const isNative = tag === 'SELECT' ? key.length > 1 || key === ' ' : tag === 'BUTTON' && key === ' ';
  if (isNative || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  keys[key](event.shiftKey);
  update();
});

const fingers = new Map();
let travelled = 0;
const fromMiddle = (x, y) => [x - stage.clientWidth / 2, y - stage.clientHeight / 2];
stage.oncontextmenu = event => event.preventDefault();
stage.onpointerdown = event => {
  stage.setPointerCapture(event.pointerId);
  travelled = fingers.size > 0 ? Infinity : 0;
  fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
};
stage.onpointermove = event => {
  const last = fingers.get(event.pointerId), x = event.offsetX, y = event.offsetY;
  if (!last) return;
  const other = [...fingers.values()].find(finger => finger !== last);
  fingers.set(event.pointerId, [x, y]);
  travelled += Math.hypot(x - last[0], y - last[1]);
  if (!other) return drag(x - last[0], y - last[1], event.shiftKey || event.buttons > 1);
  const spread = Math.hypot(x - other[0], y - other[1]) / Math.hypot(last[0] - other[0], last[1] - other[1]);
  drag((x - last[0]) / 2, (y - last[1]) / 2, true);
  zoom(spread || 1, ...fromMiddle((x + other[0]) / 2, (y + other[1]) / 2));
};
stage.onpointerup = stage.onpointercancel = event => {
  if (!fingers.delete(event.pointerId) || event.type !== 'pointerup' || travelled > 5) return;
  state.picked = pick(event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
  update();
};
stage.addEventListener('wheel', event => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...fromMiddle(event.offsetX, event.offsetY));
}, {passive: false});
addEventListener('resize', update);

document.documentElement.style.cssText =
    `--paper: ${styleOf(film.background | 255)}; --ink: ${ink}; color-scheme: ${isDark ? 'dark' : 'light'}`;
$('title').textContent = film.title;
$('notice').textContent = film.notice;
$('scrub').max = frameCount - 1;
$('play').disabled = $('scrub').hidden = frameCount === 1;
$('plot').hidden = frameCount === 1 || film.series.length === 0;
film.series.forEach((series, i) => {
  const entry = add($('legend'), 'span');
  series.colour = add(entry, 'i').style.background = inks[i % inks.length];
  entry.append(series.name + ' ');
  series.label = add(entry, 'b');
  series.low = series.values.reduce((least, value) => Math.min(least, value ?? 0), 0);
  series.high = series.values.reduce((most, value) => Math.max(most, value ?? 0), 0);
});
fit();
render();
