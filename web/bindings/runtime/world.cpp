#include "actorfx/core/world.hpp"

#include <string>
#include <vector>

#include "bridge/call.hpp"
#include "core/try.hpp"

// The exports behind web/src/material.ts and web/src/world.ts.

namespace actorfx::web {
namespace {

/// A count and that many numbers; or 0 and a colour's text.
Result<Value> read_value(Arguments& in) {
  Value value;
  value.count = in.integer();
  if (value.count == 0) {
    ACTORFX_TAKE(const Color color, parse_color(in.text()));
    return Value(color);
  }
  for (int i = 0; i < value.count; ++i) {
    value.numbers[i] = in.real();
  }
  return value;
}

Result<PlayOptions> read_play_options(Arguments& in) {
  PlayOptions options{.delay = in.number(), .speed = in.number(), .reverse = in.flag()};
  for (int left = in.integer(); left > 0; --left) {
    const Name parameter = in.text();
    ACTORFX_TAKE(const Value value, read_value(in));
    options.set.push_back({parameter, value});
  }
  return options;
}

Status check_room(const World& world, std::size_t more) {
  if (world.actor_count() + more >= max_handles) {
    return Error{"", 0, "a world holds fewer than " + std::to_string(max_handles) + " actors",
                 "Despawn those that you no longer draw"};
  }
  return {};
}

/// Calls `change` with the world and a number, and then nothing, a Group or an Actor.
template <class Change>
Status change_clock(Arguments& in, Change change) {
  enum class Clock { world, group, actor };
  auto& world = in.object<World>();
  const double value = in.number();
  switch (static_cast<Clock>(in.integer())) {
    case Clock::group:
      return change(world, value, Group{in.unsigned_integer()});
    case Clock::actor:
      return change(world, value, in.handle<Actor>());
    default:
      return change(world, value);
  }
}

}  // namespace

ACTORFX_EXPORT(color_parse) {
  ACTORFX_TAKE(const Color color, parse_color(in.text()));
  for (const float number : Value(color).numbers) {
    put_number(number);
  }
  return {};
}

ACTORFX_EXPORT(material_parse) {
  const std::string_view text = in.text();
  ACTORFX_TAKE(const Material material, parse_material(text, in.text(), host_files()));
  put_object(std::make_unique<Material>(material));
  for (const Error& warning : material.warnings()) {
    put_error(warning);
  }
  return {};
}

ACTORFX_EXPORT(material_destroy) { return in.destroy<Material>(); }

ACTORFX_EXPORT(world_create) { return put_object(std::make_unique<World>()); }

ACTORFX_EXPORT(world_destroy) { return in.destroy<World>(); }

ACTORFX_EXPORT(world_spawn) {
  auto& world = in.object<World>();
  const auto& material = in.object<Material>();
  const std::size_t count = in.unsigned_integer();
  ACTORFX_TRY(check_room(world, count));
  SpawnOptions options{.user = static_cast<std::uint64_t>(in.wide()),
                       .group = {in.unsigned_integer()}};
  in.optional(options.seed, &Arguments::unsigned_integer);
  for (std::size_t i = 0; i < count; ++i) {
    put_number(pack_handle(world.spawn(material, options)));
    ++options.user;
    if (options.seed) {
      ++*options.seed;
    }
  }
  return {};
}

ACTORFX_EXPORT(world_despawn) {
  auto& world = in.object<World>();
  return world.despawn(in.handle<Actor>());
}

ACTORFX_EXPORT(world_reset) {
  auto& world = in.object<World>();
  return world.reset(in.handle<Actor>());
}

ACTORFX_EXPORT(world_alive) {
  const auto& world = in.object<World>();
  put_flag(world.alive(in.handle<Actor>()));
  return {};
}

ACTORFX_EXPORT(world_actor_count) {
  put_number(static_cast<double>(in.object<World>().actor_count()));
  return {};
}

ACTORFX_EXPORT(world_advance) {
  auto& world = in.object<World>();
  return world.advance(in.number());
}

ACTORFX_EXPORT(world_events) {
  const auto& world = in.object<World>();
  const bool with_loops = in.flag();
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::looped && !with_loops) {
      continue;
    }
    put_number(static_cast<int>(event.kind));
    put_number(pack_handle(event.actor));
    put_number(static_cast<double>(static_cast<std::int64_t>(event.user)));
    put_text(event.clip);
    put_number(event.count);
    if (event.kind == EventKind::marker) {
      put_text(event.marker);
    }
  }
  return {};
}

