// Paints figures on the 2D canvas, as Painter does.

const pen = stage.getContext('2d');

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

// At the back of the scene.
const hazeOf = form => form === FACET || form === REGION ? 0.25 : form === SPHERE || form === BOX || form === TUBE ? 0.5 : 0.85;

// `piece` is one of `slices`, if the figure is painted in those.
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

// All but the images.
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
