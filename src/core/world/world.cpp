#include "actorfx/core/world.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "core/world/playback.hpp"

namespace actorfx {
namespace detail {
namespace {

Error bad_number(const std::string& what, const std::string& allowed) {
  return {"", 0, what + " is not allowed", "Pass a finite number " + allowed};
}

Result<int> clip_of(const WorldState& world, Actor actor, Name name) {
  const ActorSlot* slot = world.find(actor);
  if (slot == nullptr) {
    return stale_actor_error();
  }
  const MaterialData& material = *world.pools[slot->pool].data;
  const int clip = material.find_clip(name);
  if (clip < 0) {
    return Error{material.name, 0, "the material has no clip " + quote(name.text()),
                 material.clips.empty() ? R"(Add one, or a preset: use = ["hit"])"
                                        : suggest(name.text(), names_of(material.clips))};
  }
  return clip;
}

/// The value with `count` finite numbers. One number fills a vector, and three make a colour.
Result<Value> fit_value(Name name, Value value, int count) {
  if (value.count == 1 && count < 4) {
    std::fill_n(value.numbers.begin(), count, value[0]);
  } else if (value.count == 3 && count == 4) {
    value.numbers[3] = 1;
  } else if (value.count != count) {
    constexpr std::array<const char*, 4> types = {"number", "Vec2", "Vec3", "Color"};
    return Error{"", 0, quote(name.text()) + " was given a value of another type",
                 std::string("Pass a ") + types[count - 1]};
  }
  value.count = count;
  const auto finite = [](float number) { return std::isfinite(number); };
  if (!std::all_of(value.numbers.begin(), value.numbers.begin() + count, finite)) {
    return bad_number("NaN or infinity for " + quote(name.text()), "in its range");
  }
  return value;
}

Result<Override> resolve_assignment(const MaterialData& material, Name name, const Value& given) {
  const int index = material.find_slot(name);
  if (index < 0) {
    ACTORFX_TAKE(const ParamRef ref, find_param(material, name.text()));
    const bool numeric =
        component_count(material.instances[ref.instance].effect->params[ref.param].type) > 0;
    return Error{material.name, 0, quote(name.text()) + " is shared by all actors of the material",
                 numeric ? "List it in the material: per_actor = [" + quote(name.text()) + "]"
                         : "Textures and modes cannot be per actor; use another material"};
  }
  const Slot& slot = material.slots[index];
  ACTORFX_TAKE(const Value value, fit_value(name, given, slot.count));
  return Override{index, slot.def->clamp(value)};
}

Status control_scale(WorldState& world, std::uint32_t clock, double scale) {
  world.clocks.all[clock].scale = std::min(scale, max_time_scale);
  world.clocks.retune(clock);
  return {};
}

Status control_pause(WorldState& world, std::uint32_t clock, bool paused) {
  world.clocks.all[clock].paused = paused;
  world.clocks.retune(clock);
  return {};
}

Status control_stop(WorldState& world, std::uint32_t clock, double seconds) {
  Ticks& until = world.clocks.all[clock].stopped_until;
  until = std::clamp(world.clocks.real + to_ticks(seconds), until, max_ticks);
  world.clocks.retune(clock);
  return {};
}

Status check_span(double number, const char* what) {
  if (!std::isfinite(number) || number < 0) {
    return bad_number(std::string(what) + " of " + std::to_string(number), "of 0 or more");
  }
  return {};
}

Result<std::uint32_t> own_clock(WorldState& world, Actor actor) {
  if (world.find(actor) == nullptr) {
    return stale_actor_error();
  }
  std::uint32_t& clock = world.actors[actor.index].clock;
  if (!world.clocks.is_own(clock)) {
    clock = world.clocks.branch(clock);
    Playback(world, actor.index).change_lanes();
  }
  return clock;
}

/// The actor's first play of a clip, waiting or running.
PlayLink first_play_of(const WorldState& world, const ActorSlot& actor, Name clip) {
  const Pool& pool = world.pools[actor.pool];
  PlayLink play = actor.first_play;
  while (play && pool.clip(play).id != clip.id()) {
    play = pool.state(play).next;
  }
  return play;
}

}  // namespace
}  // namespace detail

World::World() : state_(std::make_unique<detail::WorldState>()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Actor World::spawn(const Material& material, const SpawnOptions& options) {
  detail::WorldState& world = *state_;
  if (world.unused_actors.empty()) {
    world.unused_actors.push_back(static_cast<std::uint32_t>(world.actors.size()));
    world.actors.emplace_back();
  }
  const std::uint32_t index = world.unused_actors.back();
  world.unused_actors.pop_back();
  detail::ActorSlot& slot = world.actors[index];
  slot.user = options.user;
  slot.clock = world.clocks.of_group(options.group.id);
  world.attach(index, world.pool_of(material), options.seed.value_or(world.next_seed++));
  detail::Playback(world, index).settle();
  return {index, slot.generation};
}

Status World::despawn(Actor actor) {
  if (!alive(actor)) {
    return detail::stale_actor_error();
  }
  detail::WorldState& world = *state_;
  world.detach(actor.index);
  detail::ActorSlot& slot = world.actors[actor.index];
  if (world.clocks.is_own(slot.clock)) {
    world.clocks.unused.push_back(slot.clock);
  }
  if (actor.index < world.next_flash.size()) {
    world.next_flash[actor.index] = 0;
  }
  slot.generation = std::max(slot.generation + 1, 1U);
  world.unused_actors.push_back(actor.index);
  return {};
}

bool World::alive(Actor actor) const { return state_->find(actor) != nullptr; }

std::size_t World::actor_count() const {
  return state_->actors.size() - state_->unused_actors.size();
}

std::span<const Event> World::events() const { return state_->events; }

Status World::play(Actor actor, Name clip, const PlayOptions& options) {
  detail::WorldState& world = *state_;
  ACTORFX_TAKE(const int index, detail::clip_of(world, actor, clip));
  ACTORFX_TRY(detail::check_span(options.delay, "a delay"));
  if (!std::isfinite(options.speed) || options.speed <= 0) {
    return detail::bad_number("a speed of " + std::to_string(options.speed), "above 0");
  }
  const detail::MaterialData& material = *world.pools[world.actors[actor.index].pool].data;
  std::vector<detail::Override>& overrides = world.given_values;
  overrides.clear();
  for (const Assignment& assignment : options.set) {
    ACTORFX_TAKE(const detail::Override given,
                 detail::resolve_assignment(material, assignment.parameter, assignment.value));
    if (material.slots[given.slot].def->is_rate) {
      return Error{
          material.name, 0,
          detail::quote(assignment.parameter.text()) + " is a rate, which a play cannot drive",
          "Set it on the actor with World::set"};
    }
    overrides.push_back(given);
  }
  detail::Playback playback(world, actor.index);
  playback.add({.clip = index,
                .elapsed = -detail::to_ticks(options.delay),
                .period = material.clips[index].period_at(options.speed),
                .overrides = overrides});
  playback.settle();
  return {};
}

Status World::stop(Actor actor, Name clip) {
  ACTORFX_TRY(detail::clip_of(*state_, actor, clip));
  detail::Playback playback(*state_, actor.index);
  while (const auto play = detail::first_play_of(*state_, state_->actors[actor.index], clip)) {
    playback.remove(play);
  }
  playback.settle();
  return {};
}

Status World::stop(Actor actor) {
  const detail::ActorSlot* slot = state_->find(actor);
  if (slot == nullptr) {
    return detail::stale_actor_error();
  }
  detail::Playback playback(*state_, actor.index);
  while (slot->first_play) {
    playback.remove(slot->first_play);
  }
  playback.settle();
  return {};
}

Status World::seek(Actor actor, Name clip, double seconds) {
  ACTORFX_TAKE(const int index, detail::clip_of(*state_, actor, clip));
  ACTORFX_TRY(detail::check_span(seconds, "a seek time"));
  detail::Playback playback(*state_, actor.index);
  const detail::PlayLink play = playback.running(index);
  if (!play) {
    return Error{"", 0, "the clip " + detail::quote(clip.text()) + " is not running on this actor",
                 "Play it first"};
  }
  playback.seek(play, detail::to_ticks(seconds));
  playback.settle();
  return {};
}

bool World::playing(Actor actor, Name clip) const {
  const detail::ActorSlot* slot = state_->find(actor);
  return slot != nullptr && detail::first_play_of(*state_, *slot, clip);
}

Status World::set(Actor actor, Name parameter, const Value& value) {
  detail::WorldState& world = *state_;
  const detail::ActorSlot* slot = world.find(actor);
  if (slot == nullptr) {
    return detail::stale_actor_error();
  }
  const detail::MaterialData& material = *world.pools[slot->pool].data;
  const detail::Ticks now = world.clocks.now(slot->clock);
  if (const detail::Phase* phase = material.find_phase(parameter)) {
    ACTORFX_TAKE(const Value given, detail::fit_value(parameter, value, phase->count));
    for (int i = 0; i < phase->count; ++i) {
      world.set_phase(*slot, *phase, i, now, detail::to_turn(given[i] / phase->def->period));
    }
    return {};
  }
  ACTORFX_TAKE(const detail::Override given,
               detail::resolve_assignment(material, parameter, value));
  world.set_own(*slot, material.slots[given.slot], given.value, now);
  detail::Playback(world, actor.index).settle();
  return {};
}

Result<Value> World::get(Actor actor, Name parameter) const {
  const detail::ActorSlot* slot = state_->find(actor);
  if (slot == nullptr) {
    return detail::stale_actor_error();
  }
  const detail::Pool& pool = state_->pools[slot->pool];
  const detail::MaterialData& material = *pool.data;
  if (const detail::Phase* phase = material.find_phase(parameter)) {
    Value value;
    value.count = phase->count;
    state_->read_phase(*slot, *phase, value.numbers.data());
    return value;
  }
  ACTORFX_TAKE(const detail::ParamRef ref, detail::find_param(material, parameter.text()));
  const detail::Instance& instance = material.instances[ref.instance];
  if (detail::component_count(instance.effect->params[ref.param].type) == 0) {
    return Error{material.name, 0, detail::quote(parameter.text()) + " is not numeric",
                 "Only numbers, vectors and colours can be read"};
  }
  return material.value_of(instance, ref.param, pool.shown.data() + slot->row * pool.stride);
}

std::size_t World::values(Actor actor, std::span<float> out) const {
  const detail::ActorSlot* slot = state_->find(actor);
  if (slot == nullptr) {
    return 0;
  }
  const detail::Pool& pool = state_->pools[slot->pool];
  const auto count = static_cast<std::size_t>(pool.data->value_count) + 2;
  if (out.size() >= count) {
    state_->read_values(*slot, out.data());
    const Vec2 shift = detail::seed_shift(pool.owners[slot->row].seed);
    out[count - 2] = shift.x;
    out[count - 1] = shift.y;
  }
  return count;
}

void World::set_paused(bool paused) {
  detail::control_pause(*state_, detail::Clocks::world, paused);
}

void World::set_paused(Group group, bool paused) {
  detail::control_pause(*state_, state_->clocks.of_group(group.id), paused);
}

Status World::set_paused(Actor actor, bool paused) {
  ACTORFX_TAKE(const std::uint32_t clock, detail::own_clock(*state_, actor));
  return detail::control_pause(*state_, clock, paused);
}

Status World::set_time_scale(double scale) {
  ACTORFX_TRY(detail::check_span(scale, "a time scale"));
  return detail::control_scale(*state_, detail::Clocks::world, scale);
}

Status World::set_time_scale(Group group, double scale) {
  ACTORFX_TRY(detail::check_span(scale, "a time scale"));
  return detail::control_scale(*state_, state_->clocks.of_group(group.id), scale);
}

Status World::set_time_scale(Actor actor, double scale) {
  ACTORFX_TRY(detail::check_span(scale, "a time scale"));
  ACTORFX_TAKE(const std::uint32_t clock, detail::own_clock(*state_, actor));
  return detail::control_scale(*state_, clock, scale);
}

Status World::hit_stop(double seconds) {
  ACTORFX_TRY(detail::check_span(seconds, "a hit-stop"));
  return detail::control_stop(*state_, detail::Clocks::world, seconds);
}

Status World::hit_stop(Group group, double seconds) {
  ACTORFX_TRY(detail::check_span(seconds, "a hit-stop"));
  return detail::control_stop(*state_, state_->clocks.of_group(group.id), seconds);
}

Status World::hit_stop(Actor actor, double seconds) {
  ACTORFX_TRY(detail::check_span(seconds, "a hit-stop"));
  ACTORFX_TAKE(const std::uint32_t clock, detail::own_clock(*state_, actor));
  return detail::control_stop(*state_, clock, seconds);
}

Status World::set_flash_limit(std::optional<FlashLimit> limit) {
  if (limit) {
    if (!(limit->strength >= 0 && limit->strength <= 1 && limit->rate > 0) ||
        !std::isfinite(limit->rate)) {
      return Error{"", 0, "the flash limit is out of range",
                   "Use a strength from 0 to 1 and a finite rate above 0"};
    }
  }
  state_->flash_limit = limit;
  detail::settle_all(*state_);
  return {};
}

}  // namespace actorfx
