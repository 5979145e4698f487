#include "scene/mesh/mesh_scene.hpp"

#include <algorithm>
#include <map>

#include "core/geometry/math3d.hpp"
#include "core/geometry/shapes.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Result<Vec3> read_vec3(const Node& node) {
  ACTORFX_TAKE(const Value value, read_vector(node, 3));
  if (std::max({std::abs(value[0]), std::abs(value[1]), std::abs(value[2])}) > 1e9F) {
    return node.error(quote(node.name) + " is out of range", "Keep each number within 1e9");
  }
  return Vec3{value[0], value[1], value[2]};
}

/// Three angles, or one about y.
Result<Quat> read_rotation(const Node& node) {
  ACTORFX_TAKE(const Vec3 degrees, read_vec3(node));
  return rotation_from_degrees(node.kind == Node::Kind::number ? Vec3{0, degrees.y, 0} : degrees);
}

Result<Perspective> read_camera(const Node& node) {
  ACTORFX_TRY(expect_keys(node, {"position", "target", "fov"}));
  Perspective camera;
  ACTORFX_TRY(read_optional(node, "position", camera.position, read_vec3));
  ACTORFX_TRY(read_optional(node, "target", camera.target, read_vec3));
  ACTORFX_TRY(read_optional(node, "fov", camera.fov, read_number_in, 0.1, 170));
  const float distance = length(camera.target - camera.position);
  if (distance == 0) {
    return node.error("The camera stands on its target", "Move its position or its target");
  }
  camera.near_plane = distance / 100;
  camera.far_plane = distance * 10'000;
  return camera;
}

Color filtered(const Color& light, const Color& filter) {
  return {light.r * filter.r, light.g * filter.g, light.b * filter.b, 1};
}

Result<Light> read_light(const Node& node) {
  ACTORFX_TRY(expect_keys(node, {"direction", "color", "ambient", "shadows", "softness"}));
  Light light{.shadows = true};
  ACTORFX_TRY(read_optional(node, "direction", light.direction, read_vec3));
  if (length(light.direction) == 0) {
    return node.error("The light has no direction", "Write one such as [1, -2, -1]");
  }
  ACTORFX_TRY(read_optional(node, "shadows", light.shadows, read_bool));
  ACTORFX_TRY(read_optional(node, "softness", light.softness, read_number_in, 0, 1e6));
  Color color;
  ACTORFX_TRY(read_optional(node, "color", color, read_color));
  Color ambient = color;
  ACTORFX_TRY(read_optional(node, "ambient", ambient, read_color));
  light.color = filtered(light.color, color);
  light.ambient_above = filtered(light.ambient_above, ambient);
  light.ambient_below = filtered(light.ambient_below, ambient);
  return light;
}

Result<std::optional<Color>> read_ground(const Node& node) {
  constexpr Color pale_grey{0.5F, 0.51F, 0.55F, 1};
  if (node.kind == Node::Kind::boolean) {
    return node.number != 0 ? std::optional(pale_grey) : std::nullopt;
  }
  ACTORFX_TAKE(const Color color, read_color(node));
  return std::optional(color);
}

Result<double> read_bloom(const Node& node) {
  return node.kind == Node::Kind::boolean ? node.number : read_number_in(node, 0, 16);
}

class MeshSceneReader {
 public:
  MeshSceneReader(const Scene& scene, const SceneFiles& files, std::vector<Error>& warnings)
      : scene_(scene), files_(files), warnings_(warnings) {}

  Result<MeshScene> read() {
    ACTORFX_TRY(expect_scene_keys(scene_, {"light", "lights", "ground", "bloom", "samples"},
                                  {"model", "shape", "hide", "animation", "position", "rotation",
                                   "scale", "tint", "opacity", "light", "prop", "parts"}));
    const Node& document = scene_.document;
    out_.lights = {{.shadows = true}};
    out_.bloom = scene_.alone ? 1 : 0;
    ACTORFX_TRY(read_optional(document, "camera", out_.camera, read_camera));
    ACTORFX_TRY(read_optional(document, "light", out_.lights[0], read_light));
    ACTORFX_TRY(read_optional(document, "ground", out_.ground, read_ground));
    ACTORFX_TRY(read_optional(document, "bloom", out_.bloom, read_bloom));
    ACTORFX_TRY(read_optional(document, "samples", out_.samples, read_integer, 1, 4));
    if (const Node* lights = document.find("lights")) {
      ACTORFX_TRY(expect_kind(*lights, Node::Kind::table));
      for (const Node& node : lights->items) {
        ACTORFX_TAKE(out_.lights.emplace_back(), read_light(node));
        light_names_.push_back(node.name);
      }
    }
    out_.figures.reserve(scene_.actors().size());
    for (const Node& actor : scene_.actors()) {
      ACTORFX_TAKE(out_.figures.emplace_back(), read_figure(actor));
    }
    return std::move(out_);
  }

 private:
  Result<Model> read_file(const std::string& path) const {
    ACTORFX_TAKE(const std::string bytes, files_.bytes(path));
    return parse_gltf(bytes, path, {files_.bytes, files_.decode});
  }

