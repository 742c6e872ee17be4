// A control for each option. Every text from the program or the address becomes textContent or a value.

function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// The ends that the program gave, or else from nothing to about four times the default. Typing goes beyond that.
function spanOf({type, low, high, presets}) {
  const preset = Number(presets[0]);
  if (!Number.isFinite(preset) && (low === null || high === null)) return null;
  const reach = Number((4 * Math.abs(preset)).toPrecision(1)) || (type === 'whole' ? 10 : 1);
  const min = low ?? (preset < 0 ? -reach : Math.min(0, preset)), max = high ?? Math.max(min, 0) + reach;
  const step = 10 ** Math.floor(Math.log10((max - min) / 100));
  return max > min ? {min, max, step: type === 'whole' ? Math.max(1, step) : step} : null;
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

function addColour(row, option, change) {
  const showText = addText(row, option, change);
  const well = make(row, 'input', {type: 'color', ariaLabel: option.name, oninput: () => change([well.value])});
  return words => {
    showText(words);
    if (/^#[\da-f]{6}/i.test(words.at(-1))) well.value = words.at(-1).slice(0, 7);
  };
}

function addNumber(row, option, change) {
  const showText = addText(row, option, change), span = spanOf(option);
  if (!span || option.name === '--seed' || option.name === '--steps') return showText;
  const slider = make(row, 'input', {type: 'range', ariaLabel: option.name, ...span});
  slider.oninput = () => {
    showText([slider.value]);
    change([slider.value]);
  };
  return words => {
    showText(words);
    slider.value = words.at(-1);
  };
}

const ADDERS = {flag: addFlag, choice: addChoice, list: addList, text: addText, colour: addColour, whole: addNumber, real: addNumber};

// Returns a function that shows an option's words.
function addControl(parent, option, change) {
  const isSteps = option.name === '--steps', id = 'setting-' + keyOf(option.name);
  const row = make(parent, 'div', {className: 'setting'});
  make(row, 'label', {htmlFor: id, textContent: isSteps ? 'pause at step' : option.name.replace(/^--/, '').replaceAll('-', ' ')});
  const show = ADDERS[option.type](row, option, change);
  row.children[1].id = id;
  if (option.help && !isSteps) make(row, 'small', {textContent: option.help});
  return show;
}
