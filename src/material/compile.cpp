#include "material/compile.hpp"

#include <set>

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "material/builtin.hpp"
#include "material/checks.hpp"
#include "material/clip_reader.hpp"
#include "material/settings.hpp"

namespace actorfx {
namespace detail {
namespace {

void add_to_fingerprint(const Node& node, Hash& hash) {
  hash.add_bytes(node.name);
  hash.add_bytes(node.kind == Node::Kind::string ? node.text
                                                 : format_number(static_cast<float>(node.number)));
  for (const Node& item : node.items) {
    add_to_fingerprint(item, hash);
  }
}

/// Whether a parameter is written as `{ follow = "EFFECT.PARAMETER" }`.
bool follows(const Node* given) {
  return given != nullptr && given->kind == Node::Kind::table && given->find("follow") != nullptr;
}

/// Builds a material from a document whose presets are merged.
class MaterialCompiler {
 public:
  MaterialCompiler(const Node& document, const FileReader& files, MaterialData& material)
      : document_(document),
        files_(files),
        material_(material),
        settings_(files, material.warnings) {}

  Status compile() {
    ACTORFX_TRY(read_optional(document_, "pixel_art", material_.pixel_art, read_bool));
    ACTORFX_TAKE(effects_, items_of(document_, "effects", Node::Kind::table));
    ACTORFX_TAKE(const auto clips, items_of(document_, "clips", Node::Kind::table));
    ACTORFX_TAKE(in_world_, items_of(document_, "in_world", Node::Kind::array));
    for (const Node& table : effects_) {
      ACTORFX_TRY(add_instance(table.name, table));
    }
    ACTORFX_TRY(find_listed("per_actor"));
    ACTORFX_TRY(find_listed("in_world"));
    for (const Node& clip : clips) {
      ACTORFX_TRY(find_animated(clip));
    }
    std::sort(material_.instances.begin(), material_.instances.end(),
              [](const Instance& a, const Instance& b) {
                return std::tie(a.effect->order, a.name) < std::tie(b.effect->order, b.name);
              });
    ACTORFX_TAKE(const std::vector<Follower> followers, find_followers());
    lay_out_slots();
    share_slots(followers);
    ACTORFX_TRY(lay_out_world_params());
    lay_out_phases();
    for (const Node& node : clips) {
      ACTORFX_TAKE(Clip clip, read_clip(node, material_));
      material_.clips.push_back(std::move(clip));
    }
    count_textures();
    material_.bind_margins();
    return find_reach();
  }

 private:
  using SharedEffect = std::shared_ptr<const EffectDef>;

  Result<SharedEffect> read_source(const Node& source) const {
    ACTORFX_TRY(expect_kind(source, Node::Kind::string));
    if (!files_.text) {
      return source.error("the effect " + quote(source.text) + " cannot be read without a callback",
                          "Pass a FileReader with `text`, or use load_material");
    }
    const std::string path = sibling_path(*source.file, source.text);
    const auto text = files_.text(path);
    return text ? parse_effect(*text, path) : source.failed_to_read(path, text.error());
  }

  /// The user's effect of that name, or else the built-in one.
  Result<SharedEffect> effect_named(const std::string& name, const Node& place) {
    SharedEffect& known = known_effects_[name];
    if (known) {
      return known;
    }
    const int table = index_of(effects_, name);
    if (const Node* source = table < 0 ? nullptr : effects_[table].find("source")) {
      ACTORFX_TAKE(known, read_source(*source));
      return known;
    }
    const int builtin = index_of(builtin_effects(), name);
    if (builtin < 0) {
      std::vector<std::string> names = names_of(builtin_effects());
      for (const Instance& instance : material_.instances) {
        if (index_of(builtin_effects(), instance.name) < 0) {
          names.push_back(instance.name);
        }
      }
      return place.error("unknown effect " + quote(name),
                         suggest(name, names) + " A name of your own needs `effect` or `source`");
    }
    const BuiltinFile& file = builtin_effects()[builtin];
    ACTORFX_TAKE(known, parse_effect(file.text, file.path));
    return known;
  }

