void main() {
  fx_take_values();
  fx_size = uImageSize;
  fx_bounds_min = uBoundsMin;
  fx_bounds_size = uBoundsSize;
  vRest = (aPosition - uBoundsMin) / max(uBoundsSize.x, max(uBoundsSize.y, uBoundsSize.z));
  vRestNormal = aNormal;

  // To skin the mesh, move v.position and v.normal here. The patterns then stick to the skin.
  Vertex v = Vertex(aPosition, aNormal, aUv, 0.0);
  fx_run_vertex(v);
  vec4 seen = uModelView * vec4(v.position, 1.0);
  vUv = v.uv;
  vNormal = uNormalMatrix * v.normal;
  vToCamera = uProjection[3][3] > 0.5 ? vec3(0.0, 0.0, 1.0) : -seen.xyz;
  gl_Position = uProjection * seen;

  if (uHull > 0.5) {
    vec4 moved = uProjection * vec4(vNormal, 0.0);
    vec2 outward = (moved.xy - gl_Position.xy * moved.w / gl_Position.w) * uViewport;
    gl_Position.xy += outward / max(length(outward), 0.0001) * 2.0 * v.hull / uViewport * gl_Position.w;
    gl_Position = v.hull > 0.0 ? gl_Position : vec4(2.0, 2.0, 2.0, 1.0);
  }
}
