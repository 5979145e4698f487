#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/access.hpp"
#include "core/definition/clip.hpp"
#include "core/definition/effect.hpp"
#include "core/definition/formula.hpp"

namespace actorfx::detail {

/// One use of an effect in a material.
struct Instance {
  std::string name;
  std::shared_ptr<const EffectDef> effect;
  std::vector<Setting> settings;  ///< One for each of the effect's parameters.
  std::vector<int> slots;         ///< Likewise: its place in MaterialData::slots, or -1 if shared.
  /// The effect's expressions of these names; see MaterialData::bind_margins.
  std::array<Formula, 4> margin;
  std::array<Formula, 4> travel;
  std::array<Formula, 4> piece_travel;
  Formula reach;
  Formula piece_count;
  Formula pieces_behind;
  Formula mesh_piece_count;
};

/// How many pieces an instance draws for one actor, and how many of those lie behind its body.
struct PieceCounts {
  int all = 0;
  int behind = 0;
};

/// A parameter of which every actor has its own value.
struct Slot {
  std::string name;  ///< "flash.color"
  std::uint64_t id = 0;
  int instance = 0;
  int param = 0;
  int offset = 0;  ///< Of its first float in the actor's values.
  int count = 1;
  const ParamDef* def = nullptr;
  bool flashes = false;  ///< The amount of an effect that flashes.
};

/// A per-actor parameter that is given in the world's coordinates.
struct WorldParam {
  std::string name;
  ParamKind kind = ParamKind::angle;
  int offset = 0;  ///< As its slot's.
  int count = 1;
  /// The range that its effect declares, which holds once it is in the actor's own terms.
  float min = 0;
  float max = 1;
};

/// A phase that runs in this material. One whose rate is 0 for every actor is left out, and is 0.
struct Phase {
  std::string name;  ///< "flow.scroll"
  std::uint64_t id = 0;
  int instance = 0;
  int offset = 0;
  int count = 1;
  const PhaseDef* def = nullptr;
  bool own_rate = false;  ///< Its rate or scale is per actor.
};

inline double periods_a_second(const PhaseDef& phase, double rate, double scale) {
  return rate * scale * phase.factor / phase.period;
}

/// Sets of instances are 64-bit masks.
inline std::uint64_t instance_bit(int instance) { return std::uint64_t{1} << instance; }

/// Texels: left, top, right, bottom.
using Margin = std::array<float, 4>;

/// An actor's values are `value_count` floats: the amount of each instance in order, the other
/// slots, then the phases. World::values follows them with the two floats of seed_shift.
struct MaterialData {
  std::string name;
  std::uint64_t fingerprint = 0;  ///< Of the settings as written; see World::restore.
  bool pixel_art = false;
  std::vector<Instance> instances;  ///< In drawing order: by `order`, then by name.
  std::vector<Slot> slots;
  std::vector<WorldParam> in_world;
  std::vector<Phase> phases;
  std::vector<Clip> clips;
  std::vector<float> initial;  ///< A new actor's values.
  int slot_floats = 0;         ///< Where the phases begin.
  int value_count = 0;
  int reach = 0;             ///< Texels of distance field; 0 when no effect reads one.
  int declared_reach = 0;    ///< The least that the material's own `reach` asks for.
  int texture_count = 0;     ///< Of different content.
  bool has_margins = false;  ///< Some effect draws beyond the frame.
  std::uint64_t varying_margins =
      0;  ///< A bit for each instance whose margin or reach reads values.
  std::vector<Error> warnings;

  /// Makes the instances' formulas, once their settings and slots are final.
  void bind_margins();

  /// These give -1 for an unknown name.
  [[nodiscard]] int find_clip(Name clip) const;
  [[nodiscard]] int find_slot(Name parameter) const;
  /// Null for an unknown name.
  [[nodiscard]] const Phase* find_phase(Name phase) const;

  [[nodiscard]] const Value& initial_value(int slot) const {
    return instances[slots[slot].instance].settings[slots[slot].param].value;
  }

  /// A bit for each instance whose amount is above 0 in an actor's `values`.
  [[nodiscard]] std::uint64_t active_instances(const float* values) const {
    std::uint64_t active = 0;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      active |= std::uint64_t{values[i] > 0} << i;
    }
    return active;
  }
  /// A numeric parameter, from an actor's `values` if it is per actor.
  [[nodiscard]] Value value_of(const Instance& instance, int param, const float* values) const;
  /// Periods a second of one component of a phase, for an actor with these values.
  [[nodiscard]] double phase_rate(const Phase& phase, int component, const float* values) const;
  /// The sum over the effects that are active in `values`. `pixel` is texels a screen pixel.
  [[nodiscard]] Margin margin(const float* values, Size frame, float pixel) const;
  /// Texels of distance field that the effects which are active in `values` read together.
  [[nodiscard]] float active_reach(const float* values, Size frame, float pixel) const;
  /// The furthest that any active effect's pieces fly beyond the frame.
  [[nodiscard]] Margin piece_travel(const float* values, Size frame, float pixel) const;
  /// How far beyond the frame a margin of `drawn` and the pieces end up, once effects have moved
  /// the corners.
  /// A canvas needs it, a quad does not.
  [[nodiscard]] Margin travel(const float* values, Size frame, float pixel,
                              Margin drawn = {}) const;
};

/// For an actor's `values`, on a frame of that size.
PieceCounts count_pieces(const Instance& instance, const float* values, Size frame);

/// The same on a mesh, whose frame is taken to be 128 texels square.
int count_mesh_pieces(const Instance& instance, const float* values);
/// Some effect of the material draws pieces on meshes.
bool has_mesh_pieces(const MaterialData& material);

/// "flash.color" as positions in `instances` and in that effect's `params`.
struct ParamRef {
  int instance = 0;
  int param = 0;
};
/// The error lists the nearest names.
Result<ParamRef> find_param(const MaterialData& material, std::string_view name);

/// What the expressions of one instance can see: its parameters, `target`, `view`, `pixel_art`,
/// and stand-ins for `size.x`, `size.y`, `pixel` and `later_margin`, which only a Formula knows.
/// Pass it as a Scope with std::cref, which does not allocate.
struct InstanceScope {
  const MaterialData& material;
  const Instance& instance;
  Target target = Target::sprite;
  const float* values = nullptr;  ///< An actor's; null for the material's own.
  std::string_view view;

  std::optional<Operand> operator()(std::string_view name) const;
  [[nodiscard]] std::string_view choice(int param) const;
  /// Also fails on a name that this scope lacks.
  [[nodiscard]] Result<Expression> parse(std::string_view text) const;
  [[nodiscard]] bool holds(const Expression& expression) const {
    return expression.holds(std::cref(*this));
  }
};

/// How far a seed shifts noise, in 65,536ths of a tile. The steps are those of the plastic
/// number, which keeps the shifts of any run of seeds far apart.
inline std::array<std::uint32_t, 2> seed_steps(std::uint32_t seed) {
  return {(seed * 49471U) & 0xffffU, (seed * 37345U) & 0xffffU};
}
inline Vec2 seed_shift(std::uint32_t seed) {
  const auto steps = seed_steps(seed);
  return {static_cast<float>(steps[0]) / 65536, static_cast<float>(steps[1]) / 65536};
}

}  // namespace actorfx::detail
