#include "actorfx/assets/gltf.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <map>

#include "actorfx/io/load.hpp"
#include "mesh/expect_near.hpp"

namespace actorfx::detail {
namespace {

template <class Number>
std::string packed(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A square of four vertices, each a position and a uv, with data for every feature beside it.
struct SquareFile {
  std::string bin = packed<float>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1}) +
                    packed<std::uint16_t>({0, 1, 2, 2, 1, 3}) +  // At 80.
                    packed<std::uint8_t>({255, 51, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}) +
                    packed<float>({0, 2}) +              // At 108.
                    packed<float>({5, 6, 7, 5, 6, 9}) +  // At 116.
                    packed<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
  std::string text = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}, {"name": "spare"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
    "buffers": [{"byteLength": 156, "uri": "c++%20方.bin"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20},
                    {"buffer": 0, "byteOffset": 80, "byteLength": 76}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
      {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
      {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
      {"bufferView": 1, "byteOffset": 28, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 1, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "VEC3"},
      {"bufferView": 1, "byteOffset": 60, "componentType": 5121, "count": 4, "type": "VEC4"}]})";

  SquareFile& swap(const std::string& from, const std::string& to) {
    text.replace(text.find(from), from.size(), to);
    return *this;
  }
  SquareFile& add(const std::string& members) {
    return swap("\"scenes\"", members + ", \"scenes\"");
  }
  SquareFile& use(const std::string& material) {
    return add(R"("materials": [)" + material + "]")
        .swap(R"("indices": 2)", R"("indices": 2, "material": 0)");
  }

  [[nodiscard]] Result<Model> parse() const {
    const auto file = [this](const std::string& path) -> Result<std::string> {
      if (path == "art/c++ 方.bin" || path == "art/skin.png") {
        return bin;
      }
      return Error{path, 0, "There is no such file", ""};
    };
    const auto decode = [](std::string_view bytes, const std::string&) -> Result<Image> {
      return Image{1, 1, {static_cast<std::uint8_t>(bytes.size()), 0, 0, 255}};
    };
    return parse_gltf(text, "art/square.gltf", {file, decode});
  }
  [[nodiscard]] Model model() const {
    auto parsed = parse();
    if (!parsed) {
      throw std::runtime_error(parsed.error().message());
    }
    return *std::move(parsed);
  }
  [[nodiscard]] std::string glb() {
    swap(R"(, "uri": "c++%20方.bin")", "").text.append(3 - (text.size() + 3) % 4, ' ');
    const auto size = [](std::size_t bytes) { return static_cast<std::uint32_t>(bytes); };
    return "glTF" +
           packed<std::uint32_t>({2, size(28 + text.size() + bin.size()), size(text.size())}) +
           "JSON" + text + packed<std::uint32_t>({size(bin.size()), 0x004e4942}) + bin;
  }
};

using Indices = std::vector<std::uint32_t>;

TEST(Gltf, ReadsInterleavedVerticesFromAFileWithAnAwkwardName) {
  SquareFile file;
  file.text = "\xef\xbb\xbf" + file.text + "\r\n";
  const Primitive part =
      file.swap(R"("POSITION": 0)", R"("POSITION": 0, "COLOR_0": 3)").model().primitives.at(0);
  EXPECT_EQ(part.positions.at(3), (Vec3{1, 1, 0}));
  EXPECT_EQ(part.uvs.at(1), (Vec2{1, 0}));
  EXPECT_EQ(part.colors.at(0), (Color{1, 0.2F, 0, 1}));
  EXPECT_EQ(part.indices, (Indices{0, 1, 2, 2, 1, 3}));
  EXPECT_TRUE(part.normals.empty());
}

TEST(Gltf, TurnsStripsAndFansIntoTriangles) {
  const auto indices = [](const char* mode) {
    return SquareFile().swap(R"("indices": 2)", mode).model().primitives.at(0).indices;
  };
  EXPECT_EQ(indices(R"("mode": 5)"), (Indices{0, 1, 2, 1, 3, 2}));
  EXPECT_EQ(indices(R"("mode": 6)"), (Indices{1, 2, 0, 2, 3, 0}));
}

const std::string sparse_positions = R"("type": "VEC3", "sparse": {"count": 1,
  "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5123},
  "values": {"bufferView": 1, "byteOffset": 36}})";

TEST(Gltf, AppliesASparseAccessor) {
  const Model model = SquareFile().swap(R"("type": "VEC3")", sparse_positions).model();
  EXPECT_EQ(model.primitives.at(0).positions,
            (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {5, 6, 7}, {1, 1, 0}}));
}