  Result<std::size_t> read_model(const Node& actor) {
    const Node* file = actor.find("model");
    const Node* shape = actor.find("shape");
    if ((file == nullptr) == (shape == nullptr)) {
      return actor.error("An actor of a 3D scene needs either a model or a shape",
                         R"(Write model = "hero.glb" or shape = "cube")");
    }
    std::pair<int, std::string> key{-1, ""};
    std::vector<std::string> hidden;
    ACTORFX_TRY(read_optional(actor, "hide", hidden, read_strings));
    ACTORFX_TRY(read_optional(actor, "shape", key.first, read_choice,
                              std::vector<std::string>(shape_names.begin(), shape_names.end())));
    ACTORFX_TRY(read_optional(actor, "model", key.second, read_path));
    const auto [known, added] = positions_.try_emplace({key, hidden}, out_.models.size());
    if (added) {
      ACTORFX_TAKE(Model model, file != nullptr ? read_file(key.second)
                                                : make_shape(static_cast<Shape>(key.first)));
      if (const Status status = hide_parts(model, hidden); !status) {
        const Error& error = status.error();
        const Node& hide = *actor.find("hide");
        return hide.line == 0 ? error : hide.error(error.cause, error.cure);
      }
      for (Primitive& part : model.primitives) {
        part.surface.filter =
            scene_.filter.value_or(scene_.pixel_art ? Filter::nearest : part.surface.filter);
      }
      warnings_.insert(warnings_.end(), model.warnings.begin(), model.warnings.end());
      out_.models.push_back(std::move(model));
    }
    return known->second;
  }

  Status read_animation(const Node& node, FigurePart& part) const {
    ACTORFX_TAKE(const AnimationChoice choice, read_animation_choice(node));
    const Result<int> found = find_animation(out_.models[part.model], choice.name);
    if (!found) {
      return scene_.alone ? found.error() : node.error(found.error().cause, found.error().cure);
    }
    part.animation = *found;
    part.once = choice.once;
    return {};
  }

  Result<FigurePart> read_part(const Node& table) {
    FigurePart part;
    ACTORFX_TAKE(part.model, read_model(table));
    if (const Node* animation = table.find("animation")) {
      ACTORFX_TRY(read_animation(*animation, part));
    }
    return part;
  }

  Result<MeshPlacement> read_placement(const Node& table) {
    Transform transform;
    ACTORFX_TRY(read_optional(table, "position", transform.position, read_vec3));
    ACTORFX_TRY(read_optional(table, "rotation", transform.rotation, read_rotation));
    ACTORFX_TRY(read_optional(table, "scale", transform.scale, read_vec3));
    MeshPlacement placement{to_matrix(transform)};
    ACTORFX_TRY(read_optional(table, "tint", placement.tint, read_color));
    ACTORFX_TAKE(placement.opacity, read_opacity(table, warnings_));
    return placement;
  }

  Result<std::vector<FigurePart>> read_parts(const Node& actor) {
    ACTORFX_TAKE(const auto tables, items_of(actor, "parts", Node::Kind::array));
    std::vector<FigurePart> parts;
    if (tables.empty()) {
      ACTORFX_TAKE(parts.emplace_back(), read_part(actor));
      return parts;
    }
    if (tables.size() > max_parts) {
      return actor.error("An actor has more than 4,096 parts", "Merge some of its models");
    }
    for (const char* key : {"model", "shape", "hide", "animation"}) {
      if (const Node* own = actor.find(key)) {
        return own->error("An actor with parts has no " + quote(key) + " of its own",
                          "Move it into one of its [[actors.parts]]");
      }
    }
    for (const Node& table : tables) {
      ACTORFX_TRY(expect_kind(table, Node::Kind::table));
      ACTORFX_TRY(expect_keys(table, {"model", "shape", "hide", "animation", "position", "rotation",
                                      "scale", "tint", "opacity"}));
      ACTORFX_TAKE(parts.emplace_back(), read_part(table));
      ACTORFX_TAKE(parts.back().placement, read_placement(table));
    }
    return parts;
  }

  Result<MeshFigure> read_figure(const Node& actor) {
    MeshFigure figure;
    ACTORFX_TAKE(figure.parts, read_parts(actor));
    if (const Node* light = actor.find("light")) {
      if (light_names_.empty()) {
        return light->error("The scene has no named lights", "Add a table such as [lights.dim]");
      }
      ACTORFX_TAKE(const int named, read_choice(*light, light_names_));
      figure.light = named + 1;
    }
    ACTORFX_TAKE(figure.placement, read_placement(actor));
    ACTORFX_TRY(read_optional(actor, "prop", figure.prop, read_bool));
    return figure;
  }

  const Scene& scene_;
  const SceneFiles& files_;
  std::vector<Error>& warnings_;
  MeshScene out_;
  std::vector<std::string> light_names_;
  /// From a shape or a path, and the parts to hide, to its place among the models.
  std::map<std::pair<std::pair<int, std::string>, std::vector<std::string>>, std::size_t>
      positions_;
};

}  // namespace

Result<MeshScene> read_mesh_scene(const Scene& scene, const SceneFiles& files,
                                  std::vector<Error>& warnings) {
  return MeshSceneReader(scene, files, warnings).read();
}

}  // namespace actorfx::detail
