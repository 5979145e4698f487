#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "actorfx/assets/gltf.hpp"

#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NOEXCEPTION
// A game may link a tinygltf of its own, of another version.
#define tinygltf actorfx_tinygltf  // NOLINT(readability-identifier-naming)
#include <tiny_gltf.h>

namespace actorfx::detail {

/// An accessor's elements, `width` numbers each. A double holds any component exactly.
struct GltfNumbers {
  std::size_t count = 0;
  std::size_t width = 0;
  std::vector<double> numbers;

  /// `missing` stands for the components past `width`.
  [[nodiscard]] std::array<float, 4> element(std::size_t index, float missing = 0) const;
};

/// A parsed file. None of its indices has been checked.
class GltfDocument {
 public:
  static Result<GltfDocument> parse(std::string_view bytes, std::string_view name,
                                    const GltfReader& reader);

  tinygltf::Model file;

  [[nodiscard]] Error error(std::string cause) const;
  /// Fails unless `items[index]` exists.
  template <class Item>
  Status expect(const std::vector<Item>& items, int index, const char* kind) const {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
      return error("it uses " + std::string(kind) + " " + std::to_string(index) + " but has " +
                   std::to_string(items.size()));
    }
    return {};
  }

  /// An accessor whose elements have from `narrowest` to `widest` numbers. `use` is for messages.
  Result<GltfNumbers> read(int accessor, const std::string& use, std::size_t narrowest,
                           std::size_t widest);
  Result<Image> read_image(int image, const GltfReader& reader);
  /// Counts memory against the limit, as a small file can use one accessor or mesh many times.
  Status reserve(std::uint64_t bytes);

 private:
  struct Run;
  [[nodiscard]] Result<std::string_view> view_bytes(int view) const;
  Result<std::vector<double>> read_run(const Run& run, const std::string& use) const;
  Status apply_sparse(const tinygltf::Accessor& accessor, const std::string& use,
                      GltfNumbers& out) const;

  std::string name_;
  std::uint64_t reserved_ = 0;
};

/// The path that a relative URI names, as seen from the model's folder.
std::string gltf_uri_path(std::string_view model, std::string_view uri);

/// Adds what the default scene shows to `model`, whose nodes are already there. `places` gives each
/// of the file's nodes in `model.nodes`, and `shown` lists the file's nodes in the scene.
Status read_gltf_meshes(GltfDocument& document, const GltfReader& reader,
                        const std::vector<int>& places, const std::vector<int>& shown,
                        Model& model);

/// Where EXT_mesh_gpu_instancing puts the copies of a node's mesh, within the node. Without it
/// there is one, at the identity.
Result<std::vector<Mat4>> read_gltf_instances(GltfDocument& document, const tinygltf::Node& node);

/// A glTF material, and which texture coordinates it reads.
struct GltfSurface {
  Surface surface;
  int uv_set = 0;
  /// From KHR_texture_transform: the new u, then the new v, each from u, v and 1.
  std::array<float, 6> uv_matrix{1, 0, 0, 0, 1, 0};
};

/// Decodes the images that it needs into `model`. `images` remembers where each one went.
Result<GltfSurface> read_gltf_surface(GltfDocument& document, const GltfReader& reader,
                                      int material, std::map<int, int>& images, Model& model);

/// A member of an extension's object, or a null.
const tinygltf::Value& extension_value(const tinygltf::ExtensionMap& extensions,
                                       const char* extension, const char* key);

/// Adds a warning, once.
void warn_of_model(Model& model, std::string cause, std::string cure);

}  // namespace actorfx::detail
