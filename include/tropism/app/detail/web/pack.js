// Puts a program and the player into one file: pack.js LOADER.js PROGRAM.wasm NAME COMMAND PAGE.html.
'use strict';
const {readFileSync, writeFileSync} = require('fs');
const {join} = require('path');
const {gzipSync} = require('zlib');

const [loader, wasm, name, command, page] = process.argv.slice(2);
const escaped = text => text.replace(/[&<>"]/g, letter => `&#${letter.charCodeAt(0)};`);

// In a template, {{FILE.EXT}} stands for that file, and {{NAME}} for one of `values`.
function filled(folder, template, values) {
  const read = file => readFileSync(join(folder, file), 'utf8');
  return read(template).replace(/\{\{([\w.]+)\}\}/g, (gap, key) => key.includes('.') ? read(key) : values[key]);
}

const extra = filled(__dirname, 'live.html', {
  name: escaped(name),
  command: escaped(command),
  program: gzipSync(readFileSync(wasm), {level: 9}).toString('base64'),
  loader: readFileSync(loader, 'utf8').replace(/<(?=\/script|!--)/gi, '\\x3c'),
});
writeFileSync(page, filled(join(__dirname, '../../../io/detail/player/web'), 'player.html',
                           {title: escaped(name), tracks: '', description: '', extra}));
