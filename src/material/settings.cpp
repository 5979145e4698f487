#include "material/settings.hpp"

#include "core/geometry/frame.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_ramp_colors = 16;

/// The mean step across the wrap of one axis, in mean steps between that axis's other neighbours.
float seam_along(const TextureData& noise, bool vertical) {
  const int length = vertical ? noise.height : noise.width;
  double across = 0;
  double within = 0;
  for (std::size_t y = 0; y < static_cast<std::size_t>(noise.height); ++y) {
    for (std::size_t x = 0; x < static_cast<std::size_t>(noise.width); ++x) {
      const std::size_t next = ((vertical ? y : x) + 1) % length;
      const int step = noise.pixels[y * noise.width + x] -
                       noise.pixels[vertical ? next * noise.width + x : y * noise.width + next];
      (next == 0 ? across : within) += std::abs(step);
    }
  }
  // One level is added, so that a step too small to see is never a seam.
  const double lines = vertical ? noise.width : noise.height;
  return static_cast<float>(across / (within / std::max(length - 1, 1) + lines));
}

std::shared_ptr<const TextureData> finish_texture(TextureData texture) {
  Hash hash;
  hash.add_bytes(texture.pixels);
  for (const int number : {texture.width, texture.height, static_cast<int>(texture.filter)}) {
    hash.add(number);
  }
  texture.hash = hash.value;
  return std::make_shared<const TextureData>(std::move(texture));
}

Result<std::vector<Color>> read_ramp(const Node& node, std::vector<Error>& warnings) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::array));
  if (node.items.size() > max_ramp_colors) {
    return node.error("a ramp has at most 16 colours", "Remove some");
  }
  const ParamDef stop{.name = node.name, .type = ParamType::color, .max = max_color};
  std::vector<Color> ramp;
  for (const Node& item : node.items) {
    ACTORFX_TAKE(const Value color, read_value(item, stop, warnings));
    ramp.push_back({color[0], color[1], color[2], color[3]});
  }
  return ramp;
}

}  // namespace

Result<Filter> read_filter(const Node& node) {
  ACTORFX_TAKE(const int index, read_choice(node, {"linear", "nearest"}));
  return static_cast<Filter>(index);
}

Result<Value> read_unclamped(const Node& node, const ParamDef& param,
                             std::vector<Error>& warnings) {
  Value value;
  if (param.type == ParamType::color) {
    ACTORFX_TAKE(value, read_color(node));
  } else {
    ACTORFX_TAKE(value, read_vector(node, component_count(param.type)));
  }
  for (int i = 0; i < value.count; ++i) {
    if (const float clamped = param.clamp(value[i], i); clamped != value[i]) {
      warnings.push_back(node.error(quote(param.name) + " is " + format_number(value[i]) +
                                        ", which is clamped to " + format_number(clamped),
                                    "Keep it from " + format_number(param.min) + " to " +
                                        format_number(param.clamp(param.max, i))));
      break;
    }
  }
  return value;
}

Result<Value> read_value(const Node& node, const ParamDef& param, std::vector<Error>& warnings) {
  ACTORFX_TAKE(const Value value, read_unclamped(node, param, warnings));
  return param.clamp(value);
}

Result<NoiseRecipe> read_noise_recipe(const Node& node) {
  ACTORFX_TRY(expect_keys(node, {"kind", "cells", "octaves", "seed", "size", "filter", "path"}));
  NoiseRecipe recipe;
  const std::vector<std::string> kinds(noise_kind_names.begin(), noise_kind_names.end());
  ACTORFX_TRY(read_optional(node, "kind", recipe.kind, read_choice, kinds));
  ACTORFX_TRY(read_optional(node, "cells", recipe.cells, read_integer, 1, 1024));
  ACTORFX_TRY(read_optional(node, "octaves", recipe.octaves, read_integer, 1, 8));
  ACTORFX_TRY(read_optional(node, "seed", recipe.seed, read_integer, 0, 0xffffffffLL));
  // The largest texture that every OpenGL ES 3.0 device takes.
  ACTORFX_TRY(read_optional(node, "size", recipe.size, read_integer, 2, 2048));
  return recipe;
}

Result<Setting> SettingReader::initial(const ParamDef& param, bool pixel_art) {
  Setting setting = param.initial;
  if (pixel_art && param.pixel_art_value) {
    setting.value = *param.pixel_art_value;
  }
  if (param.initial_noise) {
    ACTORFX_TAKE(setting.texture, generate(*param.initial_noise, param.filter));
  }
  return setting;
}

