#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "actorfx/assets/gltf.hpp"
#include "actorfx/material/parse.hpp"
#include "assets/sprite_source.hpp"
#include "core/definition/effect.hpp"
#include "material/document.hpp"
#include "scene/request.hpp"

namespace actorfx::detail {

/// How a scene reaches its files.
struct SceneFiles {
  FileReader reader;
  /// Models and their buffers.
  std::function<Result<std::string>(const std::string& path)> bytes;
  /// As open_sprite.
  std::function<Result<LoadedAtlas>(const SpriteRequest& request)> sprite;
  /// The images of models.
  decltype(GltfReader::decode) decode;
};

/// A scene file, or a scene made around one sprite or model, with a request's options applied.
/// The members are what 2D and 3D share; the SceneWorld and the SceneRenderer read the rest from
/// `document`.
struct Scene {
  Node document;
  Target target = Target::sprite;
  /// Made around one input: it has one actor, which the SceneRenderer frames.
  bool alone = false;

  std::optional<Size> size;  ///< Before `scale`. Always there unless `alone`.
  double scale = 1;
  std::optional<int> padding;
  Color background{0, 0, 0, 0};
  Encoding encoding = Encoding::srgb;
  std::optional<Filter> filter;
  bool pixel_art = false;
  std::string view;
  std::uint32_t first_seed = 0;
  Pace pace;

  /// The tables of `[[actors]]`.
  [[nodiscard]] const std::vector<Node>& actors() const { return document.find("actors")->items; }
  [[nodiscard]] const std::string& name() const { return *document.file; }
};

Result<Scene> read_scene(const RenderRequest& request, const SceneFiles& files);

/// Refuses unknown keys in the scene and its actors. A SceneRenderer names the keys that it reads
/// itself.
Status expect_scene_keys(const Scene& scene, std::vector<std::string> scene_keys,
                         std::vector<std::string> actor_keys);

/// A number from `min` to `max`.
Result<double> read_number_in(const Node& node, double min, double max);
/// `[width, height]` in whole pixels.
Result<Size> read_size(const Node& node);
/// An actor's `opacity`, clamped with a warning.
Result<float> read_opacity(const Node& actor, std::vector<Error>& warnings);
Result<Filter> read_filter(const Node& node);
/// A path, as seen from the file in which it is written.
Result<std::string> read_path(const Node& node);

/// `animation = "TAG"` or `"TAG:once"`.
struct AnimationChoice {
  std::string name;
  bool once = false;
};
Result<AnimationChoice> read_animation_choice(const Node& node);

}  // namespace actorfx::detail
