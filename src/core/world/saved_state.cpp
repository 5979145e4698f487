// World::save and World::restore. Each `transfer` function below is the format of one part, and
// serves both directions. Numbers are little-endian; a list is a 32-bit count and its items.

#include <cstring>
#include <type_traits>

#include "core/text.hpp"
#include "core/try.hpp"
#include "core/world/actor_record.hpp"

namespace actorfx {
namespace detail {
namespace {

constexpr std::uint32_t state_magic = 0x53584641;  // "AFXS"
constexpr std::uint32_t state_format = 1;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint8_t>>;

struct StateWriter {
  std::vector<std::byte> bytes;

  template <class T>
  void number(const T& value) {
    BitsOf<T> bits = 0;
    std::memcpy(&bits, &value, sizeof(T));
    for (std::size_t i = 0; i < sizeof(T); ++i) {
      bytes.push_back(static_cast<std::byte>(bits >> (8 * i)));
    }
  }
  template <class T>
  void within(const T& value, std::type_identity_t<T>, std::type_identity_t<T>) {
    number(value);
  }
  template <class List, class Each>
  void list(List& items, Each each) {
    number(static_cast<std::uint32_t>(items.size()));
    for (auto& item : items) {
      each(item);
    }
  }
};

/// After the first fault `sound` is false, and what is read must not be used.
struct StateReader {
  std::span<const std::byte> rest;
  bool sound = true;

