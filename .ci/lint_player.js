// Lints a page's scripts with ESLint, and its style sheet with CSSTree: lint_player.js FOLDER PAGE.html.
'use strict';
const {readFileSync} = require('fs');
const {join} = require('path');
const {CLIEngine} = require('eslint');
const cssTree = require('css-tree');

const pathOf = name => join(process.argv[2], name);
const read = name => readFileSync(pathOf(name), 'utf8');

function report(name, line, message) {
  console.error(`${pathOf(name)}:${line}: ${message}`);
  process.exitCode = 1;
}

// The page joins the scripts into one, so they are checked as one.
function lintScripts(names, env = {browser: true}, globals = {}) {
  const lines = names.flatMap(name => read(name).split('\n').map((text, i) => ({name, number: i + 1, text})));
  const eslint = new CLIEngine({useEslintrc: false, baseConfig: {
    extends: 'eslint:recommended',
    env: {...env, es2020: true},
    globals,
    parserOptions: {ecmaVersion: 2021, ecmaFeatures: {impliedStrict: true}},
    rules: {eqeqeq: ['error', 'smart'], 'no-eval': 'error', 'no-var': 'error', 'prefer-const': ['error', {destructuring: 'all'}],
            semi: 'error'},
  }});
  for (const fault of eslint.executeOnText(lines.map(line => line.text).join('\n')).results[0].messages) {
    const {name, number} = lines[fault.line - 1];
    report(name, number, `${fault.message} (${fault.ruleId})`);
  }
}

// Each property must exist, and its value must fit its grammar, unless the value uses var().
function lintStyles(name) {
  const onParseError = error => report(name, error.line, error.message);
  cssTree.walk(cssTree.parse(read(name), {positions: true, onParseError}), node => {
    if (node.type !== 'Declaration' || node.property.startsWith('--')) return;
    const hasVariable = cssTree.find(node.value, part => part.name === 'var');
    const error = hasVariable ? cssTree.lexer.checkPropertyName(node.property)
                              : cssTree.lexer.matchDeclaration(node).error;
    if (error) report(name, node.loc.start.line, error.message);
  });
}

const page = read(process.argv[3]), scripts = page.match(/\w+\.js(?=}})/g);
if (process.argv[3] === 'live.html') {
  lintScripts(scripts.filter(name => name !== 'worker.js'), {browser: true}, {player: 'readonly', DecompressionStream: 'readonly'});
  lintScripts(['worker.js'], {worker: true}, {makeProgram: 'readonly', WebAssembly: 'readonly'});
  lintScripts(['pack.js'], {node: true});
} else {
  lintScripts(scripts);
}
page.match(/\w+\.css(?=}})/g).forEach(lintStyles);
