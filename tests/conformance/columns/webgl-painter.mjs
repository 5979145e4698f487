/**
 * Runs in a page: clears a canvas, makes these draw calls and gives its bytes, bottom row first.
 * A draw has `vert` and `frag`, `uniforms`, `cull`, `blend` and `depth`. Its `textures`, and its
 * `target` if it is offscreen, are positions in the job's list. It has either `count` and `attributes`
 * (for each name, a list of numbers for each vertex, or one list for all), or `format`, `vertices` and
 * `indices`. Bytes are in base 64.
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

  gl.getExtension('OES_texture_float');
  const made = textures.map(({ width, height, isFloat, pixels }) => {
    const texture = gl.createTexture();
    const bytes = pixels ? Uint8Array.fromBase64(pixels) : null;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (isFloat) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F ?? gl.RGBA, width, height, 0, gl.RGBA, gl.FLOAT, new Float32Array(bytes.buffer));
    else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return texture;
  });
  // The engine has a default for a sampler that nothing is bound to.
  const bind = (unit, { at, filter = 'nearest', wrap = 'repeat' } = {}) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, made[at] ?? null);
    for (const name of made[at] ? ['MIN_FILTER', 'MAG_FILTER', 'WRAP_S', 'WRAP_T'] : []) {
      gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[(name.startsWith('WRAP') ? wrap : filter).toUpperCase()]);
    }
  };
  const fill = (kind, data) => {
    gl.bindBuffer(kind, gl.createBuffer());
    gl.bufferData(kind, data, gl.STATIC_DRAW);
  };

  const turn = (feature, on) => (on ? gl.enable(feature) : gl.disable(feature));
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  for (const draw of draws) {
    const key = draw.vert + draw.frag;
    if (!programs.has(key)) programs.set(key, link(draw.vert, draw.frag));
    const { program, attributes, uniforms } = programs.get(key);
    gl.useProgram(program);
    const target = textures[draw.target];
    gl.bindFramebuffer(gl.FRAMEBUFFER, target ? gl.createFramebuffer() : null);
    if (target) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, made[draw.target], 0);
    gl.viewport(0, 0, target?.width ?? width, target?.height ?? height);
    let unit = 0;
    for (const [name, at] of uniforms) {
      const numbers = draw.uniforms?.[name];
      if (name in draw.textures || name === 'fx_pictures' || name === 'fx_fields') {
        bind(unit, draw.textures[name]);
        gl.uniform1i(at, unit++);
      } else if (!numbers) {
        throw new Error(`nothing sets the uniform ${name}`);
      } else if (numbers.length === 16) {
        gl.uniformMatrix4fv(at, false, numbers);
      } else {
        gl.uniform4fv(at, numbers);
      }
    }
    if (draw.format) fill(gl.ARRAY_BUFFER, Uint8Array.fromBase64(draw.vertices));
    for (const [name, at] of attributes) {
      gl.enableVertexAttribArray(at);
      if (draw.format) {
        const position = draw.format.findIndex((attribute) => attribute.name === name);
        const bytesBefore = (end) => draw.format.slice(0, end).reduce((sum, { floats }) => sum + 4 * floats, 0);
        const { floats, isBytes } = draw.format[position];
        gl.vertexAttribPointer(at, isBytes ? 4 : floats, isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT, isBytes, bytesBefore(), bytesBefore(position));
      } else {
        const given = draw.attributes[name];
        const vertices = Array.isArray(given[0]) ? given : Array(draw.count).fill(given);
        fill(gl.ARRAY_BUFFER, Float32Array.from(vertices.flat()));
        gl.vertexAttribPointer(at, vertices[0].length, gl.FLOAT, false, 0, 0);
      }
    }
    turn(gl.DEPTH_TEST, draw.depth);
    turn(gl.CULL_FACE, draw.cull !== 'none');
    gl.cullFace(draw.cull === 'front' ? gl.FRONT : gl.BACK);
    turn(gl.BLEND, draw.blend);
    if (draw.blend) gl.blendFuncSeparate(...draw.blend.map((factor) => gl[factor.toUpperCase()]));
    if (draw.format) {
      const indices = Uint8Array.fromBase64(draw.indices);
      fill(gl.ELEMENT_ARRAY_BUFFER, indices);
      gl.drawElements(gl.TRIANGLES, indices.length / 2, gl.UNSIGNED_SHORT, 0);
    } else {
      gl.drawArrays(gl.TRIANGLES, 0, draw.count);
    }
    for (const [, at] of attributes) gl.disableVertexAttribArray(at);
  }

  const stored = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, stored);
  for (const texture of made) gl.deleteTexture(texture);
  const error = gl.getError();
  if (error) throw new Error(`GL error ${error}`);
  return stored.toBase64();
}
