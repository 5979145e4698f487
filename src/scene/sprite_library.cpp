#include "scene/sprite_library.hpp"

#include "assets/atlas_reader.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

bool is_descriptor(const std::string& path) {
  const std::string extension = lower_extension(path);
  return extension == ".json" || extension == ".plist";
}

Atlas single_frame_atlas(const std::string& name, Size size) {
  return {.name = name, .frames = {{"0", {.rect = {0, 0, size.width, size.height}, .size = size}}}};
}

Result<SpriteLibrary::Page> load_page(const std::string& path, std::optional<Size> grid,
                                      const SceneFiles& files) {
  SpriteLibrary::Page page;
  if (is_descriptor(path)) {
    ACTORFX_TAKE(page.atlas, files.atlas(path));
    ACTORFX_TAKE(page.image, read_atlas_image(page.atlas, files.reader.image));
    return page;
  }
  ACTORFX_TAKE(page.image, files.reader.image(path));
  const Size size{page.image.width, page.image.height};
  ACTORFX_TAKE(page.atlas,
               grid ? grid_atlas(size, *grid, path) : Result(single_frame_atlas(path, size)));
  return page;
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
      if (whole.frames.size() == atlas.frames.size()) {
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
  if (atlas.image.empty() && !is_descriptor(atlas.name)) {
    return from_line(*chosen, {atlas.name, 0, "it is one picture, with no frames to choose from",
                               "Name its .json or .plist instead, or give a grid"});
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

Result<std::size_t> SpriteLibrary::read_page(const Node& actor, const SceneFiles& files) {
  const Node* sprite = actor.find("sprite");
  const Node* rect = actor.find("rect");
  if ((sprite == nullptr) == (rect == nullptr)) {
    return actor.error("an actor needs either a sprite or a rect",
                       "Write sprite = \"hero.png\" or rect = [32, 32]. 3D actors need a camera");
  }
  std::string path;
  std::optional<Size> cell;
  ACTORFX_TRY(read_optional(actor, "sprite", path, read_path));
  ACTORFX_TRY(read_optional(actor, rect != nullptr ? "rect" : "grid", cell, read_size));
  if (const Node* grid = actor.find("grid"); grid != nullptr && (rect || is_descriptor(path))) {
    return grid->error("a grid is for an image that has no descriptor", "Remove the grid");
  }
  const std::string key = path + "\n" + format_size(cell.value_or(Size{}));
  if (const auto known = page_positions_.find(key); known != page_positions_.end()) {
    return known->second;
  }
  Result<Page> page =
      rect != nullptr ? Page{single_frame_atlas("rect", *cell)} : load_page(path, cell, files);
  if (!page) {
    return from_line(*sprite, page.error());
  }
  page->names = AtlasNames(page->atlas);
  pages_.push_back(*std::move(page));
  return page_positions_[key] = pages_.size() - 1;
}

Result<std::size_t> SpriteLibrary::read_look(const Node& actor, const SceneFiles& files,
                                             std::vector<Error>& warnings) {
  ACTORFX_TAKE(const std::size_t page, read_page(actor, files));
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
