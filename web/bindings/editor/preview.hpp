#pragma once

#include <array>
#include <string>

#include "actorfx/core/world.hpp"
#include "bridge/call.hpp"
#include "core/definition/material_data.hpp"
#include "core/try.hpp"
#include "scene/scene_renderer.hpp"

namespace actorfx::web {

/// Seconds in which a preview shows all of a clip: its loops, or one loop of an endless one.
inline double shown_length(const Material& material, const std::string& clip_name) {
  const detail::MaterialData& data = detail::Access::data(material);
  const int index = data.find_clip(clip_name);
  if (index < 0 || data.clips[index].length == 0) {
    return 2;
  }
  const detail::Clip& clip = data.clips[index];
  return detail::to_seconds(clip.loop_length()) * std::max(clip.loops, 1U);
}

/// An actor that has played a clip for some time, and an idle bystander. A preview makes them anew
/// for each picture, so that it can be scrubbed in any order.
struct Pair {
  World world;
  Actor actor;
  Actor bystander;

  Status pose(const Material& material, const std::string& clip, double time) {
    actor = world.spawn(material);
    bystander = world.spawn(material);
    ACTORFX_TRY(clip.empty() ? Status() : world.play(actor, clip));
    return world.advance(std::max(time, 0.0));
  }
};

/// As `Preview` in web/editor/src/engine/engine.ts, with the canvas's size.
struct View {
  Size size;
  double time = 0;
  bool bystander = true;
  std::string debug_view;
  float zoom = 0;        ///< 0 fits the canvas.
  double pose_time = 0;  ///< Of the sprite's or the model's own animation.
  Vec2 pan;
  Color background{0, 0, 0, 0};  ///< As a target holds it.

  static Result<View> read(Arguments& in) {
    View view{in.size(), in.number(), in.flag(), std::string(in.text()),
              in.real(), in.number(), in.vec2()};
    ACTORFX_TAKE(const Color background, parse_color(in.text()));
    view.background = detail::stored_color(background, Encoding::srgb);
    return view;
  }
};

/// Where the actor's frame has its top left and its bottom right, in canvas pixels.
using Corners = std::array<Vec2, 2>;

inline void put_stats(std::size_t actors, std::size_t draw_calls, float zoom, Corners corners) {
  put_number(static_cast<double>(actors));
  put_number(static_cast<double>(draw_calls));
  put_number(zoom);
  for (const Vec2 corner : corners) {
    put_number(corner.x);
    put_number(corner.y);
  }
}

}  // namespace actorfx::web
