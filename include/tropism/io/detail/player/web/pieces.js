// The shown figures as the pieces that gl.js draws. A piece is twelve numbers:
// a point and the colour; a point and the opacity; a point or two radii, and the piece's type and haze.

// A LINE's radii are in line widths. A DISC and a SOLID are capsules too, flat and lit. A FACE is a parallelogram.
const PIECE = {LINE: 0, DISC: 1, SOLID: 2, DART: 3, FACE: 4, FLAT: 5, LIT: 6};
let pieceData = new Float32Array(0), pieceCount = 0;

// Starts a piece with no points, and returns where it is in `pieceData`.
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

// As projectCorner().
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
  if (pieceData[at + 4] !== 0 || pieceData[at + 5] !== 0 || pieceData[at + 6] !== 0) return;
  --pieceCount;  // one of no length is a dot
  at = addPiece(PIECE.LINE, form, colour, 2 * weight);
  setPoint(at + 4, layout, row, 0);
}

// The canvas alone fills polygons of more than three corners, and outlines curves and arrows.
const suitsGl = ({form, outlined, points}) =>
    outlined ? ![POINT, SPHERE, TUBE, ARROW].includes(form) : (form !== POLYGON && form !== REGION) || points === 3;

// Null if a figure does not suit. The `early` pieces are the opaque ones in 3D, and otherwise the marks.
// They last as long as the frame, and as boxes show the same sides.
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

// The least and the greatest, in quanta from the centre. A sample serves, as the depth buffer has room to spare.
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
