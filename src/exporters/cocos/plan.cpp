#include "exporters/cocos/plan.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/srgb.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "exporters/export.hpp"

namespace actorfx::detail {
namespace {

/// GPUs have 16 of each, and an instanced, skinned model that receives shadows takes these.
constexpr int most_of_a_kind = 16;
constexpr int mesh_attributes = 10;
constexpr int mesh_samplers = 9;
constexpr int webgl1_samplers = 8;

/// Longest first, each into the first vec4 with room for it.
PackedInputs pack_inputs(std::vector<ShaderInput> inputs) {
  std::stable_sort(inputs.begin(), inputs.end(),
                   [](const ShaderInput& a, const ShaderInput& b) { return a.count > b.count; });
  PackedInputs packed;
  std::vector<int> used;
  for (ShaderInput& input : inputs) {
    auto room =
        std::find_if(used.begin(), used.end(), [&](int taken) { return taken + input.count <= 4; });
    if (room == used.end()) {
      room = used.insert(room, 0);
    }
    const int at = static_cast<int>(room - used.begin()) * 4 + *room;
    *room += input.count;
    packed.floats = std::max(packed.floats, at + input.count);
    packed.items.push_back({std::move(input), at});
  }
  // The material panel lists them in this order.
  std::stable_sort(packed.items.begin(), packed.items.end(),
                   [](const auto& a, const auto& b) { return a.input.name < b.input.name; });
  return packed;
}

void pack_plan(CocosPlan& plan) {
  std::vector<ShaderInput> shared;
  std::vector<ShaderInput> actor;
  std::vector<ShaderInput> varyings;
  // Pieces are spread by the seed, whatever their effect reads.
  const Traits& traits = plan.code.traits;
  if (traits.reads_seed != 0 || (plan.target == Target::sprite && traits.has_pieces != 0)) {
    actor.push_back({.identifier = "fx_seed", .count = 2, .value = Vec2{}});
  }
  for (const ShaderInput& input : plan.code.inputs) {
    (input.offset < 0 ? shared : actor).push_back(input);
    if (input.offset >= 0 && input.in_fragment) {
      varyings.push_back(input);
    }
  }
  plan.shared = pack_inputs(std::move(shared));
  plan.actor = pack_inputs(std::move(actor));
  plan.instanced =
      plan.target == Target::mesh && mesh_attributes + plan.actor.vectors() <= most_of_a_kind;
  if (plan.instanced) {
    plan.varyings = pack_inputs(std::move(varyings));
  }
}

void warn_of_attributes(CocosPlan& plan) {
  std::vector<std::string> values;
  for (const PlacedInput& placed : plan.actor.items) {
    if (!placed.input.name.empty()) {
      values.push_back(placed.input.name);
    }
  }
  plan.warnings.push_back(
      {plan.material->name, 0,
       "each model takes a draw call of its own, as the per-actor values " + join(values, ", ") +
           " would take the shader to " + std::to_string(mesh_attributes + plan.actor.vectors()) +
           " vertex attributes, and GPUs have 16",
       "Split it into two materials, or let fewer values be animated or listed in per_actor"});
}

Status check_samplers(CocosPlan& plan) {
  const bool is_mesh = plan.target == Target::mesh;
  // A sprite's image, the actors' values, the offscreen pictures, and their distance fields.
  const int own = is_mesh ? mesh_samplers : 3 + int{plan.code.traits.reads_distance != 0};
  const int total = own + static_cast<int>(plan.code.textures.size());
  const std::string need = "the textures " + join(names_of(plan.code.textures), ", ") +
                           " take the shader to " + std::to_string(total) + " samplers";
  const std::string cure = "Split it into two materials, or let effects use the same noise";
  if (total > most_of_a_kind) {
    return Error{plan.material->name, 0, need + ", and GPUs have 16", cure};
  }
  // The engine's lighting alone is beyond what WebGL1 promises, so a mesh has nothing to warn of.
  if (!is_mesh && total > webgl1_samplers) {
    plan.warnings.push_back({plan.material->name, 0, need + ", where WebGL1 promises 8", cure});
  }
  return {};
}

/// Effects of the other target are left out, unless nothing else is there.
Status check_skipped(CocosPlan& plan) {
  if (plan.code.skipped.empty()) {
    return {};
  }
  const bool is_mesh = plan.target == Target::mesh;
  Error skipped{
      plan.material->name, 0,
      join(plan.code.skipped, ", ") + " cannot be drawn on a " + (is_mesh ? "mesh" : "sprite"),
      std::string("Remove that and its clips from the material, or pass --target ") +
          (is_mesh ? "sprite" : "mesh")};
  if (plan.code.traits.applies == 0) {
    return skipped;
  }
  skipped.cause += ", and is left out";
  plan.warnings.push_back(std::move(skipped));
  return {};
}

/// "BigZombie" for "big-zombie". A name that ASCII cannot spell is told apart by its digest.
std::string class_name_of(const std::string& stem) {
  std::string name;
  bool starts_word = true;
  bool is_ascii = true;
  for (const char letter : stem) {
    const auto code = static_cast<unsigned char>(letter);
    is_ascii = is_ascii && code < 0x80;
    const bool is_kept = code < 0x80 && std::isalnum(code) != 0;
    if (is_kept) {
      name += starts_word ? static_cast<char>(std::toupper(code)) : letter;
    }
    starts_word = !is_kept;
  }
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0) {
    name.insert(0, "Material");
  }
  return name + (is_ascii ? "" : export_digest(stem).substr(0, 6)) + "Fx";
}

}  // namespace

Value PlacedInput::property_value() const {
  Value value = input.value;
  value.count = input.count;
  for (int i = 0; is_color() && i < 4; ++i) {
    const float encoded = i < 3 ? linear_to_srgb(value[i]) : value[i];
    value.numbers[i] = has_picker() ? std::round(encoded * 255) / 255 : encoded;
  }
  return value;
}

bool PlacedInput::has_picker() const {
  return is_color() && std::max({input.value[0], input.value[1], input.value[2]}) <= 1;
}

std::vector<PlacedInput> CocosPlan::amounts(InstanceSet instances) const {
  std::vector<PlacedInput> found;
  for (std::size_t i = 0; i < material->instances.size(); ++i) {
    for (const PlacedInput& placed : actor.items) {
      if ((instances >> i & 1U) != 0 &&
          placed.input.name == material->instances[i].name + ".amount") {
        found.push_back(placed);
      }
    }
  }
  return found;
}

Result<CocosPlan> plan_cocos(const MaterialData& material, Target target) {
  CocosPlan plan{.material = &material, .target = target};
  const bool is_mesh = target == Target::mesh;
  plan.source = export_stem(material.name) + ".fx.toml";
  plan.stem = export_stem(material.name) + (is_mesh ? "-mesh" : "");
  plan.class_name = class_name_of(plan.stem);
  ACTORFX_TAKE(plan.code, compose(material, {.target = target, .pieces = !is_mesh}));
  if (is_mesh) {
    ACTORFX_TAKE(plan.coverage, compose(material, {.target = target, .coverage_only = true}));
    plan.warnings = warn_of_pieces(material, plan.code.traits);
  }
  ACTORFX_TRY(check_skipped(plan));
  pack_plan(plan);
  if (is_mesh && !plan.instanced) {
    warn_of_attributes(plan);
  }
  ACTORFX_TRY(check_samplers(plan));
  return plan;
}

}  // namespace actorfx::detail
