void main() {
  $take_values
  fx_size = uImageSize;
  fx_bounds_min = uBoundsMin;
  fx_bounds_size = uBoundsSize;
  vRest = (aPosition - uBoundsMin) / max(uBoundsSize.x, max(uBoundsSize.y, uBoundsSize.z));
  vRestNormal = aNormal;

  // To skin the mesh, pass the moved position and normal here. The patterns then stick to the skin.
  Vertex v = fx_mesh_vertex(aPosition, aNormal, aUv);
  vec3 seen = (uModelView * vec4(v.position, 1.0)).xyz;
  vUv = v.uv;
  vNormal = uNormalMatrix * v.normal;
  vToCamera = uProjection[3][3] > 0.5 ? vec3(0.0, 0.0, 1.0) : -seen;
  if (uHull > 0.5) {
    seen = fx_push_hull_along(seen, vNormal, v.hull, uProjection, uViewport.y);
  }
  gl_Position = uHull > 0.5 && v.hull <= 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : uProjection * vec4(seen, 1.0);
}
