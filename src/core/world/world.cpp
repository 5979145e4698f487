#include "actorfx/core/world.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "core/world/own_values.hpp"
#include "core/world/playback.hpp"
#include "core/world/value_reader.hpp"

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
  const int clip = world.pools[slot->pool].clips.find(name);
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

Result<SlotValue> resolve_assignment(const Pool& pool, Name name, const Value& given) {
  const MaterialData& material = *pool.data;
  const int index = pool.fields.find(name);
  if (index < 0 || !pool.is_slot(index)) {
    ACTORFX_TAKE(const ParamRef ref, find_param(material, name.text()));
    const bool numeric =
        component_count(material.instances[ref.instance].effect->params[ref.param].type) > 0;
    return Error{material.name, 0, quote(name.text()) + " is shared by all actors of the material",
                 numeric ? "List it in the material: per_actor = [" + quote(name.text()) + "]"
                         : "Textures and modes cannot be per actor; use another material"};
  }
  const Slot& slot = material.slots[index];
  ACTORFX_TAKE(const Value value, fit_value(name, given, slot.count));
  return SlotValue{index, slot.def->clamp(value)};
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
  std::uint32_t& clock = world.timings[actor.index].clock;
  if (!world.clocks.is_own(clock)) {
    clock = world.clocks.make_own(clock);
    Playback playback(world, actor.index);
    playback.change_lanes();
    playback.settle();
  }
  return clock;
}

/// The position in MaterialData::phases, or a negative number for any other name.
int phase_named(const Pool& pool, Name name) {
  return pool.fields.find(name) - static_cast<int>(pool.field_of_phase(0));
}

Status stop_plays(WorldState& world, Actor actor, int clip, const StopOptions& options) {
  ACTORFX_TRY(check_span(options.fade, "a fade"));
  Playback playback(world, actor.index);
  playback.stop(clip, to_ticks(options.fade));
  playback.settle();
  return {};
}

/// Drops what a new actor would not have, apart from a clock of its own.
void wipe_actor(WorldState& world, std::uint32_t actor) {
  world.clear(actor);
  if (actor < world.next_flash.size()) {
    world.next_flash[actor] = 0;
  }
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
    world.unused_actors.push_back(world.add_slot());
  }
  const std::uint32_t index = world.unused_actors.back();
  world.unused_actors.pop_back();
  detail::ActorSlot& slot = world.actors[index];
  slot.pool = world.pool_of(material);
  slot.seed = options.seed.value_or(world.next_seed++);
  slot.user = options.user;
  const std::uint32_t clock = world.clocks.of_group(options.group.id);
  world.clocks.join(clock);
  world.timings[index] = {.born = world.clocks.now(clock), .clock = clock};
  detail::update_idle(world, index);
  return {index, slot.generation};
}

Status World::despawn(Actor actor) {
  if (!alive(actor)) {
    return detail::stale_actor_error();
  }
  detail::WorldState& world = *state_;
  detail::wipe_actor(world, actor.index);
  world.clocks.leave(world.timings[actor.index].clock);
  detail::ActorSlot& slot = world.actors[actor.index];
  slot.pool = detail::no_index;
  slot.generation = std::max(slot.generation + 1, 1U);
  world.unused_actors.push_back(actor.index);
  return {};
}

Status World::reset(Actor actor) {
  if (!alive(actor)) {
    return detail::stale_actor_error();
  }
  detail::WorldState& world = *state_;
  detail::wipe_actor(world, actor.index);
  world.events.withdraw(actor);
  detail::ActorTiming& timing = world.timings[actor.index];
  timing.clock = world.clocks.drop_own(timing.clock);
  timing.born = world.clocks.now(timing.clock);
  detail::update_idle(world, actor.index);
  return {};
}

bool World::alive(Actor actor) const { return state_->find(actor) != nullptr; }

std::size_t World::actor_count() const {
  return state_->actors.size() - state_->unused_actors.size();
}

std::span<const Event> World::events() const { return state_->events.delivered(); }

Status World::play(Actor actor, Name clip, const PlayOptions& options) {
  detail::WorldState& world = *state_;
  ACTORFX_TAKE(const int index, detail::clip_of(world, actor, clip));
  ACTORFX_TRY(detail::check_span(options.delay, "a delay"));
  if (!std::isfinite(options.speed) || options.speed <= 0) {
    return detail::bad_number("a speed of " + std::to_string(options.speed), "above 0");
  }
  const detail::Pool& pool = world.pools[world.actors[actor.index].pool];
  const detail::MaterialData& material = *pool.data;
  world.given_values.clear();
  for (const Assignment& assignment : options.set) {
    ACTORFX_TAKE(const detail::SlotValue given,
                 detail::resolve_assignment(pool, assignment.parameter, assignment.value));
    if (material.slots[given.slot].def->is_rate) {
      return Error{
          material.name, 0,
          detail::quote(assignment.parameter.text()) + " is a rate, which a play cannot drive",
          "Set it on the actor with World::set"};
    }
    world.given_values.push_back(given);
  }
  detail::Playback playback(world, actor.index);
  playback.add({.clip = index,
                .elapsed = -detail::to_ticks(options.delay),
                .period = material.clips[index].period_at(options.speed),
                .reversed = options.reverse},
               world.given_values);
  playback.settle();
  return {};
}

