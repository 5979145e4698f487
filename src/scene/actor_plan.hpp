#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "material/document.hpp"

namespace actorfx::detail {

/// The time of one actor: scene time, scaled, and standing still in its pauses.
struct ActorClock {
  struct Pause {
    double from = 0;
    double to = 0;
  };
  double scale = 1;
  std::vector<Pause> pauses;  ///< Sorted, and apart from one another.

  [[nodiscard]] double reading_at(double scene_time) const;
  /// The first scene time at which it shows `reading`. `scale` must be above 0.
  [[nodiscard]] double scene_time_of(double reading) const;
};

/// What one `[[actors]]` table asks of its actor. It points into that table.
struct ActorPlan {
  struct Play {
    const Node* clip = nullptr;  ///< A string.
    double at = 0;               ///< Below 0, the clip is under way when the scene begins.
    double speed = 1;
    std::optional<double> length;
    bool reverse = false;
    std::optional<double> stop;  ///< In scene time.
    double fade = 0;
  };
  struct Set {
    std::string name;  ///< "dissolve.noise", or deeper: "dissolve.noise.cells".
    const Node* value = nullptr;
  };

  std::string material;  ///< A path, or empty.
  std::uint32_t seed = 0;
  std::vector<Play> plays;
  std::vector<Set> sets;  ///< Sorted by name, each name once.
  ActorClock clock;
};

Result<ActorPlan> read_actor_plan(const Node& actor, std::uint32_t default_seed);

}  // namespace actorfx::detail
