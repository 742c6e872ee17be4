// The card that describes what is picked.

// The fields of a lattice or other whole say nothing of the part that was picked.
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
