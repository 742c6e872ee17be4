// Reads what Encoder and packed_image() write. A reel is a run of frames that needs no other.
// Its lengths stay in quanta, from its anchor.

const [POINT, ARROW, SEGMENT, SPHERE, BOX, POLYGON, IMAGE, TUBE, POLYLINE, REGION, FACET] = Array(11).keys();
const [COLOUR, WEIGHT, POINTS] = [1, 2, 3];  // columns; the frame is column 0

// The reel in use. A track's rows lie end to end in `words`. A row is named by the index of its first word.
let reel, words, tracks;
const useReel = chosen => ({words, tracks} = reel = chosen);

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

// Leaves it in use. `blobs` has the start and end in `bytes` of each text and image.
function readReel(description, encoded) {
  const count = description.trackCount, bytes = new Uint8Array(encoded.length + 4);
  bytes.set(encoded);
  useReel({...description, bytes, blobs: [], words: new Int32Array(description.wordCount),
           tracks: {count, layout: new Array(count)}});
  for (const name of ['start', 'rows', 'end', 'keyHigh', 'keyLow']) tracks[name] = new Uint32Array(count);
  readTracks();
  reel.wholes = findWholes();
}

// The kinds of dynamics, such as lattices, whose members show an image or several figures at once.
// The player treats other members as agents.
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
    layout.extra = POINTS + layout.points * layout.dimension;  // the radii, or the image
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

// As much of a member's key as a number holds.
const memberOf = track => (tracks.keyHigh[track] & 0x1fffff) * 2 ** 32 + tracks.keyLow[track];
const isAgent = layout => !layout.mark && !reel.wholes.has(layout.kind);
const inWorld = point => point.map((value, axis) => reel.anchor[axis] + value * reel.quantum);
const inQuanta = point => point.map((value, axis) => (value - reel.anchor[axis]) / reel.quantum);

// In quanta. A flat figure lies where the world's z is 0.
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

// The names and values of a row's fields, as text.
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

const images = new Map();  // the last decoded for each track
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