Result<Setting> SettingReader::read(const Node& node, const ParamDef& param) {
  Setting setting;
  if (param.type == ParamType::toggle) {
    ACTORFX_TAKE(const bool on, read_bool(node));
    setting.value = on ? 1 : 0;
  } else if (param.type == ParamType::choice) {
    ACTORFX_TRY(read_choice(node, param.choices));
    setting.choice = node.text;
  } else if (param.type == ParamType::ramp) {
    ACTORFX_TAKE(setting.ramp, read_ramp(node, warnings_));
  } else if (param.type == ParamType::noise || param.type == ParamType::image) {
    ACTORFX_TAKE(setting.texture, read_texture(node, param));
  } else {
    ACTORFX_TAKE(setting.value, read_value(node, param, warnings_));
  }
  return setting;
}

Result<SettingReader::SharedTexture> SettingReader::read_texture(const Node& node,
                                                                 const ParamDef& param) {
  const bool is_noise = param.type == ParamType::noise;
  Filter filter = param.filter;
  if (node.kind == Node::Kind::string) {
    return load(node, is_noise ? 0 : -1, filter);
  }
  if (node.kind == Node::Kind::boolean && is_noise && node.number != 0) {
    return generate(param.initial_noise.value_or(NoiseRecipe{}), filter);
  }
  if (node.kind != Node::Kind::table) {
    return node.error(quote(param.name) + " is not a texture",
                      is_noise ? R"(Give a path, or a table such as { kind = "perlin" })"
                               : "Give the path of an image");
  }
  ACTORFX_TRY(read_optional(node, "filter", filter, read_filter));
  if (is_noise && node.find("path") == nullptr) {
    ACTORFX_TAKE(const NoiseRecipe recipe, read_noise_recipe(node));
    return generate(recipe, filter);
  }
  using Names = std::vector<std::string>;
  ACTORFX_TRY(
      expect_keys(node, is_noise ? Names{"path", "filter", "channel"} : Names{"path", "filter"}));
  int channel = is_noise ? 0 : -1;
  ACTORFX_TRY(read_optional(node, "channel", channel, read_choice,
                            Names{"r", "g", "b", "a", "red", "green", "blue", "alpha"}));
  ACTORFX_TAKE(const Node* path, require_key(node, "path"));
  ACTORFX_TRY(expect_kind(*path, Node::Kind::string));
  return load(*path, channel % 4, filter);
}

Result<SettingReader::SharedTexture> SettingReader::generate(const NoiseRecipe& recipe,
                                                             Filter filter) {
  for (const SharedTexture& texture : generated_) {
    if (texture->recipe == recipe && texture->filter == filter) {
      return texture;
    }
  }
  TextureData texture{
      .width = recipe.size, .height = recipe.size, .filter = filter, .recipe = recipe};
  ACTORFX_TAKE(texture.pixels, generate_noise(recipe));
  return generated_.emplace_back(finish_texture(std::move(texture)));
}

Result<SettingReader::SharedTexture> SettingReader::load(const Node& path, int channel,
                                                         Filter filter) {
  const std::string joined = sibling_path(*path.file, path.text);
  SharedTexture& known = loaded_[{joined, channel, filter}];
  if (known) {
    return known;
  }
  if (!files_.image) {
    return path.error("the image " + quote(path.text) + " cannot be read without a callback",
                      "Pass a FileReader with `image`, or use load_material");
  }
  auto image = files_.image(joined);
  if (!image) {
    return path.failed_to_read(joined, image.error());
  }
  ACTORFX_TRY(check_image(*image, joined));
  TextureData texture{.width = image->width,
                      .height = image->height,
                      .channels = channel < 0 ? 4 : 1,
                      .filter = filter,
                      .path = joined};
  if (channel < 0) {
    texture.pixels = std::move(image->pixels);
  } else {
    texture.pixels.resize(image->pixels.size() / 4);
    for (std::size_t i = 0; i < texture.pixels.size(); ++i) {
      texture.pixels[i] = image->pixels[i * 4 + channel];
    }
    check_noise_image(path, texture);
  }
  return known = finish_texture(std::move(texture));
}

void SettingReader::check_noise_image(const Node& node, const TextureData& noise) {
  const auto warn = [&](const std::string& fault, const char* cure) {
    warnings_.push_back(node.error("the noise image " + quote(node.text) + " " + fault, cure));
  };
  if (std::max(noise.width, noise.height) < 32) {
    warn("is too small (" + std::to_string(noise.width) + "x" + std::to_string(noise.height) +
             "), so its pattern will look blocky",
         "Use one of 64x64 or more, such as `actorfx noise` makes");
  }
  const auto [lowest, highest] = std::minmax_element(noise.pixels.begin(), noise.pixels.end());
  if (*highest - *lowest < 96) {
    warn(
        "is flat (" + std::to_string(*lowest) + " to " + std::to_string(*highest) +
            " of 255), so all of it changes at once",
        R"(Stretch its levels, or name the channel that holds it: { path = "...", channel = "a" })");
  }
  if (std::max(seam_along(noise, false), seam_along(noise, true)) > 3) {
    warn("does not tile, so a seed, a sway or a tiling above 1 shows a seam",
         "Use a seamless one, such as `actorfx noise` makes");
  }
}

}  // namespace actorfx::detail
