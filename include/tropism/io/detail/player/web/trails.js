// Where agents have been.

const leavesTrail = layout => isAgent(layout) && [POINT, ARROW, SPHERE, BOX].includes(layout.form);

// Where in the world each agent is, in the last frame of a reel.
function placesIn(frame) {
  return film.frames[frame].reel.places ??= inFrame(frame, index => new Map([...bodiesIn(index)].map(
      ([member, track]) => [member, inWorld(middleOf(tracks.layout[track], rowAt(track, index)))])));
}

// Projects the places of a shown figure in the last `length` frames, latest first, and calls `visit` for each.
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

// A long jump is a wrap, and breaks the line.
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
