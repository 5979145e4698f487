#include "scene/scene.hpp"

#include <algorithm>

#include "assets/atlas_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// An empty node whose messages name an option in place of a file.
Node option_node(std::string_view option, Node::Kind kind = Node::Kind::table) {
  return {.kind = kind, .file = std::make_shared<const std::string>(option)};
}

Node option_number(std::string_view option, double number) {
  Node node = option_node(option, Node::Kind::number);
  node.number = number;
  return node;
}

Node document_around(const std::string& input, const char* key) {
  Node document = option_node(input);
  Node actor = document;
  // Paths are relative to their node's file, so this one must have none.
  actor.put(key, option_node("").make_string(input));
  document.entry("actors", Node::Kind::array).items.push_back(std::move(actor));
  return document;
}

void append_plays(const RenderRequest& request, Node& actor) {
  for (const RenderRequest::Play& play : request.plays) {
    Node node = option_node("--play");
    node.put("clip", node.make_string(play.clip));
    node.put("at", option_number("--play", play.at));
    if (play.length) {
      node.put("length", option_number("--play", *play.length));
    }
    if (play.reverse) {
      node.put("reverse", {.kind = Node::Kind::boolean, .number = 1, .file = node.file});
    }
    Node& plays = actor.entry("play", Node::Kind::array);
    if (plays.kind != Node::Kind::array) {
      Node list = option_node("--play", Node::Kind::array);
      list.items.push_back(plays);
      actor.put("play", std::move(list));
    }
    actor.entry("play").items.push_back(std::move(node));
  }
}

void apply_actor_options(const RenderRequest& request, Node& actor) {
  const auto put_text = [&actor](const std::string& key, const std::string& text) {
    if (!text.empty()) {
      actor.put(key, option_node("--" + key).make_string(text));
    }
  };
  put_text("material", request.material);
  put_text("frame", request.frame);
  put_text("animation", request.animation);
  if (request.animation_fps) {
    actor.put("animation_fps", option_number("--animation-fps", *request.animation_fps));
  }
  if (request.grid) {
    Node grid = option_node("--grid", Node::Kind::array);
    grid.items = {option_number("--grid", request.grid->width),
                  option_number("--grid", request.grid->height)};
    actor.put("grid", std::move(grid));
  }
  if (request.grid_margin) {
    actor.put("grid_margin", option_number("--grid-margin", *request.grid_margin));
  }
  if (request.grid_spacing) {
    actor.put("grid_spacing", option_number("--grid-spacing", *request.grid_spacing));
  }
  if (!request.hide.empty() && actor.find("model") != nullptr) {
    Node names = option_node("--hide", Node::Kind::array);
    for (const std::string& name : request.hide) {
      names.items.push_back(names.make_string(name));
    }
    actor.put("hide", std::move(names));
  }
  for (const RenderRequest::Set& set : request.sets) {
    Node value = parse_bare_value(set.value, "--set");
    value.name = set.parameter;
    // Last in the table, where it wins over the scene's own.
    actor.entry("set").items.push_back(std::move(value));
  }
  append_plays(request, actor);
}

Status check_actor_count(std::size_t count, const std::string& file) {
  if (count > max_scene_actors) {
    return Error{file, 0, "it has more than 1,000,000 actors", "Split the scene"};
  }
  return {};
}

Result<Node> parse_scene(std::string_view text, const std::string& file) {
  // Counted in the text as well, since parsing that many takes seconds and gigabytes.
  constexpr std::string_view header = "[[actors]]";
  std::size_t headers = 0;
  for (auto at = text.find(header); at != std::string_view::npos; at = text.find(header, at + 1)) {
    const std::size_t before =
        at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
    headers += before == std::string_view::npos || text[before] == '\n' ? 1 : 0;
  }
  ACTORFX_TRY(check_actor_count(headers, file));
  return parse_document(text, file);
}

Status read_settings(Scene& scene) {
  const Node& document = scene.document;
  ACTORFX_TRY(expect_format(document));
  ACTORFX_TRY(read_optional(document, "size", scene.size, read_size));
  ACTORFX_TRY(read_optional(document, "background", scene.background, read_color));
  ACTORFX_TRY(read_optional(document, "encoding", scene.encoding, read_choice,
                            std::vector<std::string>{"srgb", "linear"}));
  ACTORFX_TRY(read_optional(document, "filter", scene.filter, read_filter));
  ACTORFX_TRY(read_optional(document, "pixel_art", scene.pixel_art, read_bool));
  ACTORFX_TRY(read_optional(document, "fps", scene.pace.fps, read_number_in, 0.01, 1000));
  return read_optional(document, "duration", scene.pace.duration, read_number_in, 0, 1e6);
}

void apply_scene_options(const RenderRequest& request, Scene& scene) {
  const auto replace = [](auto& setting, const auto& option) {
    if (option) {
      setting = *option;
    }
  };
  replace(scene.size, request.size);
  replace(scene.background, request.background);
  replace(scene.encoding, request.encoding);
  replace(scene.filter, request.filter);
  replace(scene.first_seed, request.seed);
  replace(scene.pace.time, request.pace.time);
  replace(scene.pace.fps, request.pace.fps);
  replace(scene.pace.duration, request.pace.duration);
  scene.pace.max_fps = request.pace.max_fps;
  scene.pixel_art = scene.pixel_art || request.pixel_art;
  scene.scale = request.scale;
  scene.padding = request.padding;
  scene.view = request.view;
}

}  // namespace

