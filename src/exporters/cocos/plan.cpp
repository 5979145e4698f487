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

/// A search of this reach reads the image about a hundred times for each pixel.
constexpr int max_searched_reach = 4;

/// One kind of thing of which a shader can have only so many.
struct Budget {
  std::string what;
  int engine = 0;  ///< What the engine and the template take.
  int effects = 0;
  int most = 16;
  int promised = 8;  ///< By WebGL1.
  std::string users;
  std::string cure;
};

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

/// Whether the engine's quad, which covers the trimmed picture, will not do as it is.
bool needs_axes(const Traits& traits) {
  return (traits.has_margin | traits.moves_vertices | traits.moves_uv | traits.reads_image |
          traits.reads_pixel) != 0;
}

/// What the component sends besides the actor's values. The defaults are for a sprite that has
/// the material and no component: its whole texture stands for a frame of 1024 texels a side.
std::vector<ShaderInput> component_inputs(const CocosPlan& plan) {
  std::vector<ShaderInput> inputs;
  const auto add = [&](std::string identifier, Value value) {
    inputs.push_back({.identifier = std::move(identifier), .count = value.count, .value = value});
  };
  if (plan.target == Target::sprite) {
    constexpr float side = 1024;
    constexpr float both_sides = (side - 1) * 4097;
    add("fx_atlas", Color{0, 0, 1 / side, 1 / side});
    add("fx_frame", Color{0, both_sides, both_sides, 0});
    if (needs_axes(plan.code.traits)) {
      add("fx_right", Vec3{});
      add("fx_down", Vec3{});
    }
  }
  if (plan.code.traits.reads_seed != 0) {
    add("fx_seed", Vec2{});
  }
  return inputs;
}

void pack_plan(CocosPlan& plan) {
  std::vector<ShaderInput> shared;
  std::vector<ShaderInput> actor = component_inputs(plan);
  std::vector<ShaderInput> varyings;
  for (const ShaderInput& input : plan.code.inputs) {
    (input.offset < 0 ? shared : actor).push_back(input);
    if (input.offset >= 0 && input.in_fragment) {
      varyings.push_back(input);
    }
  }
  plan.shared = pack_inputs(std::move(shared));
  plan.actor = pack_inputs(std::move(actor));
  plan.varyings = pack_inputs(std::move(varyings));
}

Status check_reach(const MaterialData& material, const Traits& traits) {
  if (traits.reads_distance == 0 || material.reach <= max_searched_reach) {
    return {};
  }
  return Error{material.name, 0,
               "Cocos Creator has no distance field, and " + std::to_string(material.reach) +
                   " texels of one are read by " + instance_names(material, traits.reads_distance),
               "Keep the width, reach or softness to " + std::to_string(max_searched_reach) +
                   " texels in all, and the same for every actor; or bake the effect into a sheet "
                   "with actorfx render"};
}

std::vector<Budget> budgets_of(const CocosPlan& plan) {
  std::vector<std::string> values;
  for (const PlacedInput& placed : plan.actor.items) {
    if (!placed.input.name.empty()) {
      values.push_back(placed.input.name);
    }
  }
  const std::string per_actor = "the per-actor values " + join(values, ", ");
  const std::string textures = "the textures " + join(names_of(plan.code.textures), ", ");
  const std::string fewer =
      "Split it into two materials, or let fewer values be animated or listed in per_actor";
  const std::string share = "Split it into two materials, or let effects use the same noise";
  const int samplers = static_cast<int>(plan.code.textures.size());
  if (plan.target == Target::sprite) {
    return {{"vertex attributes", 3, plan.attribute_count(), 16, 8, per_actor, fewer},
            {"varyings", 5, plan.varyings.vectors(), 15, 8, per_actor, fewer},
            {"samplers", 1, samplers, 16, 8, textures, share}};
  }
  // An instanced, skinned model that receives shadows. The engine's lighting alone is beyond what
  // WebGL1 promises, so there is nothing to warn of.
  return {{"vertex attributes", 10, plan.attribute_count(), 16, 16, per_actor, fewer},
          {"samplers", 9, samplers, 16, 16, textures, share}};
}

Status check_budgets(CocosPlan& plan) {
  std::vector<std::string> unpromised;
  for (const Budget& budget : budgets_of(plan)) {
    const int total = budget.engine + budget.effects;
    const std::string need = std::to_string(total) + " " + budget.what;
    if (total > budget.most) {
      return Error{plan.material->name, 0,
                   budget.users + " take the shader to " + need + ", and GPUs have " +
                       std::to_string(budget.most),
                   budget.cure};
    }
    if (total > budget.promised) {
      unpromised.push_back(need);
    }
  }
  if (!unpromised.empty()) {
    plan.warnings.push_back(
        {plan.material->name, 0,
         "the shader needs " + join(unpromised, " and ") + ", where WebGL1 promises 8",
         "Try it on the oldest device that you support, or use fewer effects in this material"});
  }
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
  ACTORFX_TAKE(plan.code, compose(material, {.target = target}));
  if (!plan.code.skipped.empty()) {
    return Error{
        material.name, 0,
        join(plan.code.skipped, ", ") + " cannot be drawn on a " + (is_mesh ? "mesh" : "sprite"),
        std::string("Remove that and its clips from the material, or pass --target ") +
            (is_mesh ? "sprite" : "mesh")};
  }
  if (is_mesh) {
    ACTORFX_TAKE(plan.coverage, compose(material, {.target = target, .coverage_only = true}));
  }
  plan.warnings = warn_of_pieces(material, plan.code.traits);
  pack_plan(plan);
  ACTORFX_TRY(check_reach(material, plan.code.traits));
  ACTORFX_TRY(check_budgets(plan));
  return plan;
}

}  // namespace actorfx::detail
