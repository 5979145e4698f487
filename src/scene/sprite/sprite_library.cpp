#include "scene/sprite/sprite_library.hpp"

#include "assets/atlas_reader.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Atlas single_frame_atlas(const std::string& name, Size size) {
  return {.name = name, .frames = {{"0", {.rect = {0, 0, size.width, size.height}, .size = size}}}};
}

Result<std::optional<Grid>> read_grid(const Node& actor) {
  if (actor.find("grid") == nullptr) {
    for (const char* key : {"grid_margin", "grid_spacing"}) {
      if (const Node* gap = actor.find(key)) {
        return gap->error("a margin or a spacing needs a grid", "Give the size of one cell too");
      }
    }
    return std::optional<Grid>();
  }
  Grid grid;
  ACTORFX_TRY(read_optional(actor, "grid", grid.cell, read_size));
  ACTORFX_TRY(read_optional(actor, "grid_margin", grid.margin, read_integer, 0, max_image_side));
  ACTORFX_TRY(read_optional(actor, "grid_spacing", grid.spacing, read_integer, 0, max_image_side));
  return std::optional(grid);
}

/// For a plain image that was asked for a frame or an animation.
Error has_no_frames(const std::string& path) {
  Error error{path, 0, "it is one picture, with no frames to choose from",
              "Name its descriptor instead, or give a grid"};
  const std::string_view name = file_name(path);
  if (const auto numbers = numbers_in_name(picture_stem(name)); !numbers.empty()) {
    const std::string pattern = std::string(numbers[0].before) + "%d" +
                                std::string(numbers[0].after) +
                                std::string(name.substr(picture_stem(name).size()));
    error.cure += ". For it and the files numbered like it, name " + quote(pattern);
  }
  return error;
}

/// Points an error about another file at the line of the scene that led to it.
Error from_line(const Node& node, const Error& error) {
  return node.line == 0 || error.line > 0 ? error : node.failed_to_read(error.file, error);
}

Result<AtlasAnimation> choose_frames(const Node& actor, const SpriteLibrary::Page& page,
                                     std::vector<Error>& warnings) {
  const Atlas& atlas = page.atlas;
  const Node* frame = actor.find("frame");
  const Node* animation = actor.find("animation");
  const Node* chosen = frame != nullptr ? frame : animation;
  if (chosen == nullptr) {
    for (const AtlasAnimation& whole : atlas.animations) {
      if (page.is_grid || whole.frames.size() == atlas.frames.size()) {
        return whole;
      }
    }
    if (atlas.frames.size() > 1) {
      warnings.push_back({atlas.name, 0,
                          "no frame was chosen, so it shows " + quote(atlas.frames.front().name),
                          "Choose a frame or an animation"});
    }
    return AtlasAnimation{.frames = {0}};
  }
  if (frame != nullptr && animation != nullptr) {
    return animation->error("the actor has both a frame and an animation", "Keep one of them");
  }
  if (atlas.image.empty() && atlas.frames.size() == 1) {
    return from_line(*chosen, has_no_frames(atlas.name));
  }
  if (frame != nullptr) {
    const bool is_position = frame->kind == Node::Kind::number;
    ACTORFX_TAKE(const std::string name, is_position
                                             ? format_number(static_cast<float>(frame->number))
                                             : read_string(*frame));
    const Result<std::size_t> found = page.names.find_frame(atlas, name);
    if (!found) {
      return from_line(*frame, found.error());
    }
    return AtlasAnimation{.frames = {*found}};
  }
  ACTORFX_TAKE(const AnimationChoice choice, read_animation_choice(*animation));
  Result<AtlasAnimation> found = page.names.find_animation(atlas, choice.name);
  if (!found) {
    return from_line(*animation, found.error());
  }
  if (choice.once) {
    found->steps =
        found->steps == 0 ? found->frames.size() : std::min(found->steps, found->frames.size());
  }
  return found;
}

}  // namespace

Result<std::size_t> SpriteLibrary::read_page(const Node& actor, const SceneFiles& files,
                                             std::vector<Error>& warnings) {
  const Node* sprite = actor.find("sprite");
  const Node* rect = actor.find("rect");
  if ((sprite == nullptr) == (rect == nullptr)) {
    return actor.error("an actor needs either a sprite or a rect",
                       "Write sprite = \"hero.png\" or rect = [32, 32]. 3D actors need a camera");
  }
  SpriteRequest request{.keep_empty_cells = true};
  Size size;
  ACTORFX_TRY(read_optional(actor, "sprite", request.path, read_path));
  ACTORFX_TRY(read_optional(actor, "rect", size, read_size));
  ACTORFX_TAKE(request.grid, read_grid(actor));
  if (request.grid && (rect != nullptr || is_descriptor(request.path))) {
    return actor.find("grid")->error("a grid is for an image that has no descriptor",
                                     "Remove the grid");
  }
  const Grid grid = request.grid.value_or(Grid{size});
  const std::string key = request.path + "\n" + format_size(grid.cell) + "\n" +
                          format_size({grid.margin, grid.spacing});
  if (const auto known = page_positions_.find(key); known != page_positions_.end()) {
    return known->second;
  }
  Result<LoadedAtlas> loaded =
      rect != nullptr ? LoadedAtlas{single_frame_atlas("rect", size)} : files.sprite(request);
  if (!loaded) {
    return from_line(*sprite, loaded.error());
  }
  warnings.insert(warnings.end(), loaded->atlas.warnings.begin(), loaded->atlas.warnings.end());
  AtlasNames names(loaded->atlas);
  pages_.push_back({std::move(loaded->atlas), std::move(loaded->image), std::move(names),
                    request.grid.has_value()});
  return page_positions_[key] = pages_.size() - 1;
}

Result<std::size_t> SpriteLibrary::read_look(const Node& actor, const SceneFiles& files,
                                             std::vector<Error>& warnings) {
  ACTORFX_TAKE(const std::size_t page, read_page(actor, files, warnings));
  std::string key = std::to_string(page);
  for (const char* name : {"frame", "animation", "animation_fps"}) {
    const Node* node = actor.find(name);
    key += node == nullptr ? "\n" : "\n" + node->text + "\n" + std::to_string(node->number);
  }
  if (const auto known = look_positions_.find(key); known != look_positions_.end()) {
    return known->second;
  }
  const Atlas& atlas = pages_[page].atlas;
  ACTORFX_TAKE(const AtlasAnimation animation, choose_frames(actor, pages_[page], warnings));
  Look look{page, animation, FrameSchedule(atlas, animation)};
  if (const Node* node = actor.find("animation_fps")) {
    ACTORFX_TAKE(const double fps, read_number_in(*node, 0.01, 1000));
    const AtlasAnimation cycle{.frames = look.animation.frames};
    look.speed = atlas.length(cycle) * fps / static_cast<double>(cycle.frames.size());
  }
  look.length = atlas.length(animation) / look.speed;
  looks_.push_back(std::move(look));
  return look_positions_[key] = looks_.size() - 1;
}

const Frame& SpriteLibrary::frame_at(const Look& look, double actor_time) const {
  return pages_[look.page].atlas.frames[look.schedule.frame_at(actor_time * look.speed)].frame;
}

std::vector<Frame> SpriteLibrary::frames_of(const Look& look) const {
  std::vector<Frame> frames;
  frames.reserve(look.animation.frames.size());
  for (const std::size_t index : look.animation.frames) {
    frames.push_back(pages_[look.page].atlas.frames[index].frame);
  }
  return frames;
}

}  // namespace actorfx::detail
