// Draws large scenes with WebGL 2, where a depth buffer decides what is in front.
// It has no smoothing of its own: it draws at least two pixels to each CSS pixel, and the stage averages them.

// Each piece is a quad, made from three texels: two corners and the third or the two radii. See pieces.js.
const VERTEX_SHADER = `#version 300 es
uniform highp sampler2D pieces;
uniform mat3 turn;      // from quanta to pixels, with y down and z towards the viewer
uniform vec3 centre;    // in quanta
uniform vec2 size;      // of the picture
uniform vec3 depths;    // the least, the range, and 1 in 3D
uniform vec3 paper;
uniform float scale, lineWidth;
out vec4 colour;
out vec3 hazed;         // the share of the background, the depth in pixels, and whether it is lit as round
out vec2 place;         // along and across a capsule, from its start
flat out vec4 capsule;  // its length, its radii, and its rise towards the viewer
flat out vec2 heading;

vec4 texel(int index) { return texelFetch(pieces, ivec2(index & 2047, index >> 11), 0); }
float distanceOf(float depth) { return depths.z * clamp(1. - (depth - depths.x) / depths.y, 0., 1.); }

void main() {
  int first = (gl_VertexID >> 2) * 3, corner = gl_VertexID & 3;
  vec4 one = texel(first), two = texel(first + 1), three = texel(first + 2);
  int rgb = int(one.w), form = int(three.w) & 7;
  colour = vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, two.w) / 255.;
  vec3 a = turn * (one.xyz - centre), b = turn * (two.xyz - centre), at;
  float far = distanceOf(corner < 2 ? a.z : b.z), width = lineWidth * (depths.z > 0. ? 1.7 - 1.1 * far : 1.);
  capsule = vec4(0, 1, 1, 0);
  place = heading = vec2(0);
  if (form <= SOLID) {
    vec2 radii = three.xy * (form == LINE ? width / 2. : scale);
    if (form == LINE && radii.x < .5) {
      if (depths.z > 0.) colour.rgb = mix(paper, colour.rgb, sqrt(2. * radii.x)); else colour.a *= 2. * radii.x;
    }
    radii = max(radii, .5);
    float span = length(b.xy - a.xy), reach = max(radii.x, radii.y);
    heading = span > 1e-3 ? (b.xy - a.xy) / span : vec2(1, 0);
    place = vec2(corner < 2 ? -reach : span + reach, (corner & 1) == 0 ? -reach : reach);
    capsule = vec4(span, radii, b.z - a.z);
    at = vec3(a.xy + heading * place.x + vec2(-heading.y, heading.x) * place.y, a.z);
  } else if (form == DART) {
    vec3 along = turn * two.xyz;
    vec2 tip = vec2[](vec2(-.5, .28), vec2(.5, 0), vec2(-.28, 0), vec2(-.5, -.28))[corner];
    at = a + along * tip.x + vec3(-along.y, along.x, 0) * tip.y;
    far = distanceOf(a.z);
  } else {
    vec3 c = turn * (three.xyz - centre);
    at = corner == 0 ? a : corner == 1 ? b : corner == 2 || form != FACE ? c : b + c - a;
    far = distanceOf(at.z);
    if (form == LIT) {
      vec3 normal = normalize(cross(b - a, c - a));
      normal *= sign(normal.z) * vec3(1, -1, 1);
      float key = max(0., dot(normal, vec3(-.36, .66, .66))), side = max(0., dot(normal, vec3(.8, -.2, .56)));
      colour.rgb = mix(colour.rgb * (.38 + .6 * key + .16 * side * (1. - key)), vec3(1), .2 * key * key);
    }
  }
  hazed = vec3(far * far * float(int(three.w) >> 3) / 100., at.z, form == SOLID);
  gl_Position = vec4(at.xy / size * vec2(2, -2), 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 depths, paper;
in vec4 colour;
in vec3 hazed;
in vec2 place;
flat in vec4 capsule;
flat in vec2 heading;
out vec4 result;

void main() {
  float share = clamp(place.x / max(capsule.x, 1e-3), 0., 1.), radius = mix(capsule.y, capsule.z, share);
  vec2 offset = vec2(place.x - share * capsule.x, place.y) / radius;
  float height = 1. - dot(offset, offset);
  if (height < 0.) discard;
  vec3 rgb = colour.rgb;
  if (hazed.z > .5) {  // as the gradient in figures.js
    float away = length(heading * offset.x + vec2(-heading.y, heading.x) * offset.y + vec2(.28, .4)) / 1.5;
    rgb = away < .4 ? mix(rgb, vec3(1. - away), .6 - 1.4 * away) : mix(rgb, vec3(.07, 0, .13), away - .4);
  }
  float depth = hazed.y + share * capsule.w + radius * sqrt(height);
  gl_FragDepth = .75 - .5 * (depth - depths.x) / depths.y;
  result = vec4(mix(rgb, paper, hazed.x) * colour.a, colour.a);
}`;

