// The plots in the footer, side by side. Each has a legend, and one scale that includes 0.
// A plot is hidden until one of its series has varied.

let plots = [], alone = null;  // the series, if any, that has its plot to itself
const PLOT_MARGIN = {left: 40, right: 8, top: 7, bottom: 16};  // in CSS pixels
const compact = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});

// On an axis that reaches `most`.
function tickText(value, most) {
  if (value !== 0 && (most < 1e-2 || most >= 1e15)) return value.toExponential(1).replace('.0', '');
  return most < 1e4 ? String(+value.toPrecision(4)) : compact.format(value);
}

// The least of 1, 2 or 5 times a power of ten that reaches `least`.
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
