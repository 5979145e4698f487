#include "fuzz/readers.hpp"

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "assets/atlas_reader.hpp"
#include "core/text.hpp"
#include "gl/sprite/sprite_program.hpp"
#include "io/plist.hpp"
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

bool read_scene(std::string_view bytes) {
  const auto text = [bytes](const std::string& path) -> Result<std::string> {
    return std::string(path == "a.scene.toml" ? bytes : "use = ['hit', 'die']");
  };
  const detail::SceneFiles files{
      .reader = {text, any_image},
      .bytes = text,
      .atlas =
          [](const std::string& path) {
            return grid_atlas({8, 8}, {4, 4}, path);
          },
      .decode = [](std::string_view, const std::string&) { return any_image(); }};
  return accepted(detail::Bake::plan({.input = "a.scene.toml"}, files));
}

bool read_atlas(std::string_view bytes) {
  const auto from_plist = [&]() -> Result<Atlas> {
    const auto tree = detail::parse_plist(bytes, "a.plist");
    return tree ? detail::read_atlas(*tree, "a.plist") : tree.error();
  };
  const Result<Atlas> atlas = bytes.starts_with('<') ? from_plist() : parse_atlas(bytes);
  if (!accepted(atlas)) {
    return false;
  }
  for (const AtlasAnimation& animation : atlas->animations) {
    require(std::isfinite(atlas->length(animation)), "an animation's length is not finite");
    for (const double seconds : {0.0, 0.35, 1e9}) {
      require(atlas->frame_at(animation, seconds).frame.rect.width >= 0,
              "a frame has a negative width");
    }
  }
  accepted(detail::read_atlas_image(*atlas, any_image));
  return true;
}

bool read_gltf(std::string_view bytes) {
  const GltfReader reader{
      [](const std::string&) -> Result<std::string> { return std::string(256, '\1'); },
      [](std::string_view, const std::string&) { return any_image(); }};
  const Result<Model> model = parse_gltf(bytes, "a", reader);
  if (!accepted(model)) {
    return false;
  }
  require(accepted(check_model(*model)), "a converted model fails its check");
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
                                  {"gltf", read_gltf},         {"state", read_state}};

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
