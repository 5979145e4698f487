// A corner of a sprite, or a vertex of a mesh after skinning.
struct Vertex {
  vec3 position;  // Sprite: texels from the frame's top left, y down. Mesh: object space.
  vec3 normal;    // Mesh only.
  vec2 uv;        // Sprite: 0 to 1 over the untrimmed frame. Mesh: its texture coordinates.
  float hull;     // Mesh only: the width of the outline hull, in screen pixels.
};

struct Pixel {
  vec2 uv;       // Where the image is read.
  vec3 rgb;      // Linear light, not multiplied by alpha. On a mesh it is then lit.
  float alpha;
  float border;  // Sprite only: texels that outlines and cells have added around the body so far.
  // Mesh only.
  vec3 emission;  // Added after lighting.
  vec3 position;  // In the rest pose, from the bounds' lowest corner, in their longest side.
  vec3 rest_normal;
  vec3 normal;  // Unit length, in view space, turned towards the camera on a back face.
  vec3 view;    // Unit length, in view space, towards the camera.
  bool inside;  // A back face, seen through a hole.
  bool hull;    // Of the outline hull.
};
