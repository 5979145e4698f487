#pragma once

#include "actorfx/core/value.hpp"

// 3D is as in glTF: right-handed, y up, and a model faces +z.

namespace actorfx {

inline constexpr Mat4 identity_matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// A rotation, of unit length.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;
  bool operator==(const Quat&) const = default;
};

/// Scales, then rotates, then moves.
struct Transform {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  bool operator==(const Transform&) const = default;
};

/// Turns about x, then y, then z, each anticlockwise as seen from the tip of the axis.
Quat rotation_from_degrees(Vec3 degrees);
Mat4 to_matrix(const Transform& transform);

/// An engine with a camera of its own fills this in. Clip space is GL's, with z from -1 to 1.
struct Camera {
  Mat4 view = identity_matrix;
  Mat4 projection = identity_matrix;
};

struct Perspective {
  Vec3 position{0, 0, 3};
  Vec3 target;
  float fov = 40;    ///< Degrees from the bottom of the picture to its top.
  float aspect = 1;  ///< Width over height.
  float near_plane = 0.1F;
  float far_plane = 1000;
};

Camera make_camera(const Perspective& perspective);

}  // namespace actorfx
