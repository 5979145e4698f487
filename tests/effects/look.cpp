#include "effects/look.hpp"

#include <algorithm>
#include <cmath>

#include "material/builtin.hpp"

namespace actorfx::test {
namespace {

std::vector<std::string> names_in(std::span<const detail::BuiltinFile> files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const detail::BuiltinFile& file : files) {
    names.emplace_back(file.name);
  }
  return names;
}

Actor pose(World& world, const Material& material, const Shot& shot) {
  const Actor actor = world.spawn(material, {.seed = 0});
  for (const Assignment& assignment : shot.set) {
    must(world.set(actor, assignment.parameter, assignment.value));
  }
  if (!shot.clip.empty()) {
    must(world.play(actor, shot.clip));
  }
  must(world.advance(shot.time));
  return actor;
}

}  // namespace

Image look(const Material& material, const Image& image, const Shot& shot) {
  Canvas canvas(
      {image.width * shot.scale + 2 * shot.padding, image.height * shot.scale + 2 * shot.padding});
  const Actor actor = pose(canvas.world, material, shot);
  const auto corner = static_cast<float>(shot.padding);
  Placement placement = corner_at(corner, corner);
  placement.scale = {static_cast<float>(shot.scale), static_cast<float>(shot.scale)};
  return canvas.picture({{actor, canvas.upload(image, {.filter = shot.filter}), placement}});
}

Image look_beside_idle(std::string_view material, const Image& image, const Shot& shot) {
  const Material shared = material_of(material, shot.files);
  const Rect cell{0, 0, image.width + 2 * shot.padding, image.height + 2 * shot.padding};
  Canvas canvas({2 * cell.width, cell.height});
  const Actor idle = canvas.world.spawn(shared);
  const Actor busy = pose(canvas.world, shared, shot);
  const SpriteFrame frame = canvas.upload(image, {.filter = shot.filter});
  const auto corner = static_cast<float>(shot.padding);
  const Image both =
      canvas.picture({{busy, frame, corner_at(corner, corner)},
                      {idle, frame, corner_at(corner + static_cast<float>(cell.width), corner)}});
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_TRUE(near(crop(both, {cell.width, 0, cell.width, cell.height}),
                   look("", image, {.padding = shot.padding}), 0));
  return crop(both, cell);
}

Files wider_margin_files() {
  return {.texts = {{"wider.glsl",
                     "/* actorfx\nmargin = 40\norder = 0\n*/\nvoid on_color(inout Pixel p) {}\n"}}};
}

Image look(std::string_view material, const Image& image, const Shot& shot) {
  return look(material_of(material, shot.files), image, shot);
}

Image figure() {
  return image_of(24, 20, [](int x, int y) -> Rgba {
    const double body = 7.9 - std::hypot(x - 12.5, 1.1 * (y - 9));
    const double hole = std::hypot(x - 15, y - 7) - 1.5;
    const int alpha = level(std::clamp(std::min(body, hole), 0.0, 1.0));
    return alpha == 0 ? clear : Rgba{30 + 8 * x, 200 - 7 * y, 60 + 3 * x + 2 * y, alpha};
  });
}

Image coordinates(int width, int height) {
  return image_of(width, height, [](int x, int y) { return Rgba{8 * x, 8 * y, 0, 255}; });
}

Image padded(const Image& image, int padding) {
  return image_of(image.width + 2 * padding, image.height + 2 * padding, [&](int x, int y) {
    const int u = x - padding;
    const int v = y - padding;
    return u >= 0 && v >= 0 && u < image.width && v < image.height ? pixel_at(image, u, v) : clear;
  });
}

int count_of(const Image& image, const Rgba& color) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      count += pixel_at(image, x, y) == color ? 1 : 0;
    }
  }
  return count;
}

Rect covered_by(const Image& image) {
  int left = image.width;
  int top = image.height;
  int right = -1;
  int bottom = -1;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (pixel_at(image, x, y)[3] > 0) {
        left = std::min(left, x);
        top = std::min(top, y);
        right = std::max(right, x);
        bottom = y;
      }
    }
  }
  return right < 0 ? Rect{} : Rect{left, top, right - left + 1, bottom - top + 1};
}

Rgba lit(double r, double g, double b) {
  const auto channel = [](double light) { return level(encode(std::clamp(light, 0.0, 1.0))); };
  return {channel(r), channel(g), channel(b), 255};
}

std::string visible_effect(std::string_view name) {
  return "[effects." + std::string(name) + "]\n" +
         (name == "flow" ? "offset = [0.25, 0.1]\n" : "") +
         (name == "afterimage" ? "offset = [-0.4, 0.2]\n" : "") +
         (name == "embers" ? "start = 'body'\n" : "");
}

std::vector<std::string> effect_names() { return names_in(detail::builtin_effects()); }

std::vector<std::string> preset_names() { return names_in(detail::builtin_presets()); }

std::string use_line(const std::vector<std::string>& presets) {
  std::string text = "use = [";
  for (const std::string& name : presets) {
    text += '"' + name + "\", ";
  }
  return text + "]\n";
}

std::vector<std::vector<std::string>> preset_twenties() {
  const std::vector<std::string> names = preset_names();
  std::vector<std::vector<std::string>> groups((names.size() + 19) / 20);
  for (std::size_t i = 0; i < 20 * groups.size(); ++i) {
    groups[i / 20].push_back(names[i % names.size()]);
  }
  return groups;
}

}  // namespace actorfx::test
