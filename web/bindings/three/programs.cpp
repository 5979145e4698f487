#include <bit>
#include <map>
#include <set>

#include "actorfx/core/world.hpp"
#include "bridge/call.hpp"
#include "core/geometry/own_terms.hpp"
#include "core/try.hpp"
#include "draw/effect_plan.hpp"

// The exports behind web/src/three/reader.ts: the mesh body as GLSL, and the actors' values.

namespace actorfx::web {
namespace {

using detail::InstanceSet;
using detail::MaterialData;

/// What some active effect of an actor does. web/src/three/reader.ts has the same bits.
enum Doing : std::uint8_t { cuts = 1, blends = 2, veils = 4, outlines = 8, in_world = 16 };

/// A material that script knows by a number. Its planned programs have the numbers from there on.
struct KnownMaterial {
  std::weak_ptr<const MaterialData> data;
  detail::EffectPlan plan;
};

class MeshReader {
 public:
  /// The material's number, and what is known of it.
  using Entry = std::pair<const int, KnownMaterial>;

  Result<const Entry*> learn(const Material& material) {
    int& number = numbers_[&detail::Access::data(material)];
    // A dead material's address may have gone to a new one.
    if (const auto known = known_.find(number);
        known != known_.end() && !known->second.data.expired()) {
      return &*known;
    }
    ACTORFX_TAKE(detail::EffectPlan plan,
                 detail::EffectPlan::make(detail::Access::data(material), detail::Target::mesh));
    number = next_number_;
    next_number_ += static_cast<int>(plan.programs.size()) + 1;
    KnownMaterial known{detail::Access::watch(material), std::move(plan)};
    return &*known_.emplace(number, std::move(known)).first;
  }

  /// Of a program that an actor of a living material was said to have.
  [[nodiscard]] const Entry& owner_of(int program) const {
    return *std::prev(known_.upper_bound(program));
  }

  /// Puts out the numbers of the programs whose materials have died since the last call.
  void forget_dead() {
    const auto known = known_.size();
    std::erase_if(known_, [](const Entry& entry) {
      const bool dead = entry.second.data.expired();
      for (int i = 0; dead && i < std::ssize(entry.second.plan.programs); ++i) {
        put_number(entry.first + i);
      }
      return dead;
    });
    if (known_.size() < known) {
      std::erase_if(numbers_, [&](const auto& entry) { return !known_.contains(entry.second); });
    }
  }

  detail::ValueReader actors;
  detail::GrowingArray<float> blocks;
  detail::GrowingArray<int> states;

