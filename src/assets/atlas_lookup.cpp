#include "assets/atlas_lookup.hpp"

#include <algorithm>
#include <charconv>

#include "assets/atlas_reader.hpp"
#include "core/text.hpp"
#include "core/time/ticks.hpp"

namespace actorfx {
namespace detail {
namespace {

Ticks frame_ticks(const AtlasFrame& frame) { return std::max(Ticks{1}, to_ticks(frame.duration)); }

/// The time of the first `count` frames of a cycle.
Ticks cycle_ticks(const Atlas& atlas, const AtlasAnimation& animation, std::size_t count) {
  Ticks sum = 0;
  for (std::size_t step = 0; step < count; ++step) {
    sum = std::min(max_ticks, sum + frame_ticks(atlas.frames[animation.frames[step]]));
  }
  return sum;
}

/// What shows after `seconds`. `step_at` finds the step that holds a time within one `cycle`.
template <class StepAt>
std::size_t frame_shown(const AtlasAnimation& animation, Ticks cycle, double seconds,
                        StepAt step_at) {
  const std::size_t count = animation.frames.size();
  const Ticks now = seconds > 0 ? to_ticks(seconds) : 0;
  std::uint64_t step = static_cast<std::uint64_t>(now / cycle) * count + step_at(now % cycle);
  if (animation.steps > 0) {
    step = std::min<std::uint64_t>(step, animation.steps - 1);
  }
  return animation.frames[step % count];
}

/// For a text that is no frame's name.
Result<std::size_t> frame_by_position(const Atlas& atlas, std::string_view frame) {
  std::size_t position = 0;
  const char* end = frame.data() + frame.size();
  const auto parsed = std::from_chars(frame.data(), end, position);
  const bool is_position = parsed.ec == std::errc{} && parsed.ptr == end;
  if (is_position && position < atlas.frames.size()) {
    return position;
  }
  return Error{atlas.name, 0, "there is no frame " + quote(frame),
               is_position ? "Positions go from 0 to " + std::to_string(atlas.frames.size() - 1)
                           : suggest(frame, names_of(atlas.frames))};
}

}  // namespace

AtlasNames::AtlasNames(const Atlas& atlas) {
  // Of equal keys the first stays, so the order here is that of Atlas::find_frame.
  for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
    frames_.try_emplace(atlas.frames[i].name, i);
  }
  for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
    frames_.try_emplace(std::string(without_extension(atlas.frames[i].name)), i);
    for (const std::string& alias : atlas.frames[i].aliases) {
      frames_.try_emplace(alias, i);
    }
  }
  for (std::size_t i = 0; i < atlas.animations.size(); ++i) {
    animations_.try_emplace(atlas.animations[i].name, i);
  }
}

Result<std::size_t> AtlasNames::find_frame(const Atlas& atlas, const std::string& name) const {
  const auto found = frames_.find(name);
  return found != frames_.end() ? found->second : frame_by_position(atlas, name);
}

Result<AtlasAnimation> AtlasNames::find_animation(const Atlas& atlas,
                                                  const std::string& name) const {
  const auto found = animations_.find(name);
  return found != animations_.end() ? atlas.animations[found->second] : atlas.find_animation(name);
}

}  // namespace detail

Result<std::size_t> Atlas::find_frame(std::string_view frame) const {
  if (const int index = detail::index_of(frames, frame); index >= 0) {
    return static_cast<std::size_t>(index);
  }
  for (const AtlasFrame& item : frames) {
    if (detail::without_extension(item.name) == frame ||
        std::find(item.aliases.begin(), item.aliases.end(), frame) != item.aliases.end()) {
      return static_cast<std::size_t>(&item - frames.data());
    }
  }
  return detail::frame_by_position(*this, frame);
}

Result<AtlasAnimation> Atlas::find_animation(std::string_view animation) const {
  if (const int index = detail::index_of(animations, animation); index >= 0) {
    return animations[index];
  }
  for (const Error& warning : warnings) {
    if (warning.cause.starts_with("it has no frames for ") &&
        warning.cause.find(detail::quote(animation)) != std::string::npos) {
      return warning;
    }
  }
  return Error{name, 0, "there is no animation " + detail::quote(animation),
               animations.empty() ? "This atlas has none, so choose a frame"
                                  : detail::suggest(animation, detail::names_of(animations))};
}

double Atlas::length(const AtlasAnimation& animation) const {
  const std::size_t count = animation.frames.size();
  const std::size_t steps = animation.steps == 0 ? count : animation.steps;
  const std::size_t cycles = steps / count;
  return detail::to_seconds(detail::cycle_ticks(*this, animation, count)) *
             static_cast<double>(cycles) +
         detail::to_seconds(detail::cycle_ticks(*this, animation, steps % count));
}

const AtlasFrame& Atlas::frame_at(const AtlasAnimation& animation, double seconds) const {
  const detail::Ticks cycle = detail::cycle_ticks(*this, animation, animation.frames.size());
  return frames[detail::frame_shown(animation, cycle, seconds, [&](detail::Ticks time) {
    std::size_t step = 0;
    while ((time -= detail::frame_ticks(frames[animation.frames[step]])) >= 0) {
      ++step;
    }
    return step;
  })];
}

FrameSchedule::FrameSchedule(const Atlas& atlas, const AtlasAnimation& animation)
    : animation_(animation) {
  ends_.clear();
  detail::Ticks end = 0;
  for (const std::size_t index : animation.frames) {
    end = std::min(detail::max_ticks, end + detail::frame_ticks(atlas.frames[index]));
    ends_.push_back(end);
  }
}

std::size_t FrameSchedule::frame_at(double seconds) const {
  return detail::frame_shown(animation_, ends_.back(), seconds, [this](detail::Ticks time) {
    return static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end(), time) -
                                    ends_.begin());
  });
}

}  // namespace actorfx
