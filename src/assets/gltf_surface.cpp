#include <cmath>

#include "assets/gltf_document.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

const tinygltf::Value& extension_value(const tinygltf::ExtensionMap& extensions,
                                       const char* extension, const char* key) {
  static const tinygltf::Value nothing;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : nothing;
}

float number_or(const tinygltf::Value& value, float fallback) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

Vec2 pair_or(const tinygltf::Value& value, float fallback) {
  return value.ArrayLen() == 2
             ? Vec2{number_or(value.Get(0), fallback), number_or(value.Get(1), fallback)}
             : Vec2{fallback, fallback};
}

Color color_factor(const std::vector<double>& numbers, float scale) {
  const auto at = [&](std::size_t i) {
    return i < numbers.size() ? static_cast<float>(numbers[i]) : 1;
  };
  return {at(0) * scale, at(1) * scale, at(2) * scale, at(3)};
}

Wrap wrap_of_sampler(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
    return Wrap::clamp;
  }
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

void read_uv_mapping(const tinygltf::TextureInfo& info, GltfSurface& out) {
  const auto field = [&](const char* key) {
    return extension_value(info.extensions, "KHR_texture_transform", key);
  };
  out.uv_set = field("texCoord").IsInt() ? field("texCoord").GetNumberAsInt() : info.texCoord;
  const Vec2 offset = pair_or(field("offset"), 0);
  const Vec2 scale = pair_or(field("scale"), 1);
  const float sine = std::sin(number_or(field("rotation"), 0));
  const float cosine = std::cos(number_or(field("rotation"), 0));
  out.uv_matrix = {cosine * scale.x, sine * scale.y,   offset.x,
                   -sine * scale.x,  cosine * scale.y, offset.y};
}

/// Takes the sampler and the mapping too, and gives the image's place in the model.
Result<int> read_gltf_texture(GltfDocument& document, const GltfReader& reader,
                              const tinygltf::TextureInfo& info, std::map<int, int>& images,
                              Model& model, GltfSurface& out) {
  ACTORFX_TRY(document.expect(document.file.textures, info.index, "texture"));
  const tinygltf::Texture& texture = document.file.textures[info.index];
  tinygltf::Sampler sampler;
  if (texture.sampler != -1) {
    ACTORFX_TRY(document.expect(document.file.samplers, texture.sampler, "sampler"));
    sampler = document.file.samplers[texture.sampler];
  }
  out.surface.filter =
      sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::nearest : Filter::linear;
  out.surface.wrap_u = wrap_of_sampler(sampler.wrapS);
  out.surface.wrap_v = wrap_of_sampler(sampler.wrapT);
  read_uv_mapping(info, out);

  const auto& webp = extension_value(texture.extensions, "EXT_texture_webp", "source");
  const int source = texture.source == -1 && webp.IsInt() ? webp.GetNumberAsInt() : texture.source;
  if (!images.contains(source)) {
    ACTORFX_TAKE(Image image, document.read_image(source, reader));
    images[source] = static_cast<int>(model.images.size());
    model.images.push_back(std::move(image));
  }
  return images[source];
}

}  // namespace

Result<GltfSurface> read_gltf_surface(GltfDocument& document, const GltfReader& reader,
                                      int material, std::map<int, int>& images, Model& model) {
  GltfSurface out;
  if (material == -1) {
    return out;
  }
  ACTORFX_TRY(document.expect(document.file.materials, material, "material"));
  const tinygltf::Material& source = document.file.materials[material];
  Surface& surface = out.surface;
  surface.color = color_factor(source.pbrMetallicRoughness.baseColorFactor, 1);
  surface.unlit = source.extensions.contains("KHR_materials_unlit");
  surface.double_sided = source.doubleSided;
  surface.alpha_cutoff = static_cast<float>(source.alphaCutoff);
  if (source.alphaMode == "MASK" || source.alphaMode == "BLEND") {
    surface.alpha_mode = source.alphaMode == "MASK" ? AlphaMode::mask : AlphaMode::blend;
  }
  if (!source.emissiveFactor.empty() && !surface.unlit) {
    const auto& strength =
        extension_value(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength");
    surface.emission = color_factor(source.emissiveFactor, number_or(strength, 1));
  }
  // There is one sampler and one mapping, and the base colour's are read last.
  if (source.emissiveTexture.index != -1) {
    ACTORFX_TAKE(surface.emission_image,
                 read_gltf_texture(document, reader, source.emissiveTexture, images, model, out));
  }
  if (const auto& base = source.pbrMetallicRoughness.baseColorTexture; base.index != -1) {
    ACTORFX_TAKE(surface.image, read_gltf_texture(document, reader, base, images, model, out));
  }
  return out;
}

}  // namespace actorfx::detail
