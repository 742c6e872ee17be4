#pragma once

namespace tropism::detail::player {

inline constexpr char markup[] = R"html(
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { --paper: #fbf8f1; --ink: #1f2933; --line: #8884; --accent: #d9532c; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html, body { height: 100%; margin: 0; }
body { display: flex; flex-direction: column; background: var(--paper); color: var(--ink);
       font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
main { position: relative; flex: 1; min-height: 120px; }
#stage { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none;
         outline-offset: -2px; }
header { position: absolute; top: 12px; left: 16px; max-width: calc(100% - 32px); max-height: 40%;
         overflow: hidden; overflow-wrap: anywhere; pointer-events: none;
         text-shadow: 0 0 3px var(--paper), 0 0 6px var(--paper), 0 0 9px var(--paper); }
h1 { margin: 0; font-size: 20px; font-weight: 600; white-space: pre-line; }
header p { margin: 0; opacity: .75; font-size: 13px; }
aside { position: absolute; right: 12px; max-width: calc(100% - 24px); max-height: calc(100% - 24px);
        overflow: auto; padding: 10px 14px; border: 1px solid var(--line); border-radius: 10px;
        background: var(--paper); box-shadow: 0 4px 18px #0002; font-size: 13px; }
#agent { top: 12px; }
#help { bottom: 12px; }
caption { text-align: left; font-weight: 600; font-size: 14px; padding-bottom: 4px; }
th { text-align: left; font-weight: 400; opacity: .75; padding-right: 18px; }
#agent td { text-align: right; white-space: pre-wrap; overflow-wrap: anywhere; }
footer { padding: 8px 16px 10px; border-top: 1px solid var(--line); }
#legend, #buttons { display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; }
#legend { column-gap: 16px; font-size: 13px; max-height: 64px; overflow: auto; overflow-wrap: anywhere; }
#legend i { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; }
#plot { display: block; width: 100%; height: 56px; touch-action: none; cursor: ew-resize; }
#scrub { display: block; width: 100%; height: 24px; margin: 0 0 4px; accent-color: var(--accent); }
#step { flex: 1; white-space: nowrap; }
button, select { min-height: 36px; padding: 0 12px; border: 1px solid var(--line); border-radius: 8px;
                 background: var(--paper); color: inherit; font: inherit; cursor: pointer; }
button:disabled { opacity: .4; cursor: default; }
button[aria-pressed=true], #play { background: var(--ink); color: var(--paper); }
#play { width: 72px; }
:focus-visible { outline: 2px solid var(--accent); }
@media (max-width: 520px) {
  footer { padding-inline: 10px; }
  #step { flex-basis: 40%; }
  #plot { height: 40px; }
  #agent { top: auto; bottom: 8px; max-height: 40%; }
}
</style>
<main>
  <canvas id="stage" tabindex="0" role="img" aria-label="The simulation"></canvas>
  <header><h1 id="title"></h1><p id="notice"></p></header>
  <aside id="agent" tabindex="0" hidden><table id="values"></table></aside>
  <aside id="help" hidden><table>
    <caption>Controls</caption>
    <tr><th>Play or pause<td>Space
    <tr><th>A frame back or on<td>← → (ten with Page Up, Page Down)
    <tr><th>First or last frame<td>Home, End
    <tr><th>Slower or faster<td>[ ]
    <tr><th>Pan, or orbit in 3D<td>drag, or W A S D
    <tr><th>Pan in 3D<td>the same with Shift, or two fingers
    <tr><th>Zoom<td>wheel, pinch, or + −
    <tr><th>Pick an agent<td>click, or N P; Esc lets go
    <tr><th>Trails, fit, save<td>T, F, I
  </table></aside>
</main>
<footer>
  <div id="legend"></div>
  <canvas id="plot" role="img" aria-label="The series, each on its own scale"></canvas>
  <input id="scrub" type="range" min="0" aria-label="Frame">
  <div id="buttons">
    <button id="play">Play</button>
    <select id="speed" aria-label="Speed">
      <option value="0.1">0.1×<option value="0.25">¼×<option value="0.5">½×<option value="1" selected>1×
      <option value="2">2×<option value="4">4×<option value="8">8×
    </select>
    <span id="step"></span>
    <button id="trails" aria-pressed="false">Trails</button>
    <button id="fit">Fit</button>
    <button id="save">Save frame</button>
    <button id="keys" aria-pressed="false" aria-label="Show the controls">?</button>
  </div>
</footer>
<noscript>This player needs JavaScript.</noscript>
)html";

}  // namespace tropism::detail::player
