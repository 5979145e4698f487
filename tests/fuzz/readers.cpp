#include "fuzz/readers.hpp"

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "assets/inputs.hpp"
#include "core/text.hpp"
#include "gl/sprite/sprite_program.hpp"
#include "io/decode.hpp"
#include "io/xml.hpp"
#include "scene/bake.hpp"

namespace actorfx::test {
namespace {

void require(bool holds, const char* what) {
  if (!holds) {
    throw std::logic_error(what);
  }
}

template <class Outcome>
bool accepted(const Outcome& outcome) {
  require(outcome || !outcome.error().cause.empty(), "a refusal has no cause");
  return static_cast<bool>(outcome);
}

Result<Image> any_image(std::string_view = {}) {
  return Image{8, 8, std::vector<std::uint8_t>(256, 200)};
}

FileReader serving(std::string_view text) {
  return {[text](const std::string&) -> Result<std::string> { return std::string(text); },
          any_image};
}

void require_finite_values(const World& world, Actor actor) {
  std::vector<float> values(world.values(actor, {}));
  world.values(actor, values);
  require(
      std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }),
      "a value is not finite");
}

bool use_material(const Result<Material>& material) {
  if (!accepted(material)) {
    return false;
  }
  const detail::MaterialData& data = detail::Access::data(*material);
  World world;
  const Actor actor = world.spawn(*material);
  for (const detail::Clip& clip : data.clips) {
    require(accepted(world.play(actor, clip.name)), "a clip cannot be played");
  }
  for (const double seconds : {0.0, 0.07, 1.3, 1e6}) {
    world.advance(seconds);
    require_finite_values(world, actor);
  }
  require(accepted(world.restore(world.save())), "a saved state cannot be restored");
  const std::vector<float> active(data.value_count, 1);
  require(std::isfinite(data.margin(active.data(), {8, 8}, 1)[0]), "a margin is not finite");
  accepted(compose(data, {.target = detail::Target::mesh}));
  const auto plan = detail::EffectPlan::make(data, detail::Target::sprite);
  return accepted(plan) &&
         accepted(make_sprite_program(data, *plan, {.instances = plan->traits.applies}));
}

bool read_material(std::string_view bytes) {
  return use_material(
      parse_material(bytes, "a", serving("/* actorfx */ void on_color(inout Pixel p) {}")));
}

bool read_effect(std::string_view bytes) {
  return use_material(parse_material("effects.mine.source = 'mine.glsl'", "a", serving(bytes)));
}

/// A folder in which every descriptor has this text, and every image is grey.
detail::SpriteFiles folder_serving(std::string_view text) {
  return {.text = serving(text).text,
          .bytes = serving(text).text,
          .pictures = [](const std::string&) -> Result<detail::Pictures> {
            constexpr int side = 256;
            return detail::Pictures{
                {{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 200)}}};
          },
          .xml = detail::parse_xml,
          .list = [](const std::string&) -> Result<std::vector<std::string>> {
            return std::vector<std::string>{"a.png", "b0.png", "b1.png"};
          }};
}

bool read_scene(std::string_view bytes) {
  const auto text = [bytes](const std::string& path) -> Result<std::string> {
    return std::string(path == "a.scene.toml" ? bytes : "use = ['hit', 'die']");
  };
  const detail::SpriteFiles sprites =
      folder_serving("a.png\nb0\nbounds:0,0,4,4\nb1\nbounds:4,0,4,4");
  const detail::SceneFiles files{
      .reader = {text, any_image},
      .bytes = text,
      .sprite = [&](const detail::SpriteRequest& request) { return open_sprite(request, sprites); },
      .decode = [](std::string_view, const std::string&) { return any_image(); }};
  return accepted(detail::Bake::plan({.input = "a.scene.toml"}, files));
}

bool use_sprite(const Result<LoadedAtlas>& loaded) {
  if (!accepted(loaded)) {
    return false;
  }
  const auto& [atlas, image] = *loaded;
  require(image.pixels.size() == std::size_t{4} * image.width * image.height,
          "an image has the wrong size");
  for (const AtlasFrame& item : atlas.frames) {
    const auto [x, y, width, height] = item.frame.rect;
    require(std::min(x, y) >= 0 && std::min(width, height) > 0 &&
                x + (item.frame.rotated ? height : width) <= image.width &&
                y + (item.frame.rotated ? width : height) <= image.height,
            "a frame lies outside its image");
  }
  for (const AtlasAnimation& animation : atlas.animations) {
    require(!animation.frames.empty() &&
                *std::max_element(animation.frames.begin(), animation.frames.end()) <
                    atlas.frames.size(),
            "an animation has no frames, or one that its atlas lacks");
    require(std::isfinite(atlas.length(animation)), "an animation's length is not finite");
    for (const double seconds : {0.0, 0.35, 1e9}) {
      static_cast<void>(atlas.frame_at(animation, seconds));
    }
  }
  return true;
}

