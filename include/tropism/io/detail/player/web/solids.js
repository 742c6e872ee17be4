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

// Its depths are in slabs.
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
