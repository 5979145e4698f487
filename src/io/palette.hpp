#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace actorfx::detail {

/// 0xRRGGBB, in sRGB.
using PackedRgb = std::uint32_t;

/// From 0 to 63, by an 8x8 Bayer matrix. An ordered dither holds still from frame to frame, where
/// error diffusion would boil.
int dither_threshold(int x, int y);

/// A few colours that stand for many. If there are few enough, all stay exact; so do those of
/// large flat areas, which would otherwise flicker between frames.
class Palette {
 public:
  Palette(std::vector<PackedRgb> pixels, std::size_t limit);

  [[nodiscard]] const std::vector<std::array<int, 3>>& colors() const { return colors_; }
  /// The entry for one of the given pixels. Smooth gradients are dithered by position.
  [[nodiscard]] int entry_for(PackedRgb pixel, int x, int y) const;

 private:
  /// One distinct colour of the pixels.
  struct Shade {
    std::array<int, 3> rgb{};
    double weight = 0;
    int nearest = 0;
    int partner = 0;
    int partner_share = 0;  ///< In 64ths.
  };

  void split_into(std::vector<Shade> shades, std::size_t count);
  void refine(std::size_t first_free);
  [[nodiscard]] int nearest_to(const std::array<int, 3>& rgb) const;
  void match(Shade& shade) const;

  std::vector<std::array<int, 3>> colors_;
  std::vector<PackedRgb> keys_;  ///< Sorted; one for each of `shades_`.
  std::vector<Shade> shades_;
};

}  // namespace actorfx::detail
