#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/geometry/distance_field.hpp"
#include "gl/gl_object.hpp"

namespace actorfx::detail {

/// The distance fields of one texture's frames, each with its own padding, packed on shelves.
class FieldAtlas {
 public:
  /// Where the complete frame's top left corner lies. The field is made on first use, with no GL
  /// call; a null `image` is a solid rectangle.
  Result<Rect> place(const Image* image, const Frame& frame, int padding, int max_side);
  /// Uploads what is new, and returns the texture. May rebind unit 0.
  GlName upload(GlContext& context, StateGuard& state);
  [[nodiscard]] Size size() const { return size_; }

 private:
  struct Shelf {
    int y = 0;
    int height = 0;
    int used = 0;
  };
  struct Placed {
    Rect area;
    DistanceField field;  ///< Kept for a larger texture, or a lost context.
  };

  Result<Rect> reserve(Size needed, int max_side);

  std::map<std::array<int, 10>, Rect> by_frame_;
  std::vector<Placed> placed_;
  std::vector<Shelf> shelves_;
  Size size_;
  GlObject texture_;
  Size texture_size_;
  std::size_t uploaded_ = 0;
};

}  // namespace actorfx::detail
