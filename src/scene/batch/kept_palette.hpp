#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "actorfx/assets/atlas.hpp"
#include "scene/batch/cell_pixels.hpp"

namespace actorfx::detail {

/// The colours and the levels of alpha that an artist used, to which baked pixels are held.
class KeptPalette {
 public:
  /// Of the frames alone, as an image may hold more. Refuses more than 4,096 colours.
  static Result<KeptPalette> of(const Atlas& atlas, const Image& image);

  /// Gives each pixel the nearest colour, and dithers its alpha between the two nearest levels.
  /// A pixel that the artist could have drawn stays as it is.
  void apply(Patch& patch);

 private:
  struct Entry {
    std::uint32_t rgb = 0;
    std::array<float, 3> lab{};
  };
  std::uint32_t nearest_to(std::uint32_t rgb);

  std::vector<Entry> entries_;
  std::vector<int> alphas_;  ///< Rising, from 0.
  std::unordered_map<std::uint32_t, std::uint32_t> nearest_;
};

}  // namespace actorfx::detail
