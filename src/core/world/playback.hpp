#pragma once

#include <span>

#include "core/world/world_state.hpp"

namespace actorfx::detail {

/// A play apart from its storage and its clock, for starting, moving and saving one.
struct PlayRecord {
  int clip = 0;
  Ticks elapsed = 0;  ///< In the current loop; negative before the start.
  Ticks period = 0;   ///< One loop at the play's speed.
  std::uint32_t loops_done = 0;
  bool started = false;
  bool muted = false;
  bool reversed = false;
  Ticks fade_left = 0;
  Ticks fade_length = 0;  ///< As in PlayExtra.
};

/// The rules of clips, applied to one living actor. Follow any change by `settle`.
class Playback {
 public:
  static constexpr int all_clips = -1;

  Playback(WorldState& world, std::uint32_t actor)
      : world_(world),
        index_(actor),
        actor_(world.actors[actor]),
        pool_(world.pools[actor_.pool]) {}

  /// Adds a play as it is recorded. One that has not started starts now, unless it has to wait.
  void add(const PlayRecord& record, std::span<const SlotValue> given);
  /// Starts a play whose time has come, after ending those that end no later.
  void start(const DueStart& due);
  /// Drops the clip's waiting plays, and fades its started one out over `fade`, which may be 0.
  void stop(int clip, Ticks fade);
  /// Moves a started play to `position` from its first loop, at speed 1, without events.
  void seek(PlayLink play, Ticks position);
  /// Call when the actor's clock has become another.
  void change_lanes();

  /// Carries out every loop and end that is due, in order of time, and writes the outputs.
  void settle();
  /// Moves a started play into the loop that holds `time`, with events for the markers and loops on
  /// the way. Returns false, and stays in its loop, if it has ended by then.
  bool roll(PlayLink play, Ticks time);
  /// Writes what the play's tracks give at `time`, which lies in its current loop.
  void write_outputs(PlayLink play, Ticks time);

  [[nodiscard]] PlayRecord record(PlayLink play) const;
  [[nodiscard]] PlayRecord record(const WaitingPlay& play) const;
  /// The started play of a clip, of which there is at most one. It may be fading.
  [[nodiscard]] PlayLink started(int clip) const;
  /// The same, unless it is fading.
  [[nodiscard]] PlayLink running(int clip) const;
  [[nodiscard]] bool waits(int clip) const;

 private:
  struct Ending {
    PlayLink play;
    Ticks time = 0;  ///< On the play's clock.
    double real = 0;
  };

  [[nodiscard]] Ticks now(const Clip& clip) const;
  [[nodiscard]] const Clock& clock_of(PlayLink play) const;
  [[nodiscard]] double real_at(PlayLink play, Ticks time) const;
  [[nodiscard]] Ticks actor_time_at(double real) const;
  [[nodiscard]] std::uint32_t lane_for(int clip) const;
  [[nodiscard]] Ending next_ending() const;
  [[nodiscard]] float flash_limited(PlayLink play, const Track& track, float value) const;
  PlayLink append(int clip, Ticks start, PlayState state, const PlayExtra& extra);
  void vacate(PlayLink play);
  void remove(PlayLink play);
  void raise(EventKind kind, PlayLink play, double real, Ticks count, std::size_t marker = 0);
  void raise_markers(PlayLink play, Ticks time);
  void skip_markers(PlayLink play, Ticks time);
  bool begin_flash(double real);
  void reveal(const DueStart& due);
  void end_plays_until(double real);
  void finish(PlayLink play, double real);

  WorldState& world_;
  std::uint32_t index_;
  ActorSlot& actor_;
  Pool& pool_;
};

}  // namespace actorfx::detail