TEST(Gltf, MergesTheNodesOfItsSceneAndKeepsAMirroredOneFacingOut) {
  const Model model = SquareFile()
                          .swap(R"({"mesh": 0}, {"name": "spare"})", R"(
    {"mesh": 0, "translation": [0, 0, 5], "children": [1]},
    {"mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}, {"mesh": 0})")
                          .model();
  ASSERT_EQ(model.primitives.size(), 1U);
  const Primitive& part = model.primitives[0];
  ASSERT_EQ(part.positions.size(), 8U);
  EXPECT_TRUE(is_near(part.positions[7], {-2, 4, 5}));
  const auto at = [&](std::size_t k) { return part.positions[part.indices[6 + k]]; };
  EXPECT_GT(cross(at(1) - at(0), at(2) - at(0)).z, 0);
}

TEST(Gltf, ReadsASurfaceAndTransformsItsUvs) {
  const Model model =
      SquareFile()
          .use(R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
      "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 0.75], "baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25]}}}}})")
          .add(
              R"("textures": [{"source": 1, "sampler": 0}], "samplers": [{"magFilter": 9728, "wrapT": 33648}],
      "images": [{"uri": "unused and missing.png"}, {"uri": "skin.png"}])")
          .model();
  const Primitive& part = model.primitives.at(0);
  EXPECT_EQ(part.surface.color, (Color{0.5F, 1, 1, 0.75F}));
  EXPECT_EQ(part.surface.emission, (Color{4, 2, 0, 1}));
  EXPECT_EQ(part.surface.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(part.surface.alpha_cutoff, 0.25F);
  EXPECT_TRUE(part.surface.double_sided);
  EXPECT_EQ(part.surface.filter, Filter::nearest);
  EXPECT_EQ(part.surface.wrap_v, Wrap::mirror);
  EXPECT_EQ(model.images.at(part.surface.image).pixels[0], 156);
  // Anticlockwise with v down: u turns to point up, and v to the right.
  EXPECT_TRUE(is_near({part.uvs[3].x, part.uvs[3].y, 0}, {0.25F, 0.5F, 0}));
}

TEST(Gltf, FindsImagesInViewsAndInDataUris) {
  const std::map<std::string, int> sizes = {{R"("bufferView": 1)", 76},
                                            {R"("uri": "data:image/png;base64,YWJj")", 3},
                                            {R"("uri": "data:image/webp;base64,YWJjZA==")", 4}};
  for (const auto& [source, size] : sizes) {
    const Model model = SquareFile()
                            .use(R"({"emissiveTexture": {"index": 0}})")
                            .add(R"("textures": [{"source": 0}], "images": [{)" + source + "}]")
                            .model();
    EXPECT_EQ(model.images.at(0).pixels[0], size);
  }
}

std::string slide_of(int node) {
  return R"("animations": [{"samplers": [{"input": 4, "output": 5}], "channels": [{"sampler": 0,
    "target": {"path": "translation", "node": )" +
         std::to_string(node) + "}}]}]";
}

Bounds bounds_after_a_second(const Model& model) {
  std::vector<Mat4> pose;
  sample_pose(model, *find_animation(model, "0"), 1, pose);
  return model_bounds(model, pose);
}

TEST(Gltf, AnAnimatedNodeCarriesItsMesh) {
  const Model model = SquareFile().add(slide_of(0)).model();
  EXPECT_EQ(model.animations.at(0).duration, 2);
  EXPECT_TRUE(is_near(bounds_after_a_second(model).min, {5, 6, 8}));
}

SquareFile skinned_square(const std::string& joints) {
  return SquareFile()
      .add(slide_of(1))
      .add(R"("skins": [{"joints": )" + joints + "}]")
      .swap(R"({"mesh": 0})", R"({"mesh": 0, "skin": 0, "translation": [100, 0, 0]})")
      .swap(R"("POSITION": 0)", R"("POSITION": 0, "JOINTS_0": 6, "WEIGHTS_0": 3)");
}

TEST(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
  EXPECT_TRUE(is_near(bounds_after_a_second(skinned_square("[1]").model()).max, {6, 7, 8}));
}

TEST(Gltf, WarnsOfWhatItLeavesOut) {
  const Model model = SquareFile()
                          .swap(R"("indices": 2})", R"("indices": 2, "targets": [{"POSITION": 0}]},
    {"attributes": {"POSITION": 0}, "mode": 1})")
                          .model();
  ASSERT_EQ(model.warnings.size(), 2U);
  EXPECT_EQ(model.warnings[0].cause, "morph targets are ignored");
  EXPECT_EQ(model.warnings[1].cause, "points and lines are left out");
}

