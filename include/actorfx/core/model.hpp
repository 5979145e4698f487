#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"
#include "actorfx/core/transform.hpp"
#include "actorfx/core/value.hpp"

namespace actorfx {

enum class AlphaMode { opaque, mask, blend };
enum class Wrap { repeat, clamp, mirror };

/// How a primitive looks before any effect.
struct Surface {
  Color color;                 ///< Multiplies the image and the vertex colours.
  Color emission{0, 0, 0, 1};  ///< Multiplies the emission image, and shows in the dark.
  int image = -1;              ///< In Model::images, or -1.
  int emission_image = -1;
  Filter filter = Filter::linear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;  ///< For `mask`.
  bool double_sided = false;
  bool unlit = false;
};

/// Anticlockwise triangles of one surface. Each array of vertex data but `positions` may be empty;
/// otherwise it is as long as `positions`.
struct Primitive {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< Empty: flat shading.
  std::vector<Vec2> uvs;      ///< (0, 0) is the image's top left.
  std::vector<Color> colors;
  std::vector<std::array<std::uint16_t, 4>> joints;  ///< In Model::joints.
  std::vector<std::array<float, 4>> weights;         ///< Of those joints.
  std::vector<std::uint32_t> indices;                ///< Empty: the vertices in order.
  Surface surface;
};

struct ModelNode {
  int parent = -1;  ///< An earlier node, or -1.
  Transform rest;
  std::string name;
};

/// The vertices that one object of the file gave to a primitive, for hide_parts. An object with
/// several surfaces has one of these for each.
struct ModelPart {
  std::string name;
  int node = -1;
  std::size_t primitive = 0;
  std::size_t first_vertex = 0;
  std::size_t vertex_count = 0;
};

/// Its matrix in a pose is its node's place in the model times `inverse_bind`.
/// With no node it is the identity, for a host that computes every pose itself.
struct Joint {
  int node = -1;
  Mat4 inverse_bind = identity_matrix;
};

enum class AnimatedProperty { position, rotation, scale };
enum class Interpolation { linear, step, cubic };

struct AnimationChannel {
  int node = 0;
  AnimatedProperty property = AnimatedProperty::position;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Seconds, rising.
  /// One for each time; for `cubic` three: tangent in, value, tangent out.
  std::vector<std::array<float, 4>> values;
};

struct ModelAnimation {
  std::string name;
  double duration = 0;  ///< Seconds.
  std::vector<AnimationChannel> channels;
};

/// Plain data, from load_model, parse_gltf, make_shape or your own code. A rigid part that moves
/// is bound to one joint, so a pose is all that any animation produces.
struct Model {
  std::string name;  ///< For messages.
  std::vector<Primitive> primitives;
  std::vector<Image> images;  ///< sRGB.
  std::vector<ModelNode> nodes;
  std::vector<Joint> joints;
  std::vector<ModelAnimation> animations;
  std::vector<Error> warnings;  ///< What the file has and this lacks, such as morph targets.
  std::vector<ModelPart> parts;
};

/// Each is white, one unit wide and centred on the origin. The plane faces up.
enum class Shape { cube, sphere, cylinder, torus, plane };
Model make_shape(Shape shape);

/// Checks every length, index and number. The functions below need a model that passes.
Status check_model(const Model& model);

/// The position in `model.animations`. The error lists the nearest names.
Result<int> find_animation(const Model& model, std::string_view name);

/// Fills `pose` with one matrix for each joint, `seconds` into an animation; with -1, at rest.
/// Outside the animation its first or last pose holds: to loop, wrap `seconds` by its duration.
void sample_pose(const Model& model, int animation, double seconds, std::vector<Mat4>& pose);

struct Bounds {
  Vec3 min;
  Vec3 max;
};

/// Of all vertices in that pose; with none, at rest.
Bounds model_bounds(const Model& model, std::span<const Mat4> pose = {});

}  // namespace actorfx
