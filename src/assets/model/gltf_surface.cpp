#include <cmath>

#include "assets/model/gltf_document.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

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

/// KHR_materials_pbrSpecularGlossiness, as Sketchfab writes it, has these in place of the base
/// colour and its texture.
void take_diffuse(const tinygltf::Value& extension, tinygltf::PbrMetallicRoughness& base) {
  const auto member = [](const tinygltf::Value& object, const std::string& key) {
    return object.Has(key) ? object.Get(key) : tinygltf::Value();
  };
  const tinygltf::Value factor = member(extension, "diffuseFactor");
  base.baseColorFactor.clear();
  for (int i = 0; i < 4 && static_cast<std::size_t>(i) < factor.ArrayLen(); ++i) {
    base.baseColorFactor.push_back(number_or(factor.Get(i), 1));
  }
  const tinygltf::Value texture = member(extension, "diffuseTexture");
  const auto whole_or = [&](const std::string& key, int fallback) {
    return member(texture, key).IsInt() ? member(texture, key).GetNumberAsInt() : fallback;
  };
  base.baseColorTexture.index = whole_or("index", -1);
  base.baseColorTexture.texCoord = whole_or("texCoord", 0);
  base.baseColorTexture.extensions = {
      {"KHR_texture_transform", member(member(texture, "extensions"), "KHR_texture_transform")}};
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
  tinygltf::PbrMetallicRoughness base = source.pbrMetallicRoughness;
  if (const auto other = source.extensions.find("KHR_materials_pbrSpecularGlossiness");
      other != source.extensions.end()) {
    take_diffuse(other->second, base);
  }
  surface.color = color_factor(base.baseColorFactor, 1);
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
  if (base.baseColorTexture.index != -1) {
    const GltfSurface of_emission = out;
    ACTORFX_TAKE(surface.image,
                 read_gltf_texture(document, reader, base.baseColorTexture, images, model, out));
    if (surface.emission_image >= 0 &&
        (out.uv_set != of_emission.uv_set || out.uv_matrix != of_emission.uv_matrix)) {
      surface.emission_image = -1;
      surface.emission = {0, 0, 0, 1};
      warn_of_model(model,
                    "the emission of the material " + quote(source.name) +
                        " is left out, as its texture has another UV set or transform than the "
                        "base colour's",
                    "Bake both textures to one UV map");
    }
  }
  if (number_or(
          extension_value(source.extensions, "KHR_materials_transmission", "transmissionFactor"),
          0) > 0) {
    warn_of_model(model,
                  "the material " + quote(source.name) + " is drawn without its transmission",
                  "For glass, lower its alpha instead");
  }
  return out;
}

}  // namespace actorfx::detail
