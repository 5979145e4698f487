#pragma once

#include <vector>

#include "core/world/world_state.hpp"

namespace actorfx::detail {

/// What a renderer needs of one actor.
struct ActorValues {
  const Material* material = nullptr;  ///< Valid until the world changes.
  const MaterialData* data = nullptr;
  std::uint32_t seed = 0;
  std::uint64_t active = 0;  ///< A bit for each instance whose amount is above 0.
  /// `value_count` floats, valid until the next read. All amounts are the actor's, and so are the
  /// slots and phases of active instances; the rest mean nothing. May be null if `active` is 0.
  const float* values = nullptr;
};

/// The one door through which renderers read actors, many at a time while the world stands still.
class ValueReader {
 public:
  /// Call before reading, and again whenever the world is another or may have changed.
  void reset() {}

  /// False for a stale handle, and for no actor.
  bool read(const WorldState& world, Actor actor, ActorValues& out) {
    return read_all(world, actor, out);
  }
  /// The same, but `values` is never null and holds those of idle instances too, for debug views.
  bool read_all(const WorldState& world, Actor actor, ActorValues& out);

 private:
  std::vector<float> values_;
};

}  // namespace actorfx::detail
