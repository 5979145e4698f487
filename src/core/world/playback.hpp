#pragma once

#include <span>

#include "core/world/world_state.hpp"

namespace actorfx::detail {

/// A play apart from its storage, for starting, moving and saving one.
struct PlayRecord {
  int clip = 0;
  Ticks elapsed = 0;  ///< In the current loop; negative before the start.
  Ticks period = 0;   ///< One loop at the play's speed.
  std::uint32_t loops_done = 0;
  bool started = false;
  bool muted = false;
  std::span<const Override> overrides;
};

/// The rules of clips, applied to one living actor.
class Playback {
 public:
  Playback(WorldState& world, std::uint32_t actor)
      : world_(world),
        index_(actor),
        actor_(world.actors[actor]),
        pool_(world.pools[actor_.pool]) {}

  /// Appends a play. Follow any change by `settle`.
  void add(const PlayRecord& record);
  void remove(PlayLink play);
  /// Its `overrides` last until the play is removed.
  [[nodiscard]] PlayRecord record(PlayLink play) const;
  /// The started play of a clip, of which there is at most one.
  [[nodiscard]] PlayLink running(int clip) const;
  /// Moves a started play to `position` from its first loop, at speed 1, without events.
  void seek(PlayLink play, Ticks position);
  /// Call when the actor's clock has become another.
  void change_lanes();

  /// Carries out, in order of time, every start, loop and end that is due, and writes the values.
  void settle();
  /// Moves a started play into the loop that holds `time`, with an event. Returns false, and
  /// changes nothing, if it has ended by then.
  bool roll(PlayLink play, Ticks time);

 private:
  struct Transition {
    PlayLink play;
    Ticks time = 0;  ///< On the play's clock.
    double real = 0;
    bool is_start = false;
  };

  [[nodiscard]] Ticks now(const Clip& clip) const;
  [[nodiscard]] double real_at(const Clip& clip, Ticks time) const;
  [[nodiscard]] Ticks period(PlayLink play) const;
  [[nodiscard]] std::uint32_t lane_for(int clip) const;
  [[nodiscard]] std::span<const Override> overrides(PlayLink play) const;
  [[nodiscard]] Transition next_transition() const;
  [[nodiscard]] std::uint64_t driven_slots(PlayLink play) const;
  [[nodiscard]] float flash_limited(PlayLink play, const Track& track, float value) const;
  void vacate(PlayLink play);
  void raise(EventKind kind, const Clip& clip, double real, Ticks count);
  void start(const Transition& due);
  void finish(PlayLink play, double real);
  void write_values();
  void choose_rates();

  WorldState& world_;
  std::uint32_t index_;
  ActorSlot& actor_;
  Pool& pool_;
};

/// Settles every living actor.
void settle_all(WorldState& world);

}  // namespace actorfx::detail
