// Which series to show, in what colours, and which of them share a scale.

const INKS = [0xd9532cff, 0x1f8a8aff, 0x7a5cc7ff, 0xc99700ff, 0x3b7dd8ff, 0xc2458fff, 0x5b9a2dff, 0x8c6239ff];
const contrast = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

// How many agents, cells and other parts have each colour in a frame: in all, and for each kind's name.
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

// A few frames, with the one in which each series is greatest.
function sampleFrames(list) {
  const peaks = list.map(series => film.frames.reduce((best, _, i) => valueIn(i, series) > valueIn(best, series) ? i : best, 0));
  const frames = new Set([...[0, 0.5, 1].map(share => Math.round(share * lastFrame())), ...peaks.slice(0, 8)]);
  return [...frames].map(frame => ({frame, ...inFrame(frame, countColours)}));
}

// The one colour of which a series is the count in every sample. It keeps the colour that it had while that fits.
// A 0 before the first step is no evidence: a model may draw its first cases before it counts them.
function countedColour(series, samples) {
  const known = samples.map(({frame, all}) => ({all, value: valueIn(frame, series), step: film.frames[frame].step}))
      .filter(({value, step}) => value !== null && (value !== 0 || step > 0));
  const fits = colour => known.every(({all, value}) => (all.get(colour) ?? 0) === value);
  if (series.countsColour !== undefined && fits(series.countsColour)) return series.countsColour;
  const colours = [...known.find(({value}) => value > 0)?.all.keys() ?? []].filter(fits);
  return colours.length === 1 ? colours[0] : undefined;
}

// The colour of most of a kind's members, if there is one.
function kindColour(name, samples) {
  const counts = new Map();
  for (const {kinds} of samples)
    for (const [colour, count] of kinds.get(name) ?? []) counts.set(colour, (counts.get(colour) ?? 0) + count);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  return [...counts].find(([, count]) => count > 0.8 * total)?.[0];
}

// A series that counts something in the picture takes its colour. The rest take colours that the picture lacks.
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

// Lists of series, one for each plot. Counts of things in the picture share a scale. Other whole numbers
// share one if they are within a factor of 100, and fractions if they are within 10. But a series that is
// over four times the counts would flatten them, and goes elsewhere.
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
  for (const group of groups) group.list = list.filter(series => group.list.includes(series));  // in the model's order
  return groups;
}