const std::string one_texture = R"("textures": [{"source": 0}], "images": [{"uri": "skin.png"}])";

TEST(Gltf, ReadsWhatBlenderAndSketchfabRequire) {
  const Model model =
      SquareFile()
          .add(
              R"("extensionsRequired": ["KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness"],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}})")
          .use(
              R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0.5, 0, 1],
      "diffuseTexture": {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [2, 0]}}}}}})")
          .add(one_texture)
          .swap("TEXCOORD_0", "TEXCOORD_1")
          .model();
  const Primitive& part = model.primitives.at(0);
  EXPECT_EQ(part.surface.color, (Color{1, 0.5F, 0, 1}));
  EXPECT_EQ(part.surface.image, 0);
  EXPECT_EQ(part.uvs.at(3), (Vec2{3, 1}));
  EXPECT_TRUE(model.warnings.empty());
}

TEST(Gltf, WarnsOfATextureOnAnotherUvSet) {
  const auto model_with = [](const std::string& textures) {
    return SquareFile().use("{" + textures + "}").add(one_texture).model();
  };
  const Model glowing = model_with(R"("emissiveFactor": [1, 1, 1], "emissiveTexture":
      {"index": 0, "texCoord": 1}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");
  EXPECT_EQ(glowing.primitives.at(0).surface.emission, (Color{0, 0, 0, 1}));
  EXPECT_TRUE(glowing.warnings.at(0).cause.starts_with("the emission"));
  EXPECT_TRUE(model_with(R"("emissiveTexture": {"index": 0, "texCoord": 1})")
                  .warnings.at(0)
                  .cause.starts_with("a texture needs UV set 1"));
}

TEST(Gltf, DrawsEveryInstanceWithinItsNode) {
  const Model model = SquareFile()
                          .swap(R"({"mesh": 0})", R"({"mesh": 0, "scale": [2, 2, 2], "extensions":
      {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 5}}}})")
                          .model();
  EXPECT_EQ(model.primitives.at(0).indices.size(), 12U);
  EXPECT_TRUE(is_near(model_bounds(model).min, {10, 12, 14}));
  EXPECT_TRUE(is_near(model_bounds(model).max, {12, 14, 18}));
}

TEST(Gltf, HidesPartsByTheirNamesOrThoseAboveThem) {
  Model model = SquareFile()
                    .swap("[0]", "[0, 2]")
                    .swap(R"({"mesh": 0}, {"name": "spare"})",
                          R"({"name": "hand", "children": [1, 3]},
      {"name": "1H_Sword", "mesh": 0, "translation": [1, 0, 0]}, {"name": "Body", "mesh": 0},
      {"name": "Shield", "mesh": 0, "translation": [-1, 0, 0]})")
                    .model();
  const Status unknown = hide_parts(model, {"Shield", "Axe"});
  EXPECT_NE(unknown.error().cure.find(R"("Body", "1H_Sword", "Shield")"), std::string::npos);
  EXPECT_FALSE(hide_parts(model, {"*"}));
  const auto span = [&] { return Vec2{model_bounds(model).min.x, model_bounds(model).max.x}; };
  EXPECT_EQ(span(), (Vec2{-1, 2}));
  ASSERT_TRUE(hide_parts(model, {"*sword"}));
  EXPECT_EQ(span(), (Vec2{-1, 1}));
  ASSERT_TRUE(hide_parts(model, {"hand"}));
  EXPECT_EQ(span(), (Vec2{0, 1}));
  EXPECT_EQ(model.primitives.at(0).indices, (Indices{0, 1, 2, 2, 1, 3}));
  EXPECT_TRUE(check_model(model));
}