 private:
  std::map<const MaterialData*, int> numbers_;
  std::map<int, KnownMaterial> known_;
  int next_number_ = 1;
};

constexpr int seed_floats = 2;

[[gnu::always_inline]] inline int doing_of(InstanceSet active, const detail::Traits& traits,
                                           const MaterialData& material) {
  const auto bit = [&](InstanceSet set, Doing doing) { return (active & set) != 0 ? doing : 0; };
  return bit(traits.cuts, cuts) | bit(traits.blends, blends) |
         bit(traits.blends & ~traits.cuts, veils) | bit(traits.widens_hull, outlines) |
         (material.in_world.empty() ? 0 : in_world);
}

/// Appends the seed and the values, in whole texels, and returns the first of those.
int add_block(const detail::ActorValues& actor, detail::GrowingArray<float>& blocks) {
  const std::size_t first = blocks.size();
  const int count = actor.data->value_count;
  const int length = (seed_floats + count + 3) / 4 * 4;
  float* out = blocks.append(length);
  const Vec2 seed = detail::seed_shift(actor.seed);
  out[0] = seed.x;
  out[1] = seed.y;
  for (int i = 0; i < length - seed_floats; ++i) {
    out[seed_floats + i] = i < count ? actor.values[i] : 0;
  }
  return static_cast<int>(first / 4);
}

/// One shader's inputs as globals, and `fx_load_values`, which reads them from an actor's block.
std::string declare_inputs(const detail::Composition& composition, bool for_vertex) {
  std::string globals;
  std::string assignments;
  std::set<int> texels;
  for (const detail::ShaderTexture& texture : composition.textures) {
    globals += "uniform highp sampler2D " + texture.identifier + ";\n";
  }
  for (const detail::ShaderInput& input : composition.inputs) {
    if (!(for_vertex ? input.in_vertex : input.in_fragment)) {
      continue;
    }
    const std::string type(detail::glsl_type(input.count));
    const std::string start = input.offset < 0 ? detail::glsl_literal(input.value) : type + "(0.0)";
    globals += type + " " + input.identifier + " = " + start + ";\n";
    if (input.offset >= 0) {
      const int at = seed_floats + input.offset;
      texels.insert(at / 4);
      texels.insert((at + input.count - 1) / 4);
      assignments += "  " + input.identifier + " = " +
                     detail::glsl_gather("fx_v", "", at, input.count) + ";\n";
    }
  }
  globals += "void fx_load_values(highp int block) {\n";
  for (const int texel : texels) {
    const std::string number = std::to_string(texel);
    globals += "  vec4 fx_v" + number + " = fx_texel(block + " + number + ");\n";
  }
  return globals + assignments + "}\n";
}

}  // namespace

ACTORFX_EXPORT(three_reader_create) { return put_object(std::make_unique<MeshReader>()); }

ACTORFX_EXPORT(three_reader_destroy) { return in.destroy<MeshReader>(); }

/// Gives the material's number; its programs, each with all that it can do and whether it has
/// pieces; and the instances that do not apply to meshes.
ACTORFX_EXPORT(three_describe) {
  auto& reader = in.object<MeshReader>();
  const auto& material = in.object<Material>();
  ACTORFX_TAKE(const MeshReader::Entry* entry, reader.learn(material));
  const detail::EffectPlan& plan = entry->second.plan;
  put_number(entry->first);
  put_number(static_cast<double>(plan.programs.size()));
  for (const InstanceSet set : plan.programs) {
    put_number(doing_of(set, plan.traits, detail::Access::data(material)));
    put_flag((set & plan.traits.has_pieces) != 0);
  }
  for (const std::string& name : plan.skipped) {
    put_text(name);
  }
  return {};
}

/// Gives the blocks of the active actors; their states; and the programs that have died. A state is
/// the actor's position among those given, its block's texel, its material's widest program, its
/// own program, its Doing, and a count of pairs: an effect's position, and how many pieces it
/// draws.
ACTORFX_EXPORT(three_read) {
  auto& reader = in.object<MeshReader>();
  const detail::WorldState& world = detail::Access::state(in.object<World>());
  const auto actors = in.array<double>();
  detail::GrowingArray<int>& states = reader.states;
  states.truncate();
  reader.blocks.truncate();
  std::fill_n(reader.blocks.append(4), 4, 0.0F);  // Texel 0 stands for no block.
  reader.actors.reset();
  const MaterialData* last = nullptr;
  const MeshReader::Entry* entry = nullptr;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    detail::ActorValues actor;
    if (!reader.actors.read(world, unpack_handle<Actor>(actors[i]), actor) || actor.active == 0) {
      continue;
    }
    if (entry == nullptr || actor.data != last) {
      ACTORFX_TAKE(entry, reader.learn(*actor.material));
      last = actor.data;
    }
    const detail::EffectPlan& plan = entry->second.plan;
    const InstanceSet active = actor.active & plan.traits.applies;
    if (active == 0) {
      continue;
    }
    int program = 0;
    while ((active & ~plan.programs[program]) != 0) {
      ++program;
    }
    InstanceSet owners = active & plan.traits.has_pieces;
    int* state = states.append(6 + 2 * std::popcount(owners));
    *state++ = static_cast<int>(i);
    *state++ = add_block(actor, reader.blocks);
    *state++ = entry->first + static_cast<int>(plan.programs.size()) - 1;
    *state++ = entry->first + program;
    *state++ = doing_of(active, plan.traits, *actor.data);
    *state++ = std::popcount(owners);
    for (; owners != 0; owners &= owners - 1) {
      const int owner = std::countr_zero(owners);
      *state++ = owner;
      *state++ = detail::count_mesh_pieces(actor.data->instances[owner], actor.values);
    }
  }
  for (const auto bytes : {reader.blocks.bytes(), states.bytes()}) {
    put_bytes(bytes.data(), bytes.size());
  }
  reader.forget_dead();
  return {};
}

/// Gives a block of the last read again, in the actor's own terms.
ACTORFX_EXPORT(three_localize) {
  auto& reader = in.object<MeshReader>();
  const auto material = reader.owner_of(in.integer()).second.data.lock();
  const float* first = &reader.blocks[std::size_t{4} * in.unsigned_integer()];
  std::vector<float> block(first, first + seed_floats + material->value_count);
  detail::localize(*material, {detail::Target::mesh, in.mat4(), {in.vec3(), in.vec3()}},
                   block.data() + seed_floats);
  put_bytes(block.data(), block.size() * sizeof(float));
  return {};
}

/// Gives a program's two shaders; whether it cuts, moves vertices, and reads the image anywhere but
/// at the fragment's own place; and its textures.
ACTORFX_EXPORT(three_compose) {
  const auto& reader = in.object<MeshReader>();
  const int program = in.integer();
  const auto& [first, known] = reader.owner_of(program);
  const detail::ComposeOptions options{.target = detail::Target::mesh,
                                       .coverage_only = in.flag(),
                                       .instances = known.plan.programs[program - first],
                                       .pieces = in.flag()};
  ACTORFX_TAKE(const detail::Composition composition, compose(*known.data.lock(), options));
  const detail::Traits& traits = composition.traits;
  put_text(declare_inputs(composition, /*for_vertex=*/true) + composition.vertex.text());
  put_text(declare_inputs(composition, /*for_vertex=*/false) + composition.fragment.text());
  put_flag(traits.cuts != 0);
  put_flag(traits.moves_vertices != 0);
  put_flag((traits.moves_uv | traits.reads_image) != 0);
  for (const detail::ShaderTexture& texture : composition.textures) {
    const detail::TextureData& data = *texture.data;
    put_text(texture.identifier);
    put_text(std::to_string(data.hash));
    put_number(data.width);
    put_number(data.height);
    put_flag(data.filter == Filter::nearest);
    put_bytes(data.pixels.data(), data.pixels.size());
  }
  return {};
}

}  // namespace actorfx::web
