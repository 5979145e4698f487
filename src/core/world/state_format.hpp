#pragma once

#include <cstring>
#include <type_traits>

#include "core/world/actor_record.hpp"

// The bytes of a saved state. Each `transfer` function is the format of one part, and serves both
// directions. Numbers are little-endian; a list is a 32-bit count and its items.
//
// Format 1 has every phase of every actor. Format 2 has an actor's birth and only the phases that
// do not follow from it, and adds markers, reversed plays and fades.

namespace actorfx::detail {

inline constexpr std::uint32_t state_magic = 0x53584641;  // "AFXS"
inline constexpr std::uint32_t newest_state_format = 2;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint8_t>>;

struct StateWriter {
  static constexpr std::uint32_t format = newest_state_format;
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
  std::uint32_t format = 0;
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
  std::uint8_t kind = 0;  ///< An EventKind.
  std::uint32_t count = 1;
  std::string clip;
  std::string marker;
};

/// All that comes before the actors.
struct SavedHead {
  Ticks real = 0;
  std::vector<Clock> clocks;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> groups;  ///< Group::id, and its clock.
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
  io.list(material.layout.phases, [&](MaterialLayout::Field& phase) {
    field(phase);
    for (int i = 0; io.format >= 2 && i < std::min(phase.count, 4); ++i) {
      io.within(phase.rates[i], -1e200, 1e200);
    }
  });
  io.list(material.layout.clips, [&](MaterialLayout::ClipEntry& clip) {
    transfer_text(io, clip.name);
    io.within(clip.loop_length, 0, max_ticks);
  });
}

template <class Io>
void transfer_head(Io& io, SavedHead& head) {
  const auto index = [&](std::uint32_t& item) { io.number(item); };
  io.within(head.real, 0, max_ticks);
  io.list(head.clocks, [&](Clock& clock) { transfer_clock(io, clock); });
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
    io.within(event.kind, 0, static_cast<std::uint8_t>(EventKind::marker));
    io.number(event.count);
    transfer_text(io, event.clip);
    if (io.format >= 2) {
      transfer_text(io, event.marker);
    }
  });
  io.number(head.actor_slots);
}

template <class Io>
void transfer_values(Io& io, std::vector<SlotValue>& values, const MaterialLayout& layout) {
  io.list(values, [&](SlotValue& given) {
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
void transfer_phases(Io& io, std::vector<ActorRecord::PhaseTurns>& phases,
                     const MaterialLayout& layout) {
  const auto turns = [&](ActorRecord::PhaseTurns& listed) {
    const bool known = static_cast<std::size_t>(listed.phase) < layout.phases.size();
    for (int i = 0; known && i < layout.phases[listed.phase].count; ++i) {
      io.number(listed.turns[i]);
    }
  };
  if (io.format >= 2) {
    io.list(phases, [&](ActorRecord::PhaseTurns& listed) {
      io.within(listed.phase, 0, static_cast<int>(layout.phases.size()) - 1);
      turns(listed);
    });
    return;
  }
  phases.clear();
  for (int phase = 0; phase < std::ssize(layout.phases); ++phase) {
    phases.push_back({phase});
    turns(phases.back());
  }
}

template <class Io>
void transfer_actor(Io& io, ActorSlot& slot, ActorTiming& actor_timing, ActorRecord& record,
                    const MaterialLayout& layout) {
  io.number(actor_timing.clock);
  io.number(slot.user);
  io.number(slot.seed);
  if (io.format >= 2) {
    io.within(actor_timing.born, 0, max_ticks);
  }
  transfer_values(io, record.own, layout);
  transfer_phases(io, record.phases, layout);
  io.list(record.plays, [&](ActorRecord::Play& play) {
    PlayRecord& timing = play.timing;
    io.within(timing.clip, 0, static_cast<int>(layout.clips.size()) - 1);
    io.number(timing.started);
    io.number(timing.muted);
    io.within(timing.elapsed, timing.started ? 0 : -max_ticks, max_ticks);
    io.within(timing.period, 0, max_ticks);
    io.number(timing.loops_done);
    if (io.format >= 2) {
      io.number(timing.reversed);
      io.within(timing.fade_length, 0, max_ticks);
    }
    if (timing.fade_length > 0) {
      io.within(timing.fade_left, 0, timing.fade_length);
    }
    transfer_values(io, play.given, layout);
  });
}

}  // namespace actorfx::detail
