#pragma once

#include <optional>
#include <vector>

#include "actorfx/core/world.hpp"
#include "core/definition/material_data.hpp"
#include "core/world/lane.hpp"

namespace actorfx::detail {

/// Finds a name in the same time however many there are: a hash table with linear probing.
class NameIndex {
 public:
  NameIndex() = default;
  explicit NameIndex(const std::vector<std::uint64_t>& ids);
  /// Its position in `ids`, or -1.
  [[nodiscard]] int find(Name name) const { return entries_[entry_for(name.id())].position; }

 private:
  struct Entry {
    std::uint64_t id = 0;
    int position = -1;
  };
  [[nodiscard]] std::size_t entry_for(std::uint64_t id) const;

  std::vector<Entry> entries_;  ///< A power of two of them, at most half in use.
};

/// From `first` up to but not including `end`.
struct IndexRange {
  int first = 0;
  int end = 0;
};

/// What belongs to one instance, besides its amount.
struct InstanceParts {
  IndexRange slot_floats;   ///< Among an actor's values.
  IndexRange phase_floats;  ///< Likewise.
  IndexRange phases;        ///< In MaterialData::phases.
};

/// A material in one world: the plays of its clips, and tables with which the work on an actor
/// depends on what that actor uses, and not on the size of the material.
struct Pool {
  Pool(const Material& source, const std::optional<FlashLimit>& limit);

  Material material;
  const MaterialData* data;
  /// Two for each clip: the even one for plays that share a clock (the real one or the default
  /// group's), and the odd one for the rest.
  std::vector<Lane> lanes;

  NameIndex clips;
  NameIndex fields;
  std::vector<InstanceParts> parts;
  std::vector<std::vector<int>> phases_of_slot;  ///< Those whose rate or scale it is.
  // A bit for each instance.
  std::uint64_t active_at_first = 0;
  std::uint64_t flashing = 0;
  std::uint64_t with_phases = 0;
  std::uint64_t with_parts = 0;  ///< Those that have phases, or slots besides the amount.
  /// Periods a second of each phase's components, at the material's values and under the limit.
  std::vector<std::array<double, 4>> phase_rates;

  /// A *field* is anything that an actor can have its own value of: the slots, then the phases.
  [[nodiscard]] std::uint32_t field_of_phase(int phase) const {
    return static_cast<std::uint32_t>(data->slots.size()) + phase;
  }
  [[nodiscard]] bool is_slot(std::uint32_t field) const { return field < data->slots.size(); }

  Ticks& start(PlayLink play) { return lanes[play.lane].starts[play.index]; }
  PlayState& state(PlayLink play) { return lanes[play.lane].states[play.index]; }
  [[nodiscard]] const PlayState& state(PlayLink play) const {
    return lanes[play.lane].states[play.index];
  }
  [[nodiscard]] PlayExtra extra(PlayLink play) const { return lanes[play.lane].extra(play.index); }
  [[nodiscard]] const Clip& clip(PlayLink play) const { return *lanes[play.lane].clip; }
};

/// `rate`, in periods a second, slowed down as far as a flash limit demands.
double limit_phase_rate(const Phase& phase, double rate, const std::optional<FlashLimit>& limit);
/// What Pool::phase_rates holds under that limit.
std::vector<std::array<double, 4>> usual_phase_rates(const MaterialData& material,
                                                     const std::optional<FlashLimit>& limit);

}  // namespace actorfx::detail