TEST(Gltf, SaysWhatIsWrongWithABrokenFile) {
  const auto swapped = [](const std::string& from, const std::string& to) {
    return SquareFile().swap(from, to);
  };
  const std::pair<const char*, SquareFile> files[] = {
      {"KHR_draco_mesh_compression",
       SquareFile().add(R"("extensionsRequired": ["KHR_draco_mesh_compression"])")},
      {"not glTF 2.0", swapped("2.0", "1.0")},
      {"not valid JSON", swapped("]}]", "]}")},
      {"64 deep",
       SquareFile().add("\"extras\": " + std::string(100000, '[') + std::string(100000, ']'))},
      {"no such file", swapped("c++", "gone")},
      {"156 of its 160 bytes", swapped("156", "160")},
      {"byteLength", swapped("156", "0")},
      {"end of its buffer", swapped("76", "77")},
      {"end of buffer view 0", swapped(R"("count": 4)", R"("count": 5)")},
      {"end of buffer view 0", swapped(R"("byteOffset": 12)", R"("byteOffset": 4294967288)")},
      {"count of 4000000000", swapped(R"("bufferView": 0, "componentType": 5126, "count": 4)",
                                      R"("componentType": 5126, "count": 4000000000)")},
      {"component type 5130", swapped("5126", "5130")},
      {"2 numbers in an element", swapped("VEC3", "VEC2")},
      {"differ in length", swapped(R"("count": 4)", R"("count": 3)")},
      {"index past the 4", swapped("5123, \"count\": 6", "5125, \"count\": 3")},
      {"sparse index past", swapped(R"("type": "VEC3")", sparse_positions)
                                .swap("\"byteOffset\": 4", "\"byteOffset\": 12")},
      {"accessor 9 but has 7", swapped(R"("POSITION": 0)", R"("POSITION": 9)")},
      {"attributes", swapped(R"("POSITION": 0)", R"("POSITION": "0")")},
      {"mesh 1 but has 1", swapped(R"("mesh": 0)", R"("mesh": 1)")},
      {"node 2 but has 2", swapped("[0]", "[2]")},
      {"node 2 but has 2", SquareFile().add(slide_of(2))},
      {"node 2 but has 2", skinned_square("[2]")},
      {"joint past the 0", skinned_square("[]")},
      {"own ancestor", swapped(R"("mesh": 0)", R"("mesh": 0, "children": [0])")},
      {"two parents", swapped(R"("mesh": 0)", R"("mesh": 0, "children": [1, 1])")},
      {"wrong count", swapped(R"("mesh": 0)", R"("mesh": 0, "scale": [1])")},
      {"not finite", swapped(R"("mesh": 0)", R"("mesh": 0, "scale": [1e60, 1, 1])")},
      {"texture 0 but has 0", SquareFile().use(R"({"emissiveTexture": {"index": 0}})")},
      {"no triangles", swapped("[0]", "[1]")}};
  for (const auto& [words, file] : files) {
    const auto model = file.parse();
    ASSERT_FALSE(model) << words;
    EXPECT_TRUE(model.error().file.starts_with("art/")) << words;
    EXPECT_NE(model.error().cause.find(words), std::string::npos) << model.error().cause;
  }
}

TEST(Gltf, RefusesEveryTruncationOfAGlb) {
  const std::string glb = SquareFile().glb();
  ASSERT_TRUE(parse_gltf(glb));
  for (std::uint32_t size = 0; size < glb.size(); ++size) {
    std::vector<char> cut(glb.data(), glb.data() + size);
    ASSERT_FALSE(parse_gltf({cut.data(), size})) << size;
    if (size >= 12) {
      std::memcpy(&cut[8], &size, 4);
      ASSERT_FALSE(parse_gltf({cut.data(), size})) << size;
    }
  }
}

TEST(Gltf, ReadsTheSamples) {
  const std::string folder = ACTORFX_SOURCE_DIR "/../shared/samples/gltf/";
  if (!std::filesystem::exists(folder)) {
    GTEST_SKIP() << "no samples";
  }
  const auto sparse = load_model(folder + "SimpleSparseAccessor/SimpleSparseAccessor.gltf");
  ASSERT_TRUE(sparse);
  EXPECT_EQ(sparse->primitives[0].positions[10], (Vec3{3, 3, 0}));
  const std::map<std::string, std::array<std::size_t, 3>> counts = {
      {"Box/Box.glb", {1, 0, 0}},
      {"Box/Box.gltf", {1, 0, 0}},
      {"BoxVertexColors/BoxVertexColors.gltf", {1, 0, 0}},
      {"Fox/Fox.glb", {1, 1, 3}},
      {"KenneyCharacter/character.glb", {1, 1, 4}},
      {"OrientationTest/OrientationTest.glb", {7, 0, 0}}};
  for (const auto& [file, expected] : counts) {
    const auto model = load_model(folder + file);
    ASSERT_TRUE(model) << model.error().message();
    EXPECT_EQ(
        (std::array{model->primitives.size(), model->images.size(), model->animations.size()}),
        expected)
        << file;
  }
}

}  // namespace
}  // namespace actorfx::detail
