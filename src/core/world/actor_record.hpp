#pragma once

#include <string>
#include <vector>

#include "core/world/playback.hpp"

// An actor apart from its pool, and the way into a material that may have changed since. Hot reload
// and restore both go through it.

namespace actorfx::detail {

/// The names behind the numbers in a record.
struct MaterialLayout {
  struct Field {
    std::string name;
    int count = 1;
  };
  struct ClipEntry {
    std::string name;
    Ticks loop_length = 0;
  };
  std::vector<Field> slots;
  std::vector<Field> phases;
  std::vector<ClipEntry> clips;

  static MaterialLayout of(const MaterialData& material);
};

struct ActorRecord {
  struct Play {
    PlayRecord timing;  ///< Without its overrides.
    std::vector<Override> overrides;
  };
  std::uint32_t seed = 0;
  std::vector<Override> own;
  std::vector<std::uint32_t> phase_turns;  ///< Each component of each phase, as it stands now.
  std::vector<Play> plays;
};

/// Fills `record`, reusing its memory. Own values that are still the material's are left out, so
/// that they follow a changed material.
void read_actor(WorldState& world, std::uint32_t actor, ActorRecord& record);

/// Puts records made under one layout into a pool. What the pool's material lacks is dropped.
class ActorPlacer {
 public:
  ActorPlacer(WorldState& world, std::uint32_t pool, MaterialLayout layout);
  /// The actor's slot has its clock, and no row yet.
  void place(std::uint32_t actor, const ActorRecord& record);
  [[nodiscard]] const MaterialLayout& layout() const { return layout_; }

 private:
  void translate(const std::vector<Override>& values);

  WorldState& world_;
  std::uint32_t pool_;
  const MaterialData& material_;
  MaterialLayout layout_;
  // For each entry of the layout, its place in the material, or -1.
  std::vector<int> slots_;
  std::vector<int> phases_;
  std::vector<int> clips_;
  std::vector<Override> translated_;
};

}  // namespace actorfx::detail
