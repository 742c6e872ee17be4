// Paints the shown frame on the stage, layer by layer.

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

// `found` is what findPicked() gave.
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