Status World::stop(Actor actor, Name clip) { return stop(actor, clip, StopOptions{}); }

Status World::stop(Actor actor, Name clip, const StopOptions& options) {
  ACTORFX_TAKE(const int index, detail::clip_of(*state_, actor, clip));
  return detail::stop_plays(*state_, actor, index, options);
}

Status World::stop(Actor actor) { return stop(actor, StopOptions{}); }

Status World::stop(Actor actor, const StopOptions& options) {
  if (!alive(actor)) {
    return detail::stale_actor_error();
  }
  return detail::stop_plays(*state_, actor, detail::Playback::all_clips, options);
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
  const int index = slot == nullptr ? -1 : state_->pools[slot->pool].clips.find(clip);
  if (index < 0) {
    return false;
  }
  const detail::Playback playback(*state_, actor.index);
  return playback.running(index) || playback.waits(index);
}

Status World::set(Actor actor, Name parameter, const Value& value) {
  detail::WorldState& world = *state_;
  const detail::ActorSlot* slot = world.find(actor);
  if (slot == nullptr) {
    return detail::stale_actor_error();
  }
  const detail::Pool& pool = world.pools[slot->pool];
  const detail::Ticks now = world.now(actor.index);
  if (const int index = detail::phase_named(pool, parameter); index >= 0) {
    const detail::Phase& phase = pool.data->phases[index];
    ACTORFX_TAKE(const Value given, detail::fit_value(parameter, value, phase.count));
    detail::Words turns{};
    for (int i = 0; i < phase.count; ++i) {
      turns[i] = detail::to_turn(given[i] / phase.def->period);
    }
    detail::set_phase_turns(world, actor.index, index, now, turns);
    return {};
  }
  ACTORFX_TAKE(const detail::SlotValue given, detail::resolve_assignment(pool, parameter, value));
  detail::set_own_value(world, actor.index, given, now);
  detail::update_idle(world, actor.index);
  return {};
}

Result<Value> World::get(Actor actor, Name parameter) const {
  const detail::ActorSlot* slot = state_->find(actor);
  if (slot == nullptr) {
    return detail::stale_actor_error();
  }
  const detail::Pool& pool = state_->pools[slot->pool];
  const detail::MaterialData& material = *pool.data;
  if (const int index = detail::phase_named(pool, parameter); index >= 0) {
    const detail::Phase& phase = material.phases[index];
    const detail::Words turns =
        detail::phase_turns(*state_, actor.index, index, state_->now(actor.index));
    Value value;
    value.count = phase.count;
    for (int i = 0; i < phase.count; ++i) {
      value.numbers[i] = detail::phase_value(phase, turns[i]);
    }
    return value;
  }
  ACTORFX_TAKE(const detail::ParamRef ref, detail::find_param(material, parameter.text()));
  const detail::Instance& instance = material.instances[ref.instance];
  if (detail::component_count(instance.effect->params[ref.param].type) == 0) {
    return Error{material.name, 0, detail::quote(parameter.text()) + " is not numeric",
                 "Only numbers, vectors and colours can be read"};
  }
  std::vector<float> values(material.initial);
  detail::overlay_values(*state_, actor.index, /*phases_of=*/0, values.data());
  return material.value_of(instance, ref.param, values.data());
}

std::size_t World::values(Actor actor, std::span<float> out) const {
  const detail::ActorSlot* slot = state_->find(actor);
  if (slot == nullptr) {
    return 0;
  }
  const detail::Pool& pool = state_->pools[slot->pool];
  const auto count = static_cast<std::size_t>(pool.data->value_count) + 2;
  if (out.size() >= count) {
    std::copy(pool.data->initial.begin(), pool.data->initial.end(), out.begin());
    detail::overlay_values(*state_, actor.index, pool.with_phases, out.data());
    const Vec2 shift = detail::seed_shift(slot->seed);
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
  detail::WorldState& world = *state_;
  world.flash_limit = limit;
  detail::update_phase_rates(world);
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    if (world.actors[actor].first_play) {
      detail::Playback(world, actor).settle();
    }
  }
  return {};
}

}  // namespace actorfx
