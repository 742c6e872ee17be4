#pragma once
// Generated from the files in web/ by .ci/embed_player.py. Edit those, and run it.
// clang-format off

#include <cstddef>

namespace tropism::detail::player {

inline constexpr std::size_t template_size = 76320;

inline constexpr const char* before_title[] = {R"web(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>)web"};

inline constexpr const char* before_tracks[] = {R"web(</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { --paper: #fbf8f1; --ink: #1f2933; --line: #8884; --accent: #d9532c; --target: 36px; --legend-row: 24px; }
* { box-sizing: border-box; }
[hidden], #notice:empty, #plots:empty { display: none !important; }
html, body { height: 100%; margin: 0; }
body { display: grid; grid-template: "main panel" minmax(120px, 1fr) "footer footer" auto / minmax(0, 1fr) auto;
background: var(--paper); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
button, select { min-width: var(--target); min-height: var(--target); padding: 0 12px; border: 1px solid var(--line);
border-radius: 8px; background: var(--paper); color: inherit; font: inherit; cursor: pointer;
touch-action: manipulation; }
button[aria-pressed=true], #play { background: var(--ink); color: var(--paper); }
:focus-visible { outline: 2px solid var(--accent); }
main { grid-area: main; position: relative; }
#stage { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none; outline-offset: -2px; }
header { position: absolute; top: 12px; left: 16px; max-width: calc(100% - 32px); max-height: 40%;
overflow: hidden; overflow-wrap: anywhere; pointer-events: none;
text-shadow: 0 0 3px var(--paper), 0 0 6px var(--paper), 0 0 9px var(--paper); }
h1 { margin: 0; font-size: 20px; font-weight: 600; white-space: pre-line; }
#panel { grid-area: panel; width: 300px; padding: 12px 16px; overflow: auto; border-left: 1px solid var(--line); }
aside { position: absolute; right: 12px; max-width: calc(100% - 24px); max-height: calc(100% - 24px);
overflow: auto; padding: 0 8px 10px 14px; border: 1px solid var(--line); border-radius: 10px;
background: var(--paper); box-shadow: 0 4px 18px #0002; font-size: 13px; }
aside > div { position: sticky; top: 0; z-index: 1; display: flex; gap: 6px; align-items: center; padding: 8px 0 4px;
background: var(--paper); }
aside h2 { flex: 1; margin: 0 8px 0 3px; max-height: 3em; overflow: hidden; overflow-wrap: anywhere; font-size: 14px; }
aside table { width: 100%; padding-right: 4px; }
aside th { text-align: left; font-weight: 400; opacity: .75; padding-right: 18px; }
#agent { top: 12px; max-width: 290px; }
#agent.moved { top: 48px; left: 12px; right: auto; max-height: calc(100% - 60px); }
#values tr { display: flex; flex-wrap: wrap; overflow-wrap: anywhere; }
#values td { margin-left: auto; text-align: right; white-space: pre-wrap; }
#help { bottom: 12px; z-index: 2; }
footer { grid-area: footer; padding: 8px 16px 10px; border-top: 1px solid var(--line); }
#notice { margin: 0 0 4px; max-height: 4.2em; overflow: auto; opacity: .75; font-size: 12px; }
#plots { display: flex; gap: 16px; overflow-x: auto; }
#plots figure { flex: 1 0 150px; min-width: 0; display: flex; flex-direction: column; justify-content: space-between; margin: 0; }
#plots figcaption { display: flex; flex-wrap: wrap; max-height: calc(2 * var(--legend-row)); overflow: auto;
overflow-wrap: anywhere; font-size: 13px; }
#plots button { min-height: var(--legend-row); padding: 0 7px; border: 0; outline-offset: -2px; text-align: left; }
#plots .left-out { opacity: .4; }
#plots i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%;
box-shadow: inset 0 0 0 1px var(--line); }
#plots canvas { display: block; width: 100%; height: 88px; touch-action: pan-x; cursor: ew-resize; }
#scrub { display: block; width: 100%; height: calc(var(--target) - 8px); margin: 0; accent-color: var(--accent); }
#buttons { display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; }
#play { width: 72px; }
#step { flex: 1; white-space: nowrap; }
@media (pointer: coarse), (max-width: 520px) {
:root { --target: 44px; --legend-row: 28px; }
#scrub { height: var(--target); }
}
/* A phone, upright. */
@media (max-width: 520px) {
body { grid-template: "main" minmax(120px, 1fr) "panel" auto "footer" auto / minmax(0, 1fr); }
h1 { font-size: 16px; }
#panel { width: auto; max-height: 30vh; border-left: 0; border-top: 1px solid var(--line); }
#agent { top: auto; bottom: 8px; max-height: 45%; }
#agent.moved { top: 8px; bottom: auto; left: auto; right: 12px; max-height: 45%; }
footer { padding-inline: 10px; }
#plots canvas { height: 64px; }
#buttons { gap: 4px; }
#buttons > button, #speed { flex: auto; padding: 0 6px; }
#play { width: 58px; }
#step { order: -1; flex-basis: 100%; font-size: 12px; }
#save span { display: none; }
}
/* A phone on its side: the footer becomes a column. */
@media (max-height: 480px) and (min-width: 521px) {
body { grid-template: "main footer" minmax(0, 1fr) / minmax(0, 1fr) 232px; }
h1 { font-size: 16px; }
#agent, #agent.moved { max-width: 42%; max-height: 60%; font-size: 12px; }
footer { display: flex; flex-direction: column-reverse; justify-content: flex-end; padding: 8px 10px; overflow: auto;
border-top: 0; border-left: 1px solid var(--line); }
footer > * { flex: none; }
#plots { flex-direction: column; gap: 4px; }
#plots figure { flex: none; }
#plots figcaption { max-height: none; }
#plots canvas { height: 72px; }
#buttons { gap: 4px; }
#buttons > button, #speed { flex: auto; padding: 0 6px; }
#step { order: 1; flex-basis: 100%; font-size: 12px; }
#save span { display: none; }
}
</style>
<body>
<main>
  <canvas id="stage" tabindex="0" role="img" aria-label="The simulation"></canvas>
  <header><h1 id="title"></h1></header>
  <aside id="agent" tabindex="0" hidden>
    <div>
      <h2 id="name"></h2>
      <button id="follow" aria-pressed="true" title="Keep it in sight when zoomed in">Follow</button>
      <button id="drop" aria-label="Close">×</button>
    </div>
    <table id="values"></table>
  </aside>
  <aside id="help" hidden><div><h2>Controls</h2><button id="dismiss" aria-label="Close">×</button></div><table>
    <tr><th>Play or pause<td>Space
    <tr><th>A frame back or on<td>← → (ten with Page Up, Page Down)
    <tr><th>First or last frame<td>Home, End
    <tr><th>Slower or faster<td>[ ]
    <tr><th>Pan, or orbit in 3D<td>drag, or W A S D
    <tr><th>Pan in 3D<td>the same with Shift, or two fingers
    <tr><th>Zoom<td>wheel, pinch, or + −
    <tr><th>Pick an agent<td>click, or N P; Esc lets go
    <tr><th>Follow it, or stop<td>L
    <tr><th>Fit, or the first view<td>F, R
    <tr><th>Trails, save<td>T, I
  </table></aside>
</main>
<section id="panel" hidden></section>
<footer>
  <p id="notice" role="status"></p>
  <div id="plots"></div>
  <input id="scrub" type="range" min="0" aria-label="Frame" autocomplete="off">
  <div id="buttons">
    <button id="play">Play</button>
    <select id="speed" aria-label="Speed">
      <option value="0.1">0.1×<option value="0.25">¼×<option value="0.5">½×<option value="1" selected>1×
      <option value="2">2×<option value="4">4×<option value="8">8×
    </select>
    <span id="step"></span>
    <button id="trails" aria-pressed="false">Trails</button>
    <button id="fit">Fit</button>
    <button id="save">Save<span> frame</span></button>
    <button id="keys" aria-pressed="false" aria-label="Show the controls">?</button>
  </div>
</footer>
<noscript>This player needs JavaScript.</noscript>
<script type="text/plain" id="tracks">)web"};

inline constexpr const char* before_description[] = {R"web(</script>
<script type="application/json" id="description">)web"};

inline constexpr const char* before_extra[] = {R"web(</script>
<script>
'use strict';
const $ = id => document.getElementById(id);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
function add(parent, tag, text = '') {
return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
}
function resize(canvas) {
const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
}
function download(blob, name) {
const href = URL.createObjectURL(blob);
Object.assign(document.createElement('a'), {href, download: name}).click();
setTimeout(() => URL.revokeObjectURL(href), 60000);
}
const styles = new Map();
function styleOf(rgba) {
if (styles.size > 50000) styles.clear();
if (!styles.has(rgba)) styles.set(rgba, '#' + (rgba >>> 0).toString(16).padStart(8, '0'));
return styles.get(rgba);
}
const channelsOf = rgba => [24, 16, 8].map(shift => rgba >>> shift & 255);
let paper, ink;
function setBackground(rgba) {
paper = channelsOf(rgba);
const isDark = paper[0] + paper[1] + paper[2] < 384;
ink = isDark ? '#eef0f2' : '#1f2933';
document.documentElement.style.cssText =
`--paper: ${styleOf(rgba | 255)}; --ink: ${ink}; color-scheme: ${isDark ? 'dark' : 'light'}`;
}
const [POINT, ARROW, SEGMENT, SPHERE, BOX, POLYGON, IMAGE, TUBE, POLYLINE, REGION, FACET] = Array(11).keys();
const [COLOUR, WEIGHT, POINTS] = [1, 2, 3];
let reel, words, tracks;
const useReel = chosen => ({words, tracks} = reel = chosen);
class BitReader {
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
reel.blobs.push(start, start + size);
reader.at = (start + size) * 8;
}
words[at] = reel.blobs.length - 2;
}
}
function readReel(description, encoded) {
const count = description.trackCount, bytes = new Uint8Array(encoded.length + 4);
bytes.set(encoded);
useReel({...description, bytes, blobs: [], words: new Int32Array(description.wordCount),
tracks: {count, layout: new Array(count)}});
for (const name of ['start', 'rows', 'end', 'keyHigh', 'keyLow']) tracks[name] = new Uint32Array(count);
readTracks();
reel.wholes = findWholes();
}
function findWholes() {
const kinds = new Set();
for (let track = 0; track < tracks.count; ++track) {
const {dynamics, mark, form, kind} = tracks.layout[track];
if (!dynamics || mark) continue;
const hasSibling = track > 0 && !tracks.layout[track - 1].mark && memberOf(track - 1) === memberOf(track) &&
tracks.end[track - 1] > words[tracks.start[track]];
if (hasSibling || form === IMAGE) kinds.add(kind);
}
return kinds;
}
function readTracks() {
const reader = new BitReader(reel.bytes, 0), contexts = new Int32Array(3);
for (const layout of reel.layouts) {
if (layout.form === POLYLINE || layout.form === REGION)
layout.columns = layout.columns.slice(0, POINTS) + 'l'.repeat(layout.points * layout.dimension) +
layout.columns.slice(POINTS);
layout.loops ??= [layout.points];
layout.width = layout.columns.length;
layout.extra = POINTS + layout.points * layout.dimension;
layout.history = new Int32Array(3 * (layout.width + 3));
}
for (let track = 0, start = 0, high = 0, low = 0; track < tracks.count; ++track) {
const layout = tracks.layout[track] = reel.layouts[reader.natural(contexts, 0)];
const {width, history, columns} = layout;
tracks.start[track] = start;
tracks.rows[track] = reader.natural(contexts, 1) + 1;
tracks.end[track] = reel.steps.length - reader.natural(contexts, 2);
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
}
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
const memberOf = track => (tracks.keyHigh[track] & 0x1fffff) * 2 ** 32 + tracks.keyLow[track];
const isAgent = layout => !layout.mark && !reel.wholes.has(layout.kind);
const inWorld = point => point.map((value, axis) => reel.anchor[axis] + value * reel.quantum);
const inQuanta = point => point.map((value, axis) => (value - reel.anchor[axis]) / reel.quantum);
function middleOf(layout, row) {
const count = layout.form === ARROW ? 1 : layout.points, middle = [0, 0, 0];
for (let i = 0; i < count * layout.dimension; ++i) middle[i % layout.dimension] += words[row + POINTS + i] / count;
if (layout.dimension === 2) middle[2] = -reel.anchor[2] / reel.quantum;
return middle;
}
const floatBits = new Int32Array(1), floatValue = new Float32Array(floatBits.buffer);
function realOf(word) {
floatBits[0] = Math.abs(word) << 6;
return word < 0 ? -floatValue[0] : floatValue[0];
}
const short = number => String(Number.isInteger(number) && Math.abs(number) < 1e15
? number : +number.toPrecision(5));
function fieldsOf(layout, row) {
return layout.fields.map((name, i) => {
const column = layout.width - layout.fields.length + i, word = words[row + column];
if (layout.columns[column] === 'i') return [name, String(word)];
if (layout.columns[column] === 'r') return [name, String(+realOf(word).toPrecision(5))];
return [name, new TextDecoder().decode(reel.bytes.subarray(reel.blobs[word], reel.blobs[word + 1]))];
});
}
function pixelsOf(blob) {
const reader = new BitReader(reel.bytes, reel.blobs[blob]), contexts = new Int32Array(3);
const pixels = new ImageData(reader.bits(16), reader.bits(16));
const palette = new Uint32Array(reader.bits(32)), cells = new Uint32Array(pixels.data.buffer);
const inByteOrder = new DataView(palette.buffer);
for (let i = 0; i < palette.length; ++i) inByteOrder.setInt32(4 * i, reader.bits(32));
for (let at = 0, index = 0; at < cells.length;) {
index += reader.signed(contexts, 2);
for (const end = at + reader.natural(contexts, index ? 1 : 0); at <= end;) cells[at++] = palette[index];
}
return pixels;
}
const images = new Map();
function imageOf(track, blob) {
let image = images.get(track);
if (image?.bytes === reel.bytes && image.blob === blob) return image;
if (images.size > 1000) images.clear();
const pixels = pixelsOf(blob), canvas = image?.canvas ?? document.createElement('canvas');
images.set(track, image = {bytes: reel.bytes, blob, pixels, canvas});
Object.assign(canvas, {width: pixels.width, height: pixels.height});
canvas.getContext('2d').putImageData(pixels, 0, 0);
return image;
}
const MOST_FRAMES = 1000, MOST_BYTES = 96e6;
const film = {frames: [], steps: [], series: [], bytes: 0, added: 0, isLarge: false, look: ''};
let is3d = false;
const varied = new Set();
const lastFrame = () => film.frames.length - 1;
const valueIn = (frame, {values}) => values.at(frame - film.frames.length);
const bytesOf = ({bytes, words, tracks}) => bytes.length + words.byteLength + 80 * tracks.count;
function clearFilm() {
Object.assign(film, {frames: [], steps: [], series: [], bytes: 0, added: 0, isLarge: false, look: ''});
is3d = false;
}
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
function inFrame(frame, read) {
const before = reel;
useReel(film.frames[frame].reel);
const result = read(film.frames[frame].index);
useReel(before);
return result;
}
function bodiesIn(index) {
const bodies = new Map();
for (let track = 0; track < tracks.count; ++track) {
const layout = tracks.layout[track];
if (!isAgent(layout) || rowAt(track, index) < 0) continue;
if (layout.fields.length > 0 || !bodies.has(memberOf(track))) bodies.set(memberOf(track), track);
}
return bodies;
}
let shown = {};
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
const stage = $('stage');
const view = {azimuth: 0, elevation: 0, zoom: 1, centre: [0, 0, 0], across: 1, along: 1, lineWidth: 1,
isWhole: true, hasSize: false};
let right, down, towards;
let centre, ground, space, scale, shiftX, shiftY;
let px = 0, py = 0, depth = 0;
const pixelsAUnit = () => 0.92 * view.zoom * Math.min(stage.width / view.across, stage.height / view.along);
const shifted = (point, x, y, z = 0) => point.map((value, i) => value + x * right[i] + y * down[i] + z * towards[i]);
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
function projectCorner(layout, row, index) {
const at = row + POINTS, size = layout.dimension;
project(words[at + (index & 1) * size], words[at + 1 + (index >> 1 & 1) * size],
size === 3 ? words[at + 2 + (index >> 2) * size] : ground);
}
const projectSpace = index => project(...[0, 1, 2].map(axis => space[index >> axis & 1][axis]));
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
)web",
R"web(const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
list(radius => {
low[0] = Math.min(low[0], px - radius), high[0] = Math.max(high[0], px + radius);
low[1] = Math.min(low[1], py - radius), high[1] = Math.max(high[1], py + radius);
low[2] = Math.min(low[2], depth), high[2] = Math.max(high[2], depth);
});
return low[0] > high[0] ? [[0, 0, 0], [0, 0, 0]] : [low, high];
}
const unproject = (x, y) => shifted(view.centre, (x - shiftX) / pixelsAUnit(), (y - shiftY) / pixelsAUnit());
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
function fit() {
Object.assign(view, {zoom: 1, isWhole: true, centre: reel.anchor});
const [low, high] = measureReel();
view.hasSize = high[0] > low[0] || high[1] > low[1];
frameBounds(low, high);
chooseLineWidth();
}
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
function pan(x, y) {
view.centre = shifted(view.centre, -x / pixelsAUnit(), -y / pixelsAUnit());
view.isWhole = false;
}
function orbit(x, y) {
view.azimuth -= x / 160 / devicePixelRatio;
view.elevation = clamp(view.elevation + y / 160 / devicePixelRatio, -Math.PI / 2, Math.PI / 2);
}
function zoom(factor, x = shiftX, y = shiftY) {
factor = clamp(view.zoom * factor, 0.2, 500) / view.zoom;
pan((x - shiftX) * (1 / factor - 1), (y - shiftY) * (1 / factor - 1));
view.zoom *= factor;
}
const pen = stage.getContext('2d');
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
function endShape(layout, colour, width) {
if (layout.form !== POLYLINE) pen.closePath();
if (layout.form !== POLYLINE && !layout.outlined) return fill(colour);
pen.strokeStyle = styleOf(colour);
pen.lineWidth = Math.max(width, 0.01);
pen.stroke();
}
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
const hazeOf = form => form === FACET || form === REGION ? 0.25 : form === SPHERE || form === BOX || form === TUBE ? 0.5 : 0.85;
function paintFigure(track, lineWidth, piece) {
const layout = tracks.layout[track], row = shown.row[track], {form, dimension} = layout;
let distance = is3d && form !== IMAGE ? piece?.distance ?? shown.distance[track] : 0;
if (layout.outlined || (form !== FACET && form !== TUBE)) distance = Math.round(24 * distance) / 24;
const haze = distance * distance * hazeOf(form);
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
const image = imageOf(track, words[row + layout.extra]).canvas;
const [a, b] = [1, 2].map(corner => (projectCorner(layout, row, corner), [px - x, py - y]));
pen.save();
pen.imageSmoothingEnabled = Math.hypot(...a) < image.width;
pen.setTransform(...a, ...b, x, y);
pen.drawImage(image, 0, 0, 1, 1);
pen.restore();
}
}
const dart = [[0.5, 0], [-0.5, 0.28], [-0.28, 0], [-0.5, -0.28]];
function paintInOrder(lineWidth) {
const slices = slice(...sortShown()), sliced = new Set(slices.map(piece => piece.track));
let next = 0;
const paintSlices = until => {
for (; next < slices.length && slices[next].distance >= until; ++next)
paintFigure(slices[next].track, lineWidth, slices[next]);
};
for (const track of shown.order) {
paintSlices(shown.distance[track]);
if (tracks.layout[track].form !== IMAGE && !sliced.has(track)) paintFigure(track, lineWidth);
}
paintSlices(-Infinity);
endPath();
}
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
function slice(back, range) {
const slices = [], slabs = shown.live.length < 5000 ? 96 : 24;
for (const track of is3d ? shown.live : []) {
const layout = tracks.layout[track], row = shown.row[track];
for (let start = 0; layout.form === POLYLINE && start + 1 < layout.points; ++start) {
projectPoint(layout, row, start);
const first = depth;
projectPoint(layout, row, start + 1);
slices.push({track, start, distance: 1 - ((first + depth) / 2 - back) / range});
}
if (layout.form === FACET && !layout.outlined && isOpaque(row)) {
const corners = cornersOf(layout, row);
if (!layout.solid || normalOf(corners)[2] > 0)
sliceFacet(slices, track, corners.map(([x, y, z]) => [x, y, (z / scale - back) / range * slabs]), slabs);
}
}
return slices.sort((a, b) => b.distance - a.distance);
}
function sliceFacet(slices, track, triangle, slabs) {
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
const PIECE = {LINE: 0, DISC: 1, SOLID: 2, DART: 3, FACE: 4, FLAT: 5, LIT: 6};
let pieceData = new Float32Array(0), pieceCount = 0;
function addPiece(type, form, rgba, firstRadius = 0, secondRadius = firstRadius) {
const at = 12 * pieceCount++;
if (at + 12 > pieceData.length) {
const full = pieceData;
(pieceData = new Float32Array(Math.max(2 * full.length, 12 * 2048))).set(full);
}
pieceData[at + 3] = rgba >>> 8, pieceData[at + 7] = rgba & 255;
pieceData[at + 8] = firstRadius, pieceData[at + 9] = secondRadius;
pieceData[at + 11] = type + 8 * Math.round(100 * hazeOf(form));
return at;
}
function setPoint(at, {dimension}, row, index) {
const from = row + POINTS + index * dimension;
pieceData[at] = words[from], pieceData[at + 1] = words[from + 1], pieceData[at + 2] = dimension === 3 ? words[from + 2] : ground;
}
function setCorner(at, {dimension}, row, index) {
for (let axis = 0; axis < 3; ++axis)
pieceData[at + axis] = axis < dimension ? words[row + POINTS + axis + (index >> axis & 1) * dimension] : ground;
}
function addBox(layout, row, colour, weight) {
const count = 1 << layout.dimension;
for (let axis = 0; axis < 3; ++axis) {
const u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
if (layout.outlined) {
for (const base of [0, u, v, u | v].filter(corner => (corner | 1 << axis) < count)) {
const at = addPiece(PIECE.LINE, BOX, colour, weight);
setCorner(at, layout, row, base), setCorner(at + 4, layout, row, base | 1 << axis);
}
} else if (axis === 2 || count === 8) {
const at = addPiece(PIECE.FACE, BOX, tinted(colour, 0, 0.19 * (2 - axis))), base = towards[axis] > 0 ? 1 << axis : 0;
setCorner(at, layout, row, base), setCorner(at + 4, layout, row, base | u), setCorner(at + 8, layout, row, base | v);
}
}
}
function addPath(layout, row, colour, weight) {
const {form, points, loops} = layout, isOpen = form === SEGMENT || form === POLYLINE;
for (let i = 0, loop = 0; i < (isOpen ? Math.max(points - 1, 1) : points); ++i) {
const at = addPiece(PIECE.LINE, form, colour, weight);
setPoint(at, layout, row, i);
setPoint(at + 4, layout, row, i + 1 < loops[loop] ? i + 1 : loops[loop++ - 1] ?? 0);
}
}
function addFigure(track) {
const layout = tracks.layout[track], row = shown.row[track], {form} = layout, colour = words[row + COLOUR];
const weight = Math.abs(realOf(words[row + WEIGHT])) * shown.taper[track];
if (form === BOX) return addBox(layout, row, colour, weight);
if (form === SEGMENT || form === POLYLINE || layout.outlined) return addPath(layout, row, colour, weight);
let at;
if (form === SPHERE || form === TUBE) {
const first = words[row + layout.extra], second = words[row + layout.extra + layout.points - 1];
at = form === TUBE && first + second === 0 ? addPiece(PIECE.LINE, form, colour, weight)
: addPiece(layout.dimension === 3 ? PIECE.SOLID : PIECE.DISC, form, colour, first, second);
} else {
const type = form === POINT ? PIECE.LINE : form === ARROW ? PIECE.DART : form === FACET ? PIECE.LIT : PIECE.FLAT;
at = addPiece(type, form, colour, 3 * weight);
}
setPoint(at, layout, row, 0);
setPoint(at + 4, layout, row, Math.min(1, layout.points - 1));
if (layout.points === 3) setPoint(at + 8, layout, row, 2);
if (form !== ARROW) return;
if (layout.dimension === 2) pieceData[at + 6] = 0;
)web",
R"web(if (pieceData[at + 4] !== 0 || pieceData[at + 5] !== 0 || pieceData[at + 6] !== 0) return;
--pieceCount;
at = addPiece(PIECE.LINE, form, colour, 2 * weight);
setPoint(at + 4, layout, row, 0);
}
const suitsGl = ({form, outlined, points}) =>
outlined ? ![POINT, SPHERE, TUBE, ARROW].includes(form) : (form !== POLYGON && form !== REGION) || points === 3;
function shownPieces() {
if (!(reel.suitsGl ??= reel.layouts.every(suitsGl))) return null;
const sides = reel.layouts.some(layout => layout.form === BOX) ? towards.map(part => part > 0).join() : '';
if (shown.pieces?.sides === sides) return shown.pieces;
const late = [];
pieceCount = 0;
for (const track of shown.live) {
if (tracks.layout[track].form === IMAGE) continue;
if (is3d ? isOpaque(shown.row[track]) : tracks.layout[track].mark) addFigure(track); else late.push(track);
}
const early = pieceCount;
for (const track of late) addFigure(track);
return shown.pieces = {data: pieceData, count: pieceCount, early, sides};
}
function depthsOf({data, count}) {
let back = Infinity, front = -Infinity;
for (let at = 0; at < 12 * count; at += 12 * Math.ceil(count / 20000)) {
const type = data[at + 11] & 7, reach = type === PIECE.SOLID ? Math.max(data[at + 8], data[at + 9]) / 2 : 0;
for (let from = at; from < at + (type === PIECE.DART ? 4 : type > PIECE.DART ? 12 : 8); from += 4) {
project(data[from], data[from + 1], data[from + 2]);
back = Math.min(back, depth), front = Math.max(front, depth + reach);
}
}
return [back, front];
}
const VERTEX_SHADER = `#version 300 es
uniform highp sampler2D pieces;
uniform mat3 turn;
uniform vec3 centre;
uniform vec2 size;
uniform vec3 depths;
uniform vec3 paper;
uniform float scale, lineWidth;
out vec4 colour;
out vec3 hazed;
out vec2 place;
flat out vec4 capsule;
flat out vec2 heading;
vec4 texel(int index) { return texelFetch(pieces, ivec2(index & 2047, index >> 11), 0); }
float distanceOf(float depth) { return depths.z * clamp(1. - (depth - depths.x) / depths.y, 0., 1.); }
void main() {
int first = (gl_VertexID >> 2) * 3, corner = gl_VertexID & 3;
vec4 one = texel(first), two = texel(first + 1), three = texel(first + 2);
int rgb = int(one.w), form = int(three.w) & 7;
colour = vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, two.w) / 255.;
vec3 a = turn * (one.xyz - centre), b = turn * (two.xyz - centre), at;
float far = distanceOf(corner < 2 ? a.z : b.z), width = lineWidth * (depths.z > 0. ? 1.7 - 1.1 * far : 1.);
capsule = vec4(0, 1, 1, 0);
place = heading = vec2(0);
if (form <= SOLID) {
vec2 radii = three.xy * (form == LINE ? width / 2. : scale);
if (form == LINE && radii.x < .5) {
if (depths.z > 0.) colour.rgb = mix(paper, colour.rgb, sqrt(2. * radii.x)); else colour.a *= 2. * radii.x;
}
radii = max(radii, .5);
float span = length(b.xy - a.xy), reach = max(radii.x, radii.y);
heading = span > 1e-3 ? (b.xy - a.xy) / span : vec2(1, 0);
place = vec2(corner < 2 ? -reach : span + reach, (corner & 1) == 0 ? -reach : reach);
capsule = vec4(span, radii, b.z - a.z);
at = vec3(a.xy + heading * place.x + vec2(-heading.y, heading.x) * place.y, a.z);
} else if (form == DART) {
vec3 along = turn * two.xyz;
vec2 tip = vec2[](vec2(-.5, .28), vec2(.5, 0), vec2(-.28, 0), vec2(-.5, -.28))[corner];
at = a + along * tip.x + vec3(-along.y, along.x, 0) * tip.y;
far = distanceOf(a.z);
} else {
vec3 c = turn * (three.xyz - centre);
at = corner == 0 ? a : corner == 1 ? b : corner == 2 || form != FACE ? c : b + c - a;
far = distanceOf(at.z);
if (form == LIT) {
vec3 normal = normalize(cross(b - a, c - a));
normal *= sign(normal.z) * vec3(1, -1, 1);
float key = max(0., dot(normal, vec3(-.36, .66, .66))), side = max(0., dot(normal, vec3(.8, -.2, .56)));
colour.rgb = mix(colour.rgb * (.38 + .6 * key + .16 * side * (1. - key)), vec3(1), .2 * key * key);
}
}
hazed = vec3(far * far * float(int(three.w) >> 3) / 100., at.z, form == SOLID);
gl_Position = vec4(at.xy / size * vec2(2, -2), 0, 1);
}`;
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 depths, paper;
in vec4 colour;
in vec3 hazed;
in vec2 place;
flat in vec4 capsule;
flat in vec2 heading;
out vec4 result;
void main() {
float share = clamp(place.x / max(capsule.x, 1e-3), 0., 1.), radius = mix(capsule.y, capsule.z, share);
vec2 offset = vec2(place.x - share * capsule.x, place.y) / radius;
float height = 1. - dot(offset, offset);
if (height < 0.) discard;
vec3 rgb = colour.rgb;
if (hazed.z > .5) {
float away = length(heading * offset.x + vec2(-heading.y, heading.x) * offset.y + vec2(.28, .4)) / 1.5;
rgb = away < .4 ? mix(rgb, vec3(1. - away), .6 - 1.4 * away) : mix(rgb, vec3(.07, 0, .13), away - .4);
}
float depth = hazed.y + share * capsule.w + radius * sqrt(height);
gl_FragDepth = .75 - .5 * (depth - depths.x) / depths.y;
result = vec4(mix(rgb, paper, hazed.x) * colour.a, colour.a);
}`;
function openGl() {
const gl = document.createElement('canvas').getContext('webgl2', {antialias: false});
if (!gl) return null;
const program = gl.createProgram();
const constants = Object.entries(PIECE).map(([name, value]) => `\nconst int ${name} = ${value};`).join('');
for (const [type, text] of [[gl.VERTEX_SHADER, VERTEX_SHADER.replace('\n', constants)], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
const shader = gl.createShader(type);
gl.shaderSource(shader, text);
gl.compileShader(shader);
gl.attachShader(program, shader);
}
gl.linkProgram(program);
if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return null;
gl.useProgram(program);
gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
gl.depthFunc(gl.LEQUAL);
gl.canvas.addEventListener('webglcontextlost', () => { webgl = undefined; update(); });
return {gl, uniform: name => gl.getUniformLocation(program, name), room: 0, most: gl.getParameter(gl.MAX_TEXTURE_SIZE)};
}
const LARGE = 5000;
let webgl;
function upload(pieces) {
const {gl} = webgl, rows = Math.ceil(3 * pieces.count / 2048);
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 2048, rows, 0, gl.RGBA, gl.FLOAT, pieces.data);
webgl.uploaded = pieces;
if (pieces.count <= webgl.room) return;
webgl.room = 2 * pieces.count;
const corners = new Uint32Array(6 * webgl.room), order = [0, 1, 2, 2, 1, 3];
for (let i = 0; i < corners.length; ++i) corners[i] = 4 * (i / 6 | 0) + order[i % 6];
gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
}
function paintWithGl(lineWidth, isRough) {
if (!(film.isLarge ||= shown.live.length >= LARGE) || webgl === null) return false;
const pieces = shownPieces();
if (!pieces || !(webgl ??= openGl()) || webgl.gl.isContextLost()) return false;
if (pieces.count === 0) return true;
const {gl, uniform, most} = webgl, fine = devicePixelRatio < 2 && !isRough ? 2 : 1, [width, height] = [fine * stage.width, fine * stage.height];
if (Math.max(width, height, 3 * pieces.count / 2048) > most) return false;
if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, {width, height});
if (webgl.uploaded !== pieces) upload(pieces);
const size = fine * scale, [back, front] = is3d ? depthsOf(pieces) : [0, 0];
gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
gl.uniformMatrix3fv(uniform('turn'), true, [...right, ...down, ...towards].map(part => part * size));
gl.uniform3fv(uniform('centre'), centre);
gl.uniform2f(uniform('size'), width, height);
gl.uniform3f(uniform('depths'), back * size, Math.max((front - back) * size, 8 * fine * lineWidth), +is3d);
gl.uniform3fv(uniform('paper'), paper.map(channel => channel / 255));
gl.uniform1f(uniform('scale'), size);
gl.uniform1f(uniform('lineWidth'), fine * lineWidth);
gl.depthMask(true);
gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
gl[is3d ? 'enable' : 'disable'](gl.DEPTH_TEST);
gl[is3d ? 'disable' : 'enable'](gl.BLEND);
gl.drawElements(gl.TRIANGLES, 6 * pieces.early, gl.UNSIGNED_INT, 0);
gl.depthMask(false);
gl.enable(gl.BLEND);
gl.drawElements(gl.TRIANGLES, 6 * (pieces.count - pieces.early), gl.UNSIGNED_INT, 24 * pieces.early);
pen.drawImage(gl.canvas, 0, 0, stage.width, stage.height);
return true;
}
const leavesTrail = layout => isAgent(layout) && [POINT, ARROW, SPHERE, BOX].includes(layout.form);
function placesIn(frame) {
return film.frames[frame].reel.places ??= inFrame(frame, index => new Map([...bodiesIn(index)].map(
([member, track]) => [member, inWorld(middleOf(tracks.layout[track], rowAt(track, index)))])));
}
function eachPastPlace(track, frame, length, visit) {
const layout = tracks.layout[track], {index} = shown.frame;
for (let row = shown.row[track]; row >= tracks.start[track]; row -= layout.width) {
if (layout.points === 1 || layout.form === ARROW) projectPoint(layout, row, 0); else project(...middleOf(layout, row));
visit();
if (words[row] <= index - length) return;
}
if (frame === index || shownBodies().get(memberOf(track)) !== track) return;
for (let past = frame - index - 1; past >= Math.max(0, frame - length); past -= film.frames[past].index + 1) {
const place = placesIn(past).get(memberOf(track));
if (!place) return;
project(...inQuanta(place));
visit();
}
}
function paintTrail(track, frame, length, opacity, width) {
const jump = Math.min(view.across, view.along) * pixelsAUnit() / 3;
let x = NaN, y = NaN;
startLine(words[shown.row[track] + COLOUR] & ~255 | opacity, width);
eachPastPlace(track, frame, length, () => {
if (Math.abs(px - x) < jump && Math.abs(py - y) < jump) pen.lineTo(px, py); else pen.moveTo(px, py);
x = px, y = py;
});
}
function paintTrails(frame) {
const movers = shown.live.filter(track => leavesTrail(tracks.layout[track]));
for (const length of [30, 12]) for (const track of movers) paintTrail(track, frame, length, 48, devicePixelRatio);
}
function paintRing({track, cell}, frame, trails) {
const ratio = devicePixelRatio, layout = tracks.layout[track];
if (isAgent(layout)) paintTrail(track, frame, trails ? Infinity : 60, 255, 2 * ratio);
endPath();
const {x, y, radius} = ringOf({track, cell});
for (const [style, width] of [[styleOf(reel.background | 255), 5], [ink, 2]]) {
Object.assign(pen, {strokeStyle: style, lineWidth: width * ratio});
pen.beginPath();
pen.arc(x, y, radius + 6 * ratio, 0, 7);
pen.stroke();
}
}
function paint(frame, trails, found, isRough) {
pen.clearRect(0, 0, stage.width, stage.height);
pen.fillStyle = styleOf(reel.background);
pen.fillRect(0, 0, stage.width, stage.height);
pen.lineCap = pen.lineJoin = 'round';
const nearest = towards.reduce((bits, part, axis) => bits | (part > 0) << axis, 0);
if (space) startLine(0x88888866 | 0, devicePixelRatio), traceEdges(is3d ? 8 : 4, nearest, projectSpace);
const lineWidth = Math.max(view.lineWidth * pixelsAUnit() / Math.sqrt(view.zoom), 0.3);
for (const track of shown.images) paintFigure(track, lineWidth);
if (trails) paintTrails(frame);
endPath();
if (!paintWithGl(lineWidth, isRough)) paintInOrder(lineWidth);
if (found) paintRing(found, frame, trails);
}
let picked = null;
function meetsBox(row, x, y) {
const eye = inQuanta(unproject(x, y));
let enters = -Infinity, leaves = Infinity;
for (let axis = 0; axis < 3; ++axis) {
const ends = [0, 3].map(end => (words[row + POINTS + end + axis] - eye[axis]) / towards[axis]);
enters = Math.max(enters, Math.min(...ends)), leaves = Math.min(leaves, Math.max(...ends));
}
return enters <= leaves;
}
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
function cellAt(track, place) {
const at = shown.row[track] + POINTS, point = inQuanta(place);
const {width, height, data} = imageOf(track, words[shown.row[track] + tracks.layout[track].extra]).pixels;
const sides = [width, height].map((count, axis) => (words[at + 2 + axis] - words[at + axis]) / count);
const [x, y] = sides.map((side, axis) => Math.floor((point[axis] - words[at + axis]) / side));
if (!(x >= 0 && x < width && y >= 0 && y < height)) return null;
return {x, y, colour: new DataView(data.buffer).getInt32(4 * (y * width + x)), side: Math.max(...sides),
middle: [words[at] + (x + 0.5) * sides[0], words[at + 1] + (y + 0.5) * sides[1], ground]};
}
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
function ringOf({track, cell}) {
const [low, high] = boundsOf(visit => {
if (cell) project(...cell.middle), visit(cell.side * scale / 2);
else eachPoint(tracks.layout[track], shown.row[track], visit);
});
return {x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2, radius: Math.max(high[0] - low[0], high[1] - low[1]) / 2};
}
function follow(found) {
if (!found || picked.place) return;
const place = inWorld(shownMiddle(found.track)), last = picked.lastPlace ?? place;
picked.lastPlace = place;
)web",
R"web(if (view.isWhole || !state.follows) return;
view.centre = view.centre.map((value, axis) => value + place[axis] - last[axis]);
aim();
}
function linesOf({track, cell}) {
const layout = tracks.layout[track], row = shown.row[track];
if (!picked.place && layout.fields.length > 0) return fieldsOf(layout, row);
const error = 10 ** Math.ceil(Math.log10(reel.quantum));
const lines = inWorld(cell?.middle ?? shownMiddle(track)).slice(0, layout.dimension)
.map((value, axis) => ['xyz'[axis], String(+(Math.round(value / error) * error).toPrecision(12))]);
if (cell) lines.unshift(['cell', `${cell.x}, ${cell.y}`]);
const colour = cell ? cell.colour : words[row + COLOUR];
const named = film.series.find(series => series.countsColour === colour);
return [...lines, named ? ['counted as', named.name] : ['colour', styleOf(colour).replace(/ff$/, '')]];
}
function moveCardOff({x, y}) {
const covers = () => {
const {left, right, top, bottom} = $('agent').getBoundingClientRect(), margin = 12;
const [across, down] = [x, y].map(value => value / devicePixelRatio);
return across > left - margin && across < right + margin && down > top - margin && down < bottom + margin;
};
if (!covers()) return;
$('agent').classList.toggle('moved');
if (covers()) $('agent').classList.toggle('moved');
}
function showCard(found) {
$('agent').hidden = !picked;
if (!picked) return;
$('follow').hidden = !!picked.place;
$('follow').setAttribute('aria-pressed', state.follows);
$('name').textContent = picked.name;
const lines = found ? linesOf(found) : [['not in this frame', '']];
if (!picked.place) lines.push(['key', String(picked.key)]);
$('values').replaceChildren();
for (const [name, value] of lines) {
const line = add($('values'), 'tr');
add(line, 'th', name);
add(line, 'td', value);
}
if (found) moveCardOff(ringOf(found));
}
const INKS = [0xd9532cff, 0x1f8a8aff, 0x7a5cc7ff, 0xc99700ff, 0x3b7dd8ff, 0xc2458fff, 0x5b9a2dff, 0x8c6239ff];
const contrast = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
function countColours(index) {
const all = new Map(), kinds = new Map(), bodies = bodiesIn(index);
const count = (counts, colour) => counts.set(colour, (counts.get(colour) ?? 0) + 1);
for (let track = 0; track < tracks.count; ++track) {
const layout = tracks.layout[track], row = layout.mark ? -1 : rowAt(track, index), kind = reel.kinds[layout.kind];
if (row < 0) continue;
if (layout.form === IMAGE) {
const cells = new DataView(pixelsOf(words[row + layout.extra]).data.buffer);
for (let at = 0; at < cells.byteLength && cells.byteLength < 2e6; at += 4) count(all, cells.getInt32(at));
} else if (!isAgent(layout) || bodies.get(memberOf(track)) === track) {
if (!kinds.has(kind)) kinds.set(kind, new Map());
for (const counts of [all, kinds.get(kind)]) count(counts, words[row + COLOUR]);
}
}
return {all, kinds};
}
function sampleFrames(list) {
const peaks = list.map(series => film.frames.reduce((best, _, i) => valueIn(i, series) > valueIn(best, series) ? i : best, 0));
const frames = new Set([...[0, 0.5, 1].map(share => Math.round(share * lastFrame())), ...peaks.slice(0, 8)]);
return [...frames].map(frame => ({frame, ...inFrame(frame, countColours)}));
}
function countedColour(series, samples) {
const known = samples.map(({frame, all}) => ({all, value: valueIn(frame, series), step: film.frames[frame].step}))
.filter(({value, step}) => value !== null && (value !== 0 || step > 0));
const fits = colour => known.every(({all, value}) => (all.get(colour) ?? 0) === value);
if (series.countsColour !== undefined && fits(series.countsColour)) return series.countsColour;
const colours = [...known.find(({value}) => value > 0)?.all.keys() ?? []].filter(fits);
return colours.length === 1 ? colours[0] : undefined;
}
function kindColour(name, samples) {
const counts = new Map();
for (const {kinds} of samples)
for (const [colour, count] of kinds.get(name) ?? []) counts.set(colour, (counts.get(colour) ?? 0) + count);
const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
return [...counts].find(([, count]) => count > 0.8 * total)?.[0];
}
function colourSeries(list) {
const samples = list.length > 0 ? sampleFrames(list) : [];
for (const series of list) {
series.countsColour = series.isCensus ? undefined : countedColour(series, samples);
const census = series.isCensus ? series : series.repeats;
series.colour = kindColour(census?.name, samples) ?? series.countsColour;
series.countsThings = !!census || series.colour !== undefined;
}
const taken = samples.flatMap(({all}) => [...all].sort((a, b) => b[1] - a[1]).slice(0, 6).map(([colour]) => colour));
const isFree = colour => taken.every(other => contrast(channelsOf(colour), channelsOf(other)) > 70);
const spare = [...INKS.filter(isFree), ...INKS.filter(colour => !isFree(colour))];
let used = 0;
for (const series of list) {
const isTotal = series.name === 'population' && series.colour === undefined && used === 0;
const colour = isTotal ? 0x8a8f98ff : series.colour ?? spare[used++ % spare.length];
series.style = styleOf(colour | 255);
series.isFaint = (colour & 255) === 0 || contrast(channelsOf(colour), paper) < 60;
if ((colour & 255) === 0) series.style = styleOf(reel.background | 255);
}
}
const greatestOf = ({values}) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
function groupSeries() {
const repeats = (own, census) => !own.isCensus && census.isCensus && greatestOf(own) > 0 &&
own.values.every((value, i) => value === census.values[i] || (census.values[i] === null && value <= 1));
for (const series of film.series) series.repeats = film.series.find(census => repeats(series, census));
const list = film.series.filter(series => !film.series.some(own => own.repeats === series));
colourSeries(list);
const groups = [];
for (const series of [...list].sort((a, b) => b.countsThings - a.countsThings)) {
const isWhole = series.values.every(value => Number.isInteger(value ?? 0)), size = greatestOf(series);
const isNear = other => size === 0 || Math.max(size / other, other / size) <= (isWhole ? 100 : 10);
const flattens = known => size > 4 * known.greatestCount;
const group = groups.find(known => series.countsThings || (known.isWhole === isWhole && isNear(known.size) && !flattens(known)));
if (group) group.list.push(series), group.size = Math.max(group.size, size);
else groups.push({isWhole, size, greatestCount: Infinity, list: [series]});
if (series.countsThings) groups[0].greatestCount = groups[0].size;
}
for (const group of groups) group.list = list.filter(series => group.list.includes(series));
return groups;
}
let plots = [], alone = null;
const PLOT_MARGIN = {left: 40, right: 8, top: 7, bottom: 16};
const compact = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
function tickText(value, most) {
if (value !== 0 && (most < 1e-2 || most >= 1e15)) return value.toExponential(1).replace('.0', '');
return most < 1e4 ? String(+value.toPrecision(4)) : compact.format(value);
}
function roundStep(least) {
const power = 10 ** Math.floor(Math.log10(least));
return power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10);
}
function makePlots() {
const groups = groupSeries();
const look = JSON.stringify(groups.map(({list}) => list.map(series => [series.name, series.isCensus, series.style])));
const isSame = look === film.look;
if (!isSame) $('plots').replaceChildren();
plots = groups.map((group, i) => ({...isSame ? plots[i] : addPlot(group.list), ...group}));
film.look = look;
for (const {canvas, list} of plots) canvas.parentNode.hidden = !list.some(series => series.varies);
}
function addPlot(list) {
const figure = add($('plots'), 'figure'), legend = add(figure, 'figcaption'), canvas = add(figure, 'canvas');
const labels = list.map(series => {
const entry = Object.assign(add(legend, 'button'), {title: 'Show it alone, or all again'});
entry.onclick = acting(() => alone = alone === series ? null : series);
add(entry, 'i').style.background = series.style;
entry.append(series.name + ' ');
return add(entry, 'b');
});
canvas.setAttribute('role', 'img');
canvas.setAttribute('aria-label', list.map(series => series.name).join(', ') + ', by step');
canvas.onpointerdown = canvas.onpointermove = event => {
if (!event.buttons) return;
const {left, right} = PLOT_MARGIN, [first, last] = [film.steps[0], film.steps.at(-1)];
const step = first + (event.offsetX - left) / (canvas.clientWidth - left - right) * (last - first);
const gap = frame => Math.abs(film.frames[frame].step - step);
seek(film.frames.reduce((best, _, frame) => gap(frame) < gap(best) ? frame : best, 0));
};
return {canvas, labels};
}
function scaleOf(list, isWhole, intervals) {
let low = 0, high = 0;
for (const {values} of list) for (const value of values) low = Math.min(low, value), high = Math.max(high, value);
if (low === high) high = 1;
const step = Math.max(roundStep(high / intervals - low / intervals), isWhole ? 1 : 0);
return {low, high, step};
}
function paintPlot(plot, frame) {
const list = plot.list.includes(alone) ? [alone] : plot.list;
const {canvas} = plot, chart = canvas.getContext('2d'), {left, right, top, bottom} = PLOT_MARGIN;
resize(canvas);
const width = canvas.clientWidth - left - right, height = canvas.clientHeight - top - bottom;
if (width <= 0 || height <= 0) return;
const first = film.steps[0], span = film.steps.at(-1) - first || 1;
const {low, high, step} = scaleOf(list, plot.isWhole, Math.max(2.5, height / 14));
const xOf = at => left + width * (at - first) / span, yOf = value => top + height * (high - value) / (high - low);
const rule = (style, ...box) => (chart.fillStyle = style, chart.fillRect(...box));
const write = (text, textAlign, x, y) => Object.assign(chart, {textAlign, fillStyle: ink + 'c0'}).fillText(text, x, y);
chart.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
chart.clearRect(0, 0, canvas.width, canvas.height);
Object.assign(chart, {font: '10px system-ui, sans-serif', textBaseline: 'middle', lineJoin: 'round'});
for (let i = Math.ceil(low / step); i * step <= high; ++i) {
rule(ink + (i === 0 ? '70' : '1c'), left, Math.round(yOf(i * step)), width, 1);
write(tickText(i * step, Math.max(high, -low)), 'right', left - 5, yOf(i * step));
}
const stride = Math.max(1, roundStep(span * 60 / width));
write('step', 'right', left - 14, top + height + 11);
for (let i = Math.ceil(first / stride); i * stride <= first + span; ++i) {
const x = xOf(i * stride);
rule(ink + '70', Math.round(x), top + height, 1, 4);
write((i * stride).toLocaleString('en'), x > left + width - 12 ? 'right' : 'center', x, top + height + 11);
}
for (const {values, style, isFaint} of list) {
chart.beginPath();
values.forEach((value, i) => value !== null && chart.lineTo(xOf(film.steps[i]), yOf(value)));
if (isFaint) Object.assign(chart, {strokeStyle: ink + '90', lineWidth: 3.5}).stroke();
Object.assign(chart, {strokeStyle: style, lineWidth: 1.75}).stroke();
}
rule(ink + '88', xOf(film.frames[frame].step) - 0.5, top - 3, 1, height + 3);
}
function showPlots(frame) {
for (const plot of plots) {
plot.list.forEach((series, i) => {
const value = valueIn(frame, series);
plot.labels[i].textContent = value === null ? '–' : short(value);
plot.labels[i].parentNode.classList.toggle('left-out', series !== alone && plot.list.includes(alone));
});
paintPlot(plot, frame);
}
}
const state = {time: 0, playing: false, trails: false, follows: true, isWaiting: false, hasTurned: false};
const frameNow = () => Math.min(Math.floor(state.time), lastFrame());
let requested = false, lastTick = 0;
function framesASecond() {
if (player.onwant) return 30;
const seconds = clamp((film.frames.at(-1).step - film.frames[0].step) / 30, 3, 10);
return clamp(lastFrame() / seconds, 1, 30);
}
function showControls() {
const frame = frameNow(), {step} = film.frames[frame], count = shown.live.length;
const isStill = lastFrame() === 0 && !player.onwant;
Object.assign($('scrub'), {max: lastFrame(), value: frame});
for (const id of ['scrub', 'play', 'speed', 'trails']) $(id).hidden = isStill;
$('scrub').setAttribute('aria-valuetext', 'step ' + step);
$('step').textContent = (isStill && step === 0 ? '' : `step ${step} · `) +
`${count.toLocaleString('en')} shape${count === 1 ? '' : 's'}`;
const label = state.playing ? 'Pause' : 'Play';
if ($('play').textContent !== label) $('play').textContent = label;
$('trails').setAttribute('aria-pressed', state.trails);
$('keys').setAttribute('aria-pressed', !$('help').hidden);
}
function render(isRough = false) {
const frame = frameNow();
gather(film.frames[frame]);
showControls();
showPlots(frame);
resize(stage);
if (state.hasTurned) keepWhole();
state.hasTurned = false;
aim();
const found = findPicked();
follow(found);
paint(frame, state.trails, found, isRough);
showCard(found);
}
const pace = {isSlow: false, ended: 0, timer: 0};
function renderInTime() {
const start = performance.now(), isRough = pace.isSlow && start - pace.ended < 200;
clearTimeout(pace.timer);
render(isRough);
pace.ended = performance.now();
if (isRough) pace.timer = setTimeout(update, 250);
else pace.isSlow = !!shown.pieces && pace.ended - start > 25;
}
function want(steps) {
if (state.isWaiting) return;
state.isWaiting = true;
player.onwant(steps);
}
function advance(seconds) {
const before = frameNow(), rate = framesASecond() * $('speed').value;
state.time = Math.min(state.time + seconds * rate, lastFrame() + Math.max(1, rate / 4));
if (!player.onwant && state.time >= lastFrame()) seek(lastFrame());
requested ||= frameNow() !== before;
const owed = Math.floor(state.time - lastFrame());
if (owed < 1 || state.isWaiting) return;
state.time -= owed;
want(owed);
}
function tick(now) {
tick.pending = false;
if (film.frames.length === 0) return;
if (state.playing) advance(clamp((now - lastTick) / 1000, 0, 0.25));
lastTick = now;
if (requested) renderInTime();
requested = false;
tick.pending ||= state.playing && requestAnimationFrame(tick);
}
function update() {
requested = true;
tick.pending ||= requestAnimationFrame(tick);
}
function seek(frame) {
const isPastTheEnd = frame > lastFrame() && frameNow() === lastFrame();
Object.assign(state, {time: clamp(frame, 0, lastFrame()), playing: false});
if (isPastTheEnd && player.onwant) want(frame - lastFrame());
update();
}
function play(on) {
state.playing = on && (lastFrame() > 0 || !!player.onwant || film.frames.length === 0);
state.time = state.playing && !player.onwant && frameNow() === lastFrame() ? 0 : Math.max(0, frameNow());
lastTick = performance.now();
update();
}
function changeSpeed(by) {
$('speed').selectedIndex = clamp($('speed').selectedIndex + by, 0, $('speed').length - 1);
}
function save() {
render();
const name = `${reel.title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60) || 'frame'}-${shown.frame.step}.png`;
stage.toBlob(blob => download(blob, name));
}
function resetView() {
Object.assign(view, {azimuth: reel.azimuth, elevation: reel.elevation});
fit();
}
function zoomByKey(factor) {
const found = findPicked(), ring = found && ringOf(found);
zoom(factor, ring?.x, ring?.y);
}
const buttons = {
play: () => play(!state.playing), fit, save, trails: () => state.trails = !state.trails,
follow: () => state.follows = !state.follows, drop: () => picked = null,
keys: () => $('help').hidden = !$('help').hidden, dismiss: () => $('help').hidden = true,
};
const nudge = (x, y) => pans => drag(x * devicePixelRatio, y * devicePixelRatio, pans);
const keys = {
' ': buttons.play, t: buttons.trails, f: fit, r: resetView, i: save, l: buttons.follow, '?': buttons.keys,
arrowleft: () => seek(frameNow() - 1), arrowright: () => seek(frameNow() + 1),
pageup: () => seek(frameNow() - 10), pagedown: () => seek(frameNow() + 10),
home: () => seek(0), end: () => seek(lastFrame()),
'[': () => changeSpeed(-1), ']': () => changeSpeed(1),
'+': () => zoomByKey(1.25), '=': () => zoomByKey(1.25), '-': () => zoomByKey(0.8),
w: nudge(0, 30), a: nudge(30, 0), s: nudge(0, -30), d: nudge(-30, 0),
n: () => pickNext(1), p: () => pickNext(-1),
escape: () => { buttons.drop(); buttons.dismiss(); },
};
)web",
R"web(const acting = action => (...given) => {
if (film.frames.length === 0) return;
action(...given);
update();
};
for (const [id, action] of Object.entries(buttons)) $(id).onclick = acting(action);
$('scrub').oninput = acting(() => seek(+$('scrub').value));
let wasTabbedTo = false;
addEventListener('pointerdown', () => wasTabbedTo = false, true);
function isForControl(key, control) {
if (control.matches('textarea, input:not([type=range], [type=checkbox])')) return true;
if (key === ' ') return wasTabbedTo && control.matches('button, select, summary, [type=checkbox]');
return $('panel').contains(control) || (control.matches('select') && key.length > 1);
}
addEventListener('keydown', event => {
const key = event.key?.toLowerCase();
wasTabbedTo ||= key === 'tab';
if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key) || isForControl(key, event.target)) return;
event.preventDefault();
if (key === ' ') document.activeElement.blur();
acting(keys[key])(event.shiftKey);
});
const fingers = new Map();
let travelled = 0;
const placeOf = event => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
const tellPointer = event => player.onpointer?.(unproject(...placeOf(event)), event.buttons > 0);
function drag(x, y, pans) {
if (pans || !is3d) return pan(x, y);
orbit(x, y);
state.hasTurned = true;
}
function moveFinger(id, [x, y], pans) {
const last = fingers.get(id), other = [...fingers.values()].find(finger => finger !== last);
travelled = Math.max(travelled, Math.hypot(x - last[0], y - last[1]) / devicePixelRatio);
if (travelled <= 5) return;
fingers.set(id, [x, y]);
if (!other) return drag(x - last[0], y - last[1], pans);
const spread = Math.hypot(x - other[0], y - other[1]) / Math.hypot(last[0] - other[0], last[1] - other[1]);
pan((x - last[0]) / 2, (y - last[1]) / 2);
zoom(spread || 1, (x + other[0]) / 2, (y + other[1]) / 2);
}
stage.oncontextmenu = event => event.preventDefault();
stage.onpointerdown = acting(event => {
stage.setPointerCapture(event.pointerId);
travelled = fingers.size > 0 ? Infinity : 0;
fingers.set(event.pointerId, placeOf(event));
tellPointer(event);
});
stage.onpointermove = event => {
if (film.frames.length > 0) tellPointer(event);
if (fingers.has(event.pointerId)) acting(moveFinger)(event.pointerId, placeOf(event), event.shiftKey || event.buttons > 1);
};
stage.onpointerup = stage.onpointercancel = acting(event => {
tellPointer(event);
if (fingers.delete(event.pointerId) && event.type === 'pointerup' && travelled <= 5)
pickAt(...placeOf(event), (event.pointerType === 'touch' ? 22 : 12) * devicePixelRatio);
});
stage.onpointerleave = () => player.onpointer?.(null, false);
stage.addEventListener('wheel', acting(event => {
event.preventDefault();
zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...placeOf(event));
}), {passive: false});
const player = {
get onwant() { return state.onwant; },
set onwant(handler) {
Object.assign(state, {onwant: handler, isWaiting: false});
update();
},
onpointer: null,
panel: $('panel'),
play,
download,
get isPlaying() { return state.playing; },
replace(description, bytes) {
const isFirst = film.frames.length === 0;
clearFilm();
readReel(description, bytes);
extendFilm();
Object.assign(state, {time: lastFrame(), isWaiting: false});
picked = null;
setBackground(reel.background);
$('title').textContent = reel.title;
this.notify(reel.notice);
makePlots();
resize(stage);
if (isFirst) resetView(); else fit();
render();
update();
},
append(description, bytes) {
if (film.frames.length === 0) return this.replace(description, bytes);
const variety = () => film.series.map(series => !!series.varies).join();
const wasAtTheEnd = frameNow() === lastFrame(), [known, was3d] = [variety(), is3d];
readReel(description, bytes);
const dropped = extendFilm();
state.time = Math.max(0, state.time - dropped + (wasAtTheEnd ? reel.steps.length : 0));
state.isWaiting = false;
if (view.isWhole && (!view.hasSize || is3d !== was3d)) fit();
if (view.isWhole) keepWhole(), chooseLineWidth();
if (variety() !== known || film.added % 256 === 0 || Number.isInteger(Math.log2(film.added))) makePlots();
useReel(shown.frame.reel);
aim();
update();
},
addButton(label, action) {
const button = Object.assign(document.createElement('button'), {textContent: label, onclick: action});
$('keys').before(button);
return button;
},
notify(text) { $('notice').textContent = text; },
};
new ResizeObserver(update).observe(stage);
addEventListener('resize', update);
addEventListener('pageshow', update);
if ($('description').textContent) {
const text = atob($('tracks').textContent), bytes = new Uint8Array(text.length);
for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
$('tracks').remove();
player.replace(JSON.parse($('description').textContent), bytes);
}
</script>
)web"};

inline constexpr const char* after_extra[] = {R"web(
</html>
)web"};

}  // namespace tropism::detail::player