  /// A vector in the world may lie anywhere, so the instance gets a copy of its effect that allows
  /// it.
  void widen_world_params(Instance& instance) const {
    for (std::size_t i = 0; i < instance.effect->params.size(); ++i) {
      const ParamDef& param = instance.effect->params[i];
      const auto is_it = [&](const Node& listed) {
        return listed.text == instance.name + "." + param.name;
      };
      if (component_count(param.type) > 1 &&
          std::any_of(in_world_.begin(), in_world_.end(), is_it)) {
        auto effect = std::make_shared<EffectDef>(*instance.effect);
        effect->params[i].min = -max_magnitude;
        effect->params[i].max = max_magnitude;
        instance.effect = std::move(effect);
      }
    }
  }

  Status lay_out_world_params() {
    for (const Node& item : in_world_) {
      ACTORFX_TAKE(const ParamRef ref, find_param(material_, item.text));
      const ParamDef& def = def_of(ref);
      if (!def.kind || def.is_rate) {
        return item.error(
            quote(item.text) +
                " is not an angle, lean, direction, offset or point that an actor can turn",
            "List it under per_actor instead, or give it a `kind` in its effect's file");
      }
      if (index_of(material_.in_world, item.text) < 0) {
        const Slot& slot = material_.slots[material_.instances[ref.instance].slots[ref.param]];
        material_.in_world.push_back(
            {slot.name, *def.kind, slot.offset, slot.count, def.min, def.max});
      }
    }
    return {};
  }

  /// The instance of that name, added if it is new. `place` is where the name was written.
  Result<const Instance*> add_instance(const std::string& name, const Node& place) {
    if (const int index = index_of(material_.instances, name); index >= 0) {
      return &material_.instances[index];
    }
    if (material_.instances.size() == max_effects) {
      return place.error("a material has at most 64 effects", "Split it in two");
    }
    const int index = index_of(effects_, name);
    const Node none;
    const Node& table = index < 0 ? none : effects_[index];
    const Node* of = table.find("source") == nullptr ? table.find("effect") : nullptr;
    if (of != nullptr) {
      ACTORFX_TRY(expect_kind(*of, Node::Kind::string));
    }
    Instance instance{.name = name};
    ACTORFX_TAKE(instance.effect,
                 of != nullptr ? effect_named(of->text, *of) : effect_named(name, place));
    if (!is_identifier(name) || (name + "_").starts_with("fx_") ||
        (name + "_").starts_with("gl_")) {
      return place.error(
          quote(name) + " cannot name an effect, as it becomes a name in GLSL",
          "Use ASCII letters, digits and single underscores, not starting with fx_ or gl_");
    }
    declared_effects_[name] = instance.effect;
    widen_world_params(instance);
    std::vector<std::string> keys = names_of(instance.effect->params);
    keys.insert(keys.end(), {"source", "effect"});
    ACTORFX_TRY(expect_keys(table, keys));
    for (const ParamDef& param : instance.effect->params) {
      const Node* given = table.find(param.name);
      given = follows(given) ? nullptr : given;
      ACTORFX_TAKE(instance.settings.emplace_back(),
                   given != nullptr ? settings_.read(*given, param)
                                    : settings_.initial(param, material_.pixel_art));
    }
    instance.slots.assign(instance.settings.size(), -1);
    return &material_.instances.emplace_back(std::move(instance));
  }

  Status make_per_actor(const std::string& effect, const std::string& param, const Node& place) {
    ACTORFX_TAKE(const Instance* instance, add_instance(effect, place));
    const std::vector<ParamDef>& params = instance->effect->params;
    const int index = index_of(params, param);
    if (index < 0) {
      return place.error("unknown parameter " + quote(param) + " of " + quote(effect),
                         suggest(param, names_of(params)));
    }
    if (component_count(params[index].type) == 0) {
      return place.error(
          quote(effect + "." + param) +
              " cannot be animated or per actor, as it is not a number, vector or colour",
          "Set it under [effects." + effect + "]; for two values, add a second instance");
    }
    per_actor_.emplace(effect, index);
    return {};
  }

  Status find_listed(std::string_view key) {
    ACTORFX_TAKE(const auto listed, items_of(document_, key, Node::Kind::array));
    for (const Node& item : listed) {
      ACTORFX_TAKE(const std::string name, read_string(item));
      const std::size_t dot = name.find('.');
      if (dot == std::string::npos) {
        return item.error(quote(name) + " is not a parameter",
                          R"(Write EFFECT.PARAMETER, as "flash.color")");
      }
      ACTORFX_TRY(make_per_actor(name.substr(0, dot), name.substr(dot + 1), item));
    }
    return {};
  }

