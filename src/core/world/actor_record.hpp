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
    std::array<double, 4> rates{};  ///< For a phase, as in Pool::phase_rates.
  };
  struct ClipEntry {
    std::string name;
    Ticks loop_length = 0;
  };
  std::vector<Field> slots;
  std::vector<Field> phases;
  std::vector<ClipEntry> clips;

  static MaterialLayout of(const Pool& pool);
};

struct ActorRecord {
  struct Play {
    PlayRecord timing;
    std::vector<SlotValue> given;
  };
  struct PhaseTurns {
    int phase = 0;
    Words turns{};  ///< As it stands now.
  };
  std::vector<SlotValue> own;
  /// The others have turned at the layout's rates since the actor was born.
  std::vector<PhaseTurns> phases;
  std::vector<Play> plays;  ///< Waiting ones in order of their calls, then the rest by start.
};

/// Fills `record`, reusing its memory. Own values that are still the material's are left out, so
/// that they follow a changed material.
void read_actor(WorldState& world, std::uint32_t actor, ActorRecord& record);

/// Puts records made under one layout into a pool. What the pool's material lacks is dropped.
class ActorPlacer {
 public:
  ActorPlacer(WorldState& world, std::uint32_t pool, MaterialLayout layout);
  /// The actor has its clock, birth, seed and `user`, and no values or plays.
  void place(std::uint32_t actor, const ActorRecord& record);
  [[nodiscard]] const MaterialLayout& layout() const { return layout_; }

 private:
  void translate(const std::vector<SlotValue>& values);
  void place_phases(std::uint32_t actor, const ActorRecord& record);
  void place_plays(std::uint32_t actor, const ActorRecord& record);

  WorldState& world_;
  std::uint32_t pool_;
  const MaterialData& material_;
  MaterialLayout layout_;
  // For each entry of the layout, its place in the material, or -1.
  std::vector<int> slots_;
  std::vector<int> phases_;
  std::vector<int> clips_;
  /// The material's phases that the layout lacks or has at another rate. Only these need work for
  /// an actor whose record does not list them.
  struct ChangedPhase {
    int phase = 0;
    int in_layout = -1;
  };
  std::vector<ChangedPhase> changed_phases_;
  std::vector<SlotValue> translated_;
};

}  // namespace actorfx::detail
