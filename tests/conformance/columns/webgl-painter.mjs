/**
 * Runs in a page: clears a canvas, makes these draw calls and gives its bytes, bottom row first.
 * A draw has `vert` and `frag`, `mode`, `count`, `attributes` (for each name, a list of numbers for
 * each vertex, or one list for all), `uniforms`, `cull`, `blend` and `depth`. All share `textures`,
 * whose pixels are in base 64.
 */
export function paint(json) {
  const { api, width, height, textures, draws } = JSON.parse(json);
  const canvas = () => Object.assign(document.createElement('canvas'), { width, height });
  window.painter ??= { gl: canvas().getContext(api, { antialias: false }), programs: new Map() };
  const { gl, programs } = window.painter;

  const link = (vert, frag) => {
    const program = gl.createProgram();
    for (const [type, text] of [[gl.VERTEX_SHADER, vert], [gl.FRAGMENT_SHADER, frag]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(program).map((shader) => gl.getShaderInfoLog(shader));
      throw new Error([gl.getProgramInfoLog(program), ...logs].join('\n'));
    }
    const all = (count, get) => Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => get.call(gl, program, i).name);
    return {
      program,
      attributes: all(gl.ACTIVE_ATTRIBUTES, gl.getActiveAttrib).map((name) => [name, gl.getAttribLocation(program, name)]),
      uniforms: all(gl.ACTIVE_UNIFORMS, gl.getActiveUniform).map((name) => [name, gl.getUniformLocation(program, name)]),
    };
  };

  Object.values(textures).forEach(({ width, height, pixels, filter, wrap }, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.fromBase64(pixels));
    for (const name of ['MIN_FILTER', 'MAG_FILTER', 'WRAP_S', 'WRAP_T']) {
      gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[(name.startsWith('WRAP') ? wrap : filter).toUpperCase()]);
    }
  });

  const turn = (feature, on) => (on ? gl.enable(feature) : gl.disable(feature));
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  for (const draw of draws) {
    const key = draw.vert + draw.frag;
    if (!programs.has(key)) programs.set(key, link(draw.vert, draw.frag));
    const { program, attributes, uniforms } = programs.get(key);
    gl.useProgram(program);
    for (const [name, at] of uniforms) {
      const numbers = draw.uniforms[name];
      if (name in textures) {
        gl.uniform1i(at, Object.keys(textures).indexOf(name));
      } else if (!numbers) {
        throw new Error(`nothing sets the uniform ${name}`);
      } else if (numbers.length === 16) {
        gl.uniformMatrix4fv(at, false, numbers);
      } else {
        gl.uniform4fv(at, numbers);
      }
    }
    for (const [name, at] of attributes) {
      const given = draw.attributes[name];
      const vertices = Array.isArray(given[0]) ? given : Array(draw.count).fill(given);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(vertices.flat()), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(at);
      gl.vertexAttribPointer(at, vertices[0].length, gl.FLOAT, false, 0, 0);
    }
    turn(gl.DEPTH_TEST, draw.depth);
    turn(gl.CULL_FACE, draw.cull !== 'none');
    gl.cullFace(draw.cull === 'front' ? gl.FRONT : gl.BACK);
    turn(gl.BLEND, draw.blend);
    if (draw.blend) gl.blendFuncSeparate(...draw.blend.map((factor) => gl[factor.toUpperCase()]));
    gl.drawArrays(gl[draw.mode], 0, draw.count);
    for (const [, at] of attributes) gl.disableVertexAttribArray(at);
  }

  const stored = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, stored);
  const error = gl.getError();
  if (error) throw new Error(`GL error ${error}`);
  return stored.toBase64();
}