  template <class T>
  void number(T& value) {
    std::uint64_t wide = 0;
    sound = sound && rest.size() >= sizeof(T);
    for (std::size_t i = 0; sound && i < sizeof(T); ++i) {
      wide |= std::to_integer<std::uint64_t>(rest[i]) << (8 * i);
    }
    rest = rest.subspan(sound ? sizeof(T) : 0);
    const auto bits = static_cast<BitsOf<T>>(std::is_same_v<T, bool> ? wide & 1U : wide);
    std::memcpy(&value, &bits, sizeof(T));
  }
  template <class T>
  void within(T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    number(value);
    sound = sound && value >= low && value <= high;
  }
  /// Grows item by item, so that a false count cannot cost more memory than the bytes behind it.
  template <class List, class Each>
  void list(List& items, Each each) {
    std::uint32_t count = 0;
    number(count);
    items.clear();
    while (sound && items.size() < count) {
      items.push_back({});
      each(items.back());
    }
  }
};

struct SavedMaterial {
  std::string name;
  std::uint64_t fingerprint = 0;
  MaterialLayout layout;
};

struct SavedEvent {
  Actor actor;
  std::uint64_t user = 0;
  bool looped = false;
  std::uint32_t count = 1;
  std::string clip;
};

/// All that comes before the actors.
struct SavedHead {
  Clocks clocks;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> groups;
  std::uint32_t next_seed = 0;
  std::vector<SavedMaterial> materials;
  std::vector<std::uint32_t> unused_actors;
  std::vector<Ticks> next_flash;
  std::vector<SavedEvent> raised;
  std::uint32_t actor_slots = 0;
};

template <class Io>
void transfer_text(Io& io, std::string& text) {
  io.list(text, [&](char& letter) { io.number(letter); });
}

template <class Io>
void transfer_clock(Io& io, Clock& clock) {
  io.within(clock.scale, 0, max_time_scale);
  io.number(clock.paused);
  io.within(clock.stopped_until, 0, max_ticks);
  io.number(clock.parent);
  io.within(clock.anchor_real, 0, max_ticks);
  io.within(clock.anchor_time, 0, max_ticks);
  io.within(clock.rate, 0, max_time_scale * max_time_scale * max_time_scale);
}

template <class Io>
void transfer_material(Io& io, SavedMaterial& material) {
  const auto field = [&](MaterialLayout::Field& item) {
    transfer_text(io, item.name);
    io.within(item.count, 1, 4);
  };
  transfer_text(io, material.name);
  io.number(material.fingerprint);
  io.list(material.layout.slots, field);
  io.list(material.layout.phases, field);
  io.list(material.layout.clips, [&](MaterialLayout::ClipEntry& clip) {
    transfer_text(io, clip.name);
    io.within(clip.loop_length, 0, max_ticks);
  });
}

template <class Io>
void transfer_head(Io& io, SavedHead& head) {
  const auto index = [&](std::uint32_t& item) { io.number(item); };
  io.within(head.clocks.real, 0, max_ticks);
  io.list(head.clocks.all, [&](Clock& clock) { transfer_clock(io, clock); });
  io.list(head.groups, [&](auto& group) {
    io.number(group.first);
    io.number(group.second);
  });
  io.number(head.next_seed);
  io.list(head.materials, [&](SavedMaterial& material) { transfer_material(io, material); });
  io.list(head.unused_actors, index);
  io.list(head.next_flash, [&](Ticks& time) { io.within(time, 0, max_ticks); });
  io.list(head.raised, [&](SavedEvent& event) {
    io.number(event.actor.index);
    io.number(event.actor.generation);
    io.number(event.user);
    io.number(event.looped);
    io.number(event.count);
    transfer_text(io, event.clip);
  });
  io.number(head.actor_slots);
}

template <class Io>
void transfer_values(Io& io, std::vector<Override>& values, const MaterialLayout& layout) {
  io.list(values, [&](Override& given) {
    io.number(given.slot);
    const bool known = static_cast<std::size_t>(given.slot) < layout.slots.size();
    const int count = known ? layout.slots[given.slot].count : 0;
    io.within(given.value.count, std::max(count, 1), count);
    for (int i = 0; i < count; ++i) {
      io.within(given.value.numbers[i], -3e38F, 3e38F);
    }
  });
}

template <class Io>
void transfer_actor(Io& io, ActorSlot& slot, ActorRecord& record, const MaterialLayout& layout) {
  io.number(slot.clock);
  io.number(slot.user);
  io.number(record.seed);
  transfer_values(io, record.own, layout);
  std::size_t turns = 0;
  for (const MaterialLayout::Field& phase : layout.phases) {
    turns += phase.count;
  }
  record.phase_turns.resize(turns);
  for (std::uint32_t& turn : record.phase_turns) {
    io.number(turn);
  }
  io.list(record.plays, [&](ActorRecord::Play& play) {
    PlayRecord& timing = play.timing;
    io.within(timing.clip, 0, static_cast<int>(layout.clips.size()) - 1);
    io.number(timing.started);
    io.number(timing.muted);
    io.within(timing.elapsed, timing.started ? 0 : -max_ticks, max_ticks);
    io.within(timing.period, 0, max_ticks);
    io.number(timing.loops_done);
    transfer_values(io, play.overrides, layout);
  });
}

Error damaged_state() {
  return {"", 0, "the saved state is damaged or cut short",
          "Pass all the bytes that World::save returned, unchanged"};
}

/// The world's clock is first, the groups' hang under it, and all others under those.
bool adopt_clocks(SavedHead& head, Clocks& clocks) {
  clocks = std::move(head.clocks);
  const std::vector<Clock>& all = clocks.all;
  const auto is_group = [&](std::uint32_t clock) {
    return clock < all.size() && all[clock].parent == Clocks::world;
  };
  clocks.groups = {head.groups.begin(), head.groups.end()};
  return is_group(Clocks::default_group) && all[Clocks::world].parent == no_index &&
         std::all_of(all.begin() + 1, all.end(),
                     [&](const Clock& clock) {
                       return clock.parent == Clocks::world || is_group(clock.parent);
                     }) &&
         std::all_of(head.groups.begin(), head.groups.end(),
                     [&](const auto& group) { return is_group(group.second); });
}

Result<Material> match_material(const SavedMaterial& saved, const std::vector<Material>& known) {
  const Material* by_content = nullptr;
  const Material* by_name = nullptr;
  bool ambiguous = false;
  for (const Material& material : known) {
    if (Access::data(material).fingerprint == saved.fingerprint) {
      if (material.name() == saved.name) {
        return material;
      }
      by_content = &material;
    }
    if (material.name() == saved.name) {
      ambiguous = ambiguous || (by_name != nullptr && *by_name != material);
      by_name = &material;
    }
  }
  if (by_content != nullptr) {
    return *by_content;
  }
  if (by_name == nullptr || ambiguous) {
    return Error{saved.name, 0,
                 ambiguous ? "the saved state's material has changed, and several have its name"
                           : "the saved state needs this material",
                 ambiguous ? "Give each material its own name" : "Load it and pass it to restore"};
  }
  return *by_name;
}

/// Reads the actors, and checks that each slot and each clock has at most one owner.
Status restore_actors(StateReader& reader, const SavedHead& head,
                      const std::vector<Material>& known, WorldState& world) {
  std::vector<std::optional<ActorPlacer>> placers(head.materials.size());
  std::vector<bool> clock_taken(world.clocks.all.size());
  std::vector<bool> slot_free;
  ActorRecord record;
  for (std::uint32_t actor = 0; reader.sound && actor < head.actor_slots; ++actor) {
    ActorSlot& slot = world.actors.emplace_back();
    std::uint32_t material = 0;
    reader.within(slot.generation, 1, no_index);
    reader.number(material);
    slot_free.push_back(material == no_index);
    if (material == no_index) {
      continue;
    }
    if (material >= placers.size()) {
      return damaged_state();
    }
    const SavedMaterial& saved = head.materials[material];
    transfer_actor(reader, slot, record, saved.layout);
    if (!reader.sound || slot.clock == Clocks::world || slot.clock >= clock_taken.size() ||
        clock_taken[slot.clock]) {
      return damaged_state();
    }
    clock_taken[slot.clock] = world.clocks.is_own(slot.clock);
    if (!placers[material]) {
      ACTORFX_TAKE(const Material match, match_material(saved, known));
      placers[material].emplace(world, world.pool_of(match), saved.layout);
    }
    placers[material]->place(actor, record);
  }
  for (std::uint32_t clock = 0; clock < clock_taken.size(); ++clock) {
    if (world.clocks.is_own(clock) && !clock_taken[clock]) {
      world.clocks.unused.push_back(clock);
    }
  }
  for (const std::uint32_t actor : head.unused_actors) {
    if (actor >= slot_free.size() || !slot_free[actor]) {
      return damaged_state();
    }
    slot_free[actor] = false;
  }
  const bool all_listed = std::find(slot_free.begin(), slot_free.end(), true) == slot_free.end();
  return reader.sound && reader.rest.empty() && all_listed ? Status() : damaged_state();
}

void restore_events(const SavedHead& head, WorldState& world) {
  for (const SavedEvent& saved : head.raised) {
    for (const Pool& pool : world.pools) {
      if (const int clip = pool.data->find_clip(saved.clip); clip >= 0) {
        world.raised.push_back({static_cast<double>(world.clocks.real),
                                {saved.looped ? EventKind::looped : EventKind::ended, saved.actor,
                                 saved.user, pool.data->clips[clip].name, saved.count}});
        break;
      }
    }
  }
}

}  // namespace
}  // namespace detail

std::vector<std::byte> World::save() const {
  detail::WorldState& world = *state_;
  detail::SavedHead head{.clocks = world.clocks,
                         .groups = {world.clocks.groups.begin(), world.clocks.groups.end()},
                         .next_seed = world.next_seed,
                         .unused_actors = world.unused_actors,
                         .next_flash = world.next_flash,
                         .actor_slots = static_cast<std::uint32_t>(world.actors.size())};
  for (const detail::Pool& pool : world.pools) {
    head.materials.push_back(
        {pool.data->name, pool.data->fingerprint, detail::MaterialLayout::of(*pool.data)});
  }
  for (const detail::TimedEvent& timed : world.raised) {
    const Event& event = timed.event;
    head.raised.push_back({event.actor, event.user, event.kind == EventKind::looped, event.count,
                           std::string(event.clip)});
  }
  detail::StateWriter writer;
  writer.number(detail::state_magic);
  writer.number(detail::state_format);
  detail::transfer_head(writer, head);
  detail::ActorRecord record;
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    detail::ActorSlot slot = world.actors[actor];
    writer.number(slot.generation);
    writer.number(slot.pool);
    if (slot.pool != detail::no_index) {
      detail::read_actor(world, actor, record);
      detail::transfer_actor(writer, slot, record, head.materials[slot.pool].layout);
    }
  }
  return std::move(writer.bytes);
}

