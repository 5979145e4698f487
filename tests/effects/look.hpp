#pragma once

#include <string>
#include <vector>

#include "support/canvas.hpp"

namespace actorfx::test {

inline constexpr Rgba clear = {0, 0, 0, 0};
inline constexpr Rgba white = {255, 255, 255, 255};
inline constexpr Rgba black = {0, 0, 0, 255};
inline constexpr Rgba red = {255, 0, 0, 255};
inline constexpr Rgba green = {0, 255, 0, 255};
inline constexpr Rgba blue = {0, 0, 255, 255};

/// How to draw one actor.
struct Shot {
  int padding = 0;  ///< Pixels around the frame.
  int scale = 1;
  Filter filter = Filter::linear;
  double time = 0;
  std::string clip;  ///< Played at time 0, if any.
  std::vector<Assignment> set;
  Files files;
};

/// One actor with seed 0 over a clear background, premultiplied.
Image look(const Material& material, const Image& image, const Shot& shot = {});
Image look(std::string_view material, const Image& image, const Shot& shot = {});

/// As `look`, beside an idle actor of the same material. Expects one draw, and that one untouched.
Image look_beside_idle(std::string_view material, const Image& image, const Shot& shot);
/// An effect that only draws 40 texels more all round, under `wider.amount`. Its file is below.
inline constexpr std::string_view wider_margin = "effects.wider = { source = 'wider.glsl' }\n";
Files wider_margin_files();

/// 24x20 and unlike itself under any turn or flip: a coloured blob with a soft edge and a hole.
/// Its texels with any alpha lie within `figure_bounds`.
Image figure();
inline constexpr Rect figure_bounds{5, 2, 16, 15};
/// Opaque, with 8 times its x in red and 8 times its y in green, so a texel tells where it was.
Image coordinates(int width, int height);

/// `image` with clear texels around it.
Image padded(const Image& image, int padding);
int count_of(const Image& image, const Rgba& color);
/// The smallest rectangle around every pixel with any alpha.
Rect covered_by(const Image& image);
/// An opaque pixel from linear light.
Rgba lit(double r, double g, double b);

/// `[effects.NAME]` with settings under which amount 1 changes the figure.
std::string visible_effect(std::string_view name);
std::vector<std::string> effect_names();
std::vector<std::string> preset_names();
/// A `use` line.
std::string use_line(const std::vector<std::string>& presets);
/// Every preset, in groups of twenty, which is what one material is sure to hold. The last group is
/// filled up from the first.
std::vector<std::vector<std::string>> preset_twenties();

}  // namespace actorfx::test
