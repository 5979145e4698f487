#pragma once

#include <map>
#include <string>
#include <vector>

#include "actorfx/core/model.hpp"
#include "actorfx/gl/mesh_renderer.hpp"
#include "actorfx/gl/sprite_renderer.hpp"
#include "bridge/call.hpp"
#include "gl/target/hdr_target.hpp"
#include "scene/sprite/sprite_textures.hpp"

// What the editor has loaded. Script owns each of these, and destroys one when its successor has
// loaded without an error.

namespace actorfx::web {

/// The files that went into an asset, so that a bake can read them again at any later time.
class FileRecord {
 public:
  /// Reads from script during the current call, and keeps a copy.
  detail::SceneFiles recording();
  /// Reads from the copies in either record. Both must outlive the result.
  static detail::SceneFiles replaying(const FileRecord& first, const FileRecord& second);

  void add_text(const std::string& path, std::string_view text) { texts_[path] = text; }

 private:
  std::map<std::string, std::string> texts_;
  std::map<std::string, Image> images_;
  std::map<std::string, LoadedAtlas> sprites_;  ///< As they were cut when first read.
};

/// The GL side of the editor.
struct PreviewContext {
  explicit PreviewContext(Device&& made)
      : device(std::move(made)), sprites(device), meshes(device) {}

  /// Binds the canvas and fills it with these numbers as they are.
  void clear_canvas(const Color& stored);
  Result<Mesh> shape_mesh(Shape shape);

  Device device;
  SpriteRenderer sprites;
  MeshRenderer meshes;
  /// Made when first drawn.
  std::map<Shape, Mesh> shapes;
  Mesh ground;
  std::optional<detail::HdrTarget> hdr;
  Size hdr_canvas;
};

struct MaterialAsset {
  Material material;
  FileRecord files;
};

/// As `Subject` in web/editor/src/engine/engine.ts. Empty strings are the defaults.
struct Subject {
  std::string clip;
  std::string frame;
  std::string animation;

  static Subject read(Arguments& in);
};

class SpriteAsset {
 public:
  SpriteAsset(Device& device, std::string path, std::optional<Grid> grid)
      : path_(std::move(path)), grid_(grid), textures_(device, library_, /*precise=*/false) {}

  Status load();
  /// The frames that `actorfx render` would show of it.
  Result<detail::SpriteLibrary::Look> look(const Subject& subject);

  [[nodiscard]] detail::SpriteTextures& textures() { return textures_; }
  [[nodiscard]] const detail::SpriteLibrary& library() const { return library_; }
  [[nodiscard]] const Atlas& atlas() const { return library_.pages().front().atlas; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::optional<Size> grid() const {
    return grid_ ? std::optional(grid_->cell) : std::nullopt;
  }
  [[nodiscard]] const FileRecord& files() const { return files_; }

 private:
  std::string path_;
  std::optional<Grid> grid_;
  FileRecord files_;
  detail::SpriteLibrary library_;
  detail::SpriteTextures textures_;
};

struct ModelAsset {
  explicit ModelAsset(MeshRenderer& renderer) : meshes(renderer) {}
  ModelAsset(const ModelAsset&) = delete;
  ModelAsset& operator=(const ModelAsset&) = delete;
  ~ModelAsset() { meshes.destroy_mesh(mesh); }

  MeshRenderer& meshes;
  std::string path;
  std::vector<std::string> hidden;  ///< Parts that `model` is without.
  FileRecord files;
  Model model;
  Bounds bounds;  ///< At rest.
  Mesh mesh;
};

}  // namespace actorfx::web
