// A control for each option. Every text from the program or the address becomes textContent or a value.

function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// The options NAME-x, NAME-y and NAME-z, if this is one of them.
function componentsOf(option, options) {
  const stemOf = ({name}) => name.match(/^(.+)-[xyz]$/)?.[1];
  return options.filter(other => other === option || stemOf(option) && stemOf(other) === stemOf(option));
}

// The ends that the program gave, or else from nothing to about four times the default, or further to show `value`.
// A vector's components reach as far as its greatest does, both ways.
function spanOf({type, low, high, presets}, components, value = 0) {
  const preset = Number(presets[0]), rounded = size => Number(size.toPrecision(1));
  if (!Number.isFinite(preset) && (low === null || high === null)) return null;
  const greatest = Math.max(...components.map(({presets}) => Math.abs(presets[0]) || 0));
  const usual = rounded(4 * greatest) || (type === 'whole' ? 10 : 1);
  const reach = Math.abs(value) > usual ? rounded(2 * Math.abs(value)) : usual;
  const isSigned = components.length > 1 || preset < 0 || value < 0;
  const min = low ?? (isSigned ? -reach : 0), max = high ?? Math.max(min, 0) + reach;
  const step = 10 ** Math.floor(Math.log10((max - min) / 100));
  return max > min ? {min, max, step: type === 'whole' ? Math.max(1, step) : step} : null;
}

// Six digits, or eight with an opacity, for a colour that the program has accepted.
function hexOf(word) {
  const digits = share => Math.round(255 * Math.min(Math.max(share, 0), 1)).toString(16).padStart(2, '0');
  return word.includes(',') ? word.split(',').map(digits).join('') : word.replace('#', '');
}

// Each of these fills a row, calls `change` with words, and returns a function that shows some.
function addFlag(row, option, change) {
  const box = make(row, 'input', {type: 'checkbox', onchange: () => change([String(box.checked)])});
  return words => { box.checked = !/^(false|off|no|0)$/i.test(words.at(-1)); };
}

function addChoice(row, {choices}, change) {
  const menu = make(row, 'select', {onchange: () => change([menu.value])});
  for (const choice of choices) make(menu, 'option', {textContent: choice, value: choice});
  return words => { menu.value = words.at(-1); };
}

function addList(row, option, change) {
  const area = make(row, 'textarea', {rows: 3, spellcheck: false, placeholder: 'One on each line',
                                      onchange: () => change(area.value.split('\n').filter(Boolean))});
  return words => { area.value = words.join('\n'); };
}

// Emptied, it goes back to the default.
function addText(row, {name}, change) {
  const field = make(row, 'input', {type: 'text', spellcheck: false, autocomplete: 'off',
                                    placeholder: name === '--steps' ? 'never' : '',
                                    onchange: () => change(field.value === '' ? [] : [field.value])});
  return words => { field.value = words.at(-1) ?? ''; };
}

// A browser's picker has no opacity, so the colour keeps the one that it had.
function addColour(row, option, change) {
  const showText = addText(row, option, change);
  let opacity = '';
  const well = make(row, 'input', {type: 'color', ariaLabel: option.name, oninput: () => change([well.value + opacity])});
  return words => {
    showText(words);
    const hex = hexOf(words.at(-1) ?? '000000');
    [well.value, opacity] = ['#' + hex.slice(0, 6), hex.slice(6)];
  };
}

function addNumber(row, option, change, options) {
  const components = componentsOf(option, options);
  const showText = addText(row, option, change), span = spanOf(option, components);
  if (!span || option.name === '--seed' || option.name === '--steps') return showText;
  const slider = make(row, 'input', {type: 'range', ariaLabel: option.name, ...span});
  // An end that the page chose may be refused, as a count of 0 is. Then it moves in, by a few steps at most.
  function slide(tries) {
    const word = slider.value, isAt = end => Number(word) === Number(slider[end]);
    const end = option.low === null && isAt('min') ? 'min' : option.high === null && isAt('max') ? 'max' : null;
    const retry = () => {
      if (slider.value !== word) return;  // the drag has gone on
      slider.stepUp(end === 'min' ? 1 : -1);
      slider[end] = slider.value;
      slide(tries - 1);
    };
    showText([word]);
    change([word], end && tries > 0 ? retry : null);
  }
  slider.oninput = () => slide(4);
  return words => {
    showText(words);
    // Its own values leave its ends alone, or they would move during a drag.
    if (words.at(-1) !== slider.value) Object.assign(slider, spanOf(option, components, Number(words.at(-1))));
    slider.value = words.at(-1);
  };
}

const ADDERS = {flag: addFlag, choice: addChoice, list: addList, text: addText, colour: addColour, whole: addNumber, real: addNumber};

// Returns a function that shows an option's words.
function addControl(parent, option, change, options) {
  const isSteps = option.name === '--steps', id = 'setting-' + keyOf(option.name);
  const row = make(parent, 'div', {className: 'setting'});
  make(row, 'label', {htmlFor: id, textContent: isSteps ? 'pause at step' : option.name.replace(/^--/, '').replaceAll('-', ' ')});
  const show = ADDERS[option.type](row, option, change, options);
  row.children[1].id = id;
  if (option.help && !isSteps) make(row, 'small', {textContent: option.help});
  return show;
}
