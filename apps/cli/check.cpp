#include <algorithm>
#include <cstdio>

#include "actorfx/gl/mesh_renderer.hpp"
#include "actorfx/gl/sprite_renderer.hpp"
#include "assets/path.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "gpu.hpp"
#include "material/compile.hpp"
#include "scene/bake.hpp"
#include "scene/trial.hpp"
#include "scene_files.hpp"

namespace actorfx::cli {
namespace {

/// A user's effect may have a fault in code that only meshes use.
bool has_own_mesh_effect(const Material& material) {
  const auto& instances = detail::Access::data(material).instances;
  return std::any_of(instances.begin(), instances.end(), [&](const detail::Instance& instance) {
    return instance.effect->on_meshes && !detail::is_builtin(*instance.effect);
  });
}

class Checker {
 public:
  Status check(const std::string& path, std::vector<Error>& warnings) {
    const std::string extension = detail::lower_extension(path);
    if (detail::is_descriptor(path)) {
      ACTORFX_TAKE(const LoadedAtlas loaded, disk_.sprite({path}));
      warnings = loaded.atlas.warnings;
      return {};
    }
    if (extension == ".glsl") {
      return check_effect(path, warnings);
    }
    const std::string kind = detail::lower_extension(detail::without_extension(path));
    if (extension == ".toml" && kind != ".scene") {
      ACTORFX_TAKE(const std::string text, disk_.text(path));
      ACTORFX_TAKE(const detail::Node document, detail::parse_document(text, path));
      if (kind == ".fx" ||
          (document.find("actors") == nullptr && document.find("size") == nullptr)) {
        return check_material(document, warnings);
      }
    }
    return check_scene(path, warnings);
  }

 private:
  /// As the one effect of a material.
  Status check_effect(const std::string& path, std::vector<Error>& warnings) {
    detail::Node document{.file = std::make_shared<const std::string>(path)};
    document.entry("effects").entry("checked").put("source",
                                                   document.make_string(detail::file_name(path)));
    return check_material(document, warnings);
  }

  Status check_material(const detail::Node& document, std::vector<Error>& warnings) {
    ACTORFX_TAKE(const Material material, detail::compile_material(document, disk_.reader()));
    warnings.assign(material.warnings().begin(), material.warnings().end());
    Device* device = find_device(*document.file, warnings);
    if (device == nullptr) {
      return {};
    }
    ACTORFX_TRY(SpriteRenderer(*device).prepare(material));
    if (!has_own_mesh_effect(material)) {
      return {};
    }
    MeshRenderer meshes(*device);
    ACTORFX_TAKE(const Mesh cube, meshes.create_mesh(make_shape(Shape::cube)));
    return meshes.prepare(material, cube);
  }

  Status check_scene(const std::string& path, std::vector<Error>& warnings) {
    ACTORFX_TAKE(detail::Bake bake,
                 detail::Bake::plan({.input = path, .pace = {.time = 0}}, scene_files(disk_)));
    warnings = bake.warnings();
    Device* device = find_device(path, warnings);
    if (device == nullptr) {
      return {};
    }
    ACTORFX_TRY(bake.prepare(*device));
    return bake.compile_all();
  }

  /// Without GL, all but the shaders can still be checked.
  Device* find_device(const std::string& path, std::vector<Error>& warnings) {
    if (!gpu_) {
      gpu_ = Gpu::open();
    }
    if (!*gpu_) {
      warnings.push_back(
          {path, 0, "its shaders were not compiled: " + gpu_->error().cause, gpu_->error().cure});
      return nullptr;
    }
    return &(*gpu_)->device;
  }

  detail::Disk disk_;
  std::optional<Result<Gpu>> gpu_;
};

}  // namespace

bool run_check(const std::vector<std::string>& paths) {
  Checker checker;
  bool passed = true;
  for (const std::string& path : paths) {
    std::vector<Error> warnings;
    const Status status = checker.check(path, warnings);
    print_warnings(warnings);
    if (!status) {
      print_error(status.error());
      passed = false;
    } else if (warnings.empty()) {
      std::printf("%s: ok\n", path.c_str());
    }
  }
  return passed;
}

}  // namespace actorfx::cli