/// Every format of descriptor, as they are told apart by content.
bool read_atlas(std::string_view bytes) {
  accepted(parse_atlas(bytes));
  const detail::SpriteFiles files = folder_serving(bytes);
  require(detail::sort_inputs({"a.atlas", "a.png", "b0.png", "b1.png"}, files).size() <= 4,
          "there are more inputs than files");
  return use_sprite(open_sprite({"a.atlas"}, files));
}

/// Whether a GIF, PNG or WebP may state a size that is within the product's limits, but past the
/// fuzzer's memory. Each has its sides in its first 30 bytes.
bool is_large_image(std::string_view bytes) {
  const auto any_set = [bytes](std::initializer_list<std::size_t> places) {
    return std::any_of(places.begin(), places.end(),
                       [bytes](std::size_t at) { return at < bytes.size() && bytes[at] != 0; });
  };
  return bytes.starts_with("GIF")    ? any_set({7, 9})
         : bytes.starts_with("RIFF") ? any_set({25, 28})
                                     : any_set({18, 22});
}

bool read_image(std::string_view bytes) {
  if (is_large_image(bytes)) {
    return false;
  }
  detail::SpriteFiles files = folder_serving({});
  files.pictures = [bytes](const std::string& path) {
    return detail::decode_pictures(bytes, path);
  };
  return use_sprite(open_sprite({"a.gif"}, files));
}

bool read_gltf(std::string_view bytes) {
  const GltfReader reader{
      [](const std::string&) -> Result<std::string> { return std::string(256, '\1'); },
      [](std::string_view, const std::string&) { return any_image(); }};
  Result<Model> model = parse_gltf(bytes, "a", reader);
  if (!accepted(model)) {
    return false;
  }
  require(accepted(check_model(*model)), "a converted model fails its check");
  if (!model->parts.empty() && accepted(hide_parts(*model, {model->parts.back().name}))) {
    require(accepted(check_model(*model)), "a model with a hidden part fails its check");
  }
  std::vector<Mat4> pose;
  sample_pose(*model, static_cast<int>(model->animations.size()) - 1, 0.3, pose);
  static_cast<void>(model_bounds(*model, pose));
  return true;
}

bool read_state(std::string_view bytes) {
  static const Material material = *parse_material(R"(
    use = ["hit"]
    per_actor = ["flash.color", "flow.velocity"]
    clips.fade_out = { hold = true, flow.amount = { from = 0, to = 1, duration = 2 } }
    clips.pulse = { loops = 3, clock = "real", flash.amount = { from = 0, to = 1, duration = 1 } })",
                                                   "hero.fx.toml");
  World world;
  if (!accepted(world.restore(std::as_bytes(std::span(bytes)), {&material, 1}))) {
    return false;
  }
  world.set_flash_limit(FlashLimit{});
  for (const double seconds : {0.1, 1e5}) {
    world.hit_stop(world.spawn(material, {.group = {2}}), 1);
    world.set_time_scale(0.5);
    world.advance(seconds);
    for (const Actor actor : {Actor{0, 1}, Actor{1, 1}, Actor{2, 1}}) {
      require_finite_values(world, actor);
      world.seek(actor, "pulse", 0.5);
    }
  }
  world.despawn({0, 1});
  require(accepted(world.restore(world.save())), "a restored state cannot be saved and restored");
  return true;
}

constexpr Reader all_readers[] = {{"material", read_material}, {"effect", read_effect},
                                  {"scene", read_scene},       {"atlas", read_atlas},
                                  {"image", read_image},       {"gltf", read_gltf},
                                  {"state", read_state}};

}  // namespace

std::span<const Reader> readers() { return all_readers; }

}  // namespace actorfx::test

/// libFuzzer's entry point. ACTORFX_FUZZ names the reader.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const int index = [] {
    const char* name = std::getenv("ACTORFX_FUZZ");
    return actorfx::detail::index_of(actorfx::test::readers(), name != nullptr ? name : "");
  }();
  actorfx::test::require(index >= 0, "ACTORFX_FUZZ names no reader");
  actorfx::test::readers()[index].read({bytes, size});
  return 0;
}
