#pragma once
// Generated from the files in web/ by .ci/embed_player.py. Edit those, and run it.
// clang-format off

#include <cstddef>

namespace tropism::detail::player {

inline constexpr std::size_t template_size = 44271;

inline constexpr const char* before_title[] = {R"web(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>)web"};

inline constexpr const char* before_tracks[] = {R"web(</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { --paper: #fbf8f1; --ink: #1f2933; --line: #8884; --accent: #d9532c; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html, body { height: 100%; margin: 0; }
body { display: flex; flex-direction: column; background: var(--paper); color: var(--ink);
       font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
main { position: relative; flex: 1; min-height: 120px; }
#stage { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none;
         outline-offset: -2px; }
header { position: absolute; top: 12px; left: 16px; max-width: calc(100% - 32px); max-height: 40%;
         overflow: hidden; overflow-wrap: anywhere; pointer-events: none;
         text-shadow: 0 0 3px var(--paper), 0 0 6px var(--paper), 0 0 9px var(--paper); }
h1 { margin: 0; font-size: 20px; font-weight: 600; white-space: pre-line; }
header p { margin: 0; opacity: .75; font-size: 13px; }
aside { position: absolute; right: 12px; max-width: calc(100% - 24px); max-height: calc(100% - 24px);
        overflow: auto; padding: 10px 14px; border: 1px solid var(--line); border-radius: 10px;
        background: var(--paper); box-shadow: 0 4px 18px #0002; font-size: 13px; }
#agent { top: 12px; }
#help { bottom: 12px; }
caption { text-align: left; font-weight: 600; font-size: 14px; padding-bottom: 4px; }
th { text-align: left; font-weight: 400; opacity: .75; padding-right: 18px; }
#agent td { text-align: right; white-space: pre-wrap; overflow-wrap: anywhere; }
footer { padding: 8px 16px 10px; border-top: 1px solid var(--line); }
#legend, #buttons { display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; }
#legend { column-gap: 16px; font-size: 13px; max-height: 64px; overflow: auto; overflow-wrap: anywhere; }
#legend i { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; }
#plot { display: block; width: 100%; height: 56px; touch-action: none; cursor: ew-resize; }
#scrub { display: block; width: 100%; height: 24px; margin: 0 0 4px; accent-color: var(--accent); }
#step { flex: 1; white-space: nowrap; }
button, select { min-height: 36px; padding: 0 12px; border: 1px solid var(--line); border-radius: 8px;
                 background: var(--paper); color: inherit; font: inherit; cursor: pointer; }
button:disabled { opacity: .4; cursor: default; }
button[aria-pressed=true], #play { background: var(--ink); color: var(--paper); }
#play { width: 72px; }
:focus-visible { outline: 2px solid var(--accent); }
@media (max-width: 520px) {
  footer { padding-inline: 10px; }
  #step { flex-basis: 40%; }
  #plot { height: 40px; }
  #agent { top: auto; bottom: 8px; max-height: 40%; }
}
</style>
<body>
<main>
  <canvas id="stage" tabindex="0" role="img" aria-label="The simulation"></canvas>
  <header><h1 id="title"></h1><p id="notice"></p></header>
  <aside id="agent" tabindex="0" hidden><table id="values"></table></aside>
  <aside id="help" hidden><table>
    <caption>Controls</caption>
    <tr><th>Play or pause<td>Space
    <tr><th>A frame back or on<td>← → (ten with Page Up, Page Down)
    <tr><th>First or last frame<td>Home, End
    <tr><th>Slower or faster<td>[ ]
    <tr><th>Pan, or orbit in 3D<td>drag, or W A S D
    <tr><th>Pan in 3D<td>the same with Shift, or two fingers
    <tr><th>Zoom<td>wheel, pinch, or + −
    <tr><th>Pick an agent<td>click, or N P; Esc lets go
    <tr><th>Trails, fit, save<td>T, F, I
  </table></aside>
</main>
<footer>
  <div id="legend"></div>
  <canvas id="plot" role="img" aria-label="The series, each on its own scale"></canvas>
  <input id="scrub" type="range" min="0" aria-label="Frame">
  <div id="buttons">
    <button id="play">Play</button>
    <select id="speed" aria-label="Speed">
      <option value="0.1">0.1×<option value="0.25">¼×<option value="0.5">½×<option value="1" selected>1×
      <option value="2">2×<option value="4">4×<option value="8">8×
    </select>
    <span id="step"></span>
    <button id="trails" aria-pressed="false">Trails</button>
    <button id="fit">Fit</button>
    <button id="save">Save frame</button>
    <button id="keys" aria-pressed="false" aria-label="Show the controls">?</button>
  </div>
</footer>
<noscript>This player needs JavaScript.</noscript>
<script type="text/plain" id="tracks">)web"};

inline constexpr const char* before_description[] = {R"web(</script>
<script type="application/json" id="description">)web"};

inline constexpr const char* after_description[] = {R"web(</script>
<script>
'use strict';
// Reads what Encoder and packed_image() write. Lengths stay in quanta, from the anchor.

const $ = id => document.getElementById(id);
const film = JSON.parse($('description').textContent);
const frameCount = film.steps.length;
const [POINT, ARROW, SEGMENT, SPHERE, BOX, POLYGON, IMAGE, TUBE, POLYLINE, REGION, FACET] = Array(11).keys();
const [COLOUR, WEIGHT, POINTS] = [1, 2, 3];  // columns; the frame is column 0
const is3d = film.layouts.some(layout => layout.dimension === 3);

class BitReader {
  // `bytes` must go on for four bytes after the last that is read.
  constructor(bytes, start) {
    this.view = new DataView(bytes.buffer);
    this.at = start * 8;
  }
  peek() { return this.view.getInt32(this.at >>> 3) << (this.at & 7); }
  bits(count) {
    if (count > 24) return this.bits(count - 16) << 16 | this.bits(16);
    if (count === 0) return 0;
    const value = this.peek() >>> (32 - count);
    this.at += count;
    return value;
  }
  natural(contexts, index) {
    const order = Math.max((contexts[index] >> 2) - 1, 0);
    let zeros = 0, run;
    do {
      run = Math.min(Math.clz32(this.peek()), 24);
      zeros += run;
      this.at += run;
    } while (run === 24);
    if (zeros === 0) ++this.at;
    const value = this.bits(zeros + order);
    contexts[index] += 32 - Math.clz32(value) - (contexts[index] >> 2);
    return value;
  }
  signed(contexts, index) {
    const value = this.natural(contexts, index);
    return value >>> 1 ^ -(value & 1);
  }
}

const bytes = (() => {
  const text = atob($('tracks').textContent), result = new Uint8Array(text.length + 4);
  for (let i = 0; i < text.length; ++i) result[i] = text.charCodeAt(i);
  $('tracks').remove();
  return result;
})();

// A track's rows lie end to end in `words`. A row is named by the index of its first word.
const words = new Int32Array(film.wordCount);
const tracks = {count: film.trackCount, layout: new Array(film.trackCount)};
for (const name of ['start', 'rows', 'end', 'keyHigh', 'keyLow'])
  tracks[name] = new Uint32Array(film.trackCount);
const blobs = [];  // the start and end in `bytes` of each text and image

function readNumbers(reader, history, slot, first, stop, width, shift) {
  let value = history[slot] = history[slot] + reader.signed(history, slot + 1) | 0, step = 0;
  words[first] |= value << shift;
  if (first + width >= stop) return;
  const order = reader.bits(2);
  for (let at = first + width; at < stop; at += width) {
    if (order > 0) step = (order === 2 ? step : 0) + reader.signed(history, slot + 2) | 0;
    value = value + step | 0;
    words[at] |= value << shift;
  }
}

function readBlobs(reader, history, slot, first, stop, width) {
  for (let at = first; at < stop; at += width) {
    const size = reader.natural(history, slot + 2) - 1;
    if (size >= 0) {
      const start = (reader.at + 7) >>> 3;
      blobs.push(start, start + size);
      reader.at = (start + size) * 8;
    }
    words[at] = blobs.length - 2;
  }
}

(function readTracks() {
  const reader = new BitReader(bytes, 0), contexts = new Int32Array(3);
  for (const layout of film.layouts) {
    if (layout.form === POLYLINE || layout.form === REGION)
      layout.columns = layout.columns.slice(0, POINTS) + 'l'.repeat(layout.points * layout.dimension) +
          layout.columns.slice(POINTS);
    layout.loops ??= [layout.points];
    layout.width = layout.columns.length;
    layout.extra = POINTS + layout.points * layout.dimension;  // the radii, or the image
    layout.history = new Int32Array(3 * (layout.width + 3));
  }
  for (let track = 0, start = 0, high = 0, low = 0; track < tracks.count; ++track) {
    const layout = tracks.layout[track] = film.layouts[reader.natural(contexts, 0)];
    const {width, history, columns} = layout;
    tracks.start[track] = start;
    tracks.rows[track] = reader.natural(contexts, 1) + 1;
    tracks.end[track] = frameCount - reader.natural(contexts, 2);
    if (!layout.mark && reader.bits(1)) [high, low] = [reader.bits(32), reader.bits(32)];
    tracks.keyHigh[track] = high;
    tracks.keyLow[track] = low;
    const stop = start + tracks.rows[track] * width;
    for (let column = 0, slot = 0; column < width; ++column) {
      const letter = columns[column], read = letter === 't' || letter === 'm' ? readBlobs : readNumbers;
      for (let shift = letter === 'c' ? 24 : 0; shift >= 0; shift -= 8, slot += 3)
        read(reader, history, slot, start + column, stop, width, shift);
    }
    start = stop;
  }
})();

// The row that holds a track in a frame, or -1.
function rowAt(track, frame) {
  const start = tracks.start[track], width = tracks.layout[track].width;
  if (frame < words[start] || frame >= tracks.end[track]) return -1;
  let low = 0, high = Math.min(tracks.rows[track] - 1, frame - words[start]);
  if (words[start + high * width] <= frame) return start + high * width;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (words[start + middle * width] <= frame) low = middle; else high = middle - 1;
  }
  return start + low * width;
}

const floatBits = new Int32Array(1), floatValue = new Float32Array(floatBits.buffer);
function realOf(word) {
  floatBits[0] = Math.abs(word) << 6;
  return word < 0 ? -floatValue[0] : floatValue[0];
}

const short = number => String(Number.isInteger(number) && Math.abs(number) < 1e15
                                   ? number : +number.toPrecision(5));

// The names and values of a row's fields, as text.
function fieldsOf(layout, row) {
  return layout.fields.map((name, i) => {
    const column = layout.width - layout.fields.length + i, word = words[row + column];
    if (layout.columns[column] === 'i') return [name, String(word)];
    if (layout.columns[column] === 'r') return [name, String(+realOf(word).toPrecision(5))];
    return [name, new TextDecoder().decode(bytes.subarray(blobs[word], blobs[word + 1]))];
  });
}

const images = new Map();  // the last decoded for each track
function imageOf(track, blob) {
  let image = images.get(track);
  if (image?.blob === blob) return image.canvas;
  images.set(track, image = {blob, canvas: image?.canvas ?? document.createElement('canvas')});
  const reader = new BitReader(bytes, blobs[blob]), contexts = new Int32Array(3);
  const pixels = new ImageData(reader.bits(16), reader.bits(16));
  const palette = new Uint32Array(reader.bits(32)), cells = new Uint32Array(pixels.data.buffer);
  const inByteOrder = new DataView(palette.buffer);
  for (let i = 0; i < palette.length; ++i) inByteOrder.setInt32(4 * i, reader.bits(32));
  for (let at = 0, index = 0; at < cells.length;) {
    index += reader.signed(contexts, 2);
    for (const end = at + reader.natural(contexts, index ? 1 : 0); at <= end;) cells[at++] = palette[index];
  }
  Object.assign(image.canvas, {width: pixels.width, height: pixels.height});
  image.canvas.getContext('2d').putImageData(pixels, 0, 0);
  return image.canvas;
}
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
)web",
R"web(function traceEdges(count, spared, projectAt) {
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
// Tubes and facets, as in Painter, lighting.hpp and slices.hpp.

function paintTube(layout, row, colour, haze, width) {
  const [[ax, ay, ra], [bx, by, rb]] =
      [0, 1].map(end => (projectPoint(layout, row, end), [px, py, words[row + layout.extra + end] * scale]));
  const length = Math.hypot(bx - ax, by - ay);
  if (ra + rb === 0) return startLine(colour, Math.max(width, 0.01)), pen.moveTo(ax, ay), pen.lineTo(bx, by);
  if (length <= Math.abs(ra - rb))
    return paintSphere(layout, ...ra > rb ? [ax, ay, ra] : [bx, by, rb], colour, haze, width);
  const heading = Math.atan2(by - ay, bx - ax), half = Math.acos((ra - rb) / length);
  pen.arc(ax, ay, ra, heading + half, heading - half + 2 * Math.PI);
  pen.arc(bx, by, rb, heading - half, heading + half);
  if (layout.dimension === 2 || layout.outlined) return endShape(layout, colour, width);
  const nx = (ay - by) / length, ny = (bx - ax) / length, lean = -0.48 * nx - 0.88 * ny;
  const x = (ax + bx) / 2, y = (ay + by) / 2, radius = (ra + rb) / 2;
  const light = pen.createLinearGradient(x - nx * radius, y - ny * radius, x + nx * radius, y + ny * radius);
  for (const [share, ...lit] of [[0, 0.38 + 0.2 * lean], [0.5 + 0.2 * lean, 0, 0.26], [1, 0.38 - 0.2 * lean]])
    light.addColorStop(share, styleOf(tinted(words[row + COLOUR], haze, ...lit)));
  pen.fillStyle = light;
  pen.fill();
}

const cornersOf = (layout, row) => [0, 1, 2].map(i => (projectPoint(layout, row, i), [px, py, depth * scale]));
const isOpaque = row => (words[row + COLOUR] & 255) === 255;

// With x to the right, y up and z towards the viewer.
function normalOf([a, b, c]) {
  const [u, v] = [b, c].map(corner => [corner[0] - a[0], a[1] - corner[1], corner[2] - a[2]]);
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

function paintFacet(layout, row, haze, part) {
  const corners = cornersOf(layout, row), normal = normalOf(corners);
  if (normal[2] === 0 || (normal[2] < 0 && layout.solid && isOpaque(row))) return;
  const [x, y, z] = normal.map(value => value * Math.sign(normal[2]) / Math.hypot(...normal));
  const key = Math.max(0, -0.36 * x + 0.66 * y + 0.66 * z), side = Math.max(0, 0.8 * x - 0.2 * y + 0.56 * z);
  for (const corner of part ?? corners) pen.lineTo(corner[0], corner[1]);
  pen.closePath();
  fill(tinted(words[row + COLOUR], haze, 0.62 - 0.6 * key - 0.16 * side * (1 - key), 0.2 * key * key));
  if (!isOpaque(row)) return;
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = 1;
  pen.stroke();
}

// The pieces, from back to front, of the figures that reach too far into the picture to have one depth.
const slices = [], isSliced = new Uint8Array(tracks.count);

function slice(live, back, range) {
  slices.length = 0;
  const slabs = live.length < 5000 ? 96 : 24;
  for (const track of live) {
    const layout = tracks.layout[track], row = shown.row[track], before = slices.length;
    for (let start = 0; layout.form === POLYLINE && start + 1 < layout.points; ++start) {
      projectPoint(layout, row, start);
      const first = depth;
      projectPoint(layout, row, start + 1);
      slices.push({track, start, distance: 1 - ((first + depth) / 2 - back) / range});
    }
    if (layout.form === FACET && !layout.outlined && isOpaque(row)) {
      const corners = cornersOf(layout, row);
      if (!layout.solid || normalOf(corners)[2] > 0)
        sliceFacet(track, corners.map(([x, y, z]) => [x, y, (z / scale - back) / range * slabs]), slabs);
    }
    isSliced[track] = slices.length > before;
  }
  slices.sort((a, b) => b.distance - a.distance);
}

// Its depths are in slabs.
function sliceFacet(track, triangle, slabs) {
  const depths = triangle.map(corner => corner[2]), low = Math.min(...depths), high = Math.max(...depths);
  for (let slab = Math.floor(low); high - low > 2 && slab < high; ++slab) {
    const corners = [];
    triangle.forEach((from, i) => {
      const to = triangle[(i + 1) % 3];
      if (from[2] >= slab && from[2] <= slab + 1) corners.push(from);
      for (const plane of from[2] < to[2] ? [slab, slab + 1] : [slab + 1, slab])
        if ((from[2] - plane) * (to[2] - plane) < 0)
          corners.push(from.map((value, axis) => value + (to[axis] - value) * (plane - from[2]) / (to[2] - from[2])));
    });
    if (corners.length > 2) slices.push({track, corners, distance: 1 - (slab + 0.5) / slabs});
  }
}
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
)web",
R"web(      lines.push(['xyz'[axis], short(film.anchor[axis] + words[shown.row[track] + POINTS + axis] * film.quantum)]);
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
</script>
</html>
)web"};

}  // namespace tropism::detail::player
