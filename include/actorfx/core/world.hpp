#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "actorfx/core/material.hpp"
#include "actorfx/core/result.hpp"
#include "actorfx/core/value.hpp"

namespace actorfx {

namespace detail {
struct WorldState;
}

/// A handle into one World. After despawn, every call refuses it. The default is no actor.
/// It does not name its world, so that it outlasts a restore into a new one. Nothing checks that
/// you pass it to the right world: in another, it may name some other actor.
struct Actor {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  bool operator==(const Actor&) const = default;
};

/// Actors that pause and slow down together. Any number will do; actors start in group 0.
/// A group takes memory only while it has actors, or is paused, scaled or in hit-stop.
struct Group {
  std::uint32_t id = 0;
  bool operator==(const Group&) const = default;
};

struct SpawnOptions {
  std::uint64_t user = 0;  ///< Yours: it comes back in the actor's events.
  /// Shifts noise, so that a crowd does not burn alike; 0 does not. Default: 0, 1, 2 and so on.
  std::optional<std::uint32_t> seed;
  Group group;
};

struct Assignment {
  Name parameter;
  Value value;
};

struct PlayOptions {
  double delay = 0;  ///< Seconds on the clip's clock until it starts.
  double speed = 1;  ///< Above 0.
  /// Per-actor parameters that keep these values while this play lasts.
  std::vector<Assignment> set;
  /// From its end to its start; with `hold`, its first values are held. A play of a clip that is
  /// running the other way turns it round where it stands.
  bool reverse = false;
};

struct StopOptions {
  /// Seconds on the clip's clock, in which it plays on without events and gives way to what would
  /// show without it. A later stop can shorten a fade, but not lengthen it.
  double fade = 0;
};

enum class EventKind {
  ended,   ///< The last loop finished. Stopping, restarting and seeking raise no event.
  looped,  ///< A loop finished and another began.
  marker   ///< It passed one of the markers that its material gives it.
};

struct Event {
  EventKind kind = EventKind::ended;
  Actor actor;
  std::uint64_t user = 0;
  std::string_view clip;      ///< Valid until the next advance.
  std::uint32_t count = 1;    ///< For `looped` and `marker`: how often, within this advance.
  std::string_view marker{};  ///< For `marker`: its name. Valid until the next advance.
};

/// For players who are sensitive to flashes. Applies to the effects that declare `flashes`.
struct FlashLimit {
  float strength = 0.35F;  ///< The highest amount, from 0 to 1.
  float rate = 3;          ///< The most flashes a second on one actor.
};

/// Every actor's clocks, clips and values. It holds no GL state and is for one thread at a time.
/// Times are in seconds. A call that fails changes nothing; NaN and infinity always fail.
class World {
 public:
  World();
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  Actor spawn(const Material& material, const SpawnOptions& options = {});
  Status despawn(Actor actor);
  /// Makes the actor as it was when it was spawned, for reuse: no plays, set or held values, pause,
  /// scale or hit-stop of its own, and phases at 0. Its handle, `user`, seed and group stay.
  Status reset(Actor actor);
  [[nodiscard]] bool alive(Actor actor) const;
  [[nodiscard]] std::size_t actor_count() const;

  /// Moves all clocks on. The same total time gives the same values however it is divided.
  /// It refuses to take the world past 100 years.
  Status advance(double seconds);
  /// What happened in the last advance, oldest first. Any call but advance and restore may be
  /// made while going through them.
  [[nodiscard]] std::span<const Event> events() const;

  Status play(Actor actor, Name clip, const PlayOptions& options = {});
  /// Ends the clip's plays, waiting ones too. Nothing is held.
  Status stop(Actor actor, Name clip);
  Status stop(Actor actor, Name clip, const StopOptions& options);
  /// Ends all of the actor's plays.
  Status stop(Actor actor);
  Status stop(Actor actor, const StopOptions& options);
  /// Moves a running clip to `seconds` from the start of its first loop, counted at speed 1.
  Status seek(Actor actor, Name clip, double seconds);
  /// True from play until the clip ends or is stopped, including its delay.
  [[nodiscard]] bool playing(Actor actor, Name clip) const;

  /// Sets the actor's own value, which shows whenever no clip drives the parameter.
  Status set(Actor actor, Name parameter, const Value& value);
  /// The value that shows now, of a numeric parameter or a running phase.
  [[nodiscard]] Result<Value> get(Actor actor, Name parameter) const;
  /// For your own renderer: writes the actor's finished values in the order that
  /// `actorfx export glsl` describes. Returns how many there are, or 0 for a despawned
  /// actor. If `out` is shorter than that, nothing is written.
  std::size_t values(Actor actor, std::span<float> out) const;

  /// An actor's clock runs at the product of the world's, its group's and its own scale, and
  /// stands while any of the three is paused or in hit-stop. `real` clips ignore all of these.
  void set_paused(bool paused);
  void set_paused(Group group, bool paused);
  Status set_paused(Actor actor, bool paused);
  /// From 0 to 1000.
  Status set_time_scale(double scale);
  Status set_time_scale(Group group, double scale);
  Status set_time_scale(Actor actor, double scale);
  /// Stands still for `seconds` of real time. Of two that overlap, the later end counts.
  Status hit_stop(double seconds);
  Status hit_stop(Group group, double seconds);
  Status hit_stop(Actor actor, double seconds);

  /// Turns reduced flashing on, or off with std::nullopt. Events and timing stay the same.
  /// It is the player's setting, so save and restore leave it alone.
  Status set_flash_limit(std::optional<FlashLimit> limit);

  /// Hot reload. The actors of `from` keep their handles, the values that were set or held, and
  /// their running clips, matched by name. What `to` lacks is dropped.
  void replace_material(const Material& from, const Material& to);

  /// All state, in a format that is the same on every platform.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Returns to a saved state; handles from that time work again. Its materials are looked for
  /// among `materials` and those that this world has used: by content, then by name.
  Status restore(std::span<const std::byte> saved, std::span<const Material> materials = {});

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::WorldState> state_;
};

}  // namespace actorfx
