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

// A spark, shard or mote: a quad of its own. Lengths are in the actor's longest side, with x to the
// right, y down and z towards the viewer. On a mesh `position` runs along the model's own axes, with
// z = 0 in the middle of its bounds, while `right` and `down` lie in the camera's plane.
struct Piece {
  float index;    // From 0.
  vec2 uv;        // The place on the body that it comes from.
  vec3 rest;      // Mesh only: that place, as Pixel.position has it.
  vec3 position;  // Of its centre, from the actor's top left. It starts at that place.
  vec2 right;     // From its centre to the middle of its right side. It is not drawn while 0.
  vec2 down;
  vec4 color;     // Linear light with straight alpha. It starts as the image's at that place.
  vec2 span;      // Above 0, it shows the body from uv - span to uv + span instead of `color`.
  vec4 data;      // The effect's own, from on_piece to on_piece_pixel.
};