  Status find_animated(const Node& clip) {
    ACTORFX_TRY(expect_kind(clip, Node::Kind::table));
    for (const Node& entry : clip.items) {
      if (names_effect(entry)) {
        if (entry.name == "markers" && index_of(effects_, entry.name) < 0) {
          return entry.error("a clip's markers are a list", R"(Write markers = [[0.4, "name"]])");
        }
        ACTORFX_TRY(add_instance(entry.name, entry));
        for (const Node& track : entry.items) {
          ACTORFX_TRY(make_per_actor(entry.name, track.name, track));
        }
      }
    }
    return {};
  }

  struct Follower {
    ParamRef own;
    ParamRef leader;
  };

  /// As its effect's file declares it.
  [[nodiscard]] const ParamDef& def_of(ParamRef ref) const {
    return declared_effects_.find(material_.instances[ref.instance].name)
        ->second->params[ref.param];
  }

  [[nodiscard]] const Node* written(ParamRef ref) const {
    const int table = index_of(effects_, material_.instances[ref.instance].name);
    return table < 0 ? nullptr : effects_[table].find(def_of(ref).name);
  }

  [[nodiscard]] Result<ParamRef> leader_of(ParamRef own) const {
    const Node& given = *written(own);
    ACTORFX_TRY(expect_keys(given, {"follow"}));
    ACTORFX_TAKE(const std::string name, read_string(*given.find("follow")));
    const Result<ParamRef> leader = find_param(material_, name);
    if (!leader) {
      return given.error(leader.error().cause, leader.error().cure);
    }
    const ParamDef& def = def_of(own);
    const ParamDef& followed = def_of(*leader);
    const std::string refusal = quote(def.name) + " cannot follow " + quote(name);
    if (component_count(def.type) == 0 || own.param == 0 || def.is_rate) {
      return given.error(refusal + ", as it is an amount, a rate or not numeric",
                         "Give it a value of its own");
    }
    if (followed.type != def.type || followed.min < def.min || followed.max > def.max) {
      return given.error(refusal + ", which has another type or a wider range",
                         "Follow a parameter like it, or give it a value of its own");
    }
    if (follows(written(*leader))) {
      return given.error(refusal + ", which follows a parameter too",
                         "Follow one that has a value");
    }
    return leader;
  }

  /// Also gives each follower its leader's value.
  Result<std::vector<Follower>> find_followers() {
    std::vector<Follower> followers;
    for (int index = 0; index < std::ssize(material_.instances); ++index) {
      std::vector<Setting>& settings = material_.instances[index].settings;
      for (int param = 0; param < std::ssize(settings); ++param) {
        if (follows(written({index, param}))) {
          ACTORFX_TAKE(const ParamRef leader, leader_of({index, param}));
          settings[param] = material_.instances[leader.instance].settings[leader.param];
          followers.push_back({{index, param}, leader});
        }
      }
    }
    return followers;
  }

  /// A follower reads its leader's per-actor value, unless it has a slot of its own.
  void share_slots(const std::vector<Follower>& followers) {
    for (const auto& [own, leader] : followers) {
      int& slot = material_.instances[own.instance].slots[own.param];
      slot = slot >= 0 ? slot : material_.instances[leader.instance].slots[leader.param];
    }
  }

  void add_slot(int index, int param) {
    Instance& instance = material_.instances[index];
    const ParamDef& def = instance.effect->params[param];
    const Value& value = instance.settings[param].value;
    const std::string name = instance.name + "." + def.name;
    instance.slots[param] = static_cast<int>(material_.slots.size());
    material_.slots.push_back({name, Name(name).id(), index, param,
                               static_cast<int>(material_.initial.size()), value.count, &def,
                               param == 0 && instance.effect->flashes});
    material_.initial.insert(material_.initial.end(), value.numbers.begin(),
                             value.numbers.begin() + value.count);
  }

  void lay_out_slots() {
    const auto count = static_cast<int>(material_.instances.size());
    for (int index = 0; index < count; ++index) {
      add_slot(index, 0);
    }
    for (const auto& [effect, param] : per_actor_) {
      if (param != 0) {
        add_slot(index_of(material_.instances, effect), param);
      }
    }
    material_.slot_floats = static_cast<int>(material_.initial.size());
  }

