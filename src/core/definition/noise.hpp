#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "actorfx/core/result.hpp"

namespace actorfx::detail {

/// `white` has an unrelated value in every texel, for effects that need random numbers.
enum class NoiseKind { perlin, simplex, voronoi, value, white };
inline constexpr std::array<std::string_view, 5> noise_kind_names = {"perlin", "simplex", "voronoi",
                                                                     "value", "white"};

struct NoiseRecipe {
  NoiseKind kind = NoiseKind::perlin;
  int size = 256;  ///< Texels a side.
  int cells = 4;   ///< Across the tile, in the first octave.
  int octaves = 3;
  std::uint32_t seed = 0;
  bool operator==(const NoiseRecipe&) const = default;
};

/// One byte a texel. It tiles, and every value is equally common. Only integers are used, so a
/// recipe gives the same bytes on every platform. Fails on a number out of range.
Result<std::vector<std::uint8_t>> generate_noise(const NoiseRecipe& recipe);

}  // namespace actorfx::detail