Status World::restore(std::span<const std::byte> saved, std::span<const Material> materials) {
  detail::StateReader reader{saved};
  std::uint32_t magic = 0;
  std::uint32_t format = 0;
  reader.within(magic, detail::state_magic, detail::state_magic);
  reader.number(format);
  if (reader.sound && format != detail::state_format) {
    return Error{"", 0, "the saved state has format " + std::to_string(format) + ", not 1",
                 "Update actorfx to the version that saved it"};
  }
  detail::SavedHead head;
  detail::transfer_head(reader, head);
  auto world = std::make_unique<detail::WorldState>();
  if (!reader.sound || head.next_flash.size() > head.actor_slots ||
      !detail::adopt_clocks(head, world->clocks)) {
    return detail::damaged_state();
  }
  world->flash_limit = state_->flash_limit;
  std::vector<Material> known(materials.begin(), materials.end());
  for (const detail::Pool& pool : state_->pools) {
    known.push_back(pool.material);
  }
  for (const Material& material : known) {
    world->pool_of(material);
  }
  ACTORFX_TRY(detail::restore_actors(reader, head, known, *world));
  detail::restore_events(head, *world);
  world->next_seed = head.next_seed;
  world->unused_actors = std::move(head.unused_actors);
  world->next_flash = std::move(head.next_flash);
  state_ = std::move(world);
  return {};
}

}  // namespace actorfx
