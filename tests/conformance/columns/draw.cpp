// Draws the job of native.mjs, and writes each picture's bytes to a file ROW-FIGURE.

#include <fstream>
#include <iostream>

#include "actorfx/gl/mesh_renderer.hpp"
#include "embedding/own_renderer.hpp"

namespace actorfx::test {
namespace {

using Json = nlohmann::json;
using Floats = std::vector<float>;

/// A row's actors, at the moment of the picture.
struct Row {
  Row(const Json& row, const Json& stage, bool with_pieces) : places(stage["actors"]) {
    const std::string name = row["name"];
    material = material_of(row["material"].get<std::string>(),
                           {.texts = {{name + ".glsl", row.value("source", "")}}});
    if (!with_pieces) {
      auto data = std::make_shared<detail::MaterialData>(detail::Access::data(material));
      for (detail::Instance& instance : data->instances) {
        instance.piece_count = instance.pieces_behind = instance.mesh_piece_count = {};
      }
      material = detail::Access::make<Material>(std::move(data));
    }
    for (const Json& place : places) {
      actors.push_back(world.spawn(material, {.seed = place["seed"].get<std::uint16_t>()}));
      must(world.set(actors.back(), name + ".amount", place["amount"].get<double>()));
    }
    world.advance(stage["seconds"].get<double>());
  }

  [[nodiscard]] Placement placement(std::size_t actor, const Json& figure) const {
    const Floats tint = figure["tint"];
    return {.position = {places[actor]["x"], places[actor]["y"]},
            .scale = {figure["scale"], figure["scale"]},
            .rotation = figure["rotation"],
            .tint = {tint[0], tint[1], tint[2], tint[3]},
            .opacity = figure["opacity"]};
  }

  Json places;
  Material material;
  World world;
  std::vector<Actor> actors;
};

Image image_in(const Json& figure) {
  const Json& image = figure["image"];
  return {image["width"], image["height"], image["pixels"]};
}

Filter filter_in(const Json& figure) {
  return figure["filter"] == "nearest" ? Filter::nearest : Filter::linear;
}

Frame frame_in(const Json& figure) {
  const Json& frame = figure["frame"];
  const Json& rect = frame["rect"];
  return {.rect = {rect["x"], rect["y"], rect["width"], rect["height"]},
          .rotated = frame["rotated"],
          .trim_x = frame["trimX"],
          .trim_y = frame["trimY"],
          .size = {frame["size"]["width"], frame["size"]["height"]}};
}

void draw_sprites(Device& device, Size size, const Row& row, const Json& figure) {
  SpriteRenderer sprites(device);
  const SpriteFrame frame{
      must(device.create_texture(image_in(figure), {.filter = filter_in(figure)})),
      frame_in(figure)};
  sprites.begin({.size = size});
  for (std::size_t i = 0; i < row.actors.size(); ++i) {
    sprites.draw(row.world, row.actors[i], frame, row.placement(i, figure));
  }
  must(sprites.end());
}

void draw_meshes(Device& device, Size size, const Row& row, const Json& figure) {
  Primitive ball{.surface = {.image = 0, .unlit = true}};
  const Floats vertices = figure["vertices"];
  for (auto at = vertices.begin(); at != vertices.end(); at += 8) {
    ball.positions.push_back({at[0], at[1], at[2]});
    ball.normals.push_back({at[3], at[4], at[5]});
    ball.uvs.push_back({at[6], at[7]});
  }
  MeshRenderer meshes(device);
  const Mesh mesh = must(meshes.create_mesh({.primitives = {ball}, .images = {image_in(figure)}}));
  meshes.begin({.size = size, .camera = {.projection = figure["projection"]}});
  for (std::size_t i = 0; i < row.actors.size(); ++i) {
    meshes.draw(row.world, row.actors[i], mesh, {.transform = figure["transforms"][i]});
  }
  must(meshes.end());
}

void draw_exported_sprites(OwnRenderer& renderer, const Row& row, const Json& figure) {
  renderer.use_image(image_in(figure), frame_in(figure), filter_in(figure));
  for (std::size_t i = 0; i < row.actors.size(); ++i) {
    renderer.draw_sprite(row.world, row.actors[i], row.placement(i, figure));
  }
}

/// The passes are the host's business. These are the runtime's: an actor that a cut has opened
/// shows its inside, and any other only its nearest surface.
void draw_exported_meshes(OwnRenderer& renderer, const Row& row, const Json& figure) {
  const detail::Traits traits =
      must(detail::compose(detail::Access::data(row.material), {.target = detail::Target::mesh}))
          .traits;
  renderer.use_image(image_in(figure), {}, Filter::linear, GL_REPEAT);
  renderer.set("uProjection", figure["projection"]);
  renderer.set("uNormalMatrix", {1, 0, 0, 0, 1, 0, 0, 0, 1});
  renderer.set("uBoundsMin", {-0.5F, -0.5F, -0.5F});
  renderer.set("uBoundsSize", {1, 1, 1});
  renderer.set("uTint", {1, 1, 1, 1});
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  const Floats vertices = figure["vertices"];
  for (std::size_t i = 0; i < row.actors.size(); ++i) {
    const auto pass = [&](GLenum culled, float light, float hull) {
      glCullFace(culled);
      renderer.set("uAmbient", {light, light, light});
      renderer.set("uHull", {hull});
      renderer.draw_mesh(row.world, row.actors[i], vertices);
    };
    renderer.set("uModelView", figure["transforms"][i]);
    if (traits.cuts != 0 && row.places[i]["amount"] > 0) {
      pass(GL_FRONT, figure["inside"], 0);
    }
    pass(GL_BACK, 1, 0);
    if (traits.widens_hull != 0) {
      pass(GL_FRONT, 1, 1);
    }
  }
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
}

void draw_job(const Json& job) {
  const std::string name = job["renderer"];
  const Size size{job["stage"]["width"], job["stage"]["height"]};
  Device& device = shared_device(name.ends_with("330") ? ContextApi::gl33_core : ContextApi::gles3);
  const auto target =
      must(detail::RenderTarget::create(device, size, detail::TargetFormat::rgba8, true));
  const auto& dialects = detail::glsl_dialect_names;
  const auto dialect = std::find(dialects.begin(), dialects.end(), name) - dialects.begin();

  for (const Json& described : job["rows"]) {
    const Row row(described, job["stage"], name != "native-no-pieces");
    for (const std::string kind : described["targets"]) {
      const bool is_mesh = kind == "mesh";
      std::optional<OwnRenderer> exported;
      target.bind();
      if (dialect < std::ssize(dialects)) {
        exported.emplace(row.material, static_cast<GlslDialect>(dialect),
                         is_mesh ? detail::Target::mesh : detail::Target::sprite);
      }
      for (const Json& figure : job["figures"]) {
        if (figure["target"] != kind) {
          continue;
        }
        target.clear({0, 0, 0, 0});
        if (exported) {
          (is_mesh ? draw_exported_meshes : draw_exported_sprites)(*exported, row, figure);
        } else {
          (is_mesh ? draw_meshes : draw_sprites)(device, size, row, figure);
        }
        const std::vector<std::uint8_t> pixels = target.read_bytes().pixels;
        std::ofstream(job["folder"].get<std::string>() + "/" + described.value("name", "") + "-" +
                          figure.value("name", ""),
                      std::ios::binary)
            << std::string(pixels.begin(), pixels.end());
      }
    }
  }
}

}  // namespace
}  // namespace actorfx::test

int main(int count, char** arguments) try {
  actorfx::test::draw_job(nlohmann::json::parse(std::ifstream(arguments[count - 1])));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