Result<Scene> read_scene(const RenderRequest& request, const SceneFiles& files) {
  Scene scene;
  const std::string extension = lower_extension(request.input);
  scene.alone = extension != ".toml";
  if (scene.alone) {
    scene.document = document_around(request.input, is_model(request.input) ? "model" : "sprite");
  } else {
    ACTORFX_TAKE(const std::string text, files.reader.text(request.input));
    ACTORFX_TAKE(scene.document, parse_scene(text, request.input));
  }
  if (lower_extension(without_extension(request.input)) == ".fx" && !scene.alone &&
      scene.document.find("actors") == nullptr) {
    return Error{request.input, 0, "this is a material, which has no picture of its own",
                 "Render an image, atlas or model, and name this file with --material"};
  }
  scene.target = is_model(request.input) || scene.document.find("camera") != nullptr
                     ? Target::mesh
                     : Target::sprite;
  if (scene.target == Target::mesh &&
      (!request.frame.empty() || request.grid || request.grid_margin || request.grid_spacing ||
       request.animation_fps)) {
    return Error{request.input, 0,
                 "--frame, --grid and --animation-fps are for sprites, and this is 3D",
                 "Choose a pose with --animation and --time"};
  }
  if (scene.target != Target::mesh && !request.hide.empty()) {
    return Error{request.input, 0, "--hide is for the parts of a model, and this is 2D",
                 "Choose a picture with --frame or --animation"};
  }
  ACTORFX_TRY(read_settings(scene));
  apply_scene_options(request, scene);

  Node& actors = scene.document.entry("actors", Node::Kind::array);
  if (actors.kind != Node::Kind::array) {
    return actors.error("\"actors\" is not a list of tables", "Begin each actor with [[actors]]");
  }
  ACTORFX_TRY(check_actor_count(actors.items.size(), request.input));
  for (Node& actor : actors.items) {
    ACTORFX_TRY(expect_kind(actor, Node::Kind::table));
    for (const char* key : {"model", "shape"}) {
      if (const Node* solid = actor.find(key); solid != nullptr && scene.target != Target::mesh) {
        return solid->error(quote(key) + " needs a 3D scene",
                            "Write camera = { position = [2, 2, 4] } above the first [[actors]]");
      }
    }
    apply_actor_options(request, actor);
  }
  return scene;
}

Status expect_scene_keys(const Scene& scene, std::vector<std::string> scene_keys,
                         std::vector<std::string> actor_keys) {
  scene_keys.insert(scene_keys.end(), {"format", "size", "background", "encoding", "filter",
                                       "pixel_art", "fps", "duration", "actors", "camera"});
  ACTORFX_TRY(expect_keys(scene.document, scene_keys));
  if (!scene.size && !scene.alone) {
    return Error{scene.name(), 0, "the scene has no size",
                 "Write size = [320, 180] above its first [[actors]]"};
  }
  actor_keys.insert(actor_keys.end(), {"material", "seed", "set", "play", "time_scale", "pause"});
  for (const Node& actor : scene.actors()) {
    ACTORFX_TRY(expect_keys(actor, actor_keys));
  }
  return {};
}

Result<double> read_number_in(const Node& node, double min, double max) {
  ACTORFX_TAKE(const double number, read_number(node));
  if (number < min || number > max) {
    return node.error((node.name.empty() ? "the number" : quote(node.name)) + " is out of range",
                      "Give a number from " + format_number(static_cast<float>(min)) + " to " +
                          format_number(static_cast<float>(max)));
  }
  return number;
}

Result<Size> read_size(const Node& node) {
  if (node.kind != Node::Kind::array || node.items.size() != 2) {
    return node.error(quote(node.name) + " is not a width and a height",
                      "Write two whole numbers, such as [64, 48]");
  }
  ACTORFX_TAKE(const auto width, read_integer(node.items[0], 1, max_image_side));
  ACTORFX_TAKE(const auto height, read_integer(node.items[1], 1, max_image_side));
  return Size{static_cast<int>(width), static_cast<int>(height)};
}

Result<float> read_opacity(const Node& actor, std::vector<Error>& warnings) {
  float opacity = 1;
  ACTORFX_TRY(read_optional(actor, "opacity", opacity, read_number));
  if (opacity < 0 || opacity > 1) {
    warnings.push_back(actor.find("opacity")->error("\"opacity\" is out of range, and was clamped",
                                                    "Give a number from 0 to 1"));
    opacity = std::clamp(opacity, 0.0F, 1.0F);
  }
  return opacity;
}

Result<std::string> read_path(const Node& node) {
  ACTORFX_TAKE(const std::string path, read_string(node));
  if (path.empty()) {
    return node.error(quote(node.name) + " is empty", "Name a file");
  }
  return sibling_path(*node.file, path);
}

Result<AnimationChoice> read_animation_choice(const Node& node) {
  ACTORFX_TAKE(const std::string text, read_string(node));
  constexpr std::string_view suffix = ":once";
  const bool once = text.ends_with(suffix);
  return AnimationChoice{text.substr(0, text.size() - (once ? suffix.size() : 0)), once};
}

}  // namespace actorfx::detail