  void lay_out_phases() {
    for (int index = 0; index < static_cast<int>(material_.instances.size()); ++index) {
      const Instance& instance = material_.instances[index];
      for (const PhaseDef& def : instance.effect->phases) {
        const Value& rate = instance.settings[def.rate].value;
        const bool moves = instance.slots[def.rate] >= 0 || rate.numbers != Value().numbers;
        const bool wanted = def.when.empty() ||
                            InstanceScope{material_, instance}.holds(def.when) ||
                            InstanceScope{material_, instance, Target::mesh}.holds(def.when);
        if (moves && wanted) {
          const std::string name = instance.name + "." + def.name;
          const bool own_rate =
              instance.slots[def.rate] >= 0 || (def.scale >= 0 && instance.slots[def.scale] >= 0);
          material_.phases.push_back({name, Name(name).id(), index,
                                      static_cast<int>(material_.initial.size()), rate.count, &def,
                                      own_rate});
          material_.initial.resize(material_.initial.size() + rate.count);
        }
      }
    }
    material_.value_count = static_cast<int>(material_.initial.size());
  }

  void count_textures() {
    std::set<std::uint64_t> hashes;
    for (const Instance& instance : material_.instances) {
      for (const Setting& setting : instance.settings) {
        if (setting.texture) {
          hashes.insert(setting.texture->hash);
        }
      }
    }
    material_.texture_count = static_cast<int>(hashes.size());
  }

  /// The material's values, each at the largest that a clip takes it to.
  [[nodiscard]] std::vector<float> extreme_values() const {
    std::vector<float> extremes = material_.initial;
    std::fill_n(extremes.begin(), material_.instances.size(), 1.0F);
    for (const Clip& clip : material_.clips) {
      for (const Track& track : clip.tracks) {
        const Slot& slot = material_.slots[track.slot];
        for (const Key& key : track.keys) {
          const Value value = slot.def->clamp(key.value);
          for (int i = 0; i < slot.count; ++i) {
            float& extreme = extremes[slot.offset + i];
            extreme = std::abs(value[i]) > std::abs(extreme) ? value[i] : extreme;
          }
        }
      }
    }
    return extremes;
  }

  /// Effects may stack, each beginning where the last ended, so their reaches add up. But many
  /// merged presets never all do, and a field's memory grows with the square of its reach.
  Status find_reach() {
    constexpr double most_for_stacking = 48;
    const std::vector<float> extremes = extreme_values();
    double sum = 0;
    double widest = 0;
    for (const Instance& instance : material_.instances) {
      const InstanceScope scope{material_, instance, Target::sprite, extremes.data()};
      const double reach =
          std::clamp<double>(instance.effect->reach.evaluate(std::cref(scope)), 0, max_reach);
      sum += reach;
      // Its code may read the field even where its reach comes to 0.
      widest = std::max({widest, reach, instance.effect->reach.empty() ? 0.0 : 1.0});
    }
    material_.reach =
        static_cast<int>(std::ceil(std::max(widest, std::min(sum, most_for_stacking))));
    int& declared = material_.declared_reach;
    ACTORFX_TRY(read_optional(document_, "reach", declared, read_integer, 1, max_reach));
    material_.reach = material_.reach > 0 ? std::max(material_.reach, declared) : 0;
    return {};
  }

  const Node& document_;
  const FileReader& files_;
  MaterialData& material_;
  SettingReader settings_;
  std::span<const Node> effects_;
  std::span<const Node> in_world_;
  std::map<std::string, SharedEffect> known_effects_;
  std::map<std::string, SharedEffect> declared_effects_;  ///< By instance, before any widening.
  std::set<std::pair<std::string, int>> per_actor_;       ///< Instance names and parameters.
};

}  // namespace

Result<Material> compile_material(const Node& document, const FileReader& files) {
  ACTORFX_TAKE(const Node merged, merge_presets(document));
  auto material = std::make_shared<MaterialData>();
  material->name = document.file ? *document.file : "";
  ACTORFX_TRY(MaterialCompiler(merged, files, *material).compile());
  add_warnings(merged, *material);
  // Of what the user wrote alone, so that it outlasts a retuned preset or a moved folder.
  Hash hash;
  add_to_fingerprint(document, hash);
  material->fingerprint = hash.value;
  return Access::make<Material>(std::move(material));
}

}  // namespace detail

Result<Material> parse_material(std::string_view text, std::string_view name,
                                const FileReader& files) {
  ACTORFX_TAKE(const detail::Node document, detail::parse_document(text, name));
  return detail::compile_material(document, files);
}

}  // namespace actorfx