ACTORFX_EXPORT(world_play) {
  auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const Name clip = in.text();
  ACTORFX_TAKE(const PlayOptions options, read_play_options(in));
  return world.play(actor, clip, options);
}

ACTORFX_EXPORT(world_play_many) {
  auto& world = in.object<World>();
  const auto actors = in.array<double>();
  const auto delays = in.array<float>();
  const Name clip = in.text();
  ACTORFX_TAKE(PlayOptions options, read_play_options(in));
  const double delay = options.delay;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    options.delay = delays.empty() ? delay : delay + delays[i];
    ACTORFX_TRY(world.play(unpack_handle<Actor>(actors[i]), clip, options));
  }
  return {};
}

ACTORFX_EXPORT(world_stop) {
  auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const StopOptions options{.fade = in.number()};
  return in.flag() ? world.stop(actor, in.text(), options) : world.stop(actor, options);
}

ACTORFX_EXPORT(world_seek) {
  auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const Name clip = in.text();
  return world.seek(actor, clip, in.number());
}

ACTORFX_EXPORT(world_playing) {
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  put_flag(world.playing(actor, in.text()));
  return {};
}

ACTORFX_EXPORT(world_set) {
  auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const Name parameter = in.text();
  ACTORFX_TAKE(const Value value, read_value(in));
  return world.set(actor, parameter, value);
}

ACTORFX_EXPORT(world_set_many) {
  auto& world = in.object<World>();
  const auto actors = in.array<double>();
  const Name parameter = in.text();
  const float* numbers = in.array<float>().data();
  Value value;
  value.count = in.integer();
  for (const double actor : actors) {
    for (int i = 0; i < value.count; ++i) {
      value.numbers[i] = *numbers++;
    }
    ACTORFX_TRY(world.set(unpack_handle<Actor>(actor), parameter, value));
  }
  return {};
}

ACTORFX_EXPORT(world_get) {
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  ACTORFX_TAKE(const Value value, world.get(actor, in.text()));
  for (int i = 0; i < value.count; ++i) {
    put_number(value[i]);
  }
  return {};
}

ACTORFX_EXPORT(world_values) {
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  std::vector<float> values(world.values(actor, {}));
  world.values(actor, values);
  for (const float value : values) {
    put_number(value);
  }
  return {};
}

ACTORFX_EXPORT(world_set_paused) {
  return change_clock(in, [](World& world, double paused, auto... clock) -> Status {
    if constexpr ((std::is_same_v<decltype(clock), Actor> || ...)) {
      return world.set_paused(clock..., paused != 0);
    } else {
      world.set_paused(clock..., paused != 0);
      return {};
    }
  });
}

ACTORFX_EXPORT(world_set_time_scale) {
  return change_clock(in, [](World& world, double scale, auto... clock) {
    return world.set_time_scale(clock..., scale);
  });
}

ACTORFX_EXPORT(world_hit_stop) {
  return change_clock(in, [](World& world, double seconds, auto... clock) {
    return world.hit_stop(clock..., seconds);
  });
}

ACTORFX_EXPORT(world_set_flash_limit) {
  auto& world = in.object<World>();
  if (!in.flag()) {
    return world.set_flash_limit(std::nullopt);
  }
  FlashLimit limit;
  in.optional(limit.strength, &Arguments::real);
  in.optional(limit.rate, &Arguments::real);
  return world.set_flash_limit(limit);
}

ACTORFX_EXPORT(world_replace_material) {
  auto& world = in.object<World>();
  const auto& from = in.object<Material>();
  world.replace_material(from, in.object<Material>());
  return {};
}

ACTORFX_EXPORT(world_save) {
  const std::vector<std::byte> saved = in.object<World>().save();
  put_bytes(saved.data(), saved.size());
  return {};
}

ACTORFX_EXPORT(world_restore) {
  auto& world = in.object<World>();
  const auto saved = in.array<std::byte>();
  std::vector<Material> materials(in.unsigned_integer());
  for (Material& material : materials) {
    material = in.object<Material>();
  }
  return world.restore(saved, materials);
}

}  // namespace actorfx::web