// Null if the browser has no WebGL 2.
function openGl() {
  const gl = document.createElement('canvas').getContext('webgl2', {antialias: false});
  if (!gl) return null;
  const program = gl.createProgram();
  const constants = Object.entries(PIECE).map(([name, value]) => `\nconst int ${name} = ${value};`).join('');
  for (const [type, text] of [[gl.VERTEX_SHADER, VERTEX_SHADER.replace('\n', constants)], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return null;
  gl.useProgram(program);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.depthFunc(gl.LEQUAL);
  gl.canvas.addEventListener('webglcontextlost', () => { webgl = undefined; update(); });
  return {gl, uniform: name => gl.getUniformLocation(program, name), room: 0, most: gl.getParameter(gl.MAX_TEXTURE_SIZE)};
}

const LARGE = 5000;  // figures, from which WebGL draws
let webgl;           // undefined until it is needed

function upload(pieces) {
  const {gl} = webgl, rows = Math.ceil(3 * pieces.count / 2048);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 2048, rows, 0, gl.RGBA, gl.FLOAT, pieces.data);
  webgl.uploaded = pieces;
  if (pieces.count <= webgl.room) return;
  webgl.room = 2 * pieces.count;
  const corners = new Uint32Array(6 * webgl.room), order = [0, 1, 2, 2, 1, 3];
  for (let i = 0; i < corners.length; ++i) corners[i] = 4 * (i / 6 | 0) + order[i % 6];
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
}

// Draws all but the images onto the stage; without the averaging if `isRough`.
// Returns false if it cannot, or if the scene is small.
function paintWithGl(lineWidth, isRough) {
  // Once a film has been large it stays so, or its look would change while it plays.
  if (!(film.isLarge ||= shown.live.length >= LARGE) || webgl === null) return false;
  const pieces = shownPieces();
  if (!pieces || !(webgl ??= openGl()) || webgl.gl.isContextLost()) return false;
  if (pieces.count === 0) return true;
  const {gl, uniform, most} = webgl, fine = devicePixelRatio < 2 && !isRough ? 2 : 1, [width, height] = [fine * stage.width, fine * stage.height];
  if (Math.max(width, height, 3 * pieces.count / 2048) > most) return false;
  if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, {width, height});
  if (webgl.uploaded !== pieces) upload(pieces);

  const size = fine * scale, [back, front] = is3d ? depthsOf(pieces) : [0, 0];
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  gl.uniformMatrix3fv(uniform('turn'), true, [...right, ...down, ...towards].map(part => part * size));
  gl.uniform3fv(uniform('centre'), centre);
  gl.uniform2f(uniform('size'), width, height);
  gl.uniform3f(uniform('depths'), back * size, Math.max((front - back) * size, 8 * fine * lineWidth), +is3d);
  gl.uniform3fv(uniform('paper'), paper.map(channel => channel / 255));
  gl.uniform1f(uniform('scale'), size);
  gl.uniform1f(uniform('lineWidth'), fine * lineWidth);
  gl.depthMask(true);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl[is3d ? 'enable' : 'disable'](gl.DEPTH_TEST);
  gl[is3d ? 'disable' : 'enable'](gl.BLEND);
  gl.drawElements(gl.TRIANGLES, 6 * pieces.early, gl.UNSIGNED_INT, 0);
  gl.depthMask(false);
  gl.enable(gl.BLEND);
  gl.drawElements(gl.TRIANGLES, 6 * (pieces.count - pieces.early), gl.UNSIGNED_INT, 24 * pieces.early);
  pen.drawImage(gl.canvas, 0, 0, stage.width, stage.height);
  return true;
}
