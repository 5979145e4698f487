#include "scene/sprite/sprite_figure.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/sprite/placing.hpp"

namespace actorfx::detail {
namespace {

std::vector<std::string> picture_keys() {
  return {"sprite",       "rect",  "grid",      "grid_margin",
          "grid_spacing", "frame", "animation", "animation_fps"};
}

std::vector<std::string> part_keys() {
  std::vector<std::string> keys = picture_keys();
  keys.insert(keys.end(), {"filter", "position", "pivot", "scale", "rotation", "flip_x", "flip_y",
                           "tint", "opacity", "blend"});
  return keys;
}

Result<Vec2> read_point(const Node& node) {
  ACTORFX_TAKE(const Value value, read_vector(node, 2));
  return Vec2{value[0], value[1]};
}

Result<Placement> read_placement(const Node& table, std::vector<Error>& warnings) {
  Placement placement{.pivot = Vec2{0.5F, 0.5F}};
  ACTORFX_TRY(read_optional(table, "position", placement.position, read_point));
  ACTORFX_TRY(read_optional(table, "pivot", placement.pivot, read_point));
  ACTORFX_TRY(read_optional(table, "scale", placement.scale, read_point));
  ACTORFX_TRY(read_optional(table, "rotation", placement.rotation, read_number));
  ACTORFX_TRY(read_optional(table, "flip_x", placement.flip_x, read_bool));
  ACTORFX_TRY(read_optional(table, "flip_y", placement.flip_y, read_bool));
  ACTORFX_TRY(read_optional(table, "tint", placement.tint, read_color));
  ACTORFX_TRY(read_optional(table, "blend", placement.blend, read_choice,
                            std::vector<std::string>{"normal", "add", "multiply", "screen"}));
  ACTORFX_TAKE(placement.opacity, read_opacity(table, warnings));
  return placement;
}

Status check_parts(const Node& actor, const Node& parts) {
  const auto is_table = [](const Node& part) { return part.kind == Node::Kind::table; };
  if (parts.kind != Node::Kind::array || parts.items.empty() ||
      !std::all_of(parts.items.begin(), parts.items.end(), is_table)) {
    return parts.error("\"parts\" is not a list of tables",
                       "Begin each part with [[actors.parts]]");
  }
  if (parts.items.size() > max_parts) {
    return parts.error("the actor has more than 4,096 parts", "Split it into several actors");
  }
  for (const std::string& key : picture_keys()) {
    if (const Node* own = actor.find(key)) {
      return own->error("an actor with parts cannot have " + quote(key) + " as well",
                        "Give it to one of its [[actors.parts]]");
    }
  }
  for (const Node& part : parts.items) {
    for (const char* key : {"play", "set", "material", "seed", "time_scale", "pause", "size"}) {
      if (const Node* misplaced = part.find(key)) {
        return misplaced->error(quote(key) + " is for the whole actor, not for one part",
                                "Move it above the actor's first [[actors.parts]]");
      }
    }
    ACTORFX_TRY(expect_keys(part, part_keys()));
    if ((part.find("sprite") == nullptr) == (part.find("rect") == nullptr)) {
      return part.error("a part needs either a sprite or a rect",
                        "Write sprite = \"hat.png\" or rect = [32, 32]");
    }
  }
  return {};
}

/// The whole texels that a part's untrimmed frame touches, all through its animation.
Result<Rect> bounds_of(const PlacedLook& part, const SpriteLibrary& library, const Node& table) {
  PointBox box;
  for (const Frame& frame : library.frames_of(library.looks()[part.look])) {
    const auto [width, height] = frame.size;
    const Affine map = place_frame(
        part.placement, {static_cast<float>(width), static_cast<float>(height)}, frame.pivot, 1);
    box.include({0, 0, width, height}, map);
    if (!is_finite(part.placement, map) || !box.is_within(max_image_side)) {
      return table.error("the part reaches more than 16,384 texels from its actor's top left",
                         "Give its position in the actor's frame, or a smaller scale");
    }
  }
  return box.texels();
}

}  // namespace

std::vector<std::string> sprite_figure_keys() {
  std::vector<std::string> keys = part_keys();
  keys.insert(keys.end(), {"parts", "size"});
  return keys;
}

Result<SpriteFigure> read_sprite_figure(const Node& actor, std::optional<Filter> filter,
                                        SpriteLibrary& library, const SceneFiles& files,
                                        std::vector<Error>& warnings) {
  SpriteFigure figure;
  ACTORFX_TAKE(figure.placement, read_placement(actor, warnings));
  ACTORFX_TRY(read_optional(actor, "filter", filter, read_filter));
  ACTORFX_TRY(read_optional(actor, "size", figure.size, read_size));
  const Node* parts = actor.find("parts");
  if (parts == nullptr) {
    if (figure.size) {
      return actor.find("size")->error(
          "\"size\" is the frame of an actor with parts, and this one has none",
          "Add [[actors.parts]], or use scale or rect");
    }
    ACTORFX_TAKE(const std::size_t look, library.read_look(actor, files, warnings));
    figure.looks.push_back({.look = look, .filter = filter});
    return figure;
  }
  ACTORFX_TRY(check_parts(actor, *parts));
  Rect bounds;
  for (const Node& table : parts->items) {
    PlacedLook part{.filter = filter};
    ACTORFX_TAKE(part.look, library.read_look(table, files, warnings));
    ACTORFX_TAKE(part.placement, read_placement(table, warnings));
    ACTORFX_TRY(read_optional(table, "filter", part.filter, read_filter));
    ACTORFX_TAKE(const Rect own, bounds_of(part, library, table));
    bounds = figure.looks.empty() ? own : enclose(bounds, own);
    figure.looks.push_back(part);
  }
  if (figure.size) {
    return figure;
  }
  figure.size = {bounds.width, bounds.height};
  if (std::max(bounds.width, bounds.height) > max_image_side) {
    return parts->error("the parts together measure " + format_size(*figure.size),
                        "Keep each side within 16,384");
  }
  for (PlacedLook& part : figure.looks) {
    part.placement.position.x -= static_cast<float>(bounds.x);
    part.placement.position.y -= static_cast<float>(bounds.y);
  }
  return figure;
}

}  // namespace actorfx::detail
